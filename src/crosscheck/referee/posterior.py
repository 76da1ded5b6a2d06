"""Summaries of a rate's posterior."""

from flint import arb

from crosscheck.referee.intervals import Interval, lower_end, upper_end
from crosscheck.referee.kernels.balls import ONE, ZERO, goal, unit, up_to
from crosscheck.referee.kernels.equal_tails import equal_tailed
from crosscheck.referee.kernels.inverse_beta import quantile
from crosscheck.referee.kernels.shortest import around_mode


def posterior(k: int, n: int, a: float, b: float, level: float) -> tuple[arb, arb, arb, arb, arb]:
    ones, zeros = updated(k, n, a, b)
    size = ones + zeros
    sd = (ones * zeros / (size + 1)).sqrt() / size
    median = quantile(arb(0.5), arb(0.5), ones, zeros)
    return ones / size, sd, median, lower_end(ones, zeros, level), upper_end(ones, zeros, level)


def hpd_interval(a: float, b: float, level: float) -> Interval:
    """Without a mode inside, the shortest interval touches the end that has the smaller shape."""
    shapes = arb(a), arb(b)
    if a == b:
        return lower_end(*shapes, level), upper_end(*shapes, level)
    if min(a, b) > 1:
        if a < b:
            lower, upper = around_mode(*shapes, level)
            return lower[0], upper[0]
        upper, lower = around_mode(*shapes[::-1], level)
        return lower[1], upper[1]
    if a < b:
        return ZERO, quantile(arb(level), ONE - level, *shapes)
    return quantile(ONE - level, arb(level), *shapes), ONE


def grid_posterior(k: int, n: int, a: float, b: float, points: int, level: float) -> tuple[arb, arb, arb]:
    steps = points - 1
    ones, zeros = updated(k, n, a, b)
    weights = grid_weights(ones - 1, zeros - 1, steps)
    lower, upper, _ = equal_tailed(weights, level)
    mean = sum((weight * index for index, weight in enumerate(weights)), ZERO) / sum(weights, ZERO)
    return mean / steps, arb(lower) / steps, arb(upper) / steps


def updated(k: int, n: int, a: float, b: float) -> tuple[arb, arb]:
    """The shapes after k successes in n trials."""
    return arb(a) + k, arb(b) + (n - k)


def grid_weights(rise: arb, fall: arb, steps: int) -> list[arb]:
    """i^rise (steps - i)^fall for i from 0 to steps, where 0^0 = 1.

    The weights are log-concave: once one is below an earlier one, it bounds all that follow.
    """

    def weight(index: int) -> arb:
        return (rise * arb(index).log() + fall * arb(steps - index).log()).exp()

    weights = [ZERO] * (steps + 1)
    if rise.is_zero():
        weights[0] = arb(steps) ** fall
    if fall.is_zero():
        weights[steps] = arb(steps) ** rise
    peak = min(max(round(steps * float(rise) / (float(rise + fall) or 1)), 1), steps - 1)
    weights[peak] = weight(peak)
    # 54 bits for the smallest tail that a level can ask for.
    negligible = weights[peak] * unit(goal() + 54) / steps**2
    for side in range(peak - 1, 0, -1), range(peak + 1, steps):
        rest = None
        for index in side:
            weights[index] = weight(index) if rest is None else rest
            if rest is None and weights[index] < negligible:
                rest = up_to(weights[index])
    return weights
