"""Python objects as values."""

import dataclasses
import sys
from collections.abc import Mapping
from datetime import date, timedelta
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from crosscheck.errors import InputError
from crosscheck.parity.values.forms import (
    MOST_DEPTH,
    MOST_VALUES,
    Atomic,
    Floats,
    Kind,
    Labels,
    Opaque,
    Record,
    RFormula,
    Value,
)
from crosscheck.parity.values.times import r_zone, time_of

_KINDS: dict[type, Kind] = {float: "number", int: "number", bool: "logical", str: "text"}
_DTYPES: dict[str, Kind] = {"f": "number", "i": "number", "u": "number", "b": "logical", "U": "text"}
_TIMES = (date, timedelta, np.datetime64, np.timedelta64)


def is_pandas(thing: object, name: str) -> bool:
    """Asked without importing pandas, which takes longer than most parity tests."""
    return "pandas" in sys.modules and isinstance(thing, getattr(sys.modules["pandas"], name))


def is_na(thing: object) -> bool:
    pandas = sys.modules.get("pandas")
    return thing is np.ma.masked or (pandas is not None and (thing is pandas.NA or thing is pandas.NaT))


def pandas_in(thing: Any) -> list[Any]:
    """The series and data frames in some arguments."""
    if isinstance(thing, Mapping | list | tuple):
        items = thing.values() if isinstance(thing, Mapping) else thing
        return [found for item in items for found in pandas_in(item)]
    return [thing] if is_pandas(thing, "DataFrame") or is_pandas(thing, "Series") else []


def to_value(thing: Any, *, result: bool = False, depth: int = 0) -> Value:
    """A `result` may also be of a type that could not be rebuilt from a snapshot, such as a dataclass."""
    if kind := _KINDS.get(type(thing)):
        return Atomic(kind, [thing])
    if thing is None:
        return Atomic("none", [None])
    if depth > MOST_DEPTH:
        raise InputError(f"a value is nested more than {MOST_DEPTH} deep")

    def each(things: Any) -> list[Value]:
        return [to_value(item, result=result, depth=depth + 1) for item in things]

    if type(thing) in (list, tuple):
        return _vector(thing, result) or Record(each(thing))
    if is_na(thing):
        return Atomic("number", [None])
    if isinstance(thing, date | timedelta):
        return _times([thing])
    if isinstance(thing, RFormula) and not result:
        return Atomic("formula", [str(thing)])
    if isinstance(thing, np.ndarray | np.generic):
        return _array(np.asanyarray(thing), result)
    if isinstance(thing, Mapping) and (result or all(type(key) is str for key in thing)):
        return Record(each(thing.values()), [_label(key) for key in thing])
    if is_pandas(thing, "DataFrame"):
        columns = [_column(column.array, result) for _, column in thing.items()]
        return Record(columns, [_label(name) for name in thing], len(thing), _labels(thing.index, result))
    if is_pandas(thing, "Series"):
        column = _column(thing.array, result)
        if isinstance(column, Atomic | Record):
            column.names = _labels(thing.index, result)
        return column
    if is_pandas(thing, "Categorical"):
        return _column(thing, result)
    if result and (plainer := _plainer(thing)) is not thing:
        return to_value(plainer, result=True, depth=depth + 1)
    return Opaque(f"a Python {type(thing).__name__}")


def _plainer(thing: Any) -> Any:
    if isinstance(thing, tuple) and hasattr(thing, "_fields"):
        return dict(zip(thing._fields, thing, strict=False))
    if dataclasses.is_dataclass(thing):
        return {field.name: getattr(thing, field.name) for field in dataclasses.fields(thing)}
    if isinstance(thing, list | tuple | range):
        _check_size(len(thing))
        return list(thing)
    if is_pandas(thing, "Index") or (type(thing).__module__.startswith("pandas.") and hasattr(thing, "isna")):
        return sys.modules["pandas"].Series(thing)
    if isinstance(thing, float | Fraction | Decimal):
        return float(thing)
    if isinstance(thing, str):
        return str.__str__(thing)
    return int(thing) if isinstance(thing, int) else thing


def _vector(things: Any, result: bool) -> Atomic | None:
    """The vector that holds these things, if they are scalars of one kind."""
    _check_size(len(things))
    items = list(things)
    types = set(map(type, items)) - {type(None)}
    if not types <= _KINDS.keys():
        items = [_scalar(item, result) for item in items]
        types = set(map(type, items)) - {type(None)}
        if types and all(issubclass(each, _TIMES) for each in types):
            return _times(items)
    kinds = {_KINDS.get(each) for each in types} or {"number"}
    return Atomic(kind, items) if len(kinds) == 1 and (kind := kinds.pop()) else None


