"""One answer of a call, read as a quantity's answer at a case."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from crosscheck.families import lookup
from crosscheck.model import Case, Quantity

Field = tuple[str, int]
"""Where a library's result holds a number: its field, and the place in that field."""


class Reading(NamedTuple):
    """`got` holds the outputs that the call gives, as the library gave them.

    They are `shift + stretch * output` if the call has a location or a scale that the quantity lacks.
    It is `rounded` if turning the call's arguments into the case cost a rounding.
    """

    quantity: Quantity
    case: Case
    got: dict[str, float]
    fields: dict[str, Field]
    shift: float = 0.0
    stretch: float = 1.0
    rounded: bool = False
    row: int = 0


class Unknown(NamedTuple):
    reason: str
    row: int = 0


class NotKnown(Exception):
    """The referee has no quantity for this call. The message says why, and holds none of its numbers."""


Rows = Callable[[int], Iterable[Reading]]
"""From a row's number to its readings. Raises NotKnown."""

NO_SUCH_FUNCTION = "the referee has no such function"


def read(name: str, case: Case, result: Mapping[str, Any], /, **fields: str | Field) -> Reading:
    """`fields` say where the result holds each output. Those that it lacks are left out."""
    places = {output: (at, 0) if isinstance(at, str) else at for output, at in fields.items()}
    places = {output: at for output, at in places.items() if result.get(at[0]) is not None}
    if not places:
        raise NotKnown("its result has none of the referee's outputs")
    got = {output: _at(result[field], index) for output, (field, index) in places.items()}
    return Reading(lookup(name), case, got, places)


def row_of(values: Mapping[str, Any], row: int) -> dict[str, Any]:
    """Of a call that works element by element."""
    return {name: value[row] if isinstance(value, list) else value for name, value in values.items()}


def number(value: Any) -> float:
    if isinstance(value, list) and len(value) == 1:
        return number(value[0])
    if not isinstance(value, float | int):
        raise NotKnown("an argument is not one number")
    return float(value)


def require(holds: object, otherwise: str) -> None:
    """`otherwise` names the option that selects another definition."""
    if not holds:
        raise NotKnown(f"another definition: {otherwise}")


def refuse_other(*values: Mapping[str, Any]) -> None:
    for each in values:
        for name, value in each.items():
            if isinstance(value, dict) and "other" in value:
                raise NotKnown(f"{name} is {value['other']}")


def _at(values: Any, index: int) -> float:
    values = values if isinstance(values, list) else [values]
    return number(values[index]) if index < len(values) else math.nan
