"""The normal distribution."""

from flint import arb

from crosscheck.referee.kernels import normal
from crosscheck.referee.kernels.balls import Tails


def log_density(x: arb, mean: arb, sd: arb) -> arb:
    return normal.log_density((x - mean) / sd) - sd.log()


def tails(x: arb, mean: arb, sd: arb) -> Tails:
    return normal.tails((x - mean) / sd)


def inverse(below: arb, above: arb, mean: arb, sd: arb) -> arb:
    return mean + sd * normal.quantile(below, above)
