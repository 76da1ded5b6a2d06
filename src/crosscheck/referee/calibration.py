"""How often intervals hold what they aim at. Intervals are closed."""

import math
from collections.abc import Callable
from operator import mul

from flint import arb

from crosscheck.referee import binom
from crosscheck.referee.intervals import critical_value
from crosscheck.referee.kernels.balls import ONE, ZERO, at_least
from crosscheck.referee.kernels.equal_tails import equal_tailed
from crosscheck.referee.kernels.incomplete_beta import tails
from crosscheck.referee.kernels.roots import least
from crosscheck.referee.posterior import updated
from crosscheck.referee.predictive import sequence_chances

# Given k and a side: whether its interval starts at or below p (0), or ends at or above p (1).
Reaches = Callable[[int, int], bool]


def coverage(p: float, n: int, a: float, b: float, level: float) -> tuple[arb, arb, arb, arb]:
    """The k whose interval holds p are contiguous, so two searches and two tails give each value."""
    if p in (0, 1):
        return ZERO, ONE, ONE, ONE
    x, y, tail, z = arb(p), ONE - p, (ONE - level) / 2, critical_value(level)

    def credible(k: int, side: int) -> bool:
        return at_least(tails(x, y, *updated(k, n, a, b))[side], tail)

    def within(k: int, side: int, variance: arb) -> bool:
        return at_least(z * variance.sqrt(), n * x - k if side else k - n * x)

    def wald(k: int, side: int) -> bool:
        return within(k, side, arb(k * (n - k)) / n)

    def wilson(k: int, side: int) -> bool:
        return within(k, side, n * x * y)

    def clopper_pearson(k: int, side: int) -> bool:
        return at_least(binom.tails(k, n, x)[0] if side else binom.tails(k - 1, n, x)[1], tail)

    def covered(reaches: Reaches, size: float = n, prior_ones: float = 0) -> arb:
        centre, margin = size * p - prior_ones, float(z) * math.sqrt(size * p * (1 - p))
        first = least(lambda k: reaches(k, 1), 0, n + 1, centre - margin)
        past = least(lambda k: not reaches(k, 0), first, n + 1, centre + margin)
        return _between(first, past, n, p)

    return covered(credible, n + a + b, a), covered(wald), covered(wilson), covered(clopper_pearson)


def predictive_calibration(n: int, m: int, a: float, b: float, level: float) -> arb:
    """k ones in the data and j in the new trials have the chance C(n, k) C(m, j) chances[k + j]."""
    chances = sequence_chances(n + m, arb(a), arb(b))
    ways = [arb(math.comb(m, j)) for j in range(m + 1)]
    held = (equal_tailed(map(mul, ways, chances[k:]), level)[2] * math.comb(n, k) for k in range(n + 1))
    return sum(held, ZERO)


def _between(first: int, past: int, n: int, p: float) -> arb:
    """P(first <= K < past), as a difference of the tails on the side where they are small."""
    if first >= past:
        return ZERO
    start, end = binom.tails(first - 1, n, arb(p)), binom.tails(past - 1, n, arb(p))
    return start[1] - end[1] if first > n * p else end[0] - start[0]
