"""The kinds of number that a parameter can be."""

import math
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from crosscheck.model.columns import Column, Mask, plain
from crosscheck.model.domain import LARGEST_DOUBLE, Domain, written_digits
from crosscheck.model.randomness import RandomColumns
from crosscheck.model.regimes import CLASSROOM, Ranges, Regime, Span
from crosscheck.model.round_numbers import USUAL_PROBABILITIES, round_probabilities, round_sizes

LARGEST_COUNT = 1e13
COUNTS = Ranges((0, 1e3), (0, 1e9), (0, 1e12))

_LINEAR_BELOW = 1e-6  # the real line's map must pass through 0


@dataclass(frozen=True, kw_only=True)
class Positive(Domain):
    """With `ends=(0,)`, zero too."""

    def round_values(self) -> list[float]:
        return round_sizes()

    def draw(self, regime: Regime, random: RandomColumns) -> Column:
        values = random.log_uniform(*self._sizes(regime))
        everyday = self._sizes(CLASSROOM)
        random.mix(values, 0.3, lambda size: random.log_uniform(*everyday, size))
        random.change(values, 0.25, np.ceil)
        random.pick(values, 0.12, self.notable(regime))
        return random.pick(values, 0.15, self.usual_in(regime)) if self.usual else values

    def to_line(self, values: Column) -> Column:
        return np.log(np.maximum(values, 1e-300))

    def from_line(self, line: Column) -> Column:
        return np.exp(np.clip(line, -700, 700))

    def _sizes(self, regime: Regime) -> Span:
        return self.span(regime)


@dataclass(frozen=True, kw_only=True)
class RealLine(Positive):
    """Either sign, and zero. The ranges are those of a value's size."""

    low: float = -LARGEST_DOUBLE
    high: float = LARGEST_DOUBLE
    landmarks: ClassVar[tuple[float, ...]] = (-1, 0, 1)

    def span(self, regime: Regime) -> Span:
        most = self._sizes(regime)[1]
        return -most, most

    def sends(self, regime: Regime, values: Column) -> Mask:
        least, most = self._sizes(regime)
        return (values == 0) | ((np.abs(values) >= least) & (np.abs(values) <= most))

    def confine(self, regime: Regime, values: Column) -> Column:
        return np.sign(values) * np.clip(np.abs(values), *self._sizes(regime)) + 0.0

    def round_values(self) -> list[float]:
        return [sign * size + 0.0 for size in round_sizes() for sign in (1, -1)]

    def draw(self, regime: Regime, random: RandomColumns) -> Column:
        return super().draw(regime, random) * np.sign(random.rng.random(random.size) - 0.5)

    def to_line(self, values: Column) -> Column:
        return np.arcsinh(np.clip(values, -1e300, 1e300) / _LINEAR_BELOW)

    def from_line(self, line: Column) -> Column:
        return np.sinh(np.clip(line, -700, 700)) * _LINEAR_BELOW

    def simpler(self, value: float) -> list[float]:
        return [*super().simpler(value), abs(value)]

    def _sizes(self, regime: Regime) -> Span:
        return super().span(regime)


@dataclass(frozen=True, kw_only=True)
class Whole(Domain):
    low: float = 0
    high: float = LARGEST_COUNT
    ranges: Ranges = COUNTS
    part_of: str = ""
    """The parameter that it may not exceed, if any."""
    whole: ClassVar[bool] = True

    def round_values(self) -> list[float]:
        return round_sizes()

    def draw(self, regime: Regime, random: RandomColumns) -> Column:
        most = self.span(regime)[1]
        counts = np.floor(random.log_uniform(1, most + 1))
        random.mix(counts, 0.08, lambda size: np.rint(random.rng.uniform(0, most, size)))
        return random.pick(counts, 0.12, self.notable(regime))

    def to_line(self, values: Column) -> Column:
        return np.log(np.maximum(values, 0) + 1)

    def from_line(self, line: Column) -> Column:
        return np.exp(np.clip(line, -700, 700)) - 1


