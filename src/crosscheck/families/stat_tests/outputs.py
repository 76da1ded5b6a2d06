"""The kinds of output that only tests have."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from crosscheck.model import Cases, Column, Output
from crosscheck.model.outputs import Magnitude, Point, Probability
from crosscheck.model.tolerance import Tolerance

T_END = Point(lambda _, values: values["lower"] / 2 + values["upper"] / 2)


class Correlation(Output):
    low, high = -1.0, 1.0


class Share(Magnitude):
    """A number in [0, 1] that is no probability, so that it may pass 1 by a rounding."""

    high = 1.0


class Tally(Magnitude):
    """A rank sum or degrees of freedom. However large it is, it may not be off by a half."""

    def allowance(self, tolerance: Tolerance, right: Column) -> Column:
        return np.minimum(super().allowance(tolerance, right), 0.25 + tolerance.last_places(right))


class FromSquares(Magnitude):
    """A standard error or an F ratio: it rests on a sum of squares, which may cancel."""

    turns_at = (0.0,)


class ExplainedShare(Share):
    turns_at = (0.0,)


class PValue(Probability):
    """It is 1 where a difference changes its sign."""

    turns_at = (1.0,)


class FitPValue(Probability):
    """It is also 0 where the fit is perfect."""

    turns_at = (0.0, 1.0)


@dataclass(frozen=True)
class ChiSquare(Magnitude):
    """Counts are exact, but expected counts are not. Rounding them moves the statistic's root by as many
    units in the last place as it does the root of the total count, and so matters near 0.
    """

    total: Callable[[Cases], Column]
    root_of_total: Column | None = None

    def at(self, cases: Cases, values: Mapping[str, Column]) -> Self:
        return replace(self, root_of_total=np.sqrt(self.total(cases)))

    def rounding(self, tolerance: Tolerance, right: Column) -> Column:
        assert self.root_of_total is not None, "at() was not called"
        shift = tolerance.last_places(self.root_of_total)
        return shift * (2 * np.sqrt(np.abs(right)) + shift)
