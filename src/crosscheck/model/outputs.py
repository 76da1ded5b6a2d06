"""The kinds of output, each with the rule that it is judged by. docs/judging.md gives the reasons."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from crosscheck.model.columns import Cases, Column, Mask
from crosscheck.model.tolerance import MOST_DIGITS, Tolerance, finite_or_zero

CLIPPED_ZERO = 1e-15
GRID_ROUNDING = 1e-6  # a tenth of the finest grid's step
_NOTICEABLE_PROBABILITY = 0.005
_THRESHOLDS = (0.001, 0.01, 0.05, 0.95, 0.99, 0.999)


@dataclass(frozen=True)
class Output:
    """A number of either sign, judged by its relative error."""

    low: ClassVar[float] = -math.inf
    high: ClassVar[float] = math.inf
    strict: ClassVar[bool] = False
    """Whether an answer outside `low` to `high` is wrong by any amount."""
    whole: ClassVar[bool] = False
    turns_at: ClassVar[tuple[float, ...]] = ()
    """Ends of its range that it can touch between two roundings of its input, though neither shows it."""
    is_point: ClassVar[bool] = False
    """Whether it is a place in a distribution, so that its error can be told in standard deviations."""
    takes_search: ClassVar[bool] = False
    """Whether the referee finds it as a root, at the cost of several tails."""

    def at(self, cases: Cases, values: Mapping[str, Column]) -> Self:
        """The rule for these cases, whose outputs are about `values`. Call it before the other methods."""
        return self

    def unit(self, right: Column) -> Column:
        """What an error is relative to."""
        return np.abs(right)

    def rounding(self, tolerance: Tolerance, right: Column) -> Column | float:
        """The part of an error that is not counted."""
        return 0.0

    def allowance(self, tolerance: Tolerance, right: Column) -> Column:
        """The largest error allowed around each right value. An infinity must be met exactly."""
        return tolerance.relative * finite_or_zero(self.unit(right)) + self.rounding(tolerance, right)

    def accepted(self, tolerance: Tolerance, right: Column) -> tuple[Column, Column]:
        """The least and the greatest answer that is right."""
        allowance = np.maximum(self.allowance(tolerance, right), tolerance.absolute)
        low, high = right - allowance, right + allowance
        nothing = np.abs(right) < tolerance.zero
        low[nothing] = np.minimum(low[nothing], -tolerance.zero)
        high[nothing] = np.maximum(high[nothing], tolerance.zero)
        return (np.maximum(low, self.low), np.minimum(high, self.high)) if self.strict else (low, high)

    def agree(self, tolerance: Tolerance, first: Column, second: Column) -> Mask:
        """Whether two answers are so close that, if either is accurate, both are right."""
        less, more = np.minimum(first, second), np.maximum(first, second)
        with np.errstate(all="ignore"):
            smaller = less if self.low >= 0 else np.where(more < 0, more, less)
            close = (first == second) | (more - less <= self.allowance(tolerance, smaller) / 2)
        close |= (more < tolerance.zero) & (less > -tolerance.zero)
        return close & (less >= self.low) & self.possible(tolerance, more)

    def possible(self, tolerance: Tolerance, got: Column) -> Mask:
        """Which answers lie in the output's range. NaN does not."""
        slack = 0 if self.strict else tolerance.relative
        return (got >= self.low - slack) & (got <= self.high + slack)

    def correct_digits(self, tolerance: Tolerance, got: Column, right: Column) -> Column:
        """From 0 to MOST_DIGITS."""
        with np.errstate(all="ignore"):
            error = np.maximum(np.abs(got - right) - self.rounding(tolerance, right), 0)
            digits = np.nan_to_num(-np.log10(error / self.unit(right)), nan=0.0)
        return np.where((got == right) | (error == 0), MOST_DIGITS, np.clip(digits, 0, MOST_DIGITS)) + 0.0

    def changes_decision(self, got: float, right: float) -> bool:
        """Whether someone acting on a finite answer could act differently."""
        return abs(got - right) > 0.1 * abs(right) > 1e-7


