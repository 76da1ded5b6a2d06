"""Each method alone, cut off early at a high working precision, so that only its own bound saves it."""

import itertools
import math
import random

import mpmath
import pytest
from flint import arb
from mpmath import mpf

from crosscheck.referee.kernels import quadrature
from crosscheck.referee.kernels.balls import Imprecise, Precision
from crosscheck.referee.kernels.incomplete_beta import (
    by_complement,
    by_parts,
    by_raising,
    kernel,
    seen_from,
    tails,
)
from crosscheck.referee.loop import accuracy

ACCURACY = accuracy(20)


def balls(x, a, b):
    return arb(x), 1 - arb(x), arb(a), arb(b)


def cdf(x, a, b):
    return mpmath.betainc(a, b, 0, x, regularized=True)


def log_ratio(v, x, a, b):
    """log f(logit x + v) - log f(logit x), for the density f of logit X."""
    x, a, b = mpf(x), mpf(a), mpf(b)
    return a * v - (a + b) * mpmath.log(1 - x + x * mpmath.exp(v))


def integral(x, a, b, start, end):
    with mpmath.workdps(66):
        points = mpmath.linspace(start, end, 9)
        return mpmath.quad(lambda v: mpmath.exp(log_ratio(v, x, a, b)), points, method="gauss-legendre")


def near_mean(a, b, z):
    return 1 / (1 + b / a * math.exp(-z * math.sqrt(1 / a + 1 / b)))


@pytest.mark.parametrize("bits", [0, 4, 12, 30])
@pytest.mark.parametrize(
    ("method", "x", "a", "b"),
    [
        (by_raising, 0.45, 30.5, 30.25),  # falling ratios
        (by_raising, 0.69, 0.25, 1e-3),  # rising ratios
        (by_raising, 0.9, 1e-3, 1e-3),
        (by_raising, 0.6, 7.5, 1.0),  # a geometric series, where the bound is sharp
        (by_raising, 0.3, 2.5, 60.5),  # terms that grow at first
        (by_parts, 0.45, 300.5, 300.25),
        (by_parts, 0.1, 2000.5, 9000.25),
        (by_parts, 0.9, 700.5, 0.3),  # alternating, and divergent in the end
        (by_parts, 0.45, 3.5, 0.5),
        (by_parts, 0.99, 900.5, 4.0),  # a finite sum
    ],
)
def test_a_series_cut_short_still_holds_the_tail(holds, method, x, a, b, bits):
    ball = kernel(*balls(x, a, b)) * method(*balls(x, a, b), bits)
    assert holds(ball, cdf(x, a, b))
    assert ball.rel_accuracy_bits() >= bits - 4


def test_a_series_that_has_not_turned_is_not_bounded(monkeypatch):
    monkeypatch.setattr("crosscheck.referee.kernels.series.MOST_TERMS", 8)
    with pytest.raises(Imprecise):
        by_raising(*balls(0.5, 2.5, 600.5), 20)


def test_the_complement_makes_up_for_the_bits_it_loses(holds):
    x, a, b = 0.95, 900.5, 0.25
    ball = by_complement(*balls(x, a, b)[1:], kernel(*balls(x, a, b)), 80)
    assert cdf(x, a, b) < 1e-20
    assert holds(ball, cdf(x, a, b))
    assert ball.rel_accuracy_bits() >= 78


def test_the_complement_carries_the_radius_of_its_point(holds):
    y, a, b = arb(0.0625, 2.0**-40), arb(400.5), arb(0.25)
    ball = by_complement(y, a, b, kernel(1 - y, y, a, b), 80)
    assert all(holds(ball, cdf(0.9375 + side * 2.0**-40, 400.5, 0.25)) for side in (-1, 1))
    assert ball.rel_accuracy_bits() >= 28


LARGE = [(400.5, 380.25, 0.0), (300.5, 1e9, -1.0), (1e9, 300.5, -3.0), (1e13, 3e12, -0.5), (5e7, 1e6, -40.0)]


