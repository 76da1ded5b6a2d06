"""The Weibull distribution: (X / scale)^shape is exponential."""

from flint import arb

from crosscheck.referee import expon
from crosscheck.referee.kernels.balls import ONE, ZERO, Tails, log_or_minus_infinity, log_power


def log_density(x: arb, shape: arb, scale: arb) -> arb:
    rise = log_power(log_or_minus_infinity(x / scale), shape - ONE)
    return (shape / scale).log() + rise - _hazard(x, shape, scale)


def tails(x: arb, shape: arb, scale: arb) -> Tails:
    return expon.tails(_hazard(x, shape, scale), ONE)


def inverse(below: arb, above: arb, shape: arb, scale: arb) -> arb:
    return scale * (expon.inverse(below, above, ONE).log() / shape).exp()


def weibull_logsf(x: float, shape: float, scale: float) -> arb:
    """It reaches -1e400000000, whose exponential no ball can hold."""
    return -_hazard(arb(x), arb(shape), arb(scale))


def _hazard(x: arb, shape: arb, scale: arb) -> arb:
    return ZERO if x <= 0 else (shape * (x / scale).log()).exp()
