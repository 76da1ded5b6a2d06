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
    """Given their number, all placings of the ones are equally likely, so it is enough to count them.

    Each further zero opens one more gap, which takes either fewer than `run` ones, or at least that many.
    """
    n = len(masses) - 1
    if not 0 < run <= n:
        return float(run > n), float(run <= n)
    # By the number of ones: the placings without such a run, and with one, in the gaps so far.
    counts = np.array([np.arange(n + 1) < run, np.arange(n + 1) >= run], dtype=np.float64)
    every = np.ones(n + 1)
    placings = np.zeros_like(counts)
    placings[:, n] = counts[:, n]
    fewest = max(run, int(np.flatnonzero(masses)[0]))
    for ones in range(n - 1, fewest - 1, -1):
        every = every[: ones + 1].cumsum()
        counts = _window_sums(counts[:, : ones + 1], run)
        counts[1, run:] += every[:-run]
        placings[:, ones] = counts[:, ones]
    without, with_run = placings / binomial_coefficients(n) @ masses
    return without + masses[:run].sum(), with_run


def _window_sums(rows: Column, width: int) -> Column:
    """Each entry plus the width - 1 before it: the head of one block and the rest of the block before.

    Differences of cumulative sums would lose the small counts.
    """
    length = rows.shape[1]
    blocks = np.zeros((len(rows), -(-length // width), width))
    blocks.reshape(len(rows), -1)[:, :length] = rows
    sums = blocks.cumsum(axis=2)
    sums[:, 1:, :-1] += blocks[:, :-1, :0:-1].cumsum(axis=2)[:, :, ::-1]
    return sums.reshape(len(rows), -1)[:, :length]
