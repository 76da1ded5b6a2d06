"""Where a distribution lives, and roughly how its tails fall off there."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from crosscheck.model.columns import Column
from crosscheck.model.domain import LARGEST_DOUBLE, Domain
from crosscheck.model.domains import Positive, RealLine, UnitInterval, Whole
from crosscheck.model.outputs import Count, Output, Point, PositivePoint, UnitPoint
from crosscheck.model.regimes import Ranges

Formula = Callable[[Mapping[str, Any]], Any] | str | float
"""A number, a parameter's name, or a function of the parameters that takes columns and floats alike."""

_LARGEST_POINT = 1e15  # of a discrete distribution: well inside the whole numbers that a double holds
_ANY: dict[str, Any] = {"low": -LARGEST_DOUBLE, "high": LARGEST_DOUBLE}


def value_of(formula: Formula, parameters: Mapping[str, Any]) -> Any:
    if isinstance(formula, str):
        return parameters[formula]
    return formula(parameters) if callable(formula) else formula


@dataclass(frozen=True)
class Support:
    """`points` is the domain of x or k, which also admits values outside the support."""

    low: Formula
    high: Formula
    points: Domain
    quantiles: Output

    def __call__(self, parameters: Mapping[str, Any]) -> tuple[Any, Any]:
        return value_of(self.low, parameters), value_of(self.high, parameters)

    def between(self, low: Formula, high: Formula) -> Self:
        return replace(self, low=low, high=high)


REAL_LINE = Support(-math.inf, math.inf, RealLine(usual=(1, 2, 0, -1, 0.5)), Point())
HALF_LINE = Support(0.0, math.inf, Positive(**_ANY, ends=(0,), usual=(1, 2, 0.5, 10)), PositivePoint())
UNIT_INTERVAL = Support(0.0, 1.0, UnitInterval(**_ANY), UnitPoint())
WHOLE_NUMBERS = Support(
    0.0,
    math.inf,
    Whole(low=-_LARGEST_POINT, high=_LARGEST_POINT, ranges=Ranges((0, 1e9), (0, 1e13), (0, _LARGEST_POINT))),
    Count(),
)


@dataclass(frozen=True)
class Tail:
    """How much heavier a tail is than the normal's. It only steers the generator, so rough will do.

    With `scale`, it falls off as exp(-distance / scale). With `power`, it falls off as that power of the
    distance to the support's end or, from `scale` times `power` on, of the distance from the centre.
    """

    scale: Formula = 0.0
    power: Formula = math.inf

    def __call__(self, c: Mapping[str, Any], depth: Column, centre: Column, step: Column, end: Any) -> Column:
        """About where the tail's log is -depth. `step` is the spread, negative for the lower tail."""
        scale, power = value_of(self.scale, c), value_of(self.power, c)
        side, normal = np.copysign(1, step), np.abs(step) * np.sqrt(2 * depth)
        if np.ndim(end) == 0 and math.isinf(end):
            further = depth if self.power == math.inf else power * np.expm1(depth / power)
            return centre + side * (normal + scale * further)
        gap = np.abs(end - centre)
        if self.scale and self.power == math.inf:
            return centre + side * np.minimum(normal + scale * depth, gap)
        closing = np.nan_to_num((normal + scale * depth) / gap, nan=np.inf) + depth / power
        return np.where(
            closing < 1, centre - side * gap * np.expm1(-closing), end - side * gap * np.exp(-closing)
        )


RoughTail = Callable[[Mapping[str, Any], Column, Column, Column, Any], Column]
"""A Tail, or a function like its `__call__` for a tail of another sort."""
