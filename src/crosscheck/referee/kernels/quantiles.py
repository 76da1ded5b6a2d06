"""The quantile of any distribution, from its tails.

The proof is a pair of points on either side of the quantile, compared in the smaller tail. A density only
steers, but masses also give the tails of a count's neighbours.
"""

import math
from collections.abc import Callable

from flint import arb, ctx

from crosscheck.referee.kernels.balls import (
    HALF,
    ZERO,
    Goal,
    Imprecise,
    Tails,
    at_least,
    goal,
    unit,
)
from crosscheck.referee.kernels.normal import rough_score
from crosscheck.referee.kernels.steering import Steps, SupportMap

MOST_STEPS = 300
MOST_COUNT = 10**36
ROUGH_BITS = 20  # enough to steer by, far from the quantile
WALK = 4  # this near to a count's quantile, adding masses is quicker than another tail


class Target:
    """The smaller of the two tails that a quantile must have."""

    def __init__(self, below: arb, above: arb) -> None:
        self.side = int(float(below) > 0.5)
        self.chance = above if self.side else below
        self.score = rough_score(below, above)

    def excess(self, tail: arb) -> arb:
        """How much probability lies between the quantile and a point with this tail; negative below it."""
        return self.chance - tail if self.side else tail - self.chance

    def log_excess(self, tail: arb) -> arb:
        return (self.chance / tail if self.side else tail / self.chance).log()

    def reached(self, tail: arb) -> bool:
        return at_least(self.chance, tail) if self.side else at_least(tail, self.chance)


def continuous(
    target: Target, tails: Callable[[arb], Tails], log_density: Callable[[arb], arb], line: SupportMap
) -> arb:
    """A ball around the quantile, narrow against its own size and against the distribution's spread."""

    def excess_at(x: arb) -> arb:
        return target.excess(tails(x)[target.side])

    scale, most, small = line.unit(), goal(), unit(goal())
    steps, u, x, bits = Steps(scale), line.start(target.score), arb.nan(), min(ROUGH_BITS, most)
    for _ in range(MOST_STEPS):
        last, x = x, line.point(u).mid()
        with Goal(bits):
            tail = tails(x)[target.side]
        excess = target.excess(tail)
        if excess.is_zero():
            return x
        stalled = excess.contains(ZERO)
        if bits < most and (stalled or x == last):
            bits = most
            continue
        with Goal(min(max(bits // 2 + 4, ROUGH_BITS), most)):
            slope = log_density(x).exp() * line.stretch(x) / tail
        y = target.log_excess(tail)
        step = -y / slope
        trials = []
        if stalled or (bits == most and step * step < small * scale * scale / 16):
            margin = 4 * step.rad() + small * scale
            trials.append(line.point(u + step.mid() - margin).union(line.point(u + step.mid() + margin)))
        if stalled or x == last:  # next to an end of the support, x runs out of bits before u does
            trials.append(arb(x, small * abs(x).min(line.spread)))
        for trial in filter(arb.is_finite, trials):
            low, high = trial.lower(), trial.upper()  # rounded outwards
            if excess_at(low) < 0 < excess_at(high):
                return ZERO if low <= 0 <= high and excess_at(ZERO).is_zero() else low.union(high)
        if stalled:
            break
        u = steps.after(u, excess > 0, y, slope)
        # Each step doubles the correct bits, and the next tail must serve the point after that.
        bits = min(max(bits, 8 + 4 * arb(scale, abs(step)).rel_accuracy_bits()), most)
    raise Imprecise


def discrete(
    target: Target,
    tails: Callable[[int], Tails],
    log_mass: Callable[[int], arb],
    ends: tuple[int, float],
    line: SupportMap,
    guess: float | None = None,
) -> int:
    """The least k from one end to the other that reaches the target. On the line, k stands at k + 1/2."""
    low, high = ends
    steps = None  # a good guess needs none
    k = _count_at(line, line.start(target.score)) if guess is None else math.ceil(guess)
    rough = Goal(ROUGH_BITS + int(math.log2(1 + float(line.spread))))  # enough to tell most neighbours apart
    for _ in range(MOST_STEPS):
        if low == high:
            return low
        k = int(min(max(k, low), high - 1))
        with rough:
            tail = tails(k)[target.side]
        if target.excess(tail).contains(ZERO):
            with Goal(ctx.prec):
                tail = tails(k)[target.side]
        past = target.reached(tail)
        low, high = (low, k) if past else (k + 1, high)
        direction = -1 if past else 1
        walker, walked = k, tail
        for _ in range(WALK):
            if low == high:
                return low
            mass = log_mass(max(walker, walker + direction)).exp()
            walker, walked = walker + direction, walked + mass * (-direction if target.side else direction)
            excess = target.excess(walked)
            if excess > 0:
                high = min(high, walker)
            elif excess < 0:
                low = max(low, walker + 1)
            if excess.contains(ZERO) or not abs(excess) < WALK * mass:
                break
        if low == high:
            return low
        x, change = k + HALF, abs((walked / tail).log() / (walker - k))
        steps = steps or Steps(line.unit())
        k = _count_at(
            line, steps.after(line.place(x), past, target.log_excess(tail), change * line.stretch(x))
        )
    raise Imprecise


def _count_at(line: SupportMap, u: arb) -> int:
    k = (line.point(u) - HALF).mid()
    whole = k.ceil().unique_fmpz() if abs(k) < MOST_COUNT else None
    return MOST_COUNT if whole is None else int(whole)
