"""Quantiles of a Beta distribution, found on the logit scale, where both ends keep their digits."""

import math
from statistics import NormalDist

from flint import arb

from crosscheck.referee.kernels.balls import ONE, ZERO, log_beta
from crosscheck.referee.kernels.incomplete_beta import kernel, tails
from crosscheck.referee.kernels.roots import newton

normal_quantile = NormalDist().inv_cdf


def expit(u: arb) -> tuple[arb, arb]:
    """The x whose logit is u, and 1 - x."""
    odds = u.exp()
    return ONE / (ONE + ONE / odds), ONE / (ONE + odds)


def quantile(below: arb, above: arb, a: arb, b: arb) -> arb:
    """The x with P(X <= x) = below and P(X > x) = above; the two add up to 1."""
    if below.is_zero():
        return ZERO
    if above.is_zero():
        return ONE
    if float(below) <= 0.5:
        return expit(logit_quantile(below, a, b))[0]
    return expit(logit_quantile(above, b, a))[1]


def logit_quantile(p: arb, a: arb, b: arb) -> arb:
    """The logit of the p quantile, for p up to 1/2.

    The steps are Halley's, on log F. That is concave in the logit, so they find the root from any start.
    """
    scale = log_beta(a, b)
    floor, ceiling = _bracket(p, a, b, scale)

    def density(u: arb) -> arb:
        return kernel(*expit(u), a, b, scale)

    def probe(u: arb) -> tuple[arb, arb]:
        x, y = expit(u)
        front = kernel(x, y, a, b, scale)
        mass = tails(x, y, a, b, front)[0]
        hazard = front / mass
        step = (p / mass).log() / hazard
        bend = step * (a * y - b * x - hazard) / 2
        if abs(float(bend)) < 0.7:
            step /= ONE + bend
        elif not u + step > floor:
            step = (floor - u).mid()
        return mass - p, step

    guess = _guess(float(p), float(a), float(b))
    return newton(probe, density, arb(min(max(guess, floor), ceiling)))


def _bracket(p: arb, a: arb, b: arb, scale: arb) -> tuple[float, float]:
    """Where the root lies: F(u) <= e^(au) / (a B), and 1 - F(u) <= e^(-bu) / (b B)."""
    return float(((p * a).log() + scale) / a), float(-(((ONE - p) * b).log() + scale) / b)


def _guess(p: float, a: float, b: float) -> float:
    """A starting logit; an infinity stands for that end of the bracket."""
    if a >= 1 and b >= 1:  # Abramowitz and Stegun 26.5.22
        z = -normal_quantile(p)
        skew, (over_a, over_b) = (z * z - 3) / 6, (1 / (2 * a - 1), 1 / (2 * b - 1))
        h = 2 / (over_a + over_b)
        if z * z < 4 * h + 8:
            w = z * math.sqrt(h + skew) / h - (over_b - over_a) * (skew + 5 / 6 - 2 / (3 * h))
            return math.log(a / b) - 2 * w
    if a <= b or a < 1:
        return -math.inf if p < b / (a + b) else math.inf
    # With a much the larger, -a log X is nearly Gamma(b).
    depth = -math.log(p) - (math.lgamma(b) if b < 1 else 0)
    if depth < 0.6:
        return math.inf
    gamma = depth if b < 1 else b + depth + math.sqrt(2 * b * depth)
    return -gamma / a - math.log(-math.expm1(-gamma / a))
