"""A value that a written number may stand for, and many of them sorted by size."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.running.record import Trust

_MOST_CANDIDATES = 300
_WINDOW = 1.5  # values this many times larger or smaller tell how crowded they are


class Value(NamedTuple):
    """`slack` is the doubt in a value known only as printed. A `salient` one is a result or an input."""

    number: float
    source: str
    start: int  # of the code that computes it
    trust: Trust = Trust.EXACT
    slack: float = 0.0
    shown: bool = False
    salient: bool = False
    typed_unit: float = 0.0  # of its last digit, if it is typed in the code or the text
    among: int = 1  # the length of its vector
    worked_out: bool = False  # by a sum in the text
    operand: bool = False  # of written arithmetic; it matches nothing, since it would match itself
    statement: int = 0  # its first line in the code
    output: str = ""  # of that statement
    printed_at: int = -1  # in the output


@dataclass(frozen=True)
class Hit:
    """A value that a number shows or misses, once it is multiplied by `scale`."""

    value: Value
    scale: float = 1

    def units_from(self, number: Number) -> float:
        return abs(abs(self.value.number * self.scale) - abs(number.value)) / number.unit

    def ends_before(self, number: Number) -> bool:
        """The value has two places fewer. Nobody writes 21.600, so 21.604 is no slip of it."""
        hundreds = abs(self.value.number) * self.scale / (100 * number.unit)
        return number.places > 1 and abs(hundreds - round(hundreds)) < 1e-6

    def right_for(self, number: Number) -> float:
        return abs(self.value.number * self.scale) * (-1 if number.value < 0 else 1)


def scales(number: Number) -> tuple[float, ...]:
    return (100, 1) if number.percent else (1,)


def doubt(slack: float, reach: float) -> float:
    """A printed value's doubt counts only for a number with fewer digits: 0.645 may be 0.64 or 0.65."""
    return slack if slack < 0.9 * reach else 0.0


class Index:
    """Values by their size, since prose often leaves the sign to its words."""

    def __init__(self, values: Iterable[Value]) -> None:
        self.values = sorted(
            (v for v in values if math.isfinite(v.number)), key=lambda value: abs(value.number)
        )
        self._sizes = [abs(value.number) for value in self.values]

    def between(self, low: float, high: float) -> list[Value]:
        """Of very many, an even sample."""
        first, last = bisect_left(self._sizes, low), bisect_right(self._sizes, high)
        return self.values[first : last : (last - first) // _MOST_CANDIDATES + 1]

    def count(self, low: float, high: float) -> int:
        return bisect_right(self._sizes, high) - bisect_left(self._sizes, low)

    def count_like(self, size: float) -> int:
        return self.count(size / _WINDOW, size * _WINDOW)

    def chance(self, number: Number, scale: float) -> float:
        """That an unrelated number like this one equals one of the values."""
        size = abs(number.value)
        crowd = self.count_like(size / scale)
        return min(1.0, crowd * number.unit / (size * (_WINDOW - 1 / _WINDOW))) if size else 1.0

    def shown_as(self, number: Number, scale: float = 1) -> list[Value]:
        """The values that, times `scale`, could be printed as `number`."""
        size, reach = abs(number.value) / scale, number.reach / scale
        near = self.between(size - 1.2 * reach, size + 1.2 * reach)
        return [v for v in near if abs(abs(v.number) - size) <= reach + doubt(v.slack, reach)]

    def showing(self, value: float, unit: float) -> list[Value]:
        """Of typed numbers, those that give a value down to this unit, or further."""
        near = self.between(abs(value) - unit / 2, abs(value) + unit / 2)
        return [typed for typed in near if typed.typed_unit < 1.1 * unit]

    def shown_exactly(self, number: Number) -> list[Value]:
        """Of typed numbers, those with the same digits."""
        size, unit = (part / scales(number)[0] for part in (abs(number.value), number.unit))
        return [v for v in self.between(size * (1 - 1e-12), size * (1 + 1e-12)) if v.typed_unit < 1.1 * unit]
