"""R's values as the Python objects that a direct call returns."""

from typing import Any

import numpy as np

from crosscheck.parity.values.forms import Atomic, Floats, Opaque, Record, Value
from crosscheck.parity.values.times import TIME_KINDS, Time

_TIME_DTYPES = {"date": "datetime64[D]", "instant": "datetime64[us]", "duration": "timedelta64[us]"}


def to_python(value: Value) -> Any:
    if value is None or isinstance(value, Opaque):
        return value
    if isinstance(value, Record):
        if value.rows is not None:
            return _frame(value)
        items = [to_python(item) for item in value.items]
    elif value.dim:
        return _array(value).reshape(value.dim, order="F")
    elif len(value.items) == 1:
        return _item(value.items[0])
    else:
        items = list(map(_item, value.items)) if value.names else []
    if value.names and all(value.names) and len(set(value.names)) == len(items):
        return dict(zip(value.names, items, strict=True))
    if isinstance(value, Record):
        return items
    return _array(value) if value.levels is None else _column(value)


def _item(item: Any) -> Any:
    return item.in_python() if isinstance(item, Time) else item


def _array(vector: Atomic) -> Any:
    """An array of objects where there is an NA, so that it stays apart from NaN."""
    if isinstance(vector.items, Floats):
        return vector.items.array.copy()
    if vector.kind in TIME_KINDS:
        items = list(map(_item, vector.items))
        return np.array(items, dtype=object if float in map(type, items) else _TIME_DTYPES[vector.kind])
    return np.array(vector.items, dtype=object if vector.kind == "text" or None in vector.items else None)


def _column(value: Value) -> Any:
    import pandas as pd

    if not isinstance(value, Atomic) or value.dim:
        if isinstance(value, Record) and value.rows is None:
            return [to_python(item) for item in value.items]
        return to_python(value if isinstance(value, Opaque) else Opaque("a table inside a column"))
    if value.levels is not None:
        return pd.Categorical(value.items, categories=value.levels, ordered=value.ordered)
    if value.kind in ("text", *TIME_KINDS) or None not in value.items:
        return _array(value)
    if value.kind == "logical":
        return pd.array(value.items, dtype="boolean")
    missing = np.array([item is None for item in value.items])
    return pd.arrays.FloatingArray(np.array(value.items, dtype=float), missing)


def _frame(record: Record) -> Any:
    import pandas as pd

    columns = dict(enumerate(map(_column, record.items)))
    frame = pd.DataFrame(columns, index=record.row_names or pd.RangeIndex(record.rows))
    return frame.set_axis(record.names or [], axis="columns")