@dataclass(frozen=True, kw_only=True)
class UnitInterval(Domain):
    low: float = 0
    high: float = 1
    ends: tuple[float, ...] = (0, 1)
    usual: tuple[float, ...] = USUAL_PROBABILITIES
    is_size: ClassVar[bool] = False
    landmarks: ClassVar[tuple[float, ...]] = (0, 0.5, 1)

    def _range(self, regime: Regime) -> Span:
        return regime.span(self.ranges) if self.ranges else (regime.zero, 1.0)

    def round_values(self) -> list[float]:
        return round_probabilities()

    def draw(self, regime: Regime, random: RandomColumns) -> Column:
        least = self.span(regime)[0]
        values = random.flip(random.log_uniform(max(least, 0.3 / regime.span(COUNTS)[1]), 0.5), 0.35)
        random.mix(values, 0.6, random.rng.random)
        random.mix(values, 0.04, lambda size: random.log_uniform(least, 1, size))
        random.mix(values, 0.02, lambda size: 1 - random.log_uniform(1e-16, 1, size))
        return random.pick(random.pick(values, 0.08, self.usual_in(regime)), 0.04, self.notable(regime))

    def to_line(self, values: Column) -> Column:
        return np.log(np.maximum(values, 1e-300)) - np.log(np.maximum(1 - values, 1e-17))

    def from_line(self, line: Column) -> Column:
        odds = np.exp(np.clip(line, -700, 700))
        return odds / (1 + odds)

    def complexity(self, value: float) -> float:
        if value in self.usual[:3]:
            return 0.5 + self.usual.index(value) / 10
        distance = min(abs(value), abs(1 - value), 1) or 1e-3
        return written_digits(value) + math.log1p(-math.log10(distance))

    def rounded(self, value: float, digits: int) -> float:
        """A value near 1 keeps as many digits after its nines."""
        return super().rounded(value, digits + (int(-math.log10(1 - value)) if 0.9 < value < 1 else 0))

    def settles(self, value: float) -> bool:
        return value in (0, 1)


class _Chance(UnitInterval):
    """A probability that people choose."""

    def _in_both_tails(self, regime: Regime, random: RandomColumns) -> Column:
        closest = 1 - self.span(regime)[1]
        values = random.log_uniform(regime.tail, 0.5)
        return random.mix(values, 0.6, lambda size: 1 - random.log_uniform(closest, 0.5, size))

    def _with_round_ones(self, regime: Regime, random: RandomColumns, values: Column, usual: float) -> Column:
        random.mix(values, 0.4, random.rng.random)
        return random.pick(random.pick(values, 0.05, self.notable(regime)), usual, self.usual_in(regime))


@dataclass(frozen=True, kw_only=True)
class TailProbability(_Chance):
    """The probability whose quantile is asked for."""

    usual: tuple[float, ...] = (0.5, 0.975, 0.025, 0.95, 0.05, 0.995, 0.005, 0.9, 0.1, 0.99, 0.01, 0.75, 0.25)

    def _range(self, regime: Regime) -> Span:
        return regime.tail, 1 - max(regime.tail, 2.0**-53)

    def draw(self, regime: Regime, random: RandomColumns) -> Column:
        return self._with_round_ones(regime, random, self._in_both_tails(regime, random), 0.25)


@dataclass(frozen=True, kw_only=True)
class Level(_Chance):
    """An interval's level."""

    open: bool = True
    usual: tuple[float, ...] = (0.95, 0.9, 0.99, 0.8, 0.5, 0.89, 0.94, 0.998, 0.68, 0.999)

    def _range(self, regime: Regime) -> Span:
        return 0.01, 1 - 2 * max(regime.tail, 2.0**-53)

    def draw(self, regime: Regime, random: RandomColumns) -> Column:
        self._in_both_tails(regime, random)  # only moves the stream on: stored baselines rest on its order
        values = 1 - random.log_uniform(1 - self.span(regime)[1], 0.5)
        return self._with_round_ones(regime, random, values, 0.5)

    def refusal(self, name: str, value: float) -> str:
        hint = f" (for {plain(value)}% write {value / 100:.10g})" if 1 < value < 100 else ""
        return super().refusal(name, value) + hint
