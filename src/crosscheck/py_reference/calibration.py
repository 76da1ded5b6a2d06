"""How often intervals hold what they are meant to."""

from collections.abc import Callable
from math import sqrt

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.special import erfinv, logit

from crosscheck.py_reference.numerics.discrete import (
    betabinom_masses,
    binomial_coefficients,
    equal_tails,
    tail_range,
)
from crosscheck.py_reference.numerics.logit_beta import LogitBeta
from crosscheck.py_reference.numerics.rows import per_case


@per_case(outputs=4)
def coverage(p: float, n: float, a: float, b: float, level: float) -> tuple[float, float, float, float]:
    """An interval holds p for one stretch of k. The cdf at p says whether an end is past p."""
    if p > 0.5:
        p, a, b = 1 - p, b, a
    tail, _ = tail_range(level)
    z, t = sqrt(2) * float(erfinv(level)), float(logit(p))

    def held(upper_reaches: Callable[[int], bool], lower_passes: Callable[[int], bool]) -> float:
        return _binomial_between(_first_count(upper_reaches, n), _first_count(lower_passes, n), n, p)

    def within(spread: Callable[[int], float]) -> float:
        return held(lambda k: n * p - k <= z * spread(k), lambda k: k - n * p > z * spread(k))

    credible = held(
        lambda k: LogitBeta(a + k, b + (n - k)).sf(t) >= tail,
        lambda k: LogitBeta(a + k, b + (n - k)).cdf(t) < tail,
    )
    wald = within(lambda k: sqrt(k * (n - k) / n))
    wilson = within(lambda k: sqrt(n * p * (1 - p)))
    exact = held(lambda k: _fewer(k + 1, n, p) >= tail, lambda k: _at_least(k, n, p) < tail)
    return credible, wald, wilson, exact


@per_case()
def predictive_calibration(n: float, m: float, a: float, b: float, level: float) -> float:
    """Row k, column j of `joint` is the chance of k successes in the n trials and j in the m after them."""
    n, m = int(n), int(m)
    one_sequence = betabinom_masses(n + m, a, b) / binomial_coefficients(n + m)
    orders = np.outer(binomial_coefficients(n), binomial_coefficients(m))
    joint = orders * sliding_window_view(one_sequence, m + 1)
    lower, upper = equal_tails(joint, level)
    j = np.arange(m + 1)
    return joint[(lower[:, None] <= j) & (j <= upper[:, None])].sum() / joint.sum()


def _first_count(holds: Callable[[int], bool], n: float) -> int:
    """The least k from which on it holds; n + 1 if there is none. Python 3.9's bisect takes no key."""
    low, high = 0, int(n) + 1
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle + 1, high)
    return low


def _binomial_between(first: int, stop: int, n: float, p: float) -> float:
    """P(first <= K < stop), from the tail in which the difference keeps its digits."""
    if first >= stop:
        return 0.0
    if stop - first < sqrt(n * p * (1 - p)) / 100:  # too thin a slice for any difference
        densities = (LogitBeta(k + 1, n - k + 1).pdf(float(logit(p))) for k in range(first, stop))
        return sum(densities) / ((n + 1) * p * (1 - p))
    if first > n * p:
        return _at_least(first, n, p) - _at_least(stop, n, p)
    return _fewer(stop, n, p) - _fewer(first, n, p)


def _fewer(k: int, n: float, p: float) -> float:
    return LogitBeta(k, n - k + 1).sf(float(logit(p))) if 0 < k <= n else float(k > n)


def _at_least(k: int, n: float, p: float) -> float:
    return LogitBeta(k, n - k + 1).cdf(float(logit(p))) if 0 < k <= n else float(k <= n)
