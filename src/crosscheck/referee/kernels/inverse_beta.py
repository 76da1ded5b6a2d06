"""Quantiles of a Beta distribution, found on the logit scale, where both ends keep their digits."""

import math

from flint import arb

from crosscheck.referee.kernels.balls import ONE, log_beta
from crosscheck.referee.kernels.incomplete_beta import kernel, tails
from crosscheck.referee.kernels.log_concave import solve
from crosscheck.referee.kernels.normal import rough_quantile


def expit(u: arb) -> tuple[arb, arb]:
    """The x whose logit is u, and 1 - x."""
    odds = u.exp()
    return ONE / (ONE + ONE / odds), ONE / (ONE + odds)


def quantile(below: arb, above: arb, a: arb, b: arb) -> arb:
    """The x with P(X <= x) = below and P(X > x) = above; the two are above 0 and add up to 1."""
    return ONE / (ONE + (-log_odds(below, above, a, b)).exp())


def log_odds(below: arb, above: arb, a: arb, b: arb, guess: float | None = None) -> arb:
    """The logit of that x, found in the smaller tail."""
    if float(below) <= 0.5:
        return logit_quantile(below, a, b, guess)
    return -logit_quantile(above, b, a, None if guess is None else -guess)


def logit_quantile(p: arb, a: arb, b: arb, guess: float | None = None) -> arb:
    """The logit of the p quantile, for p up to 1/2."""
    scale = log_beta(a, b)
    size, log_p = a + b, float(p.log())
    floor, ceiling = _bracket(log_p, float(a), float(b), float(scale))

    def probe(u: arb) -> tuple[arb, arb, arb, arb]:
        x, y = expit(u)
        front = kernel(x, y, a, b, scale)
        return tails(x, y, a, b, front)[0], front, a * y - b * x, size * x * y

    if guess is None:
        guess = _guess(max(float(p), math.ulp(0)), float(a), float(b))
    return solve(probe, p, min(max(guess, floor), ceiling), floor)


def _bracket(log_p: float, a: float, b: float, scale: float) -> tuple[float, float]:
    """Where the root lies: F(u) <= e^(au) / (a B), and 1 - F(u) <= e^(-bu) / (b B)."""
    return (log_p + math.log(a) + scale) / a, -(math.log(-math.expm1(log_p) * b) + scale) / b


def _guess(p: float, a: float, b: float) -> float:
    """A starting logit; an infinity stands for that end of the bracket."""
    if a >= 1 and b >= 1:  # Abramowitz and Stegun 26.5.22
        z = -rough_quantile(p)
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
