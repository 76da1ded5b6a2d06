"""Quantiles of a Gamma distribution, found on the log scale."""

import math

from flint import arb

from crosscheck.referee.kernels.balls import log_chance
from crosscheck.referee.kernels.incomplete_gamma import tails
from crosscheck.referee.kernels.log_concave import solve
from crosscheck.referee.kernels.normal import rough_score


def quantile(below: arb, above: arb, a: arb) -> arb:
    """The x with P(X <= x) = below and P(X > x) = above; the two are above 0 and add up to 1."""
    scale = a.lgamma()
    floor, start, ceiling = log_estimates(below, above, float(a))
    side = int(float(below) > 0.5)
    sign = 1 - 2 * side

    def probe(v: arb) -> tuple[arb, arb, arb, arb]:
        u = v * sign
        x = u.exp()
        front = (a * u - x - scale).exp()
        return tails(x, a, front)[side], front, (a - x) * sign, x

    if side:
        return (-solve(probe, above, -start, -ceiling)).exp()
    return solve(probe, below, start, floor).exp()


def log_estimates(below: arb, above: arb, a: float) -> tuple[float, float, float]:
    """The log of the quantile, roughly, between what it is at least and at most.

    The limits come from P(X <= x) <= x^a / Γ(a + 1) and P(X > a + sqrt(2 a d) + d) <= e^-d.
    """
    depth = -float(log_chance(above, below))
    floor = (float(log_chance(below, above)) + math.lgamma(a + 1)) / a
    ceiling = math.log(a + math.sqrt(2 * a * depth) + depth)
    if floor < math.log(0.3 * (a + 1)):  # the first terms of the lower tail's series
        start = floor
        for _ in range(3):
            x = math.exp(start)
            start = floor + (x - math.log1p(x / (a + 1) * (1 + x / (a + 2 - x)))) / a
    elif (x := depth - math.lgamma(a)) > 0.5 and (a < 1 or depth > 3 * a):  # those of the upper tail's
        x = max(x, depth + a) if a > 1 else x
        for _ in range(4):
            x = max(
                0.3, depth - math.lgamma(a) + a * math.log(x) - math.log(x + 1 - a + (a - 1) / (x + 3 - a))
            )
        start = math.log(x)
    else:  # Wilson and Hilferty
        root = 1 - 1 / (9 * a) + rough_score(below, above) / (3 * math.sqrt(a))
        start = math.log(a) + 3 * math.log(root) if root > 0 else floor
    return floor, min(max(start, floor), ceiling), ceiling
