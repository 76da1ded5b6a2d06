"""The posterior of a rate."""

from collections.abc import Callable
from math import exp, expm1, log, sqrt

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, xlog1py, xlogy
from scipy.stats import beta

from crosscheck.py_reference.numerics.discrete import equal_tails
from crosscheck.py_reference.numerics.logit_beta import LogitBeta
from crosscheck.py_reference.numerics.rows import Column, per_case

LOGIT_LIMIT = 750.0  # expit is exactly 0 or 1 beyond it


def posterior(k: Column, n: Column, a: Column, b: Column, level: Column) -> tuple[Column, ...]:
    shapes = a + k, b + (n - k)
    mean, variance = beta.stats(*shapes, moments="mv")
    return mean, variance**0.5, beta.median(*shapes), *beta.interval(level, *shapes)


@per_case(outputs=2)
def hpd_interval(a: float, b: float, level: float) -> tuple[float, float]:
    if a <= b:
        lower, upper = _shortest(LogitBeta(a, b), level)
        return expit(lower), expit(upper)
    lower, upper = _shortest(LogitBeta(b, a), level)
    return expit(-upper), expit(-lower)


@per_case(outputs=3)
def grid_posterior(
    k: float, n: float, a: float, b: float, points: float, level: float
) -> tuple[float, float, float]:
    steps = points - 1
    i = np.arange(points)
    hits, misses = a - 1 + k, b - 1 + (n - k)
    top = float(np.argmax(xlogy(hits, i) + xlogy(misses, steps - i)))
    # Weights relative to the greatest, from whole numbers, so that a large n multiplies no rounding error.
    both = min(hits, misses)
    logs = np.zeros_like(i)
    for power, base, reference in (
        (both, i * (steps - i), top * (steps - top)),
        (hits - both, i, top),
        (misses - both, steps - i, steps - top),
    ):
        if power:
            logs += xlog1py(power, (base - reference) / reference)
    weights = np.exp(logs)
    lower, upper = equal_tails(weights, level)
    return (i * weights).sum() / weights.sum() / steps, float(lower / steps), float(upper / steps)


def _shortest(rate: LogitBeta, level: float) -> tuple[float, float]:
    """The ends on the logit scale, for a <= b."""

    def surplus(lower: float, upper: float) -> float:
        if level < 0.5:
            return rate.cdf(upper) - rate.cdf(lower) - level
        return 1 - level - rate.cdf(lower) - rate.sf(upper)

    if rate.a <= 1:  # the density is greatest at 0
        return -np.inf, _root(lambda upper: surplus(-np.inf, upper), -LOGIT_LIMIT, LOGIT_LIMIT)

    hits, misses = rate.a - 1, rate.b - 1

    def ends(log_width: float) -> tuple[float, float]:
        """Equal density at both ends splits their distance into log(u / l) and log((1 - l) / (1 - u))."""
        rise, fall = (exp(log_width) * power / (hits + misses) for power in (misses, hits))
        middle = log(expm1(-fall) / expm1(-rise))
        return middle - rise, middle + fall

    spread = 1 / hits + 1 / misses
    narrowest = max(level * sqrt(1 / rate.a + 1 / rate.b), 1e-20)
    widest = 200 * (spread + sqrt(spread))
    return ends(_root(lambda log_width: surplus(*ends(log_width)), log(narrowest), log(widest)))


def _root(rising: Callable[[float], float], low: float, high: float) -> float:
    """Where a rising function crosses 0, or the end beyond which it does."""
    if rising(low) >= 0:
        return low
    if rising(high) <= 0:
        return high
    return brentq(rising, low, high, xtol=1e-15, maxiter=500)
