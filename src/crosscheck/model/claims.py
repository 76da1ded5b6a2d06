"""Arithmetic on answers that keeps track of their tolerance, for the invariants."""

from dataclasses import dataclass

import numpy as np

from crosscheck.model.columns import Cases, Column, Mask, size
from crosscheck.model.parameters import Role
from crosscheck.model.quantity import Quantity, Scale
from crosscheck.model.tolerance import CLIPPED_ZERO, ULPS, Tolerance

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
        slack = 4 * EPSILON * np.abs(value)
        return AcceptedInterval(value, value - slack, value + slack)

    def __add__(self, other: "AcceptedInterval") -> "AcceptedInterval":
        return AcceptedInterval(self.value + other.value, self.low + other.low, self.high + other.high)

    def __sub__(self, other: "AcceptedInterval") -> "AcceptedInterval":
        return AcceptedInterval(self.value - other.value, self.low - other.high, self.high - other.low)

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
class Claim:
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


def at_most(found: AcceptedInterval, bound: AcceptedInterval) -> Claim:
    return Claim(found, bound, equal=False)


def accepted_interval(
    quantity: Quantity, output: str, cases: Cases, got: Column, asked: Mask, tolerance: Tolerance
) -> AcceptedInterval:
    scale = quantity.outputs[output]
    centre = np.where(np.isfinite(got), got, 0.0)
    slack = np.zeros_like(centre)
    if scale is not Scale.COUNT:
        # The allowance is a share of the right value, which may be a little larger than the answer.
        slack = np.abs(tolerance.allowance(scale, np.abs(centre))) / (1 - 10.0**-tolerance.digits)
        slack += 2 * tolerance.zero + np.abs(centre) * _sensitivity(quantity, cases, scale)
        slack += CLIPPED_ZERO * (scale is Scale.CLIPPED)
    slack[~asked] = np.nan
    return AcceptedInterval(
        np.where(asked & ~np.isfinite(got), np.nan, centre), centre - slack, centre + slack
    )


def _sensitivity(quantity: Quantity, cases: Cases, scale: Scale) -> Column:
    """A generous bound on the relative error that the judge would forgive as ill-conditioning.

    A tail of 1e-308 lies 38 standard deviations out, so its logarithm moves by at most about
    40 sqrt(size) + 1000 times an input's relative change; near 1, that change is taken from 1 - x.
    """
    growth = np.full(size(cases), 1000.0)
    if scale in (Scale.PROBABILITY, Scale.MAGNITUDE):
        sizes = quantity.having(Role.SHAPE, Role.PRIOR, Role.TRIALS)
        growth += 40 * np.sqrt(sum(cases[parameter.name] for parameter in sizes))
    gap = np.ones(size(cases))
    for parameter in quantity.having(Role.POINT, Role.RATE, Role.TAIL, Role.LEVEL):
        values = cases[parameter.name]
        gap = np.minimum(gap, np.where(values < 1, 1 - values, 1))
    return ULPS * EPSILON * growth / gap
