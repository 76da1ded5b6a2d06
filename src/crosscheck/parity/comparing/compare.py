"""Which items of two aligned results differ."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from crosscheck.model.tolerance import MOST_DIGITS
from crosscheck.parity.comparing.align import Block, Place, spelled
from crosscheck.parity.values.forms import Atomic, Floats
from crosscheck.parity.values.names import same_name
from crosscheck.parity.values.times import Time
from crosscheck.text import shorten

USUAL_DIGITS = 10


@dataclass(frozen=True)
class Equality:
    """What counts as equal. `by_field` holds digits under `same_name` spellings; inner names win."""

    digits: float
    zero: float
    na_is_nan: bool
    by_field: Mapping[str, float] = field(default_factory=dict)

    def digits_at(self, names: Iterable[str]) -> float:
        return next((self.by_field[name] for name in names if name in self.by_field), self.digits)


@dataclass(slots=True)
class Difference:
    """Two items that differ. `leaf` is their place in `leaves` of R's result."""

    place: Place
    vector: Atomic
    index: int
    leaf: int
    python: Any
    r: Any
    digits: float

    @property
    def where(self) -> str:
        """Counted from 0, as in Python."""
        block, vector = spelled(self.place), self.vector
        if vector.dim:
            at = map(int, np.unravel_index(self.index, vector.dim, order="F"))
            sides = vector.dimnames or [None] * len(vector.dim)
            steps = (repr(side[i] if side else i) for side, i in zip(sides, at, strict=True))
            return f"{block}[{shorten(', '.join(steps), 120)}]"
        if len(vector.items) == 1:
            return block
        return spelled((*self.place, (vector.names and vector.names[self.index]) or self.index))

    @property
    def fields(self) -> list[str]:
        return field_names(self.place, self.vector, self.index)

    @property
    def is_nan_for_na(self) -> bool:
        return self.r is None and self.python != self.python

    @property
    def inexact(self) -> bool:
        """Whether rounding could be the cause."""
        return _finite(self.python) and _finite(self.r) and not _counts(self.python, self.r)

    @property
    def reason(self) -> str:
        ours, theirs = self.python, self.r
        if self.inexact:
            digits = min(common_digits(ours, theirs), math.ceil(self.digits) - 1)
            return f"{digits} {'digit agrees' if digits == 1 else 'digits agree'}, {self.digits:g} needed"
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


def compare(blocks: Iterable[Block], equality: Equality) -> list[Difference]:
    found, leaf = [], 0
    strictest = 10.0 ** -max((equality.digits, *equality.by_field.values()))
    for place, ours, theirs in blocks:
        named = replace(theirs, names=ours.names) if ours.names and not theirs.names else theirs
        for index in _doubtful(ours.items, theirs.items, strictest):
            x, y = ours.items[index], theirs.items[index]
            if _same(x, y, strictest, equality.zero):
                continue
            if _missing(x) and _missing(y) and (equality.na_is_nan or (ours.from_pandas and y is None)):
                continue
            digits = (
                equality.digits_at(field_names(place, named, index)) if equality.by_field else equality.digits
            )
            if not _same(x, y, 10.0**-digits, equality.zero):
                found.append(Difference(place, named, index, leaf + index, x, y, digits))
        leaf += len(theirs.items)
    return found


def common_digits(number: Any, right: float) -> int:
    if number == right:
        return MOST_DIGITS
    if not (_finite(number) and math.isfinite(right) and abs(number) < 2 * abs(right)):
        return 0
    return min(int(-math.log10(min(abs(number - right) / abs(right), 1) or 1e-16)), MOST_DIGITS)


def field_names(place: Place, vector: Atomic, index: int | None = None) -> list[str]:
    """The names that one item goes by, or that any does; the innermost first."""
    sides = vector.dimnames or [vector.names]
    if index is None:
        own = [name for side in sides for name in side or ()]
    else:
        steps: Any = (
            np.unravel_index(index, vector.dim, order="F") if vector.dimnames and vector.dim else [index]
        )
        own = [side[step] for side, step in zip(sides, steps, strict=True) if side]
    return [same_name(name) for name in reversed((*place, *own)) if isinstance(name, str)]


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
        if isinstance(ours, Time) and isinstance(theirs, Time):
            return ours.matches(theirs, relative)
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
    if isinstance(item, Time):
        return "a duration" if item.kind == "duration" else "a date or time"
    return {bool: "a logical value", str: "a string"}.get(type(item), "a number")
