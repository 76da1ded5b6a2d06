"""Posterior predictive checks: where the observed statistic falls among replicates of n trials."""

import numpy as np

from crosscheck.py_reference.numerics.discrete import betabinom_masses, binomial_coefficients
from crosscheck.py_reference.numerics.logit_beta import LogitBeta
from crosscheck.py_reference.numerics.rows import Column, per_case
from crosscheck.py_reference.numerics.two_betas import order_probabilities

CheckValues = tuple[float, float, float, float]
Split = tuple[float, float]  # P(T < t) and P(T >= t); neither is 1 less the other, which would cancel

FEW_TRIALS = 10_000  # up to here a table of masses is quicker than two integrals


@per_case(outputs=4)
def ppc_sum(k: float, n: float, a: float, b: float) -> CheckValues:
    a, b = a + k, b + (n - k)
    if n <= FEW_TRIALS:
        masses = betabinom_masses(int(n), a, b)
        return _check_values(*((masses[:t].sum(), masses[t:].sum()) for t in (int(k), int(k) + 1)))
    return _check_values(_sum_split(k, n, LogitBeta(a, b)), _sum_split(k + 1, n, LogitBeta(a, b)))


@per_case(outputs=4)
def ppc_longest_run(run: float, k: float, n: float, a: float, b: float) -> CheckValues:
    masses = betabinom_masses(int(n), a + k, b + (n - k))
    return _check_values(_run_split(int(run), masses), _run_split(int(run) + 1, masses))


def _check_values(at: Split, after: Split) -> CheckValues:
    (below, right), (left, _) = at, after
    return min(right, 1), min(left, 1), min(1, 2 * min(right, left)), min(1, 2 * min(right, below))


def _sum_split(t: float, n: float, rate: LogitBeta) -> Split:
    """The sum reaches t when the rate exceeds the t-th smallest of n uniforms."""
    if not 0 < t <= n:
        return float(t > n), float(t <= n)
    return order_probabilities(LogitBeta(t, n - t + 1), rate)


def _run_split(run: int, masses: Column) -> Split:
    """Given their number, all placings of the ones in the gaps between the zeros are equally likely.

    With few zeros, the placings with no gap of `run` ones are counted, one more gap at a time. Once they
    are the most, the others are found instead, so that the smaller share keeps its digits.
    """
    n = len(masses) - 1
    if not 0 < run <= n:
        return float(run > n), float(run <= n)
    by_zeros, placings = masses[::-1], binomial_coefficients(n)
    counts = one_gap = np.ones(run)  # by the number of ones
    without = np.zeros(n + 1)
    for zeros in range(n + 1):
        if n - zeros < len(counts):
            without[zeros] = counts[n - zeros] / placings[zeros]
            if without[zeros] > 0.5:
                break
        counts = np.convolve(counts[: n - zeros], one_gap)
    with_run = 1 - without
    with_run[zeros:] = _share_with_run(run, n)[zeros:]
    without[zeros:] = 1 - with_run[zeros:]
    return float(without @ by_zeros), float(with_run @ by_zeros)


def _share_with_run(run: int, n: int) -> Column:
    """By the number of zeros, from inclusion and exclusion. Where it is under 1/2, term j is under 1 / j!."""
    zeros, j = np.arange(n + 1), np.arange(1, min(n // run, 18) + 1)[:, None]
    # The signed ways to pick j gaps, and the share of placings in which those all hold a run.
    ways = -((j - zeros - 2) / j).cumprod(axis=0)
    shares = np.ones_like(ways)
    shares[:, 1:] = (np.maximum(n - j * run - zeros[:-1], 0) / (n - zeros[:-1])).cumprod(axis=1)
    return (ways * shares).sum(axis=0)
