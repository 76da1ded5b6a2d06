"""The domains of samples. Their limits, their ranges and their line are those of a sample's size."""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from crosscheck.errors import InputError
from crosscheck.model.columns import Column, Mask, plain, sizes, written
from crosscheck.model.domain import LARGEST_DOUBLE, Domain
from crosscheck.model.domains import COUNTS, LARGEST_COUNT
from crosscheck.model.dtypes import Dtype
from crosscheck.model.randomness import RandomColumns
from crosscheck.model.regimes import CLASSROOM, Ranges, Regime
from crosscheck.model.round_numbers import round_sizes
from crosscheck.model.sample import Sample, sample_column

MOST_VALUES = 1_000_000
SIZES = Ranges((0, 50), (0, 2000), (0, 20_000))
# A value is 0 or lies between these in size. In the classroom it is also a multiple of the lesser.
MAGNITUDES = Ranges((1e-3, 1e5), (1e-18, 1e18), (1e-112, 1e112))


@dataclass(frozen=True, kw_only=True)
class RealSample(Domain):
    """Finite numbers, from `low` to `high` of them."""

    low: float = 1
    high: float = MOST_VALUES
    ranges: Ranges = SIZES
    is_size: ClassVar[bool] = False
    is_sample: ClassVar[bool] = True
    holds: ClassVar[str] = "finite numbers"

    # Membership

    def __str__(self) -> str:
        return f"a sample of {self.low:,.0f} to {self.high:,.0f} {self.holds}"

    def admits(self, values: Column) -> Mask:
        return super().admits(sizes(values)) & np.array([self._allowed(s.values).all() for s in values], bool)

    def _allowed(self, values: Column) -> Mask:
        return np.abs(values) <= LARGEST_DOUBLE

    def parse(self, name: str, value: object) -> Any:
        """From numbers in any sequence, or from text with commas between them."""
        if isinstance(value, Sample):
            return value
        if isinstance(value, str):
            value = value.split(",") if value.strip() else []
        if not isinstance(value, Iterable) or isinstance(value, Mapping | Set | bytes):
            raise InputError(f"{name} must be a list of numbers, not {value!r:.80}")
        if getattr(value, "ndim", 1) != 1:
            raise InputError(f"{name} must be a flat list of numbers")
        number, part = super().parse, f"each value of {name}"
        return Sample([number(part, each) for each in value])

    def refusal(self, name: str, value: Any) -> str:
        if self.low <= value.size <= self.high:
            return (
                f"{name} must hold {self.holds}, not {plain(value.values[~self._allowed(value.values)][0])}"
            )
        limit = f"at least {self.low:,.0f}" if value.size < self.low else f"at most {self.high:,.0f}"
        return f"{name} must have {limit} value{'s' * (limit != 'at least 1')}, but has {value.size:,}"

    def argument(self, value: Any) -> Any:
        return value.values.tolist()

    def features(self, name: str, values: Column) -> dict[str, Column]:
        return {f"{name}.size": sizes(values)}

    # Regimes

    def sends(self, regime: Regime, values: Column) -> Mask:
        fits = [np.array_equal(self.typed(regime, sample.values), sample.values) for sample in values]
        return (sizes(values) <= self.span(regime)[1]) & self.admits(values) & np.array(fits, bool)

    def confine(self, regime: Regime, values: Column) -> Column:
        most = int(self.span(regime)[1])
        return sample_column(self.typed(regime, sample.values[:most]) for sample in values)

    def typed(self, regime: Regime, values: Column) -> Column:
        """One sample's values, as the nearest ones that the regime sends."""
        least, most = regime.span(MAGNITUDES)
        inside = np.minimum(np.maximum(values, -most), most)
        return inside.round(3) if regime == CLASSROOM else np.where(np.abs(inside) < least, 0.0, inside)

    # Drawing and mutation. A family's generator draws the values, as they must suit its other parameters.

    def round_values(self) -> list[float]:
        return [size for size in round_sizes() if size == int(size)]

    def notable(self, regime: Regime) -> Column:
        """Round sizes."""
        low, high = self.span(regime)
        return np.array([size for size in dict.fromkeys(self.round_values()) if low <= size <= high])

    def draw(self, regime: Regime, random: RandomColumns) -> Column:
        """Sizes. Most are small, as those cost least and show as much."""
        low, high = self.span(regime)
        drawn = random.log_uniform(low + 1, min(high, 50) + 2) - 1
        random.mix(drawn, 0.3, lambda size: random.log_uniform(low, high + 1, size))
        return np.floor(random.mix(drawn, 0.03, lambda size: random.rng.uniform(low, high + 1, size)))

    def to_line(self, values: Column) -> Column:
        return np.log(sizes(values))

    def from_line(self, line: Column) -> Column:
        return np.rint(np.exp(line))

    def nudge(self, regime: Regime, rng: np.random.Generator, values: Column) -> Column:
        return sample_column(_nudged(sample.values, rng) for sample in values)

    def beside(self, regime: Regime, rng: np.random.Generator, values: Column) -> Column:
        return self.confine(regime, sample_column(s.values * (1 + rng.uniform(-0.03, 0.03)) for s in values))

    def halfway(self, regime: Regime, first: Column, second: Column) -> Column:
        """The longer of each two, cut to a size between theirs."""
        between = self.from_line((self.to_line(first) + self.to_line(second)) / 2).astype(int)
        longer = np.where(sizes(first) >= sizes(second), first, second)
        return sample_column(sample.values[:size] for sample, size in zip(longer, between, strict=True))

    # Shrinking

    def complexity(self, value: Any) -> float:
        """Mostly the length of its text. Values in order are a little easier to read."""
        return len(written(value, ", ")) / 2 + bool((np.diff(value.values) < 0).any()) / 4

    def rounded(self, value: Any, digits: int) -> Any:
        return Sample([float(f"{each:.{digits}g}") for each in value.values.tolist()])

    def simpler(self, value: Any) -> list[Any]:
        options = [Sample(value.values[rows]) for rows in fewer_rows(value.size)]
        options += [self.rounded(value, digits) for digits in (1, 2, 3, 6)]
        for index in range(value.size if value.size <= 6 else 0):
            plainer = (0, 1, self.rounded(value, 1).values[index])
            options += [Sample(np.where(np.arange(value.size) == index, v, value.values)) for v in plainer]
        return options

    # Ill-conditioning

    def neighbours(self, value: Any, dtype: Dtype) -> list[Any]:
        """None: a sample's values move all at once, in directions that its quantity gives."""
        return []