@pytest.mark.parametrize(("a", "b", "z"), LARGE)
def test_quadrature_bounds_hold_one_by_one(holds, a, b, z):
    x = near_mean(a, b, z)
    length = 4 * math.sqrt(1 / a + 1 / b) / (1 - z / 4)
    inner = integral(x, a, b, -length, 0)
    outer = integral(x, a, b, -8 * length, -length) + integral(x, a, b, -30 * length, -8 * length)
    with Precision(256):
        for bits in (-12, 0, 20):
            assert holds(quadrature.gauss(seen_from(*balls(x, a, b)), arb(length), bits), inner)
        rest = quadrature.beyond(seen_from(*balls(x, a, b)), arb(length))
        assert holds(rest, outer)
        assert rest.upper() < 1.2 * arb(outer)
        for bits in (2, 10, 40):
            whole = quadrature.tail_over_kernel(seen_from(*balls(x, a, b)), bits)
            assert holds(whole, inner + outer)
            assert whole.rel_accuracy_bits() >= bits - 2


@pytest.mark.parametrize(
    ("a", "b", "z"),
    [
        *LARGE,
        (400.5, 380.25, 3.0),
        (300.5, 1e9, 0.0),
        (1e9, 300.5, 0.0),
        (40.0, 1e6, -9.0),
        (1e6, 40.0, -9.0),
    ],
)
def test_the_integrand_stays_under_its_bound_on_the_ellipse(a, b, z):
    x, length = near_mean(a, b, z), 8 * math.sqrt(1 / a + 1 / b)
    bound = quadrature.log_peak_on_ellipse(seen_from(*balls(x, a, b)), arb(length))
    circle = (quadrature.RHO * mpmath.expjpi(mpf(step) / 60) for step in range(61))
    peak = max(log_ratio(((w + 1 / w) / 2 - 1) * length / 2, x, a, b).real for w in circle)
    assert bound > arb(peak)


def test_quadrature_refuses_where_its_bounds_do_not_apply():
    with pytest.raises(Imprecise):  # the ellipse would wrap around the poles at ±πi
        quadrature.log_peak_on_ellipse(seen_from(*balls(0.5, 3, 3)), arb(9))
    with pytest.raises(Imprecise):  # the density still rises to the left
        quadrature.beyond(seen_from(*balls(0.6, 900, 900)), arb(0.01))


def test_both_tails_match_mpmath(check):
    rng = random.Random(1)
    for _ in range(150):
        a, b = (10 ** rng.choice([rng.uniform(-6, 3.3), rng.uniform(0, 3.3)]) for _ in "ab")
        x = rng.choice([rng.random(), near_mean(a + 1, b + 1, rng.gauss(0, 2))])
        check("beta_cdf", (x, a, b), cdf(x, a, b))
        check("beta_sf", (x, a, b), cdf(1 - mpf(x), b, a))


@pytest.mark.parametrize(("a", "b", "z"), LARGE)
def test_large_shapes_match_a_direct_integral(check, a, b, z):
    x, reach = near_mean(a, b, z), 30 * math.sqrt(1 / a + 1 / b) / (1 - z / 8)
    front = mpf(x) ** a * (1 - mpf(x)) ** b / mpmath.beta(a, b)
    check("beta_cdf", (x, a, b), front * integral(x, a, b, -reach, 0))


@pytest.mark.parametrize(
    ("precision", "accuracy", "ends"),
    [(128, ACCURACY, [0.01, 1e9]), (256, 156, [1e-6, 1e13])],
    ids=["production at the first precision", "any size, given room for rounding"],
)
def test_both_tails_are_tight(precision, accuracy, ends):
    shapes = [*ends, 0.5, 1, 3.3, 40.5, 79.5, 170.5, 2000.5, 1e6 + 0.5]
    for a, b, z in itertools.product(shapes, shapes, [-20, -8, -3, -1, 0, 0.3]):
        with Precision(precision):
            for tail in tails(*balls(near_mean(a + 1, b + 1, z), a, b)):
                assert tail.rel_accuracy_bits() >= accuracy, (a, b, z)


def test_a_shape_that_only_rounds_to_a_whole_number_is_not_taken_for_one():
    x, y, a, _ = balls(near_mean(1.2e7, 7, -0.5), 1.2e7, 7)
    assert tails(x, y, a, 7 - arb(2.0**-53))[0].rel_accuracy_bits() >= ACCURACY
