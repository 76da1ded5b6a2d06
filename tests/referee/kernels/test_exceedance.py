import itertools
import math
import random

import mpmath
import pytest
from flint import arb
from mpmath import mpf

from crosscheck.referee.kernels.balls import Imprecise, Precision
from crosscheck.referee.kernels.exceedance import by_raising, exceedances, overlap
from crosscheck.referee.kernels.log_odds_ratio import LogOddsRatio


def finite_sum(a1, b1, a2, b2):
    """P(B > A) for a whole a2, where B's upper tail is a sum of a2 negative binomial terms."""
    a1, b1, b2 = mpf(a1), mpf(b1), mpf(b2)
    term, total = mpmath.beta(a1, b1 + b2) / mpmath.beta(a1, b1), 0
    for i in range(a2):
        total += term
        term *= (a1 + i) * (b2 + i) / ((a1 + b1 + b2 + i) * (i + 1))
    return total


def balls(shapes):
    return [arb(shape) for shape in shapes]


CLOSE = [
    (3001.5, 97001.25, 2901, 97101.5),
    (5000.5, 5000.25, 5000, 5000.5),
    (2e9, 1e12, 1800, 1e6),
    (1e7, 3.5, 2000, 0.5e4),
    (9000.5, 6000.0, 6000, 9000.5),  # a far tail
]


@pytest.mark.parametrize("shapes", [*CLOSE[:3], CLOSE[4], (700.5, 2.5, 9000, 400.5)])
@pytest.mark.parametrize("error", [10.0, 0.1, 1e-4, 1e-12, 1e-25])
def test_the_contour_integral_holds_the_chance_at_any_tolerance(holds, shapes, error):
    truth = finite_sum(*shapes)
    ball = LogOddsRatio(*balls(shapes)).positive(arb(truth * error).mid())
    assert holds(ball, truth)
    assert ball.rad() < 4 * arb(truth * error)


@pytest.mark.parametrize("error", [1e-2, 1e-6, 1e-14])
def test_the_trapezoid_rule_bounds_the_nodes_it_leaves_out(holds, error):
    shapes = CLOSE[0]
    ratio = LogOddsRatio(*balls(shapes))
    with Precision(256):
        line = ratio.saddle + ratio.width
        period, aliases = ratio.aliasing(line, -130.0)
        assert aliases < 1e-55
        assert holds(ratio.trapezoid(line, period, arb(error)), finite_sum(*shapes))


@pytest.mark.parametrize(
    ("shapes", "offset"), [(CLOSE[0], 0.5), (CLOSE[0], 3.0), (CLOSE[4], 0.0), ((3.5, 40.5, 9, 900.5), 0.2)]
)
def test_aliases_on_either_side_stay_under_their_bound(shapes, offset):
    ratio, truth = LogOddsRatio(*balls(shapes)), finite_sum(*shapes)
    with Precision(256):
        line = ratio.saddle + offset * ratio.width
        period, aliases = ratio.aliasing(line, float(mpmath.log(truth)) - 8)
        excess = ratio.trapezoid(line, period, arb(truth * 1e-40).mid()) - arb(truth)
    assert 0 < excess < aliases


@pytest.mark.parametrize("shapes", [(60.5, 90.5, 90, 60.5), (0.25, 3.5, 2, 0.25)])
def test_chernoff_s_bound_is_not_used_on_the_wrong_side_of_zero(holds, shapes):
    assert holds(LogOddsRatio(*balls(shapes)).positive(arb(1e6)), finite_sum(*shapes))


def test_the_generating_function_is_refused_past_its_pole():
    with pytest.raises(Imprecise):
        LogOddsRatio(*balls((3, 4, 5, 6))).log_mgf(4.5)


@pytest.mark.parametrize("shapes", [(31.5, 96.25, 19, 103.5), (0.5, 0.25, 1, 0.75), (900.5, 80.5, 700, 70.5)])
@pytest.mark.parametrize("bits", [2, 10, 30])
def test_the_series_cut_short_still_holds_the_chance(holds, shapes, bits):
    ball = by_raising(*balls(shapes), overlap(*balls(shapes)), bits)
    assert holds(ball, finite_sum(*shapes))
    assert ball.rel_accuracy_bits() >= bits - 4


def test_any_shapes_match_the_finite_sum_in_each_position(check):
    rng = random.Random(2)
    for _ in range(60):
        a1, b1 = (10 ** rng.choice([rng.uniform(-6, 13), rng.uniform(-1, 4)]) for _ in "ab")
        a2 = round(10 ** rng.uniform(0, 3.4))
        level = a2 * b1 / a1 * math.exp(rng.gauss(0, 3) / math.sqrt(max(1, min(a1, b1, a2))))
        b2 = min(max(level, 1e-6), 1e13)
        truth = finite_sum(a1, b1, a2, b2)
        check("prob_b_beats_a", (a1, b1, a2, b2), truth)
        check("prob_b_beats_a", (b2, a2, b1, a1), truth)
        if 1 - truth > 1e-15:
            check("prob_b_beats_a", (a2, b2, a1, b1), 1 - truth)


def test_densities_unbounded_at_both_ends(check):
    check("prob_b_beats_a", (0.5, 0.5, 1.5, 0.5), 0.5 + 2 / mpmath.pi**2)


@pytest.mark.parametrize(("a", "b"), [(1e-6, 1e-6), (1e-6, 1e13), (0.3, 77.5), (1e9, 3e9), (9e12, 1e13)])
def test_one_more_success_adds_a_known_amount_to_a_half(check, a, b):
    check("prob_b_beats_a", (a, b, a, b), mpf(0.5))
    if a >= 1:
        gain = mpmath.beta(2 * a, 2 * b) / mpmath.beta(a, b) ** 2 / a
        check("prob_b_beats_a", (a, b, a + 1, b), 0.5 + gain)


@pytest.mark.parametrize("shapes", [*CLOSE, (19, 103, 31, 96), (500, 500, 100, 900), (0.1, 7.3, 1, 0.7)])
def test_expected_loss_matches_its_two_tilted_chances(check, shapes):
    a1, b1, a2, b2 = shapes
    mean_a, mean_b = mpf(a1) / (mpf(a1) + b1), mpf(a2) / (mpf(a2) + b2)
    choose_a = mean_b * finite_sum(a1, b1, a2 + 1, b2) - mean_a * finite_sum(mpf(a1) + 1, b1, a2, b2)
    check("expected_loss", shapes, choose_a, choose_a - mean_b + mean_a)
    check("expected_loss", (a2, b2, a1, b1), choose_a - mean_b + mean_a, choose_a)


def test_chances_are_tight_at_the_first_precision():
    for shapes in itertools.product([1e-6, 0.02, 2.5, 150.5, 4000.5, 1e6, 1e11], repeat=4):
        assert min(chance.rel_accuracy_bits() for chance in exceedances(*balls(shapes))) >= 50, shapes
