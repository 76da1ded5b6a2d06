"""The log-normal distribution."""

from flint import arb

from crosscheck.referee import norm
from crosscheck.referee.kernels.balls import INFINITY, Tails


def log_density(x: arb, meanlog: arb, sdlog: arb) -> arb:
    return -INFINITY if x.is_zero() else norm.log_density(x.log(), meanlog, sdlog) - x.log()


def tails(x: arb, meanlog: arb, sdlog: arb) -> Tails:
    return norm.tails(x.log(), meanlog, sdlog)


def inverse(below: arb, above: arb, meanlog: arb, sdlog: arb) -> arb:
    return norm.inverse(below, above, meanlog, sdlog).exp()
