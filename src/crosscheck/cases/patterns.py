"""Cases that random draws would hardly ever meet: round numbers, corners, and parameters that coincide.

Each pattern sets one or two parameters and draws the others, so that most answers stay un-round.
"""

import itertools
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from crosscheck.cases.fixtures import fixtures
from crosscheck.cases.sweeps import around, generator, sweep
from crosscheck.cases.values import PROBABILITY_ROLES, favouring_first, notable, usual
from crosscheck.model import Cases, Parameter, Quantity, Role
from crosscheck.model.columns import distinct, join, size, take
from crosscheck.model.regimes import Regime

_SAMPLE = 600
_EVERY_WHOLE_NUMBER_TO = 1000


@lru_cache(maxsize=8)
def fixed(quantity: Quantity, regime: Regime, *, with_fixtures: bool = True) -> Cases:
    """The fixtures, then the patterns, interleaved so that any first part holds a share of each."""
    patterns = _Patterns(quantity, regime)
    batches, turns = [], []
    for weight, parts in (
        (4, patterns.round_numbers(most=None, repeats=8)),
        (2, patterns.round_numbers(most=20, repeats=30)),  # a fault at 1000 may also need a large partner
        (1, patterns.corners()),
        (2, patterns.meetings()),
        (1, patterns.round_pairs()),
        (3, patterns.whole_numbers()),
    ):
        kept = [take(part, regime.contains(quantity, part)) for part in parts]
        batches += kept
        turns += [(np.arange(size(part)) + patterns.rng.random()) * len(kept) / weight for part in kept]
    cases = take(join(batches), np.argsort(np.concatenate(turns), kind="stable"))
    return distinct(join([fixtures(quantity, regime), cases]) if with_fixtures else cases)


class _Patterns:
    def __init__(self, quantity: Quantity, regime: Regime) -> None:
        self.quantity, self.regime = quantity, regime
        self.rng = generator(0, quantity.name, regime.name, "patterns")
        self.sizes = [p for p in quantity.parameters if p.role not in PROBABILITY_ROLES]

    def pin(self, pins: Cases) -> Cases:
        return around(self.quantity, self.regime, self.rng, size(pins), pins)

    def sample(self) -> Cases:
        return sweep(self.quantity, self.regime, self.rng, _SAMPLE)

    def some(self, parameter: Parameter) -> np.ndarray:
        return favouring_first(notable(parameter, self.regime), self.rng, _SAMPLE)

    def round_numbers(self, most: int | None, repeats: int) -> Iterator[Cases]:
        for parameter in self.quantity.parameters:
            values = notable(parameter, self.regime)[:most]
            cases = self.pin({parameter.name: np.tile(values, repeats)})
            yield cases
            if parameter.role is Role.SUCCESSES:
                yield self.mirrored(cases)

    def mirrored(self, cases: Cases) -> Cases:
        """The same data with successes and failures exchanged."""
        swapped = cases | {"k": cases["n"] - cases["k"]}
        for parameter in self.quantity.having(Role.RATE):
            swapped[parameter.name] = 1 - cases[parameter.name]
        return swapped | ({"a": cases["b"], "b": cases["a"]} if "a" in cases else {})

    def corners(self) -> Iterator[Cases]:
        ends = []
        for parameter in self.quantity.parameters:
            inner = (0, 0.5, 1) if parameter.role in PROBABILITY_ROLES else (1, 2)
            ends.append(sorted({*self.regime.span(parameter), *inner}))
        grid = self.rng.permutation(np.array(list(itertools.product(*ends)), dtype=np.float64))
        yield dict(zip(self.quantity.names, grid.T, strict=True))

    def round_pairs(self) -> Iterator[Cases]:
        for first, second in itertools.combinations(self.quantity.parameters, 2):
            yield self.pin({first.name: self.some(first), second.name: self.some(second)})

    def whole_numbers(self) -> Iterator[Cases]:
        for parameter in self.sizes:
            most = int(min(self.regime.span(parameter)[1], _EVERY_WHOLE_NUMBER_TO))
            # Small ones first, loosely: tables and special cases are for small arguments.
            values = np.arange(most + 1.0)
            yield self.pin({parameter.name: values[np.argsort(values * self.rng.uniform(0.3, 1, most + 1))]})

    def meetings(self) -> Iterator[Cases]:
        having = self.quantity.having
        for first, second in itertools.permutations(self.sizes, 2):
            values = self.sample()[first.name]
            offsets = self.rng.choice([0, 0, 0, 1, 1, 2], _SAMPLE)
            yield self.pin({first.name: values, second.name: values + offsets})
        shapes = having(Role.SHAPE, Role.PRIOR)
        if shapes:
            yield from self.shape_meetings(*(parameter.name for parameter in shapes[:2]))
        if len(arms := having(Role.SHAPE)) == 4:
            cases = self.sample()
            a, b = (cases[parameter.name] for parameter in arms[:2])
            for twin in ((a, b), (b, a), (a + 1, b), (a, b + 1)):
                yield cases | {parameter.name: v for parameter, v in zip(arms[2:], twin, strict=True)}
        if having(Role.SUCCESSES):
            yield from self.outcome_meetings()

    def shape_meetings(self, a_name: str, b_name: str) -> Iterator[Cases]:
        cases = self.sample()
        a, b = cases[a_name], cases[b_name]
        total = self.some(self.quantity.having(Role.SHAPE, Role.PRIOR)[0])
        part = np.ceil(2 * total * a / (a + b)) / 2
        yield self.pin({a_name: part, b_name: total - part})
        for point in self.quantity.having(Role.POINT):
            # The mean, the mode, and the place at which continued fractions switch sides.
            for shift in (0, -1, 1):
                with np.errstate(all="ignore"):
                    yield cases | {point.name: (a + shift) / (a + b + 2 * shift)}
        for centre in self.quantity.having(Role.POINT, Role.TAIL):
            equal = np.where(self.rng.random(_SAMPLE) < 0.5, total, b)
            yield self.pin({a_name: equal, b_name: equal, centre.name: np.full(_SAMPLE, 0.5)})

    def outcome_meetings(self) -> Iterator[Cases]:
        cases = self.sample()
        yield self.mirrored(self.pin({"k": self.rng.choice([0.0, 0.0, 1.0], _SAMPLE)}))
        for rate in self.quantity.having(Role.RATE):
            yield cases | {rate.name: cases["k"] / np.maximum(cases["n"], 1)}
            upper_mode = cases["k"] + self.rng.integers(2, size=_SAMPLE)  # at this rate two modes tie
            yield cases | {rate.name: upper_mode / (cases["n"] + 1)}
            rates = self.rng.choice(usual(rate, self.regime), _SAMPLE)
            rates[::2] = 0.5
            n = np.where(
                self.rng.random(_SAMPLE) < 0.5, self.some(self.quantity.having(Role.TRIALS)[0]), cases["n"]
            )
            yield self.pin({"n": n, "k": np.floor(n * rates), rate.name: rates})
        yield self.pin({"n": cases["n"], "k": np.floor(cases["n"] / 2)})
