"""The noncentral t distribution: T = (Z + ncp) / S, where df S^2 is chi-square.

Take ncp > 0, as the other sign is its mirror image. The part of T above 0 is half of two Poisson mixtures
of Beta laws, one with whole indices and one with halves. Below 0 those would cancel, so there an integral
over S is taken.
"""

from flint import arb

from crosscheck.referee.kernels import normal, student
from crosscheck.referee.kernels.balls import HALF, ONE, Tails
from crosscheck.referee.kernels.chi_average import density_below_zero, tail_below_zero
from crosscheck.referee.kernels.mixture import Mixture, betas


def log_density(x: arb, df: arb, ncp: arb) -> arb:
    if ncp.is_zero() or x.is_zero():
        return student.log_density(x, df) - ncp * ncp / 2
    if ncp < 0:
        x, ncp = -x, -ncp
    if x < 0:
        return density_below_zero(-x, df, ncp).log()
    wholes, halves = _mixtures(x, df, ncp)
    return ((wholes.kernel() + halves.kernel()) / x).log()


def tails(x: arb, df: arb, ncp: arb) -> Tails:
    if ncp.is_zero():
        return student.tails(x, df)
    if x.is_zero():
        return normal.tails(-ncp)
    if ncp < 0:
        return tails(-x, df, -ncp)[::-1]
    if x < 0:
        lower = tail_below_zero(-x, df, ncp)
        return lower, ONE - lower
    wholes, halves = _mixtures(x, df, ncp)
    if wholes.leans_low():
        lower = normal.tails(-ncp)[0] + (wholes.lower() + halves.lower()) / 2
        return lower, ONE - lower
    upper = (wholes.upper() + halves.upper()) / 2
    return ONE - upper, upper


def _mixtures(x: arb, df: arb, ncp: arb) -> tuple[Mixture, Mixture]:
    square, mean = x * x, ncp * ncp / 2
    shares = square / (square + df), df / (square + df)
    return Mixture(betas(*shares, HALF, df / 2), mean), Mixture(betas(*shares, ONE, df / 2), mean, 0.5)
