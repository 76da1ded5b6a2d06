import math

import numpy as np
import pytest

import crosscheck
from crosscheck.families import lookup
from crosscheck.judge.verdicts import (
    AcceptedRanges,
    Verdict,
    full_ranges,
    judge,
    judge_case,
    rule,
)
from crosscheck.model.columns import from_rows
from crosscheck.model.outputs import ClippedPoint, Count, Magnitude, Probability, UnitPoint
from crosscheck.model.tolerance import Tolerance

SIX = Tolerance(6, 1e-100)
RIGHT, WRONG = Verdict.CERTIFIED, Verdict.WRONG_VALUE


def verdict(name, arguments, *got, tolerance=SIX):
    quantity = lookup(name)
    case = dict(zip(quantity.names, map(float, arguments), strict=True))
    return judge_case(quantity, case, dict(zip(quantity.outputs, got, strict=True)), tolerance)


@pytest.mark.parametrize(
    ("got", "expected"),
    [
        (0.6875, RIGHT),
        (0.6875 * (1 + 0.99e-6), RIGHT),
        (0.6875 * (1 - 0.99e-6), RIGHT),
        (0.6875 * (1 + 1.01e-6), WRONG),
        (0.6875 * (1 - 1.01e-6), WRONG),
        (1.0, WRONG),
        (1 + 2**-52, Verdict.OUT_OF_RANGE),
        (-5e-324, Verdict.OUT_OF_RANGE),
        (math.inf, Verdict.OUT_OF_RANGE),
        (math.nan, Verdict.NAN),
    ],
)
def test_a_probability_is_judged_by_its_relative_error(got, expected):
    assert verdict("beta_cdf", (0.5, 2, 3), got) is expected


def test_there_is_no_absolute_tolerance_above_the_regime_s_zero():
    assert verdict("binom_pmf", (0, 300, 0.5), 0.0) is WRONG  # 4.9e-91
    assert verdict("binom_pmf", (0, 400, 0.5), 0.0) is RIGHT  # 3.9e-121
    assert verdict("binom_pmf", (0, 400, 0.5), 0.9e-100) is RIGHT
    assert verdict("binom_pmf", (0, 400, 0.5), 1.1e-100) is WRONG
    assert verdict("binom_pmf", (0, 400, 0.5), -1e-120) is Verdict.OUT_OF_RANGE
    assert verdict("binom_pmf", (0, 400, 0.5), 0.0, tolerance=Tolerance(6, 2.3e-308)) is WRONG


def test_a_log_tail_is_judged_as_a_log():
    assert verdict("poisson_logcdf", (5, 1000), -970.2437) is RIGHT
    assert verdict("poisson_logcdf", (5, 1000), -970.245) is WRONG
    assert verdict("poisson_logcdf", (5, 1000), -math.inf) is WRONG
    assert verdict("binom_logsf", (0, 16, 0.97), -4.304672e-25) is RIGHT
    assert verdict("binom_logsf", (0, 16, 0.97), 0.0) is WRONG
    assert verdict("norm_logcdf", (30, 0, 1), 0.0) is RIGHT  # -4.9e-198
    assert verdict("binom_logsf", (16, 16, 0.97), -math.inf) is RIGHT
    assert verdict("binom_logsf", (16, 16, 0.97), -1e308) is WRONG


def test_a_log_density_has_an_absolute_allowance_where_it_crosses_zero():
    assert verdict("expon_logpdf", (1e-9, 1), 9e-7) is RIGHT
    assert verdict("expon_logpdf", (1e-9, 1), 2e-6) is WRONG
    assert verdict("expon_logpdf", (1000, 1), -1000.0009) is RIGHT
    assert verdict("geom_logpmf", (0, 1), 1e-17) is Verdict.OUT_OF_RANGE


def test_a_quantile_is_measured_from_its_location():
    right = 1e9 + 1.959963984540054
    assert verdict("norm_quantile", (0.975, 1e9, 1), right + 1e-6) is RIGHT
    assert verdict("norm_quantile", (0.975, 1e9, 1), right + 1e-5) is WRONG
    assert verdict("norm_quantile", (0.025, 1.96, 1), 3.60155e-5) is WRONG  # and from 0, if that is nearer


def test_rounding_at_a_zero_crossing_is_forgiven():
    assert verdict("t_quantile", (0.5, 4), 7e-17) is RIGHT
    assert verdict("t_quantile", (0.5, 4), 1e-13) is WRONG


def test_beyond_the_largest_double_only_infinity_is_right():
    assert verdict("t_quantile", (1e-6, 0.01), -math.inf) is RIGHT
    assert verdict("t_quantile", (1e-6, 0.01), -1e308) is WRONG
    assert verdict("t_quantile", (1e-6, 0.01), math.inf) is WRONG


