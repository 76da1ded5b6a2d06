"""Which items of two aligned results differ."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from crosscheck.parity.align import align, position
from crosscheck.parity.values import Atomic, Floats, Value


@dataclass(frozen=True)
class Equality:
    digits: float
    zero: float
    na_is_nan: bool


@dataclass(slots=True)
class Difference:
    """Two items that differ. `leaf` is their place in `leaves` of R's result."""

    block: str
    vector: Atomic
    index: int
    leaf: int
    python: Any
    r: Any

    @property
    def where(self) -> str:
        return position(self.block, self.vector, self.index)

    @property
    def inexact(self) -> bool:
        """Whether rounding could be the cause."""
        return _finite(self.python) and _finite(self.r) and not _counts(self.python, self.r)

    @property
    def reason(self) -> str:
        ours, theirs = self.python, self.r
        if self.inexact:
            error = abs(ours - theirs) / max(abs(ours), abs(theirs))
            digits = int(max(0, -math.log10(min(error, 1))))
            return f"{digits} {'digit agrees' if digits == 1 else 'digits agree'}"
        if _finite(ours) and _finite(theirs):
            big = abs(ours) > 2**53
            return (
                "integers must be equal" + "; past 2**53 R rounds, so return a float to compare digits" * big
            )
        if _missing(ours) and _missing(theirs):
            return "NA is not NaN; return None for NA, or pass na_is_nan=True"
        if None not in (ours, theirs) and _kind(ours) != _kind(theirs):
            return f"Python has {_kind(ours)} and R has {_kind(theirs)}"
        return ""


def compare(python: Value, r: Value, equality: Equality) -> tuple[list[Difference], int]:
    """The items that differ, and how many were compared. Raises ShapeError."""
    found, leaf = [], 0
    relative, zero = 10.0**-equality.digits, equality.zero
    for where, ours, theirs in align(python, r):
        for index in _doubtful(ours.items, theirs.items, relative):
            x, y = ours.items[index], theirs.items[index]
            if not _same(x, y, relative, zero) and not (equality.na_is_nan and _missing(x) and _missing(y)):
                found.append(Difference(where, theirs, index, leaf + index, x, y))
        leaf += len(theirs.items)
    return found, leaf


def _doubtful(ours: Sequence[Any], theirs: Sequence[Any], relative: float) -> Iterable[int]:
    """The places that need a closer look. The inequality is strict so that an infinity cannot meet it."""
    if not (isinstance(ours, Floats) and isinstance(theirs, Floats)):
        return range(len(theirs))
    places = np.flatnonzero(ours.array != theirs.array)
    x, y = ours.array[places], theirs.array[places]
    with np.errstate(all="ignore"):
        return places[~(np.abs(x - y) < relative * np.abs(y))].tolist()


def _same(ours: Any, theirs: Any, relative: float, zero: float) -> bool:
    if ours == theirs:
        return isinstance(ours, bool) == isinstance(theirs, bool)
    if not (_finite(ours) and _finite(theirs)):
        return ours != ours and theirs != theirs
    if _counts(ours, theirs):
        return False
    return abs(ours - theirs) <= relative * abs(theirs) or max(abs(ours), abs(theirs)) <= zero


def _finite(item: Any) -> bool:
    return type(item) is int or (type(item) is float and math.isfinite(item))


def _counts(ours: float, theirs: float) -> bool:
    """Whole numbers, one of them of an integer type: 10**12 + 1 is not 10**12 to twelve digits."""
    return int in (type(ours), type(theirs)) and (ours % 1 == theirs % 1 == 0 or abs(ours) > 2**53)


def _missing(item: Any) -> bool:
    return item is None or item != item


def _kind(item: Any) -> str:
    return {bool: "a logical value", str: "a string"}.get(type(item), "a number")
