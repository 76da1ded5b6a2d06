"""What a family must supply for its cases to be drawn."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from crosscheck.model.columns import Case, Cases, Column, Mask, size
from crosscheck.model.domain import Parameter
from crosscheck.model.randomness import RandomColumns, favouring_first
from crosscheck.model.regimes import Regime

if TYPE_CHECKING:
    from crosscheck.model.quantity import Quantity

PATTERN_SIZE = 600


@dataclass(frozen=True)
class Rule:
    """A condition that ties parameters together."""

    text: str
    holds: Callable[[Cases], Mask]


class Draw(RandomColumns):
    """One batch in the making. Parameters that are pinned keep their values."""

    def __init__(
        self, quantity: "Quantity", regime: Regime, rng: np.random.Generator, size: int, pins: Cases
    ) -> None:
        super().__init__(rng, size)
        self.quantity, self.regime = quantity, regime
        self.pins = {
            p.name: p.domain.confine(regime, pins[p.name]) for p in quantity.parameters if p.name in pins
        }
        self.drawn: Cases = {}

    def put(self, parameter: Parameter, values: Column | None = None) -> Column:
        """Give a parameter these values, or its domain's own draw, unless it is pinned."""
        values = parameter.domain.draw(self.regime, self) if values is None else values
        self.drawn[parameter.name] = parameter.domain.confine(
            self.regime, self.pins.get(parameter.name, values)
        )
        return self.drawn[parameter.name]

    def cases(self) -> Cases:
        return {name: self.drawn[name] for name in self.quantity.names}


@dataclass(frozen=True)
class CaseSource:
    """One quantity's cases in one regime, from one random stream."""

    quantity: "Quantity"
    regime: Regime
    rng: np.random.Generator

    def around(self, count: int, pins: Cases) -> Cases:
        """Cases with some parameters given and the others drawn to suit them. Some may break a rule."""
        return self.quantity.generator.around(self.quantity, self.regime, self.rng, count, pins)

    def pin(self, pins: Cases) -> Cases:
        return self.around(size(pins), pins)

    def sweep(self, count: int = PATTERN_SIZE) -> Cases:
        """Exactly `count` cases of the regime."""
        cases = self.around(count, {})
        for rule in (*self.quantity.rules, *self.quantity.generator.rules):
            if (broken := np.flatnonzero(~rule.holds(cases))).size:
                for name, column in self.sweep(broken.size).items():
                    cases[name][broken] = column
        return cases

    def corner_grid(self, parameters: Iterable[Parameter]) -> np.ndarray:
        """A row for each combination of these parameters' landmarks and the ends of their ranges."""
        ends = [sorted({*p.domain.span(self.regime), *p.domain.landmarks}) for p in parameters]
        return np.array(list(itertools.product(*ends)), dtype=np.float64)

    def round_values(self, parameter: Parameter) -> Column:
        return favouring_first(parameter.domain.notable(self.regime), self.rng, PATTERN_SIZE)


class Generator(ABC):
    """Relates a family's parameters to each other. Only `around` is required."""

    least_batch: ClassVar[int] = 2
    """The fewest cases that are worth a call of `around`."""

    @property
    def rules(self) -> tuple[Rule, ...]:
        """Conditions that generated cases meet, though a user's need not."""
        return ()

    @abstractmethod
    def around(
        self, quantity: "Quantity", regime: Regime, rng: np.random.Generator, size: int, pins: Cases
    ) -> Cases:
        """Cases with the `pins` given, and the other parameters drawn so that most answers are telling."""

    def reaches(self, cases: Cases) -> Mask | bool:
        """Which cases lie where `around` goes. Patterns and mutation are kept to these."""
        return True

    def meetings(self, source: CaseSource) -> Iterable[Cases]:
        """Patterns in which the family's formulas switch or degenerate."""
        return ()

    def mirrors(self, source: CaseSource, parameter: Parameter, cases: Cases) -> Iterable[Cases]:
        """Further patterns from those in which a parameter is round."""
        return ()

    def carried_along(self, case: Case, simpler: Case) -> Iterable[Case]:
        """Further cases for shrinking: `simpler`, with what depends on its changes moved to suit them."""
        return ()

    def simpler(self, case: Case) -> Iterable[Case]:
        """Further cases for shrinking, in which several parameters change together."""
        return ()

    def patterns(self, source: CaseSource) -> Cases | None:
        """Cases in place of the general patterns, which are made of round numbers."""
        return None

    def follows(self, parameter: Parameter) -> bool:
        """Whether `around` draws this parameter to suit the others."""
        return False
