"""Arithmetic on answers that keeps track of their tolerance, for the invariants."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from crosscheck.model.columns import Cases, Column, Mask
from crosscheck.model.outputs import CLIPPED_ZERO, ClippedPoint
from crosscheck.model.quantity import Quantity
from crosscheck.model.tolerance import ULPS, Tolerance, finite_or_zero

EPSILON = float(np.finfo(np.float64).eps)


@dataclass(frozen=True)
class AcceptedInterval:
    """Answers, and the true values for which they would be right.

    `value` is NaN where the engine failed. `low` and `high` are NaN where it was not asked.
    """

    value: Column
    low: Column
    high: Column

    @staticmethod
    def exact(value: Column) -> "AcceptedInterval":
        """A value that the harness worked out itself, right but for a few roundings."""
        slack = 4 * EPSILON * np.abs(finite_or_zero(value))
        return AcceptedInterval(value, value - slack, value + slack)

    def __add__(self, other: "AcceptedInterval") -> "AcceptedInterval":
        return AcceptedInterval(self.value + other.value, self.low + other.low, self.high + other.high)

    def __sub__(self, other: "AcceptedInterval") -> "AcceptedInterval":
        return AcceptedInterval(self.value - other.value, self.low - other.high, self.high - other.low)

    def exp(self) -> "AcceptedInterval":
        rounding = 4 * EPSILON
        low, high = np.exp(self.low) * (1 - rounding), np.exp(self.high) * (1 + rounding)
        return AcceptedInterval(np.exp(self.value), low, high)

    def sums(self, starts: np.ndarray) -> "AcceptedInterval":
        return AcceptedInterval(
            *(np.add.reduceat(part, starts) for part in (self.value, self.low, self.high))
        )

    def where(self, applies: Mask) -> "AcceptedInterval":
        """Leave the other rows out of the claim."""
        return AcceptedInterval(
            np.where(applies, self.value, 0),
            np.where(applies, self.low, np.nan),
            np.where(applies, self.high, np.nan),
        )


@dataclass(frozen=True)
class Relation:
    """`found` equals `expected`, or with `equal` off, does not exceed it."""

    found: AcceptedInterval
    expected: AcceptedInterval
    equal: bool = True

    def broken(self) -> Mask:
        """Where no values within the tolerances would satisfy it."""
        apart = self.found.low > self.expected.high
        if self.equal:
            apart |= self.found.high < self.expected.low
        return self.tested() & (apart | np.isnan(self.found.value) | np.isnan(self.expected.value))

    def tested(self) -> Mask:
        return ~np.isnan(self.found.low) & ~np.isnan(self.expected.low)


def at_most(found: AcceptedInterval, bound: AcceptedInterval) -> Relation:
    return Relation(found, bound, equal=False)


def accepted_intervals(
    quantity: Quantity, cases: Cases, got: Mapping[str, Column], asked: Mask, tolerance: Tolerance
) -> dict[str, AcceptedInterval]:
    """Per output. The judge forgives ill-conditioning, so the intervals allow for a bound on it."""
    intervals = {}
    for name, output in quantity.outputs_at(cases, got).items():
        centre = finite_or_zero(got[name])
        slack = np.zeros_like(centre)
        if not output.whole:
            # The allowance is a share of the right value, which may be a little larger than the answer.
            near = np.abs(centre) if output.low >= 0 else centre
            slack = np.abs(output.allowance(tolerance, near)) / (1 - tolerance.relative)
            moved = ULPS * EPSILON * quantity.condition(quantity, cases, output, centre)
            slack += tolerance.absolute
            slack += 2 * tolerance.zero + np.maximum(np.abs(centre), output.unit(centre)) * moved
            slack += CLIPPED_ZERO * isinstance(output, ClippedPoint)
        slack[~asked] = np.nan
        infinite = np.isinf(got[name]) & output.possible(tolerance, got[name])
        centre[infinite] = got[name][infinite]
        value = np.where(asked & ~np.isfinite(got[name]) & ~infinite, np.nan, centre)
        intervals[name] = AcceptedInterval(value, centre - slack, centre + slack)
    return intervals
