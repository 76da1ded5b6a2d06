"""How many orders of the data give each value of a rank statistic, counted in whole numbers."""

from functools import lru_cache
from itertools import accumulate

import numpy as np


@lru_cache(maxsize=8)
def rank_sums(m: int, n: int) -> np.ndarray:
    """For u up to mn / 2, the orders of m and n values with at most u pairs out of order.

    Their counts are the coefficients of the product of (1 - q^(n + i)) / (1 - q^i) for i up to m <= n.
    """
    length = m * n // 2 + 1
    counts = np.zeros(length + m, dtype=object)
    counts[0] = 1
    for i in range(1, m + 1):
        part = counts[: -(-min(length, i * n + 1) // i) * i]
        part[n + i :] -= part[: max(0, len(part) - n - i)].copy()
        part[:] = part.reshape(-1, i).cumsum(axis=0).ravel()
    return counts[:length].cumsum()


@lru_cache(maxsize=8)
def signed_rank_sums(n: int) -> np.ndarray:
    """For v up to n (n + 1) / 4, the subsets of 1, ..., n with a sum of at most v."""
    counts = np.zeros(n * (n + 1) // 4 + 1, dtype=object)
    counts[0] = 1
    for i in range(1, n + 1):
        part = counts[: i * (i + 1) // 2 + 1]
        part[i:] += part[: max(0, len(part) - i)].copy()
    return counts.cumsum()


def paths_within(m: int, n: int, gap: int) -> int:
    """The orders of m and n values in which |in - jm| < gap after any i of the one and j of the other."""
    row, start = [1], 0
    for i in range(m + 1):
        first, last = max(0, (i * n - gap) // m + 1), min(n, (i * n + gap - 1) // m)
        below = row[first - start :]
        row, start = list(accumulate(below + [0] * (last - first + 1 - len(below)))), first
    return row[-1]
