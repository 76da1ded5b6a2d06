"""Both tails of a Gamma distribution, each to relative accuracy, at a cost that is bounded at any size."""

import math
from functools import lru_cache
from itertools import accumulate
from operator import truediv

from flint import arb, arb_poly, ctx

from crosscheck.referee.kernels.balls import (
    LN2,
    ONE,
    ZERO,
    Precision,
    Tails,
    bits_lost,
    goal,
    log_or_minus_infinity,
    log_power,
)
from crosscheck.referee.kernels.quadrature import LogDensity, tail_over_kernel
from crosscheck.referee.kernels.series import DOUBLE_BITS, ratio_series, widest

# While the smaller tail's log is above about minus this, and up to these shapes, flint's loops are quicker.
CENTRAL_DEPTH, WHOLE_SHAPE, FLINT_SHAPE = 16, 1000, 600


def log_density(x: arb, a: arb) -> arb:
    return log_power(log_or_minus_infinity(x), a - ONE) - x - a.lgamma()


def kernel(x: arb, a: arb) -> arb:
    """x^a e^-x / Γ(a): the density of log X."""
    return (a * x.log() - x - a.lgamma()).exp()


def tails(x: arb, a: arb, front: arb | None = None) -> Tails:
    """P(X <= x) and P(X > x) for X ~ Gamma(a). `front` is the kernel at x, if known."""
    if x.is_zero():
        return ZERO, ONE
    fx, fa, bits = float(x), float(a), goal()
    if 0 < fx < 1e4 and fx - fa - fa * (math.log(fx) - math.log(fa)) < CENTRAL_DEPTH:
        upper = _central_upper(x, a, bits)
        if upper is not None:
            lower = ONE - upper
            if lower.rel_accuracy_bits() >= bits and upper.rel_accuracy_bits() >= bits:
                return lower, upper
    if front is None:
        front = kernel(x, a)
    narrow = fa > widest(bits) and 0.6 * fa < fx < fa / 0.6
    if fx <= fa + 1:
        if fa < 1:  # this tail may be about 1 - a, and the other one must survive the subtraction
            bits += 3 - int(math.log2(fa))
        lower = front * (tail_over_kernel(seen_from(x, a, 1), bits) if narrow else by_raising(x, a, bits))
        return lower, ONE - lower
    if narrow:
        upper = front * tail_over_kernel(seen_from(x, a, -1), bits)
    elif a.is_integer() or _parts_converge(fx, fa, bits):
        upper = front * by_parts(x, a, bits)
    else:
        upper = by_complement(x, a, bits)
    return ONE - upper, upper


def by_raising(x: arb, a: arb, bits: int) -> arb:
    """The lower tail P over the kernel, from P(a) = kernel / a + P(a + 1). The terms' ratios fall."""
    return ratio_series(x, ZERO, a + ONE, ONE, bits) / a


def by_parts(x: arb, a: arb, bits: int) -> arb:
    """The upper tail Q over the kernel, from Q(a) = kernel / x + Q(a - 1), which diverges in the end.

    At any stage, remainder / next term = ∫ (1 + t / x)^(a-1) e^-t dt over t > 0. That lies between
    0 and 1 / (1 - max(0, (a - 1) / x)).
    """
    return ratio_series(a - ONE, -ONE, x, ZERO, bits) / x


def by_complement(x: arb, a: arb, bits: int) -> arb:
    """The upper tail as one minus the lower, with as many more bits as the subtraction loses.

    It would magnify the radius of x too, so that is carried apart, by the mean value theorem.
    """
    density = kernel(x, a) / x
    lost = bits_lost(density)
    centre = x.mid()
    with Precision(ctx.prec + lost):
        tail = ONE - kernel(centre, a) * by_raising(centre, a, bits + lost)
    return tail + density * arb(0, x.rad())


def seen_from(x: arb, a: arb, sign: int) -> LogDensity:
    """The density of sign · log X, seen from x.

    That of log X is f(u) = exp(au - e^u) / Γ(a), and |f(u + iv)| = f(u + log cos v) / cos(v)^a.
    """
    if sign > 0:
        return LogDensity(lambda v: a * v - x * v.expm1(), lambda v: a - x * v.exp(), a, float(x), -1.0)
    minus_a = -a
    return LogDensity(lambda v: minus_a * v - x * (-v).expm1(), lambda v: x / v.exp() - a, a, float(x), 1.0)


def _central_upper(x: arb, a: arb, bits: int) -> arb | None:
    """With a whole shape, the upper tail is a sum of Poisson masses."""
    shape = float(a)
    if shape <= WHOLE_SHAPE and a.is_integer():
        return _exponential_series(ctx.prec).truncate(int(shape))(x) * (-x).exp()
    if shape < (FLINT_SHAPE if bits > DOUBLE_BITS else FLINT_SHAPE / 20):
        return x.gamma_upper(a, regularized=1)
    return None


@lru_cache(maxsize=16)
def _exponential_series(bits: int) -> arb_poly:
    """At the working precision, which is `bits`."""
    return arb_poly(list(accumulate(range(1, WHOLE_SHAPE), truediv, initial=ONE)))


def _parts_converge(x: float, a: float, bits: int) -> bool:
    """Whether the smallest term of `by_parts`, about the (a + x)th, is small enough."""
    return x > 2 * bits or math.lgamma(a) - x - (a - 0.5) * math.log(x) < -(bits + 8) * LN2
