"""The Gamma distribution."""

from flint import arb

from crosscheck.referee.kernels import incomplete_gamma, inverse_gamma
from crosscheck.referee.kernels.balls import Tails


def log_density(x: arb, shape: arb, scale: arb) -> arb:
    return incomplete_gamma.log_density(x / scale, shape) - scale.log()


def tails(x: arb, shape: arb, scale: arb) -> Tails:
    return incomplete_gamma.tails(x / scale, shape)


def inverse(below: arb, above: arb, shape: arb, scale: arb) -> arb:
    return scale * inverse_gamma.quantile(below, above, shape)