def test_nothing_is_forgiven_at_an_end_of_the_support():
    assert verdict("uniform_pdf", (3, 1, 3), 0.0) is WRONG
    assert verdict("uniform_sf", (3, 1, 3), 1e-15) is WRONG
    assert verdict("uniform_sf", (math.nextafter(3, 0), 1, 3), 0.0) is RIGHT


def test_a_quantile_near_one_is_measured_from_one():
    right = crosscheck.right("beta_quantile", p=0.5, a=1e7, b=1)["value"]
    assert verdict("beta_quantile", (0.5, 1e7, 1), 1.0) is WRONG
    assert verdict("beta_quantile", (0.5, 1e7, 1), right + 1e-12) is WRONG
    assert verdict("beta_quantile", (0.5, 1e7, 1), right + 5e-14) is RIGHT


def test_a_position_may_be_sixteen_units_in_the_last_place_off():
    right = crosscheck.right("beta_quantile", p=0.5, a=1e13, b=1)["value"]
    assert verdict("beta_quantile", (0.5, 1e13, 1), right - 16 * math.ulp(right)) is RIGHT
    assert verdict("beta_quantile", (0.5, 1e13, 1), right - 18 * math.ulp(right)) is WRONG


def test_only_wald_and_wilson_may_miss_an_exact_zero():
    upper = crosscheck.right("wilson", k=0, n=10, level=0.95)["upper"]
    assert [verdict("wilson", (0, 10, 0.95), lower, upper) for lower in (-9e-16, 9e-16)] == [RIGHT, RIGHT]
    assert verdict("wilson", (0, 10, 0.95), 2e-15, upper) is WRONG
    upper = crosscheck.right("clopper_pearson", k=0, n=10, level=0.95)["upper"]
    assert verdict("clopper_pearson", (0, 10, 0.95), 1e-17, upper) is WRONG


def test_counts_are_exact_but_a_tie_has_two_right_answers():
    assert [verdict("binom_quantile", (0.5, 5, 0.5), k) for k in (1, 2, 2.5, 3, 4)] == [
        WRONG, RIGHT, WRONG, RIGHT, WRONG,
    ]  # fmt: skip
    k = crosscheck.right("binom_quantile", q=0.3, n=1e9, p=0.4)["value"]
    assert [verdict("binom_quantile", (0.3, 1e9, 0.4), k + step) for step in (0, 1)] == [RIGHT, WRONG]


def test_a_grid_end_must_be_the_right_point_even_at_few_digits():
    arguments, loose = (6, 15, 1, 1, 2001, 0.95), Tolerance(2, 1e-100)
    assert verdict("grid_posterior", arguments, 7 / 17, 0.1975, 0.6455, tolerance=loose) is RIGHT
    assert verdict("grid_posterior", arguments, 7 / 17, 0.1975, 0.6460, tolerance=loose) is WRONG


def test_ill_conditioning_is_forgiven_as_far_as_sixteen_units_and_no_further():
    x = 1 - 1000 * 2.0**-53  # the right value is 1 - x, which 16 units move by 1.6%
    for sign in (-1, 1):
        assert verdict("beta_sf", (x, 1, 1), (1 - x) * (1 + sign * 0.0159)) is RIGHT
        assert verdict("beta_sf", (x, 1, 1), (1 - x) * (1 + sign * 0.0165)) is WRONG


def test_an_exact_end_is_never_moved():
    assert verdict("beta_sf", (1, 1, 0.01), 0.5) is WRONG
    assert verdict("beta_pdf", (0, 1, 1000), 0.0) is WRONG
    assert verdict("beta_pdf", (0, 0.5, 2), math.inf) is RIGHT
    assert verdict("beta_pdf", (0, 0.5, 2), 1e300) is WRONG


def test_a_grid_that_loses_its_last_point_is_not_forgiven():
    without_it = crosscheck.right("grid_posterior", k=50, n=50, a=1, b=1 + 1e-15, points=101, level=0.95)
    assert without_it["upper"] == 0.99
    assert verdict("grid_posterior", (50, 50, 1, 1, 101, 0.95), *without_it.values()) is WRONG


def test_a_pole_next_door_does_not_excuse_a_huge_density():
    assert verdict("beta_pdf", (1 - 2.0**-52, 2, 0.5), 1e300) is WRONG


def test_one_wrong_output_fails_the_case_and_is_named():
    quantity, case = lookup("wald"), {"k": 18, "n": 120, "level": 0.95}
    right = crosscheck.right("wald", **case)
    got = from_rows(right, [right, right | {"upper": right["upper"] * 1.001}, right | {"lower": math.nan}])
    accepted = rule(quantity, from_rows(case, [case] * 3), SIX, [got])
    verdicts, digits, faulty = judge(quantity, got, accepted, SIX)
    assert verdicts.tolist() == [RIGHT, WRONG, Verdict.NAN]
    assert digits.tolist() == pytest.approx([15, 3, 0], abs=1e-6)
    assert faulty.tolist() == [0, 0b10, 0b01]


