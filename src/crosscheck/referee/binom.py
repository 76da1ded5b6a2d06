"""The binomial distribution. Its tails are Beta tails: P(K > k) = I_p(k + 1, n - k)."""

import math

from flint import arb

from crosscheck.referee.kernels import incomplete_beta
from crosscheck.referee.kernels.balls import INFINITY, ONE, ZERO, Tails, log_choose, log_factorial


def log_density(k: int, n: int, p: arb) -> arb:
    if p.is_zero() or p == ONE:
        return ZERO if k == (n if p == ONE else 0) else -INFINITY
    return log_choose(n, k) + k * p.log() + (n - k) * (-p).log1p()


def tails(k: int, n: int, p: arb) -> Tails:
    """For any whole k."""
    if k < 0:
        return ZERO, ONE
    if k >= n:
        return ONE, ZERO
    point = ONE - p, p, arb(n - k), arb(k + 1)
    scale = log_factorial(n - k - 1) + log_factorial(k) - log_factorial(n)
    return incomplete_beta.tails(*point, incomplete_beta.kernel(*point, scale))


def guess(z: float, n: float, p: float) -> float:
    return n * p + z * math.sqrt(n * p * (1 - p)) + (z * z - 1) * (1 - 2 * p) / 6 - 0.5
