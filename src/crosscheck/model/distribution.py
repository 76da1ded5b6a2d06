"""One declaration for a distribution. It holds no formula for an answer, so the voices stay independent."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np

from crosscheck.model.columns import Cases, Column
from crosscheck.model.domain import Parameter
from crosscheck.model.generator import Draw, Rule
from crosscheck.model.library_calls import Function, LibraryName, spelling
from crosscheck.model.quantity import Cost
from crosscheck.model.support import Formula, RoughTail, Support, Tail, value_of


@dataclass(frozen=True, eq=False, kw_only=True)
class Distribution:
    name: str
    title: str
    parameters: tuple[Parameter, ...]
    support: Support
    scipy: str | None
    """As `gamma(a=shape, scale=scale)`. With None, py_reference/ has a recipe for each function."""
    r: str | None
    """Without the d, p or q. With None, r_reference/ has a recipe for each function."""
    from_scipy: Mapping[str, Formula] = field(default_factory=dict)
    """The way back, for recognising calls: each parameter that `scipy` does not pass as it is."""
    r_alternatives: Mapping[str, tuple[str, Formula]] = field(default_factory=dict)
    """An argument that R takes in place of one in `r`: which one, and its value in R's arguments."""

    centre_at: Formula
    spread_by: Formula
    """A rough middle and standard deviation; where there is none, the width of the bulk."""
    lower_tail: RoughTail = field(default_factory=Tail)
    upper_tail: RoughTail = field(default_factory=Tail)
    location: str = ""
    """The parameter that shifts it. A quantile's error is measured from there."""

    rules: tuple[Rule, ...] = ()
    generator_rules: tuple[Rule, ...] = ()
    """Conditions that generated cases meet, though a user's need not."""
    draw: Callable[[Draw], object] | None = None
    """Puts the parameters, if they cannot be drawn apart."""
    combinations: Mapping[str, Formula] = field(default_factory=dict)
    """Of the parameters, by name, for regions and `engine_limits`."""
    costs: Mapping[Function, Cost] = field(default_factory=dict)
    engine_limits: Mapping[Function, Mapping[str, Mapping[str, float]]] = field(default_factory=dict)
    note: str = ""
    """For the manual."""

    @property
    def discrete(self) -> bool:
        return self.support.points.whole

    @property
    def point_name(self) -> str:
        return "k" if self.discrete else "x"

    @cached_property
    def libraries(self) -> dict[str, LibraryName]:
        """By engine, where it has the distribution."""
        texts = {"python": self.scipy, "r": self.r}
        return {engine: LibraryName.parse(text) for engine, text in texts.items() if text}

    def quantity_name(self, function: Function) -> str:
        return f"{self.name}_{spelling(function, discrete=self.discrete).suffix}"

    def centre(self, parameters: Mapping[str, Any]) -> Any:
        return value_of(self.centre_at, parameters)

    def spread(self, parameters: Mapping[str, Any]) -> Any:
        return value_of(self.spread_by, parameters)

    def rough_point(self, cases: Cases, side: Literal[-1, 1], depth: Column | float) -> Column:
        """About where the log of the lower (-1) or upper (1) tail is -depth."""
        tail, end = (self.lower_tail, 0) if side < 0 else (self.upper_tail, 1)
        with np.errstate(all="ignore"):
            zeros = np.zeros_like(cases[self.parameters[0].name])
            centre, step = self.centre(cases) + zeros, side * (self.spread(cases) + zeros)
            return tail(cases, depth + zeros, centre, step, self.support(cases)[end])
