"""What runs inside a Python engine's worker."""

import importlib
import platform
import runpy
import sys
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

_user_functions: dict[str, Callable[..., object]] = {}


def versions() -> dict[str, str]:
    from importlib.metadata import version

    return {"python": platform.python_version()} | {n: version(n) for n in ("scipy", "statsmodels", "numpy")}


def load_reference(*families: str) -> None:
    importlib.import_module("scipy.stats")
    for family in families:
        importlib.import_module(f"crosscheck.py_reference.{family}")


def reference(family: str, name: str, columns: Sequence[np.ndarray]) -> list[np.ndarray]:
    function = getattr(importlib.import_module(f"crosscheck.py_reference.{family}"), name)
    with warnings.catch_warnings(action="ignore"):
        result = function(*columns)
    outputs = result if isinstance(result, tuple) else (result,)
    return [np.asarray(output, dtype=np.float64).reshape(columns[0].shape) for output in outputs]


def evaluate(call: str, columns: Mapping[str, np.ndarray]) -> list[np.ndarray]:
    """A declared call. Its text is crosscheck's own."""
    from scipy import stats

    with warnings.catch_warnings(action="ignore"):
        return [np.asarray(eval(call, {"stats": stats, "np": np}, columns), dtype=np.float64)]


def load_module(place: str, folder: str, names: Sequence[str]) -> None:
    sys.dont_write_bytecode = True
    path = Path(folder, place)
    if place.endswith(".py") or path.is_file():
        sys.path[:0] = [str(path.parent), folder]
        contents = runpy.run_path(str(path), run_name=path.stem)
    else:
        sys.path.insert(0, folder)
        module = importlib.import_module(place)
        contents = {name: getattr(module, name, None) for name in names}
    if missing := [name for name in names if not callable(contents.get(name))]:
        raise LookupError(f"it has no function named {', '.join(missing)}")
    _user_functions.update({name: contents[name] for name in names})


def user(name: str, arguments: Sequence[float], outputs: Sequence[str]) -> list[float]:
    return as_numbers(_user_functions[name](*arguments), outputs)


def as_numbers(result: Any, outputs: Sequence[str]) -> list[float]:
    """A function's result as one float per output: from a number, a sequence, or a mapping by name."""
    if isinstance(result, float) and len(outputs) == 1:
        return [float(result)]
    if isinstance(result, Mapping):
        result = [result[name] for name in outputs]
    values = np.ravel(np.asarray(result, dtype=object))
    if len(values) != len(outputs) or any(value is None or isinstance(value, str) for value in values):
        raise TypeError(f"expected {len(outputs)} number(s) ({', '.join(outputs)}) but got {result!r:.80}")
    return [float(value) for value in values]
