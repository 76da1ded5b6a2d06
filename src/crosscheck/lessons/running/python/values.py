"""The unrounded numbers inside a Python value. Only stored data is read, so no lesson code runs twice."""

import contextlib
import numbers
import types
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

MOST_ELEMENTS = 200  # anything longer is data or a grid, not a result
MOST_PARTS = 60
_DEPTH = 4
_OPAQUE = ("matplotlib", "plotnine", "seaborn", "plotly", "numpy.random", "patsy", "scipy.stats._distn")


def vectors(value: object, label: str) -> list[tuple[str, list[float]]]:
    found: list[tuple[str, list[float]]] = []
    with contextlib.suppress(Exception):  # an odd object must not fail the lesson's statement
        found.extend(islice(_walk(value, label[:80], _DEPTH, [20 * MOST_PARTS]), MOST_PARTS))
    return found


def _is_number(value: object) -> bool:
    return isinstance(value, numbers.Real | np.floating | np.integer) and not isinstance(value, bool)


def _walk(value: Any, label: str, depth: int, budget: list[int]) -> Iterator[tuple[str, list[float]]]:
    kind = type(value)
    budget[0] -= 1
    if _is_number(value):
        yield label, [float(value)]
    elif depth == 0 or budget[0] < 0 or isinstance(value, str | type | types.ModuleType | types.FunctionType):
        return
    elif isinstance(value, np.ndarray):
        if value.dtype.kind in "fiu" and 0 < value.size <= MOST_ELEMENTS:
            yield label, value.astype(float).ravel().tolist()
    elif any(base.__module__.startswith("pandas") for base in kind.__mro__):
        if hasattr(value, "columns") and value.size <= MOST_ELEMENTS:
            for name, column in value.items():
                yield from _walk(column.to_numpy(), f"{label}[{name!r}]", depth, budget)
        elif hasattr(value, "to_numpy") and value.size <= MOST_ELEMENTS:
            yield from _walk(value.to_numpy(), label, depth, budget)
    elif isinstance(value, list | tuple):
        if 0 < len(value) <= MOST_ELEMENTS and all(map(_is_number, value)):
            yield label, [float(item) for item in value]
        elif len(value) <= MOST_PARTS:
            for index, item in enumerate(value):
                yield from _walk(item, f"{label}[{index}]", depth - 1, budget)
    elif isinstance(value, dict):
        for key, item in islice(value.items(), MOST_PARTS):
            yield from _walk(item, f"{label}[{key!r}]", depth - 1, budget)
    elif not kind.__module__.startswith(_OPAQUE):
        for name, item in islice(getattr(value, "__dict__", {}).items(), MOST_PARTS):
            yield from _walk(item, label if name.startswith("_") else f"{label}.{name}", depth - 1, budget)
