"""The chi-square distribution, which is Gamma(df / 2) at the scale 2."""

from flint import arb

from crosscheck.referee import gamma
from crosscheck.referee.kernels.balls import Tails

SCALE = arb(2)


def log_density(x: arb, df: arb) -> arb:
    return gamma.log_density(x, df / 2, SCALE)


def tails(x: arb, df: arb) -> Tails:
    return gamma.tails(x, df / 2, SCALE)


def inverse(below: arb, above: arb, df: arb) -> arb:
    return gamma.inverse(below, above, df / 2, SCALE)
