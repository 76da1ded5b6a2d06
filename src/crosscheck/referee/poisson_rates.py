"""Intervals for a Poisson rate. Each end is a quantile of a gamma distribution."""

from flint import arb

from crosscheck.referee.kernels.balls import HALF, ZERO, level_tails
from crosscheck.referee.kernels.inverse_gamma import quantile


def poisson_interval(k: int, exposure: float, level: float) -> tuple[arb, arb]:
    outside, inside = level_tails(level)
    lower = quantile(outside, inside, arb(k)) if k else ZERO
    return lower / exposure, quantile(inside, outside, arb(k + 1)) / exposure


def poisson_posterior(k: int, exposure: float, shape: float, rate: float, level: float) -> tuple[arb, ...]:
    events, time = arb(shape) + k, arb(rate) + exposure
    outside, inside = level_tails(level)
    points = (quantile(*tails, events) for tails in ((HALF, HALF), (outside, inside), (inside, outside)))
    return tuple(value / time for value in (events, events.sqrt(), *points))
