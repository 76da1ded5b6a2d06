"""The Poisson distribution. K <= k exactly when a Gamma(k + 1) variable exceeds the mean."""

import math

from flint import arb

from crosscheck.referee.kernels import incomplete_gamma
from crosscheck.referee.kernels.balls import ONE, ZERO, Tails


def log_density(k: int, mean: arb) -> arb:
    return incomplete_gamma.log_density(mean, arb(k + 1))


def tails(k: int, mean: arb) -> Tails:
    """For any whole k."""
    return (ZERO, ONE) if k < 0 else incomplete_gamma.tails(mean, arb(k + 1))[::-1]


def guess(z: float, mean: float) -> float:
    return mean + z * math.sqrt(mean) + (z * z - 1) / 6 - 0.5
