"""Python inputs written down exactly: as JSON for a snapshot, and as code to paste.

A JSON object is always a tagged value, with the tag as one of its keys. The order of keys means nothing.
"""

import math
from datetime import date, timedelta
from typing import Any

import numpy as np

from crosscheck.parity.values.forms import RFormula
from crosscheck.parity.values.from_python import is_na, is_pandas
from crosscheck.parity.values.time_literals import TIME_TAGS, freeze_time, thaw_time, time_code

_DETAILS = ("dtype", "shape", "categories", "ordered", "index", "name", "zone")


def freeze(thing: Any) -> Any:
    if is_na(thing):
        return {"missing": "pd.NaT" if isinstance(thing, date) else "pd.NA"}
    if isinstance(thing, date | timedelta):
        return freeze_time(thing)
    if isinstance(thing, RFormula):
        return {"formula": str(thing)}
    if isinstance(thing, np.ndarray | np.generic):
        array = np.asanyarray(thing)
        tag = "masked" if np.ma.isMaskedArray(array) else "array" if array is thing else "scalar"
        plain = {"f": float, "M": str, "m": np.int64}.get(array.dtype.kind, array.dtype)
        items = array.astype(plain).ravel().tolist()
        dtype = "str" if array.dtype.kind in "UT" else str(array.dtype)
        return {tag: freeze(items), "dtype": dtype, "shape": list(array.shape)}
    if isinstance(thing, float) and not math.isfinite(thing):
        return {"float": repr(thing)}
    if isinstance(thing, list):
        return [freeze(item) for item in thing]
    if isinstance(thing, tuple):
        return {"tuple": freeze(list(thing))}
    if hasattr(thing, "keys") and not hasattr(thing, "index"):
        return {"dict": [[key, freeze(item)] for key, item in thing.items()]}
    if is_pandas(thing, "Categorical"):
        levels = freeze(thing.categories.tolist())
        return {"codes": thing.codes.tolist(), "categories": levels, "ordered": bool(thing.ordered)}
    if is_pandas(thing, "Series"):
        return {"series": _column(thing), "index": _index(thing.index), "name": freeze(thing.name)}
    if is_pandas(thing, "DataFrame"):
        columns = [[freeze(name), _column(column)] for name, column in thing.items()]
        return {"frame": columns, "index": _index(thing.index)}
    if thing is None or isinstance(thing, int | float | str):
        return thing
    raise TypeError(f"a {type(thing).__name__}")


def _column(series: Any) -> Any:
    if is_pandas(series.array, "Categorical"):
        return freeze(series.array)
    return {"column": freeze(series.tolist()), "dtype": str(series.dtype)}


def _index(index: Any) -> Any:
    if is_pandas(index, "RangeIndex"):
        return {"range": [index.start, index.stop, index.step]}
    return freeze(index.tolist())


def thaw(frozen: Any) -> Any:
    if isinstance(frozen, list):
        return [thaw(item) for item in frozen]
    if not isinstance(frozen, dict):
        return frozen
    tag, content = _tagged(frozen)
    if tag in TIME_TAGS:
        return thaw_time(tag, content, frozen.get("zone"))
    match tag:
        case "float":
            return float(content)
        case "formula":
            return RFormula(content)
        case "tuple":
            return tuple(thaw(content))
        case "dict":
            return dict(thaw(content))
        case "range":
            return range(*content)
        case "array" | "scalar" | "masked":
            items, mask = _unmasked(tag, content)
            array = np.array(thaw(items), dtype=frozen["dtype"]).reshape(frozen["shape"])
            return (
                np.ma.array(array, mask=mask) if tag == "masked" else array[()] if tag == "scalar" else array
            )
    return _thaw_pandas(tag, content, frozen)


def _thaw_pandas(tag: str, content: Any, frozen: dict[str, Any]) -> Any:
    import pandas as pd

    match tag:
        case "missing":
            return pd.NaT if content == "pd.NaT" else pd.NA
        case "codes":
            return pd.Categorical.from_codes(content, thaw(frozen["categories"]), frozen["ordered"])
        case "column":
            return pd.Series(thaw(content), dtype=frozen["dtype"])
        case "series":
            return pd.Series(thaw(content), name=thaw(frozen["name"])).set_axis(thaw(frozen["index"]))
        case "frame":
            return pd.DataFrame(dict(thaw(content))).set_axis(thaw(frozen["index"]))
    raise ValueError(f"unknown tag {tag!r}")


def _tagged(frozen: dict[str, Any]) -> tuple[str, Any]:
    (tag,) = frozen.keys() - _DETAILS
    return tag, frozen[tag]


def _unmasked(tag: str, items: list[Any]) -> tuple[list[Any], list[bool]]:
    mask = [tag == "masked" and item is None for item in items]
    return [0 if hidden else item for item, hidden in zip(items, mask, strict=True)], mask


def python_code(frozen: Any) -> str:
    """An expression for a frozen value. It may use `np`, `pd`, `datetime` and `zoneinfo`."""
    if isinstance(frozen, list):
        return f"[{', '.join(map(python_code, frozen))}]"
    if not isinstance(frozen, dict):
        return repr(frozen)
    tag, content = _tagged(frozen)
    if tag in TIME_TAGS:
        return time_code(tag, content, frozen.get("zone"))
    index = frozen.get("index", {"range": [0, 0, 1]})
    counted = isinstance(index, dict) and index["range"][::2] == [0, 1]
    labelled = "" if counted else f".set_axis({python_code(index)})"
    match tag:
        case "missing":
            return content
        case "formula":
            return repr(content)
        case "float":
            return f"float({content!r})"
        case "tuple":
            return f"({python_code(content)[1:-1]}{',' * (len(content) == 1)})"
        case "range":
            return repr(range(*content))
        case "dict" | "frame":
            inner = ", ".join(f"{python_code(key)}: {python_code(item)}" for key, item in content)
            return f"{{{inner}}}" if tag == "dict" else f"pd.DataFrame({{{inner}}}){labelled}"
        case "codes":
            levels = python_code(frozen["categories"])
            return f"pd.Categorical.from_codes({content}, {levels}, ordered={frozen['ordered']})"
        case "column":
            return f"pd.Series({python_code(content)}, dtype={frozen['dtype']!r})"
        case "series":
            return f"pd.Series({python_code(content)}, name={python_code(frozen['name'])}){labelled}"
    items, mask = _unmasked(tag, content)
    array = f"np.array({python_code(items)}, dtype={frozen['dtype']!r})"
    if tag == "scalar":
        return f"{array}[0]"
    if tag == "masked":
        array = f"np.ma.array({array}, mask={mask})"
    return array if len(frozen["shape"]) == 1 else f"{array}.reshape({tuple(frozen['shape'])})"


def literal(thing: Any) -> str:
    try:
        return python_code(freeze(thing))
    except TypeError:  # such as periods in an index
        return repr(thing)