class Magnitude(Output):
    """A density, a moment or a statistic that is never negative."""

    low = 0.0


class Probability(Magnitude):
    high = 1.0
    strict = True

    def changes_decision(self, got: float, right: float) -> bool:
        low, high = sorted((got, right))
        return high - low >= _NOTICEABLE_PROBABILITY or any(low < t < high - 1e-6 for t in _THRESHOLDS)


class LogProbability(Output):
    """The log of a tail. Next to 0 it is minus the other tail, so its relative error counts there too."""

    high = 0.0
    strict = True

    def changes_decision(self, got: float, right: float) -> bool:
        far_off = abs(got - right) > 0.1 * max(1, abs(right))
        return far_off or Probability().changes_decision(math.exp(min(got, 1)), math.exp(right))


class LogDensity(Output):
    """It crosses zero, where a small error is the density's relative one."""

    def unit(self, right: Column) -> Column:
        return np.maximum(1, np.abs(right))

    def changes_decision(self, got: float, right: float) -> bool:
        return abs(got - right) > 0.1 * max(1, abs(right) / 10)


class LogMass(LogDensity):
    high = 0.0
    strict = True


@dataclass(frozen=True)
class Point(Output):
    """A quantile or an interval's end, measured from 0 or from its location, whichever is nearer.

    `location` takes the cases and their outputs.
    """

    location: Callable[[Cases, Mapping[str, Column]], Column] | None = None
    origin: Column | None = None
    """The location of the cases at hand; `at` sets it."""
    is_point = True
    takes_search = True

    def at(self, cases: Cases, values: Mapping[str, Column]) -> Self:
        return replace(self, origin=self.location(cases, values)) if self.location else self

    def unit(self, right: Column) -> Column:
        if self.location is None:
            return np.abs(right)
        assert self.origin is not None, "at() was not called"
        with np.errstate(invalid="ignore"):
            return np.fmin(np.abs(right), np.abs(right - self.origin))

    def rounding(self, tolerance: Tolerance, right: Column) -> Column:
        return tolerance.last_places(right)


class PositivePoint(Point):
    low = 0.0


class UnitPoint(PositivePoint):
    """A point in [0, 1], measured from the nearer end."""

    high = 1.0

    def unit(self, right: Column) -> Column:
        return np.minimum(right, 1 - right)


class ClippedPoint(UnitPoint):
    """A point in [0, 1] that comes out of a subtraction, and may be exactly 0."""

    takes_search = False

    def accepted(self, tolerance: Tolerance, right: Column) -> tuple[Column, Column]:
        low, high = super().accepted(tolerance, right)
        slack = max(CLIPPED_ZERO, tolerance.absolute, float(tolerance.dtype.spacing(2.0)))
        low[right == 0], high[right == 0] = -slack, slack
        return low, high

    def agree(self, tolerance: Tolerance, first: Column, second: Column) -> Mask:
        with np.errstate(invalid="ignore"):
            noise = (np.abs(first - second) <= CLIPPED_ZERO) & ((first == 0) | (second == 0))
        return noise | (super().agree(tolerance, first, second) & (first <= 1))


class GridPoint(Output):
    """One of some evenly spaced points in [0, 1]."""

    low, high = 0.0, 1.0
    is_point = True

    def allowance(self, tolerance: Tolerance, right: Column) -> Column:
        return np.minimum(tolerance.relative * right, GRID_ROUNDING)


class Count(Output):
    """A whole number, which must be exact."""

    low = 0.0
    whole = True
    is_point = True
    takes_search = True

    def allowance(self, tolerance: Tolerance, right: Column) -> Column:
        return np.zeros_like(right)

    def accepted(self, tolerance: Tolerance, right: Column) -> tuple[Column, Column]:
        return right.copy(), right.copy()
