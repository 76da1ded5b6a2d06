import numpy as np

from crosscheck.families import lookup
from crosscheck.judge.features import features, outermost, telling
from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.model.columns import from_rows, row

WALD = Subject("wald", "python")


def combinations(name, **case):
    found = row(lookup(name).features(from_rows(case, [case])), 0)
    return {feature: value for feature, value in found.items() if feature not in case}


def wald(right, faulty):
    right, ones = np.array(right), np.ones(len(right))
    cases = {"k": ones, "n": 5 * ones, "level": ones / 2}
    got, rights = ({"lower": column, "upper": column} for column in (0.7 * ones, right))
    return Outcomes(cases, got, rights, ones, ones, np.array(faulty, dtype=np.int8))


def test_the_combinations_that_libraries_branch_on():
    assert combinations("ppc_sum", k=3, n=10, a=1, b=2) == {"n-k": 7, "a+k": 4, "b+n-k": 9}
    assert combinations("prob_b_beats_a", a1=1, b1=2, a2=3, b2=12) == {
        "a1+b1": 3, "a1/b1": 0.5, "a2+b2": 15, "a2/b2": 0.25,
    }  # fmt: skip


def test_only_an_agreed_answer_stands_in_for_the_right_value():
    found = features(WALD, wald([0.2, np.nan, np.nan], faulty=[0, 0, 1]))
    np.testing.assert_array_equal(found["right.lower"], [0.2, 0.7, np.nan])


def test_an_unknown_right_value_does_not_hide_the_outermost_known_one():
    assert {1, 3} <= set(outermost(WALD, wald([0.2, np.nan, 0.3, 0.9], faulty=[1] * 4)))


def test_a_region_is_not_drawn_over_an_output_that_never_fails():
    assert telling(WALD, wald([0.2], faulty=[0b10])) == ["k", "n", "level", "n-k", "right.upper"]
    assert telling(WALD, wald([0.2], faulty=[0b01]))[-1] == "right.lower"
