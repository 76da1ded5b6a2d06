"""Each method alone, cut off early at a high working precision, so that only its own bound saves it."""

import itertools
import math

import mpmath
import pytest
from flint import arb
from mpmath import mpf

from crosscheck.referee.kernels import quadrature
from crosscheck.referee.kernels.balls import Imprecise, Precision
from crosscheck.referee.kernels.incomplete_gamma import (
    WHOLE_SHAPE,
    by_complement,
    by_parts,
    by_raising,
    kernel,
    seen_from,
    tails,
)
from crosscheck.referee.loop import accuracy


@pytest.mark.parametrize("bits", [0, 4, 12, 30])
@pytest.mark.parametrize(
    ("method", "side", "x", "a"),
    [
        (by_raising, 0, 150.5, 150.25),
        (by_raising, 0, 0.9, 1e-3),
        (by_raising, 0, 600, 1000.5),  # all but geometric, where the bound is sharp
        (by_parts, 1, 153.5, 150.25),
        (by_parts, 1, 1000, 600.5),
        (by_parts, 1, 40, 0.3),  # alternating, and divergent in the end
        (by_parts, 1, 30, 21.0),  # a finite sum
    ],
)
def test_a_series_cut_short_still_holds_the_tail(holds, textbook, method, side, x, a, bits):
    ball = kernel(arb(x), arb(a)) * method(arb(x), arb(a), bits)
    assert holds(ball, textbook.gamma_tails(mpf(x), mpf(a))[side])
    assert ball.rel_accuracy_bits() >= bits - 4


def test_the_complement_makes_up_for_its_lost_bits_and_carries_the_radius_of_its_point(holds, textbook):
    a = arb(0.25)
    assert by_complement(arb(45), a, 80).rel_accuracy_bits() >= 78
    x = arb(45, 2.0**-40)
    ball = by_complement(x, a, 80)
    assert all(holds(ball, textbook.gamma_tails(45 + side * mpf(2) ** -40, 0.25)[1]) for side in (-1, 1))
    assert ball.rel_accuracy_bits() >= 36


def test_a_complement_that_would_take_millions_of_bits_is_refused():
    with pytest.raises(Imprecise):
        by_complement(arb(1e7), arb(0.25), 80)


def log_ratio(v, x, a, sign):
    return sign * a * v - x * mpmath.expm1(sign * v)


LARGE = list(itertools.product([300.5, 1e13], [1, -1], [0, 3]))


@pytest.mark.parametrize(("a", "sign", "z"), LARGE)
def test_quadrature_holds_a_direct_integral(holds, a, sign, z):
    x = a - sign * z * math.sqrt(a)
    with mpmath.workdps(66):
        points = mpmath.linspace(-24 / math.sqrt(a), 0, 7)
        truth = mpmath.quad(lambda v: mpmath.exp(log_ratio(v, x, a, sign)), points, method="gauss-legendre")
    for bits in (2, 10, 40):
        ball = quadrature.tail_over_kernel(seen_from(arb(x), arb(a), sign), bits)
        assert holds(ball, truth)
        assert ball.rel_accuracy_bits() >= bits - 2


@pytest.mark.parametrize(("a", "sign", "z"), LARGE)
def test_the_integrand_stays_under_its_bound_on_the_ellipse(holds, a, sign, z):
    x, length = a - sign * z * math.sqrt(a), 8 / math.sqrt(a)
    seen = seen_from(arb(x), arb(a), sign)
    circle = (quadrature.RHO * mpmath.expjpi(mpf(step) / 60) for step in range(61))
    peak = max(log_ratio(((w + 1 / w) / 2 - 1) * length / 2, x, a, sign).real for w in circle)
    assert quadrature.log_peak_on_ellipse(seen, arb(length)) > arb(peak)
    assert holds(seen.slope(arb(-length)), mpmath.diff(lambda v: log_ratio(v, x, a, sign), -length))


@pytest.mark.parametrize(
    ("precision", "bits", "ends"), [(128, accuracy(20), [0.01, 1e9]), (256, 156, [1e-6, 1e13])]
)
def test_both_tails_are_tight(precision, bits, ends):
    for a, z in itertools.product(
        [*ends, 0.5, 1, 3.3, 40.5, 170.5, 2000.5], [-20, -3, 0, 0.3, 1, 2, 3, 4, 8, 20]
    ):
        with Precision(precision):
            for tail in tails(arb((a + 1) * math.exp(z / math.sqrt(a + 1))), arb(a)):
                assert tail.rel_accuracy_bits() >= bits, (a, z)


@pytest.mark.parametrize("shape", [1, WHOLE_SHAPE, WHOLE_SHAPE + 1, mpmath.fadd(7, 2**-55, exact=True)])
def test_only_a_whole_shape_in_the_table_is_summed_as_masses(holds, textbook, shape):
    x = float(shape) + 0.5
    assert holds(tails(arb(x), arb(shape))[1], textbook.gamma_tails(mpf(x), mpf(shape))[1])


@pytest.mark.parametrize(("x", "a", "bits"), [(0.9, 1e-6, 34), (9, 0.01, 37)])
def test_a_tail_that_flint_leaves_wide_is_found_again(x, a, bits):
    with Precision(64):
        assert min(tail.rel_accuracy_bits() for tail in tails(arb(x), arb(a))) >= bits


def test_the_bound_on_the_ellipse_allows_for_the_whole_shift():
    """The least favourable density that a LogDensity may stand for, on an ellipse that is nearly too tall."""
    length, steep = 2.2, quadrature.LogDensity(lambda v: v, lambda _: arb(1), arb(0), 0, 0)
    circle = (quadrature.RHO * mpmath.expjpi(mpf(step) / 60) for step in range(61))
    points = (((w + 1 / w) / 2 - 1) * length / 2 for w in circle)
    peak = max(point.real - mpmath.log(mpmath.cos(point.imag)) for point in points)
    assert quadrature.log_peak_on_ellipse(steep, arb(length)) > arb(peak)