def test_without_a_right_value_nothing_is_certified_but_nan_still_fails():
    quantity = lookup("beta_cdf")
    got = {"value": np.array([0.5, np.nan, 2.0])}
    verdicts, _, _ = judge(
        quantity, got, AcceptedRanges.undecided(quantity, dict.fromkeys("xab", np.ones(3))), SIX
    )
    assert verdicts.tolist() == [Verdict.UNDECIDED, Verdict.NAN, Verdict.OUT_OF_RANGE]


def test_the_accepted_range_is_what_the_judge_accepts():
    accepted = full_ranges(lookup("beta_cdf"), from_rows("xab", [{"x": 0.3, "a": 2.0, "b": 3.0}]), SIX)
    (low,), (high,) = accepted.low["value"], accepted.high["value"]
    tried = (math.nextafter(low, 0), low, high, math.nextafter(high, 1))
    assert [verdict("beta_cdf", (0.3, 2, 3), got) for got in tried] == [WRONG, RIGHT, RIGHT, WRONG]


@pytest.mark.parametrize(
    ("output", "first", "second", "agree"),
    [
        (Probability(), 0.5, 0.5 * (1 + 4e-7), True),
        (Probability(), 0.5, 0.5 * (1 + 6e-7), False),
        (Probability(), 0.0, 1e-120, True),
        (Probability(), 0.0, 1e-90, False),
        (Probability(), 0.0, -1e-13, False),
        (Probability(), 2.0, 2.0, False),
        (Probability(), math.nan, math.nan, False),
        (Magnitude(), math.inf, math.inf, True),
        (Magnitude(), math.inf, 1e300, False),
        (UnitPoint(), 1.0, 1 - 1e-9, False),
        (UnitPoint(), 0.0, 1e-17, False),
        (ClippedPoint(), 0.0, -1e-17, True),
        (ClippedPoint(), 0.0, 2e-15, False),
        (ClippedPoint(), 1e-16, 2e-16, False),
        (Count(), 1e9, 1e9 + 1, False),
    ],
)
def test_agreement_needs_half_the_tolerance_and_possible_values(output, first, second, agree):
    for pair in ((first, second), (second, first)):
        assert output.agree(SIX, *(np.array([value]) for value in pair))[0] == agree


def test_verdicts_are_numbered_without_gaps_or_twins():
    assert [verdict.value for verdict in Verdict.__members__.values()] == list(range(len(Verdict)))


def digits(name, arguments, got, tolerance=SIX):
    quantity, answer = lookup(name), {"value": np.array([got])}
    cases = from_rows(quantity.names, [dict(zip(quantity.names, arguments, strict=True))])
    return judge(quantity, answer, rule(quantity, cases, tolerance, [answer]), tolerance)[1][0]


def test_a_wrong_count_never_has_the_digits_demanded():
    assert [digits("binom_quantile", (0.5, 1e9, 0.5), 5e8 + step) for step in (0, 1)] == [15, 5]


def test_a_forgiven_error_does_not_lower_the_digits_reported():
    x = 1 - 1000 * 2.0**-53
    assert digits("beta_sf", (x, 1, 1), (1 - x) * 1.01) == 15
    assert digits("binom_pmf", (0, 400, 0.5), 2.0**-400 * (1 + 1e-8)) == 15
    assert digits("beta_cdf", (0.5, 2, 3), 0.6875 * (1 + 1e-8)) == pytest.approx(8)


def test_a_shape_is_moved_too():
    # The right value is x^a. Moving x changes it by 5.4e-13, and moving a by 7.9e-13.
    x, a, exact = 2.0**-1.25, 256.0, Tolerance(15, 1e-100)
    right = crosscheck.right("beta_cdf", x=x, a=a, b=1)["value"]
    assert verdict("beta_cdf", (x, a, 1), right * (1 + 7e-13), tolerance=exact) is RIGHT
    assert verdict("beta_cdf", (x, a, 1), right * (1 + 9e-13), tolerance=exact) is WRONG


def test_a_neighbour_outside_the_domain_is_not_asked():
    a, b = 0.5, 0.5 + 16 * math.ulp(0.5)  # with equal shapes this interval is not unique
    moved = list(lookup("hpd_interval").neighbours({"a": a, "b": b, "level": 0.9}))
    assert len(moved) == 4
    assert all(case["a"] != case["b"] for case in moved)


@pytest.mark.parametrize(("last", "expected"), [(3 + 2**-51, RIGHT), (3 + 1e-9, WRONG)])
def test_a_statistic_may_be_zero_if_rounding_the_sample_could_make_it_so(last, expected):
    quantity = lookup("anova_oneway")
    case = quantity.case({"y": [1, 2, 3, 1, 2, last], "group": [0, 0, 0, 1, 1, 1]})
    assert judge_case(quantity, case, {"statistic": 0.0, "p_value": 1.0}, SIX) is expected
