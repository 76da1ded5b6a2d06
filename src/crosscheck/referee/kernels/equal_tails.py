"""Quantiles of a list of weights. At a tie the least k is taken."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate

from flint import arb

from crosscheck.referee.kernels.balls import ONE, ZERO, at_least


def equal_tailed(weights: Iterable[arb], level: float) -> tuple[int, int, arb]:
    """The first indices at which the weights reach (1 ∓ level) / 2 of their sum, and the weight between.

    Both ends count as inside.
    """
    sums = list(accumulate(weights))
    total = sums[-1]
    tail = total * (ONE - level) / 2
    last = len(sums) - 1
    lower = bisect_left(sums, True, hi=last, key=lambda reached: at_least(reached, tail))
    upper = bisect_left(sums, True, hi=last, key=lambda reached: at_least(tail, total - reached))
    return lower, upper, sums[upper] - (sums[lower - 1] if lower else ZERO)
