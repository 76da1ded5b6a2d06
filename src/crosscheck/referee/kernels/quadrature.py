"""A tail of a log-concave density with large shapes, by Gauss-Legendre quadrature.

Such a density lies under each tangent of its logarithm, which bounds both what lies beyond the range
and its modulus on a Bernstein ellipse.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from flint import arb, ctx

from crosscheck.referee.kernels.balls import LN2, ONE, ZERO, Imprecise, up_to

RHO = 3  # the Bernstein ellipse; its half-axes are (RHO ± 1/RHO) / 2 half-lengths
MOST_NODES = 600


class LogDensity(NamedTuple):
    """A log-concave density f, seen from a point u. Off the real line, it must have
    |f(w + iv)| <= f(w ± log cos v) / cos(v)^order for one of the two signs.
    """

    log_ratio: Callable[[arb], arb]  # v -> log f(u + v) - log f(u)
    slope: Callable[[arb], arb]  # its derivative
    order: arb
    curvature: float  # -(log f)'' at u
    skew: float  # how fast the log of that grows to the left


def tail_over_kernel(density: LogDensity, bits: int) -> arb:
    """The integral of f(u + v) / f(u) over v < 0, for u up to about the mode."""
    length = arb(_reach(density, (bits + 2) * LN2))
    return gauss(density, length, bits) + beyond(density, length)


def gauss(density: LogDensity, length: arb, bits: int) -> arb:
    """The part from -length to 0.

    With |integrand| <= M on the ellipse, n nodes err by at most
    (length / 2) (64 / 15) M RHO^(2 - 2n) / (RHO^2 - 1): Trefethen, Approximation Theory and
    Approximation Practice, theorem 19.3.
    """
    log_peak = log_peak_on_ellipse(density, length)
    needed = (float(log_peak) + (bits + 6) * LN2) / (2 * math.log(RHO)) + 1
    if not needed < MOST_NODES:
        raise Imprecise
    count = 4 * math.ceil(needed / 4)
    log_ratio, area = density.log_ratio, ZERO
    for node, weight in _rule(count, ctx.prec):
        area += weight * log_ratio(node * length).exp()
    error = log_peak.exp() * 32 / (15 * (RHO**2 - 1) * RHO ** (2 * count - 2))
    return length * (area + arb(0, error))


def log_peak_on_ellipse(density: LogDensity, length: arb) -> arb:
    """A bound on log |integrand| over the ellipse around [-length, 0], from the tangent at 0."""
    height = length * (RHO**2 - 1) / (4 * RHO)
    if not height < 1.5:
        raise Imprecise
    shift = -height.cos().log()
    overhang = length * (RHO - 1) ** 2 / (4 * RHO) + shift
    slope = density.slope(ZERO)
    return density.order * shift + (slope * overhang).max(-slope * (length + overhang))


def beyond(density: LogDensity, length: arb) -> arb:
    """The part below -length, which lies under the tangent there."""
    slope = density.slope(-length)
    if not slope > 0:
        raise Imprecise
    return up_to(density.log_ratio(-length).exp() / slope)


def _reach(density: LogDensity, drop: float) -> float:
    """About how far to the left the log density has fallen by `drop`."""
    slope, length = float(density.slope(ZERO)), 0.0
    for _ in range(3):
        bend = density.curvature * math.exp(density.skew * length / 3)
        length = 2 * drop / (slope + math.sqrt(slope * slope + 2 * bend * drop))
    return length * 1.02


@lru_cache(maxsize=128)
def _rule(count: int, bits: int) -> list[tuple[arb, arb]]:
    """An even number of nodes in [-1, 0] and their weights, at the working precision `bits`."""
    roots = [arb.legendre_p_root(count, index, weight=True) for index in range(count // 2)]
    return [((side * root - ONE) / 2, weight / 2) for root, weight in roots for side in (1, -1)]
