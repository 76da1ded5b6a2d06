"""The uniform distribution."""

from flint import arb

from crosscheck.referee.kernels.balls import Tails


def log_density(x: arb, low: arb, high: arb) -> arb:
    return -(high - low).log()


def tails(x: arb, low: arb, high: arb) -> Tails:
    return (x - low) / (high - low), (high - x) / (high - low)


def inverse(below: arb, above: arb, low: arb, high: arb) -> arb:
    return low * above + high * below
