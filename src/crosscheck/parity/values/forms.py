"""The form in which both languages' values meet. It follows R: a scalar is a vector of one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeAlias

from crosscheck.text import shorten

MOST_VALUES = 5_000_000
MOST_DEPTH = 50

# `none` is Python's None on its own, which may stand for NA or for NULL.
Kind = Literal["number", "logical", "text", "date", "instant", "duration", "formula", "none"]
Labels: TypeAlias = list[str] | None
Inputs = dict[str, Any]  # one call's arguments by name, as Python objects


class RFormula(str):
    """Text that R receives as a formula. Made by `r_formula`."""


class Floats(Sequence[Any]):
    """A long run of doubles with no NA or NaN. It becomes a list only if something reads it item by item."""

    SHORTEST = 64

    def __init__(self, array: Any) -> None:
        self.array = array

    @cached_property
    def _list(self) -> list[float]:
        return self.array.tolist()

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, at: Any) -> Any:
        return Floats(self.array[at]) if isinstance(at, slice) else self._list[at]

    def __iter__(self) -> Iterator[float]:
        return iter(self._list)


@dataclass(slots=True)
class Atomic:
    """A vector, factor or array. None is NA, and an array's items run down the columns."""

    kind: Kind
    items: Sequence[Any]
    names: Labels = None
    dim: list[int] | None = None
    dimnames: list[Labels] | None = None
    levels: Labels = None
    ordered: bool = False
    unit: str | None = None  # a duration's unit in R, or an instant's time zone
    from_pandas: bool = False  # where NaN is also how a missing value is written


@dataclass(slots=True)
class Record:
    """A list, or a data frame if `rows` is set."""

    items: list["Value"]
    names: Labels = None
    rows: int | None = None
    row_names: Labels = None


@dataclass(slots=True)
class Opaque:
    """Something with no counterpart in the other language, such as a function. It equals nothing."""

    what: str


Value: TypeAlias = Atomic | Record | Opaque | None  # None is NULL


@dataclass(slots=True)
class Response:
    """What one side made of one input."""

    value: Value = None
    error: str | None = None
    warnings: list[str] = field(default_factory=list)


def leaves(value: Value) -> Sequence[Any]:
    """Every item of every vector in a value, in R's order."""
    if isinstance(value, Record):
        return [leaf for item in value.items for leaf in leaves(item)]
    return value.items if isinstance(value, Atomic) else []


def show_item(item: Any) -> str:
    if item is None:
        return "NA"
    return "NaN" if item != item else shorten(repr(item))


def show(value: Value, most: int = 8) -> str:
    """A short description for a message."""
    if value is None:
        return "NULL"
    if isinstance(value, Opaque):
        return value.what
    if isinstance(value, Atomic):
        if value.kind == "none":
            return "None"
        if value.dim:
            return f"a {' × '.join(map(str, value.dim))} {'matrix' if len(value.dim) == 2 else 'array'}"
        parts = [show_item(item) for item in value.items[:most]]
        if len(parts) == 1 and not value.names:
            return parts[0]
    elif value.rows is not None:
        return f"a {value.rows} × {len(value.items)} data frame: {shorten(', '.join(value.names or []))}"
    else:
        parts = [show(item, 3) for item in value.items[:most]]
    if value.names:
        parts = [f"{name}: {part}" for name, part in zip(value.names, parts, strict=False)]
    if len(value.items) > most:
        parts.append(f"... {len(value.items)} in all")
    return shorten(("{%s}" if value.names else "[%s]") % ", ".join(parts))
