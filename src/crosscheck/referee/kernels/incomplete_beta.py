"""Both tails of a Beta distribution, each to relative accuracy, at a cost that is bounded at any size."""

import math

from flint import arb, ctx

from crosscheck.referee.kernels.balls import LN2, ONE, ZERO, Precision, Tails, bits_lost, goal, log_beta
from crosscheck.referee.kernels.quadrature import LogDensity, tail_over_kernel
from crosscheck.referee.kernels.series import BLOCK, DOUBLE_BITS, ratio_series, widest


def kernel(x: arb, y: arb, a: arb, b: arb, scale: arb | None = None) -> arb:
    """x^a y^b / B(a, b), where y = 1 - x: the density of logit X. `scale` is log B(a, b), if known."""
    return (a * x.log() + b * y.log() - (log_beta(a, b) if scale is None else scale)).exp()


def tails(x: arb, y: arb, a: arb, b: arb, front: arb | None = None) -> Tails:
    """P(X <= x) and P(X > x) for X ~ Beta(a, b). `front` is the kernel at x, if known.

    The caller gives y = 1 - x, as either may be tiny.
    """
    if x.is_zero():
        return ZERO, ONE
    if y.is_zero():
        return ONE, ZERO
    if front is None:
        front = kernel(x, y, a, b)
    if float(x) * (float(b) + 1) <= float(y) * (float(a) + 1):
        lower = _near_tail(x, y, a, b, front)
        return lower, ONE - lower
    upper = _near_tail(y, x, b, a, front)
    return ONE - upper, upper


def _near_tail(x: arb, y: arb, a: arb, b: arb, front: arb) -> arb:
    """P(X <= x) for x up to about the mean, by whichever method is quickest there."""
    fa, fb, fx = float(a), float(b), float(x)
    odds = fx / float(y)
    # With a < 1 this tail may be about 1 - a, and the other one must survive the subtraction.
    bits = goal() + (3 - int(math.log2(fa)) if fa < 1 else 0)
    if fa * fb > widest(bits) * (fa + fb) and fb * odds > 0.6 * fa:
        return front * tail_over_kernel(seen_from(x, y, a, b), bits)
    if b.is_integer() or _parts_converge(odds, fa, fb, bits):
        return front * by_parts(x, y, a, b, bits)
    few_lost = bits > DOUBLE_BITS and (fa + fb) * (1 - fx) < 6  # and a series in doubles is cheap anyway
    if fx < (0.52 if few_lost else 0.7):
        return front * by_raising(x, y, a, b, bits)
    return by_complement(y, a, b, front, bits)


def by_raising(x: arb, y: arb, a: arb, b: arb, bits: int) -> arb:
    """The tail I over the kernel, from I(a, b) = kernel / a + I(a + 1, b), over and over.

    The terms are positive, and from any stage on their ratios stay under that stage's (a + b) x / a,
    so the remainder is under a geometric series.
    """
    return ratio_series((a + b) * x, x, a + ONE, ONE, bits) / a


def by_parts(x: arb, y: arb, a: arb, b: arb, bits: int) -> arb:
    """The same from I(a, b) = kernel / (a y) + I(a + 1, b - 1), which may diverge once b is negative.

    At any stage, remainder / next term = a ∫ s^(a-1) (1 + z (1 - s))^(b-1) ds over [0, 1], z = x / y.
    As 1 <= 1 + z (1 - s) <= s^-z, that lies between 0 and 1 / (1 - max(0, (b - 1) z / a)).
    """
    odds = x / y
    return ratio_series((b - ONE) * odds, -odds, a + ONE, ONE, bits) / (a * y)


def by_complement(y: arb, a: arb, b: arb, front: arb, bits: int) -> arb:
    """The tail as one minus the other, with as many more bits as the subtraction loses.

    It would magnify the radius of y too, so that is carried apart, by the mean value theorem.
    That takes the density over all of y, and `front` need hold it only at the true point.
    """
    x = ONE - y
    lost = bits_lost(front / (x * y * a))
    if front.rel_accuracy_bits() > bits + lost + 8:  # the working precision has them to spare
        return ONE - front * by_raising(y, x, b, a, bits + lost)
    centre = y.mid()
    with Precision(ctx.prec + lost):
        mirrored = centre, ONE - centre, b, a
        tail = ONE - kernel(*mirrored) * by_raising(*mirrored, bits + lost)
    return tail if y.is_exact() else tail + kernel(x, y, a, b) / (x * y) * arb(0, y.rad())


def seen_from(x: arb, y: arb, a: arb, b: arb) -> LogDensity:
    """The density f(u) = e^(au) / (1 + e^u)^(a+b) / B(a, b) of the logit, seen from logit x.

    Off the real line, |1 + e^(u+iv)| >= 1 + e^u cos v gives |f(u + iv)| <= f(u + log cos v) / cos(v)^a,
    and by symmetry also <= f(u - log cos v) / cos(v)^b.
    """
    total = a + b

    def slope(v: arb) -> arb:
        moved = x * v.exp()
        return (a * y - b * moved) / (y + moved)

    def log_ratio(v: arb) -> arb:
        return a * v - total * (y + x * v.exp()).log()

    return LogDensity(log_ratio, slope, a.min(b), float(total * x * y), float(x - y))


def _parts_converge(odds: float, a: float, b: float, bits: int) -> bool:
    """Whether the terms of `by_parts` get small enough, soon enough."""
    if b > bits:
        return True
    if odds < 0.25:
        return False  # no quicker than raising
    count = 2.0 * bits
    if odds > 1:
        count = min(count, (a + 1 + (b - 1) * odds) / (odds - 1) - BLOCK)
    if count < b:
        return False
    rise = math.lgamma(b) + math.lgamma(count + 1 - b) + count * math.log(odds)
    fall = count * math.log(a) if a > 1e6 else math.lgamma(a + 1 + count) - math.lgamma(a + 1)
    return rise - fall < -(bits + 4) * LN2
