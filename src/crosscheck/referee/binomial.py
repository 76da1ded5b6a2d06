"""The binomial distribution. Its tails are Beta tails: P(K > k) = I_p(k + 1, n - k)."""

import math

from flint import arb

from crosscheck.referee.kernels.balls import ONE, ZERO
from crosscheck.referee.kernels.discrete import count_quantile
from crosscheck.referee.kernels.incomplete_beta import kernel, tails
from crosscheck.referee.kernels.inverse_beta import normal_quantile


def binom_pmf(k: int, n: int, p: float) -> arb:
    if p in (0, 1):
        return ONE if k == n * p else ZERO
    return kernel(arb(p), ONE - p, arb(k + 1), arb(n - k + 1)) / (p * (ONE - p) * (n + 1))


def binom_cdf(k: int, n: int, p: float) -> arb:
    return binomial_tails(k, n, p)[0]


def binom_sf(k: int, n: int, p: float) -> arb:
    return binomial_tails(k, n, p)[1]


def binom_quantile(q: float, n: int, p: float) -> int:
    z = normal_quantile(q)
    guess = n * p + z * math.sqrt(n * p * (1 - p)) + (z * z - 1) * (1 - 2 * p) / 6
    return count_quantile(q, n, lambda k: binomial_tails(k, n, p), guess)


def binomial_tails(k: int, n: int, p: float) -> tuple[arb, arb]:
    """P(K <= k) and P(K > k), for any whole k."""
    if k < 0:
        return ZERO, ONE
    if k >= n:
        return ONE, ZERO
    return tails(ONE - p, arb(p), arb(n - k), arb(k + 1))
