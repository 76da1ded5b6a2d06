"""The noncentral chi-square distribution: X / 2 is Gamma(df / 2 + J), for a Poisson J of mean ncp / 2."""

from flint import arb

from crosscheck.referee import chisq
from crosscheck.referee.kernels.balls import ONE, Tails
from crosscheck.referee.kernels.far_chisquare import upper_tail
from crosscheck.referee.kernels.mixture import Mixture, gammas

FAR_PEAK = 10_000


def log_density(x: arb, df: arb, ncp: arb) -> arb:
    if ncp.is_zero() or x.is_zero():
        return chisq.log_density(x, df) - ncp / 2
    y, a, mean = x / 2, df / 2, ncp / 2
    mixture = Mixture(gammas(y, a), mean)
    if _far(mixture):
        # y f(a) = a f(a + 1) + mean f(a + 2), and each density f is the gap between two tails.
        first, second, third = (upper_tail(y, a + raised, mean) for raised in range(3))
        return ((a * (second - first) + mean * (third - second)) / x).log()
    return (mixture.kernel() / x).log()


def tails(x: arb, df: arb, ncp: arb) -> Tails:
    if ncp.is_zero():
        return chisq.tails(x, df)
    mixture = Mixture(gammas(x / 2, df / 2), ncp / 2)
    if _far(mixture):
        upper = upper_tail(x / 2, df / 2, ncp / 2)
        return ONE - upper, upper
    return mixture.tails()


def _far(mixture: Mixture) -> bool:
    return mixture.peak() > max(FAR_PEAK, 2 * float(mixture.mean))
