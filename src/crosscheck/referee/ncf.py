"""The noncentral F distribution: F's Beta variable has its first shape raised by a Poisson count."""

from flint import arb

from crosscheck.referee import f
from crosscheck.referee.kernels.balls import Tails
from crosscheck.referee.kernels.mixture import Mixture, betas


def log_density(x: arb, df1: arb, df2: arb, ncp: arb) -> arb:
    if ncp.is_zero() or x.is_zero():
        return f.log_density(x, df1, df2) - ncp / 2
    return (_mixture(x, df1, df2, ncp).kernel() / x).log()


def tails(x: arb, df1: arb, df2: arb, ncp: arb) -> Tails:
    return f.tails(x, df1, df2) if ncp.is_zero() else _mixture(x, df1, df2, ncp).tails()


def _mixture(x: arb, df1: arb, df2: arb, ncp: arb) -> Mixture:
    return Mixture(betas(*f.shares(x, df1, df2), df1 / 2, df2 / 2), ncp / 2)