def _times(things: Any, kind_if_empty: Kind = "instant") -> Atomic | None:
    items = [None if thing is None or is_na(thing) else time_of(thing) for thing in things]
    kinds: set[Kind] = {item.kind for item in items if item} or {kind_if_empty}
    if len(kinds) > 1:
        return None
    first = next((thing for thing, item in zip(things, items, strict=True) if item), None)
    units: dict[Kind, str] = {"instant": r_zone(first), "duration": "secs"}
    return Atomic(kind := kinds.pop(), items, unit=units.get(kind))


def _time_kind(dtype: Any) -> Kind:
    return "duration" if dtype.kind == "m" else "date" if str(dtype).endswith("[D]") else "instant"


def _scalar(item: Any, result: bool) -> Any:
    if is_na(item):
        return None
    if isinstance(item, np.generic) and item.dtype.kind in _DTYPES:
        return float(item) if isinstance(item, np.floating) else item.item()
    return float(item) if result and isinstance(item, Fraction | Decimal) else item


def _array(array: Any, result: bool) -> Value:
    _check_size(array.size)
    dim = list(array.shape) if array.ndim > 1 else None
    flat = (array if np.ma.isMaskedArray(array) else np.asarray(array)).ravel(order="F")
    if (
        type(flat) is np.ndarray
        and flat.dtype.kind == "f"
        and flat.size >= Floats.SHORTEST
        and not np.isnan(flat).any()
    ):
        return Atomic("number", Floats(flat.astype(float, copy=result)), dim=dim)
    if kind := _DTYPES.get(array.dtype.kind):
        return Atomic(kind, (flat.astype(float) if array.dtype.kind == "f" else flat).tolist(), dim=dim)
    vector = None
    if array.dtype.kind in "mM":
        vector = _times(flat, _time_kind(array.dtype))
    elif array.dtype.kind in "OT":
        vector = _vector(flat.tolist(), result)
    if vector:
        vector.dim = dim
        return vector
    if array.dtype.kind == "O" and array.ndim == 1:
        return Record([to_value(item, result=result, depth=MOST_DEPTH // 2) for item in flat])
    return Opaque(f"numpy data of type {array.dtype}")


def _column(array: Any, result: bool) -> Value:
    if is_pandas(array, "Categorical"):
        levels = [_label(level) for level in array.categories]
        items = [levels[code] if code >= 0 else None for code in array.codes.tolist()]
        return Atomic("text", items, levels=levels, ordered=bool(array.ordered))
    if array.dtype.kind in "mM":
        return _times(array.tolist(), _time_kind(array.dtype))
    if array.dtype.kind == "c":
        return Opaque(f"pandas data of type {array.dtype}")
    missing = array.isna()
    if array.dtype.kind != "O" and hasattr(array.dtype, "numpy_dtype") and not missing.any():
        return _array(array.to_numpy(array.dtype.numpy_dtype), result)
    items = array.tolist()
    # pandas writes a missing value as NaN. Among the numbers of a result, that may also be a true NaN.
    if not result or array.dtype.type is str or any(isinstance(item, (str, bool, *_TIMES)) for item in items):
        items = [None if gap else item for item, gap in zip(items, missing.tolist(), strict=True)]
    column = to_value(items, result=result)
    if isinstance(column, Atomic):
        column.kind = "text" if array.dtype.type is str else _DTYPES.get(array.dtype.kind, column.kind)
        column.from_pandas = True
    return column


def _labels(index: Any, result: bool) -> Labels:
    """An index that only counts rows is no label. R is sent only labels that are text."""
    counts = is_pandas(index, "RangeIndex") and index.name is None
    if counts or not (result or (index.inferred_type == "string" and index.is_unique)):
        return None
    return [_label(label) for label in index]


def _label(key: object) -> str:
    """A key as R would write it in a name."""
    if isinstance(key, bool | np.bool_):
        return str(key).upper()
    return f"{key:.15g}" if isinstance(key, float) else str(key)


def _check_size(size: int) -> None:
    if size > MOST_VALUES:
        raise InputError(f"a vector of {size:,} values is over the limit of {MOST_VALUES:,}")
