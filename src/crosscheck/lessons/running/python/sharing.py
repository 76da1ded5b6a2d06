"""Python's side of reticulate's `r.x` and `py$x`, with its conversions. `sharing.R` describes the packing."""

import builtins
import sys
from typing import Any

import numpy as np

_TYPES = {"double": float, "integer": int, "logical": bool, "character": str, "factor": str}
_KINDS = {"f": "double", "i": "integer", "u": "integer", "b": "logical", "U": "character"}
Packed = dict[str, Any]


def pack(variables: dict[str, Any], names: list[str], most: int) -> list[tuple[str, Packed]]:
    found = ((name, _packed(variables.get(name), most)) for name in names)
    return [(name, packed) for name, packed in found if packed]


def _packed(value: Any, most: int) -> Packed | None:
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(value, pandas.DataFrame):
        if value.size > most or not value.index.equals(pandas.RangeIndex(len(value))):
            return None
        columns = [_packed(column.tolist(), most) for _, column in value.items()]
        plain = all(columns) and not any(isinstance(kind, pandas.CategoricalDtype) for kind in value.dtypes)
        named = {str(name): column for name, column in zip(value.columns, columns, strict=True)}
        return {"type": "frame", "columns": named} if plain and len(named) == len(columns) else None
    items = value if isinstance(value, list) else [value]
    scalars = (int, float, str, np.generic)
    kinds = {np.asarray(item).dtype.kind if isinstance(item, scalars) else "" for item in items[: most + 1]}
    alike = len(kinds) == 1 and kinds <= set(_KINDS) and len(items) <= most
    array = np.asarray(value) if alike or type(value) is np.ndarray else None
    if array is None or array.dtype.kind not in _KINDS or not 0 < array.size <= most:
        return None
    large = array.dtype.kind in "iu" and np.abs(array).max() >= 2**31
    packed = {"type": "double" if large else _KINDS[array.dtype.kind], "values": array.ravel("F").tolist()}
    return packed | ({"dim": list(array.shape)} if isinstance(value, np.ndarray) and array.ndim else {})


def unpack(variables: dict[str, Packed], refusal: str) -> None:
    """Among the builtins, so that a lesson's own `r` comes first."""

    class R:
        def __getitem__(self, name: str) -> Any:
            if name not in variables:
                raise AttributeError(f"r.{name}: {refusal}")
            return _unpacked(variables[name])

        def __setitem__(self, name: str, value: Any) -> None:
            raise AttributeError(f"r.{name}: {refusal}")

        __getattr__, __setattr__ = __getitem__, __setitem__

    vars(builtins)["r"] = R()


def _unpacked(packed: Packed, *, column: bool = False) -> Any:
    if packed["type"] == "frame":
        import pandas

        frame = pandas.DataFrame(index=packed["rows"] or None)
        for name, part in zip(packed["names"], packed["columns"], strict=True):
            values = _unpacked(part, column=True)
            frame[name] = pandas.Categorical(values, part["levels"]) if part["type"] == "factor" else values
        return frame
    values = list(map(_TYPES[packed["type"]], packed["values"]))
    if packed["dim"]:
        return np.reshape(values, list(map(int, packed["dim"])), order="F")
    return values[0] if len(values) == 1 and not column else values
