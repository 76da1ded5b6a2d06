"""Tests on the order of the values."""

import math
from collections.abc import Sequence

import numpy as np
from flint import arb, fmpq

from crosscheck.referee.kernels import normal
from crosscheck.referee.kernels.balls import ONE
from crosscheck.referee.kernels.rank_counts import paths_within, rank_sums, signed_rank_sums


def rank_sum_test(x: Sequence[float], y: Sequence[float]) -> tuple[int, arb]:
    m, n = sorted((len(x), len(y)))
    wins = _twice_the_wins(x, y) // 2
    return wins, _doubled(rank_sums(m, n)[min(wins, m * n - wins)], math.comb(m + n, m))


def signed_rank_test(x: Sequence[float]) -> tuple[int, arb]:
    n, positive = len(x), _twice_the_positive_ranks(np.array(x)) // 2
    return positive, _doubled(signed_rank_sums(n)[min(positive, n * (n + 1) // 2 - positive)], 2**n)


def ks_test(x: Sequence[float], y: Sequence[float]) -> tuple[arb, arb]:
    m, n = len(x), len(y)
    gap = int(np.abs(np.where(np.argsort([*x, *y]) < m, n, -m).cumsum()).max())
    orders = math.comb(m + n, m)
    return arb(gap) / (m * n), arb(orders - paths_within(min(m, n), max(m, n), gap)) / orders


def rank_sum_test_normal(x: Sequence[float], y: Sequence[float]) -> tuple[arb, arb]:
    pairs, size, twice = len(x) * len(y), len(x) + len(y), _twice_the_wins(x, y)
    variance = fmpq(pairs * (size**3 - size - _ties(np.concatenate([x, y]))), 12 * size * (size - 1))
    return arb(twice) / 2, _corrected_normal(fmpq(twice - pairs, 2), variance)


def signed_rank_test_normal(x: Sequence[float]) -> tuple[arb, arb]:
    values = np.array([value for value in x if value])
    n, twice = len(values), _twice_the_positive_ranks(values)
    variance = fmpq(2 * n * (n + 1) * (2 * n + 1) - _ties(np.abs(values)), 48)
    return arb(twice) / 2, _corrected_normal(fmpq(2 * twice - n * (n + 1), 4), variance)


def _twice_the_wins(x: Sequence[float] | np.ndarray, y: Sequence[float] | np.ndarray) -> int:
    """Two for each pair with x > y, and one for each tie."""
    ours, theirs = np.sort(x), np.sort(y)
    return int(theirs.searchsorted(ours, "left").sum() + theirs.searchsorted(ours, "right").sum())


def _twice_the_positive_ranks(values: np.ndarray) -> int:
    """A value's rank is 1/2 more than its wins over all the values, itself included."""
    positive = values[values > 0]
    return _twice_the_wins(positive, np.abs(values)) + len(positive)


def _ties(values: np.ndarray) -> int:
    counts = np.unique(values, return_counts=True)[1]
    return sum(count**3 - count for count in counts[counts > 1].tolist())


def _doubled(count: int, total: int) -> arb:
    return arb(min(2 * count, total)) / total


def _corrected_normal(distance: fmpq, variance: fmpq) -> arb:
    excess = abs(distance) - fmpq(1, 2)
    return 2 * normal.tails(arb(excess**2 / variance).sqrt())[1] if excess > 0 else ONE
