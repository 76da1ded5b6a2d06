"""The beta-binomial distribution.

K <= k exactly when the rate lies below the (k + 1)th smallest of n uniform variables, which is
Beta(k + 1, n - k). So each tail is the chance that one Beta variable exceeds another.
"""

from flint import arb

from crosscheck.referee.kernels.balls import ONE, ZERO, Tails, log_beta, log_choose
from crosscheck.referee.kernels.exceedance import exceedances


def log_density(k: int, n: int, a: arb, b: arb) -> arb:
    return log_choose(n, k) + log_beta(a + k, b + (n - k)) - log_beta(a, b) if n else ZERO


def tails(k: int, n: int, a: arb, b: arb) -> Tails:
    """For any whole k."""
    if k < 0:
        return ZERO, ONE
    if k >= n:
        return ONE, ZERO
    return exceedances(a, b, arb(k + 1), arb(n - k))


def betabinom_moments(n: int, a: float, b: float) -> tuple[arb, arb, arb, arb]:
    """The variance is E[n p (1 - p)] from sampling plus n^2 var(p) from the parameter."""
    size = arb(a) + b
    sampling = arb(a) * b * n / (size * (size + 1))
    parameter = sampling * n / size
    return arb(a) * n / size, sampling + parameter, sampling, parameter