@dataclass(frozen=True, kw_only=True)
class WholeSample(RealSample):
    """Counts, or the labels of groups."""

    holds: ClassVar[str] = f"whole numbers from 0 to {LARGEST_COUNT:g}"

    def _allowed(self, values: Column) -> Mask:
        return (values >= 0) & (values <= LARGEST_COUNT) & (values == np.floor(values))

    def argument(self, value: Any) -> Any:
        return value.values.astype(np.int64).tolist()

    def typed(self, regime: Regime, values: Column) -> Column:
        return np.minimum(np.maximum(values, 0), regime.span(COUNTS)[1]).round()


def fewer_rows(size: int) -> Iterator[np.ndarray]:
    """Ways to keep some of a sample's values: a few, every other one, and all but a stretch."""
    rows = np.arange(size)
    for few in (2, 3, 4, 6):
        if few < size:
            yield from (rows[:few], rows[-few:])
    parts = size if size <= 10 else 4
    if size > 3:
        yield from (rows[::2], rows[: size // 2], rows[size // 2 :], rows[:-1])
    for stretch in np.array_split(rows, parts) if size > 1 else ():
        yield np.delete(rows, stretch)


def _nudged(values: Column, rng: np.random.Generator) -> Column:
    """With one of these changed: the size, the scale, the distance from zero, or a single value."""
    factor, move = np.exp(rng.standard_normal() * 10 ** rng.uniform(-1, 0.5)), rng.integers(4)
    if move == 0:
        size = max(1, round(len(values) * min(factor, 4)) + int(rng.integers(-1, 2)))
        return np.append(values, rng.normal(values.mean(), values.std(), size))[:size]
    if move == 1:
        return values * factor
    if move == 2:
        return values + values.mean() * (factor - 1)
    return values + (np.arange(len(values)) == rng.integers(len(values))) * values.std() * (factor - 1)
