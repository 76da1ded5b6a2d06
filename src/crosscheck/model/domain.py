"""A domain owns all that depends on a parameter's kind of number. `domains.py` has the kinds."""

import math
import sys
from abc import ABC, abstractmethod
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import Any, ClassVar

import numpy as np

from crosscheck.errors import InputError
from crosscheck.model.columns import Column, Mask, plain
from crosscheck.model.dtypes import Dtype
from crosscheck.model.randomness import RandomColumns
from crosscheck.model.regimes import Ranges, Regime, Span
from crosscheck.model.tolerance import ULPS

LARGEST_DOUBLE = sys.float_info.max


@dataclass(frozen=True, kw_only=True)
class Domain(ABC):
    """`low` and `high` are the limits of what can be asked; `ranges` say what each regime sends."""

    low: float
    high: float
    open: bool = False
    ranges: Ranges | None = None
    ends: tuple[float, ...] = ()
    """Exact values that every regime sends, though they lie outside its range."""
    usual: tuple[float, ...] = ()
    """What people type most, the commonest first."""
    neutral: float | None = None
    """Its value in a distribution's standard form, if it is a location or a scale."""
    exact: bool = False
    """Whether ill-conditioning never moves it."""

    whole: ClassVar[bool] = False
    is_size: ClassVar[bool] = True
    """Sizes shrink together, and the patterns make them meet."""
    is_sample: ClassVar[bool] = False
    landmarks: ClassVar[tuple[float, ...]] = (1, 2)
    """With a range's ends, these make the corners of the inputs."""

    # Membership

    def __str__(self) -> str:
        if (self.low, self.high) == (-LARGEST_DOUBLE, LARGEST_DOUBLE):
            return "a finite number"
        low, high = (f"{end:g}" if abs(end) > 1e6 else plain(end) for end in (self.low, self.high))
        if self.open:
            return f"strictly between {low} and {high}"
        return f"{'a whole number ' if self.whole else ''}from {low} to {high}"

    def admits(self, values: Column) -> Mask:
        if self.open:
            return (values > self.low) & (values < self.high)
        inside = (values >= self.low) & (values <= self.high)
        return inside & (values == np.floor(values)) if self.whole else inside

    def parse(self, name: str, value: object) -> float:
        """A user's argument. Raises InputError if it is not of this kind; its limits are not checked."""
        try:
            if isinstance(value, str) and "0x" in value.lower():
                return float.fromhex(value)
            return float(value) + 0.0  # type: ignore[arg-type]  # adding 0.0 turns -0.0 into 0.0
        except (TypeError, ValueError):
            raise InputError(f"{name} must be a number, not {value!r}") from None
        except OverflowError:
            raise InputError(f"{name} is too large for a double") from None

    def refusal(self, name: str, value: float) -> str:
        """Why a value is not admitted."""
        return f"{name} must be {self}, not {plain(value)}"

    def argument(self, value: float) -> Any:
        """A value as a function takes it."""
        return int(value) if self.whole else float(value)

    def features(self, name: str, values: Column) -> dict[str, Column]:
        """The numbers that stand for a parameter in regions, limits and plots."""
        return {name: values}

    # Regimes

    def span(self, regime: Regime) -> Span:
        """The least and the greatest value that a regime sends, apart from `ends`."""
        low, high = self._range(regime)
        return max(low, self.low), min(high, self.high)

    def _range(self, regime: Regime) -> Span:
        """With no `ranges`, all sizes whose squares and products stay clear of the double range's ends."""
        return regime.span(self.ranges) if self.ranges else (regime.zero, 1 / regime.zero)

    def sends(self, regime: Regime, values: Column) -> Mask:
        low, high = self.span(regime)
        return (((values >= low) & (values <= high)) | self._at_end(values)) & self.admits(values)

    def confine(self, regime: Regime, values: Column) -> Column:
        """The nearest values that the regime sends."""
        inside = (np.rint(values) if self.whole else values).clip(*self.span(regime))
        if self.ends and not self.open:
            np.copyto(inside, values, where=self._at_end(values))
        return inside + 0.0  # no negative zero

    def _at_end(self, values: Column) -> Mask:
        found = np.zeros(len(values), dtype=bool)
        for end in self.ends:
            found |= values == end
        return found

    # Drawing and mutation

    @abstractmethod
    def round_values(self) -> list[float]:
        """The roundest first."""

    @abstractmethod
    def draw(self, regime: Regime, random: RandomColumns) -> Column:
        """Values of the regime's size, still to be confined."""

    @abstractmethod
    def to_line(self, values: Column) -> Column:
        """A rising map to the real line, on which like steps make a like difference everywhere."""

    @abstractmethod
    def from_line(self, line: Column) -> Column: ...

    def notable(self, regime: Regime) -> Column:
        """The usual and round values that a regime sends, the roundest first."""
        return _sent(self, regime, with_round=True)

    def usual_in(self, regime: Regime) -> Column:
        return _sent(self, regime, with_round=False)

    def nudge(self, regime: Regime, rng: np.random.Generator, values: Column) -> Column:
        """Values some way from these, still to be confined."""
        count = len(values)
        steps = rng.standard_normal(count) * 10 ** rng.uniform(-2.5, 0.7, count)
        moved = self.from_line(self.to_line(values) + steps)
        if self.is_size:
            moved = np.where(rng.random(count) < 0.2, values + rng.choice([-1, 1], count), moved)
        rounds = np.sort(self.notable(regime))
        snapped = rounds[np.minimum(np.searchsorted(rounds, moved), len(rounds) - 1)]
        if self.is_size and not self.whole:
            moved = np.where(rng.random(count) < 0.3, np.ceil(moved), moved)
        return np.where(rng.random(count) < 0.15, snapped, moved)

    def beside(self, regime: Regime, rng: np.random.Generator, values: Column) -> Column:
        """Values just off these."""
        steps = rng.choice([-3, -2, -1, 1, 2, 3], len(values))
        near = values + steps if self.whole else self.from_line(self.to_line(values) + steps * 1e-4)
        return self.confine(regime, near)

    def halfway(self, regime: Regime, first: Column, second: Column) -> Column:
        return self.confine(regime, self.from_line((self.to_line(first) + self.to_line(second)) / 2))

    # Shrinking

    def complexity(self, value: float) -> float:
        """Mostly the digits that it takes to write a value, then how far it is from everyday ones."""
        size = abs(value) + self.whole or 1
        return written_digits(value) + abs(math.log10(size)) / 2 + (value != int(value)) / 2 + (value < 0) / 4

    def rounded(self, value: float, digits: int) -> float:
        rounded = float(f"{value:.{digits}g}")
        return float(round(rounded)) if self.whole else rounded

    def simpler(self, value: float) -> list[float]:
        """Values to try in its place."""
        options = [self.rounded(value, digits) for digits in (1, 2, 3, 4, 6, 9)]
        options += [self.rounded(value * factor, 1) for factor in (1e-3, 0.1, 0.5, 2, 1e3)]
        return options + [float(option) for option in self.usual[:3] or (0, 1)]

    # Ill-conditioning

    def neighbours(self, value: float, dtype: Dtype) -> list[float]:
        """The values that rounding could have made of this one."""
        if self.whole or self.exact or value == 0:
            return []
        low, high = self.low, self.high
        if self.open:
            low, high = dtype.after(low, high), dtype.after(high, low)
        unit = float(dtype.spacing(value))
        moved = (min(max(value + step * unit, low), high) for step in (-ULPS, ULPS))
        return [near for near in moved if near != value]

    def settles(self, value: float) -> bool:
        """Whether this value makes the answer exact, so that no parameter's rounding excuses anything."""
        return False


@dataclass(frozen=True)
class Parameter:
    name: str
    domain: Domain

    @property
    def whole(self) -> bool:
        return self.domain.whole

    def admits(self, values: Column) -> Mask:
        return self.domain.admits(values)


def written_digits(value: float) -> int:
    return len(Decimal(repr(value)).normalize().as_tuple().digits)


@cache
def _sent(domain: Domain, regime: Regime, *, with_round: bool) -> Column:
    listed = [*domain.usual, *(domain.round_values() if with_round else ())]
    values = np.array(list(dict.fromkeys(listed)), dtype=np.float64)
    return values[domain.sends(regime, values)]
