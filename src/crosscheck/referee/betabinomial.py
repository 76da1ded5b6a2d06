"""The beta-binomial distribution.

K <= k exactly when the rate lies below the (k + 1)th smallest of n uniform variables, which is
Beta(k + 1, n - k). So each tail is the chance that one Beta variable exceeds another.
"""

from flint import arb

from crosscheck.referee.kernels.balls import ONE, ZERO, log_beta
from crosscheck.referee.kernels.discrete import count_quantile
from crosscheck.referee.kernels.exceedance import exceedances
from crosscheck.referee.kernels.inverse_beta import quantile


def betabinom_pmf(k: int, n: int, a: float, b: float) -> arb:
    ways = -log_beta(arb(k + 1), arb(n - k + 1))
    return (ways + log_beta(arb(a) + k, arb(b) + (n - k)) - log_beta(arb(a), arb(b))).exp() / (n + 1)


def betabinom_cdf(k: int, n: int, a: float, b: float) -> arb:
    return betabinomial_tails(k, n, arb(a), arb(b))[0]


def betabinom_sf(k: int, n: int, a: float, b: float) -> arb:
    return betabinomial_tails(k, n, arb(a), arb(b))[1]


def betabinom_quantile(q: float, n: int, a: float, b: float) -> int:
    shapes = arb(a), arb(b)
    # The search starts from the Beta distribution that has about the mean and variance of K / n.
    shrink = (n + 1) / (a + b + n + 1)
    share = quantile(arb(q), ONE - q, arb(max(a * shrink, min(a, 0.01))), arb(max(b * shrink, min(b, 0.01))))
    return count_quantile(q, n, lambda k: betabinomial_tails(k, n, *shapes), n * float(share))


def betabinom_moments(n: int, a: float, b: float) -> tuple[arb, arb, arb, arb]:
    """The variance is E[n p (1 - p)] from sampling plus n^2 var(p) from the parameter."""
    size = arb(a) + b
    sampling = arb(a) * b * n / (size * (size + 1))
    parameter = sampling * n / size
    return arb(a) * n / size, sampling + parameter, sampling, parameter


def betabinomial_tails(k: int, n: int, a: arb, b: arb) -> tuple[arb, arb]:
    """P(K <= k) and P(K > k), for any whole k."""
    if k < 0:
        return ZERO, ONE
    if k >= n:
        return ONE, ZERO
    return exceedances(a, b, arb(k + 1), arb(n - k))
