"""A Beta tail for large shapes, by Gauss-Legendre quadrature over u = logit t.

The density f(u) = e^(au) / (1 + e^u)^(a+b) / B(a, b) is log-concave, so it lies under each tangent of
its logarithm. Off the real line, |1 + e^(u+iv)| >= 1 + e^u cos v gives
|f(u + iv)| <= f(u + log cos v) / cos(v)^a, and by symmetry also <= f(u - log cos v) / cos(v)^b.
"""

import math
from functools import lru_cache

from flint import arb, ctx

from crosscheck.referee.kernels.balls import LN2, ONE, ZERO, Imprecise, up_to

RHO = 3  # the Bernstein ellipse; its half-axes are (RHO ± 1/RHO) / 2 half-lengths
MOST_NODES = 600


def tail_over_kernel(x: arb, y: arb, a: arb, b: arb, bits: int) -> arb:
    """The integral of f(logit x + v) / f(logit x) over v < 0, for x up to about the mean."""
    total = a + b
    slope = a * y - b * x
    length = arb(_reach(float(slope), float(x), float(y), float(total), (bits + 2) * LN2))
    return gauss(x, y, a, b, length, bits) + beyond(x, y, a, b, length)


def gauss(x: arb, y: arb, a: arb, b: arb, length: arb, bits: int) -> arb:
    """The part from -length to 0.

    With |integrand| <= M on the ellipse, n nodes err by at most
    (length / 2) (64 / 15) M RHO^(2 - 2n) / (RHO^2 - 1): Trefethen, Approximation Theory and
    Approximation Practice, theorem 19.3.
    """
    log_peak = log_peak_on_ellipse(x, y, a, b, length)
    needed = (float(log_peak) + (bits + 6) * LN2) / (2 * math.log(RHO)) + 1
    if not needed < MOST_NODES:
        raise Imprecise
    count = 4 * math.ceil(needed / 4)
    total, area = a + b, ZERO
    for node, weight in _rule(count, ctx.prec):
        v = node * length
        area += weight * (a * v - total * (y + x * v.exp()).log()).exp()
    error = log_peak.exp() * 32 / (15 * (RHO**2 - 1) * RHO ** (2 * count - 2))
    return length * (area + arb(0, error))


def log_peak_on_ellipse(x: arb, y: arb, a: arb, b: arb, length: arb) -> arb:
    """A bound on log |integrand| over the ellipse around [-length, 0], from the tangent at 0."""
    height = length * (RHO**2 - 1) / (4 * RHO)
    if not height < 1.5:
        raise Imprecise
    shift = -height.cos().log()
    overhang = length * (RHO - 1) ** 2 / (4 * RHO) + shift
    slope = a * y - b * x
    return a.min(b) * shift + (slope * overhang).max(-slope * (length + overhang))


def beyond(x: arb, y: arb, a: arb, b: arb, length: arb) -> arb:
    """The part below -length, which lies under the tangent there."""
    moved = x * (-length).exp()
    slope = (a * y - b * moved) / (y + moved)
    if not slope > 0:
        raise Imprecise
    return up_to((-a * length - (a + b) * (y + moved).log()).exp() / slope)


def _reach(slope: float, x: float, y: float, total: float, drop: float) -> float:
    """About how far to the left the log density has fallen by `drop`."""
    curvature = total * x * y
    length = 0.0
    for _ in range(3):
        bend = curvature * math.exp((x - y) * length / 3)
        length = 2 * drop / (slope + math.sqrt(slope * slope + 2 * bend * drop))
    return length * 1.02


@lru_cache(maxsize=128)
def _rule(count: int, bits: int) -> list[tuple[arb, arb]]:
    """An even number of nodes in [-1, 0] and their weights, at the working precision `bits`."""
    roots = [arb.legendre_p_root(count, index, weight=True) for index in range(count // 2)]
    return [((side * root - ONE) / 2, weight / 2) for root, weight in roots for side in (1, -1)]
