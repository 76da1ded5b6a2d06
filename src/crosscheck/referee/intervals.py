"""Confidence intervals for a rate."""

from functools import lru_cache

from flint import arb, ctx

from crosscheck.referee.kernels.balls import ONE, ZERO, level_tails
from crosscheck.referee.kernels.inverse_beta import quantile

Interval = tuple[arb, arb]


def wald(k: int, n: int, level: float) -> Interval:
    share, margin = arb(k) / n, critical_value(level) * (arb(k * (n - k)) / n**3).sqrt()
    lower = share - margin
    return ZERO if lower < 0 else lower, (share + margin).min(ONE)


def wilson(k: int, n: int, level: float) -> Interval:
    """The ends are the roots of a quadratic. Their product gives the lower one without cancellation."""
    z = critical_value(level)
    far = k + z * z / 2 + z * (arb(k * (n - k)) / n + z * z / 4).sqrt()
    return k * k / (n * far), far / (n + z * z)


def jeffreys(k: int, n: int, level: float) -> Interval:
    a, b = arb(k) + 0.5, arb(n - k) + 0.5
    return lower_end(a, b, level), upper_end(a, b, level)


def clopper_pearson(k: int, n: int, level: float) -> Interval:
    return (
        lower_end(arb(k), arb(n - k + 1), level) if k > 0 else ZERO,
        upper_end(arb(k + 1), arb(n - k), level) if k < n else ONE,
    )


def lower_end(a: arb, b: arb, level: float) -> arb:
    """Where the equal-tailed interval of Beta(a, b) starts."""
    return quantile(*level_tails(level), a, b)


def upper_end(a: arb, b: arb, level: float) -> arb:
    return quantile(*level_tails(level)[::-1], a, b)


def critical_value(level: float) -> arb:
    """The z with P(|Z| <= z) = level, for a standard normal Z."""
    return _critical_value(level, ctx.prec)


@lru_cache(maxsize=64)
def _critical_value(level: float, bits: int) -> arb:
    return arb(level).erfinv() * arb(2).sqrt()
