"""Cases that random draws would hardly ever meet: round numbers, corners, and parameters that coincide.

Each pattern sets one or two parameters and draws the others, so that most answers stay un-round.
"""

import itertools
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from crosscheck.cases.fixtures import fixtures
from crosscheck.model import Cases, Parameter, Quantity
from crosscheck.model.columns import distinct, join, size, take
from crosscheck.model.generator import PATTERN_SIZE, CaseSource
from crosscheck.model.randomness import stream
from crosscheck.model.regimes import Regime

_EVERY_WHOLE_NUMBER_TO = 1000


@lru_cache(maxsize=8)
def fixed(quantity: Quantity, regime: Regime, *, with_fixtures: bool = True) -> Cases:
    """The fixtures, then the patterns, mixed so that any first part holds a share of each."""
    patterns = _Patterns(quantity, regime, stream(0, quantity.name, regime.name, "patterns"))
    cases = quantity.generator.patterns(patterns) or patterns.interleaved()
    return distinct(join([fixtures(quantity, regime), cases]) if with_fixtures else cases)


class _Patterns(CaseSource):
    def interleaved(self) -> Cases:
        batches, turns = [], []
        for weight, parts in (
            (4, self.round_numbers(most=None, repeats=8)),
            (2, self.round_numbers(most=20, repeats=30)),  # a fault at 1000 may also need a large partner
            (1, self.corners()),
            (2, self.meetings()),
            (1, self.round_pairs()),
            (3, self.whole_numbers()),
        ):
            kept = [take(part, self.regime.contains(self.quantity, part)) for part in parts]
            batches += kept
            turns += [(np.arange(size(part)) + self.rng.random()) * len(kept) / weight for part in kept]
        return take(join(batches), np.argsort(np.concatenate(turns), kind="stable"))

    @property
    def sizes(self) -> list[Parameter]:
        return [parameter for parameter in self.quantity.parameters if parameter.domain.is_size]

    def round_numbers(self, most: int | None, repeats: int) -> Iterator[Cases]:
        for parameter in self.quantity.parameters:
            values = parameter.domain.notable(self.regime)[:most]
            cases = self.pin({parameter.name: np.tile(values, repeats)})
            yield cases
            yield from self.quantity.generator.mirrors(self, parameter, cases)

    def corners(self) -> Iterator[Cases]:
        grid = self.rng.permutation(self.corner_grid(self.quantity.parameters))
        yield dict(zip(self.quantity.names, grid.T, strict=True))

    def round_pairs(self) -> Iterator[Cases]:
        for first, second in itertools.combinations(self.quantity.parameters, 2):
            yield self.pin({first.name: self.round_values(first), second.name: self.round_values(second)})

    def whole_numbers(self) -> Iterator[Cases]:
        for parameter in self.sizes:
            most = int(min(parameter.domain.span(self.regime)[1], _EVERY_WHOLE_NUMBER_TO))
            # Small ones first, loosely: tables and special cases are for small arguments.
            values = np.arange(most + 1.0)
            yield self.pin({parameter.name: values[np.argsort(values * self.rng.uniform(0.3, 1, most + 1))]})

    def meetings(self) -> Iterator[Cases]:
        for first, second in itertools.permutations(self.sizes, 2):
            values = self.sweep()[first.name]
            offsets = self.rng.choice([0, 0, 0, 1, 1, 2], PATTERN_SIZE)
            yield self.pin({first.name: values, second.name: values + offsets})
        yield from self.quantity.generator.meetings(self)
