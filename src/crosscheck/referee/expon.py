"""The exponential distribution."""

from flint import arb

from crosscheck.referee.kernels.balls import Tails, log_chance


def log_density(x: arb, rate: arb) -> arb:
    return rate.log() - rate * x


def tails(x: arb, rate: arb) -> Tails:
    log_upper = -rate * x
    return -log_upper.expm1(), log_upper.exp()


def inverse(below: arb, above: arb, rate: arb) -> arb:
    return -log_chance(above, below) / rate
