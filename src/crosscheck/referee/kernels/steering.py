"""Steering for a quantile of any distribution. Nothing here proves anything."""

import math

from flint import arb

from crosscheck.referee.kernels.balls import INFINITY, ONE


class SupportMap:
    """An increasing map from the real line onto a support, on which far tails are near."""

    def __init__(self, low: float, high: float, centre: float, spread: float) -> None:
        self.low = arb(low) if math.isfinite(low) else None
        self.high = arb(high) if math.isfinite(high) else None
        if not 0 < spread < math.inf:
            spread = 1.0
        if not low < centre < high:
            room = min(spread, (high - low) / 2)
            centre = low + room if self.low is not None else high - room if self.high is not None else 0.0
        self.centre, self.spread = arb(centre), arb(spread)

    def point(self, u: arb) -> arb:
        if self.low is None:
            return self.centre + self.spread * u.sinh() if self.high is None else self.high - (-u).exp()
        if self.high is None:
            return self.low + u.exp()
        share = (self.high - self.low) / (ONE + abs(u).exp())
        return self.low + share if u < 0 else self.high - share

    def place(self, x: arb) -> arb:
        """The inverse of `point`."""
        if self.low is None:
            return ((x - self.centre) / self.spread).asinh() if self.high is None else -(self.high - x).log()
        return (x - self.low if self.high is None else (x - self.low) / (self.high - x)).log()

    def stretch(self, x: arb) -> arb:
        """The derivative of `point` where it is x."""
        if self.low is None:
            return (self.spread**2 + (x - self.centre) ** 2).sqrt() if self.high is None else self.high - x
        return (
            x - self.low if self.high is None else (x - self.low) * (self.high - x) / (self.high - self.low)
        )

    def unit(self) -> arb:
        """About one standard deviation along the line, and at most 1."""
        ratio = self.spread / self.stretch(self.centre)
        return ratio.mid() if ratio < ONE else ONE

    def start(self, score: float) -> arb:
        """About where a normal law would have its quantile with that z-score."""
        if self.low is None and self.high is None:
            return arb(math.asinh(score))
        middle = self.place(self.centre)
        return ((middle if middle.is_finite() else 0) + (self.unit() * score).asinh()).mid()


class Steps:
    """Steps towards the root of an increasing function y(u), the log of a tail over its target.

    They take y' to be linear in y, as it is both in a power tail and in a normal one. Steps that gain
    too little are lengthened until the root is passed, and from then on give way to bisection.
    """

    def __init__(self, unit: arb) -> None:
        self.low, self.high = -INFINITY, INFINITY
        self.reach = 4 * unit
        self.last: tuple[arb, arb] | None = None
        self.sizes = [INFINITY, INFINITY]
        self.boost = 1

    def after(self, u: arb, past: bool, y: arb, slope: arb) -> arb:
        """The next point. `past` says whether u lies above the root."""
        if past:
            self.high = u
        else:
            self.low = u
        step = self._modelled(y.mid(), slope.mid())
        size = abs(step)
        if not (self.low.is_finite() and self.high.is_finite()):
            self.boost = 4 * self.boost if size > self.sizes[0] / 2 else 1
            step *= self.boost
            if not (abs(step) < self.reach and (step < 0) == past):
                step = -self.reach if past else self.reach
                self.reach *= 8
        elif not (self.low < u + step < self.high and size < self.sizes[0] / 2):
            step = (self.low + self.high) / 2 - u
            size = abs(step)
        self.sizes = [self.sizes[1], size]
        return (u + step).mid()

    def _modelled(self, y: arb, slope: arb) -> arb:
        step = -y / slope
        last, self.last = self.last, (y, slope)
        if last is not None:
            bend = (step * (slope - last[1]) / (y - last[0])).mid()
            if bend > -0.9 and not bend.is_zero():
                step *= bend.log1p() / bend
        return step.mid()
