import math

from crosscheck.families import lookup
from crosscheck.judge.causes import changes_decision, spreads_off


def test_an_infinity_that_is_right_changes_no_decision():
    quantity, case = lookup("odds_ratio"), {"k1": 1, "n1": 2, "k2": 0, "n2": 1, "level": 0.95}
    right = {"estimate": math.inf, "lower": 0.01282, "upper": math.inf}
    assert not changes_decision(quantity, case, right | {"lower": 0.01283}, right)
    assert changes_decision(quantity, case, right | {"upper": 4.5e15}, right)


def test_far_out_in_a_heavy_tail_an_error_is_relative():
    quantity, case, right = lookup("t_quantile"), {"p": 1e-6, "df": 1.0}, {"value": -318309.9}
    assert spreads_off(quantity, case, {"value": -318000.0}, right) is None
    assert not changes_decision(quantity, case, {"value": -318000.0}, right)
    assert changes_decision(quantity, case, {"value": -200000.0}, right)
    assert spreads_off(quantity, case | {"p": 0.25}, {"value": -1.5}, {"value": -1.0}) == 0.5
