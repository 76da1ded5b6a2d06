"""How far an answer may lie from the right value. docs/judging.md gives the reasons."""

import math
from dataclasses import dataclass

import numpy as np

from crosscheck.model.columns import Column, Mask
from crosscheck.model.quantity import Scale

ULPS = 16
MOST_DIGITS = 15
CLIPPED_ZERO = 1e-15
GRID_ROUNDING = 1e-6  # a tenth of the finest grid's step
POSITIONS = (Scale.POSITION, Scale.CLIPPED)


@dataclass(frozen=True)
class Tolerance:
    digits: int
    zero: float

    def allowance(self, scale: Scale, right: Column) -> Column:
        """The largest error allowed around each right value."""
        relative = 10.0**-self.digits
        if scale is Scale.COUNT:
            return np.zeros_like(right)
        if scale is Scale.GRID:
            return np.minimum(relative * right, GRID_ROUNDING)
        if scale in POSITIONS:
            return relative * np.minimum(right, 1 - right) + ULPS * np.spacing(right)
        return relative * np.where(np.isfinite(right), right, 0.0)

    def accepted(self, scale: Scale, right: Column) -> tuple[Column, Column]:
        """The least and the greatest answer that is right."""
        allowance = self.allowance(scale, right)
        low, high = right - allowance, right + allowance
        if scale is not Scale.COUNT:
            nothing = right < self.zero
            low[nothing] = -self.zero
            high[nothing] = np.maximum(high[nothing], self.zero)
        if scale is Scale.CLIPPED:
            low[right == 0], high[right == 0] = -CLIPPED_ZERO, CLIPPED_ZERO
        return low, high

    def agree(self, scale: Scale, first: Column, second: Column) -> Mask:
        """Whether two answers are so close that, if either is accurate, both are right."""
        with np.errstate(all="ignore"):
            less, gap = np.minimum(first, second), np.abs(first - second)
            close = (first == second) | (gap <= self.allowance(scale, less) / 2)
        close |= np.maximum(first, second) < self.zero
        if scale is Scale.CLIPPED:
            noise = (gap <= CLIPPED_ZERO) & ((first == 0) | (second == 0))
            return noise | (close & (less >= 0) & (first <= 1))
        return close & (less >= 0) & self.possible(scale, first)

    def possible(self, scale: Scale, got: Column) -> Mask:
        """Which answers lie in their output's range, give or take the tolerance. NaN does not."""
        slack = 10.0**-self.digits
        top = np.inf if scale in (Scale.MAGNITUDE, Scale.COUNT) else 1 + slack
        return (got >= -slack) & (got <= top)


def correct_digits(scale: Scale, got: Column, right: Column) -> Column:
    """Correct significant digits, from 0 to MOST_DIGITS. A position near 1 is measured from 1."""
    with np.errstate(all="ignore"):
        error, unit = np.abs(got - right), right
        if scale in POSITIONS:
            error, unit = np.maximum(error - ULPS * np.spacing(right), 0), np.minimum(right, 1 - right)
        digits = np.nan_to_num(-np.log10(error / unit), nan=0.0)
    return np.where((got == right) | (error == 0), MOST_DIGITS, np.clip(digits, 0, MOST_DIGITS)) + 0.0


def stated_digits(digits: float) -> float:
    """Correct digits as reports and baselines give them: rounded down to a tenth."""
    return math.floor(10 * digits) / 10
