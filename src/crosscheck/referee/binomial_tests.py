"""Exact binomial tests."""

import math
from fractions import Fraction

from flint import arb

from crosscheck.referee import binom
from crosscheck.referee.kernels.balls import ONE, ZERO, about_as_likely, at_least
from crosscheck.referee.kernels.roots import least


def binom_test(k: int, n: int, p: float) -> arb:
    """The tail from k away from np, plus the outcomes across np at most 1 + 1e-7 times as likely as k.

    Masses fall from np outwards, so those outcomes are a tail too, and a search finds its start.
    """
    mean = n * Fraction(p)
    if k == mean:
        return ONE
    if p in (0, 1):
        return ZERO
    limit = about_as_likely(binom.log_density(k, n, arb(p)).exp())
    mirror = 2 * n * p - k

    def rare(outcome: int) -> bool:
        return at_least(limit, binom.log_density(outcome, n, arb(p)).exp())

    if k < mean:
        left, right = k, least(rare, math.ceil(mean), n + 1, mirror)
    else:
        left, right = least(lambda outcome: not rare(outcome), 0, math.floor(mean) + 1, mirror) - 1, k
    return binom_test_less(left, n, p) + binom_test_greater(right, n, p)


def binom_test_less(k: int, n: int, p: float) -> arb:
    return binom.tails(k, n, arb(p))[0]


def binom_test_greater(k: int, n: int, p: float) -> arb:
    return binom.tails(k - 1, n, arb(p))[1]
