"""Finds and calls a user's Python functions, in a worker or in the test's own process.

A worker may be another Python, as old as 3.9. Only arrays need numpy there.
"""

from __future__ import annotations

import contextlib
import importlib
import platform
import runpy
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import Any

Function = Callable[..., object]

_functions: dict[str, Function] = {}
_versions: dict[str, str] = {}


def load(place: str, folder: str, wanted: Mapping[str, str], required: Sequence[str]) -> None:
    """`wanted` gives each quantity's `find` expression."""
    sys.dont_write_bytecode = True
    path = Path(folder, place)
    module: object
    if place.endswith(".py") or path.is_file():
        sys.path[:0] = [str(path.parent), folder]
        module = SimpleNamespace(**runpy.run_path(str(path), run_name=path.stem))
    else:
        sys.path.insert(0, folder)
        module = importlib.import_module(place)
        _versions.update(package_version(module))
    _functions.update(find(module, wanted, required))


def offered() -> tuple[list[str], dict[str, str]]:
    """The quantities that `load` found, and the versions."""
    return list(_functions), {"python": platform.python_version(), **_versions}


def package_version(module: object) -> dict[str, str]:
    package = getattr(module, "__name__", "").partition(".")[0]
    version = getattr(sys.modules.get(package), "__version__", None)
    return {package: str(version)} if version else {}


def find(module: object, wanted: Mapping[str, str], required: Sequence[str]) -> dict[str, Function]:
    """Each is wanted by name, or as `lambda x, df: stats.t.cdf(x, df=df)`, `stats` being the module."""
    found, missing = {}, []
    for name, expression in wanted.items():
        path = expression.partition("stats.")[2].partition("(")[0] or expression
        if not callable(function := _attribute(module, path)):
            missing += [path] if name in required else []
        elif path == expression:
            found[name] = function
        else:  # the text is crosscheck's own
            numpy = importlib.import_module("numpy") if "np." in expression else None
            found[name] = eval(expression, {"stats": module, "np": numpy})
    if missing:
        raise LookupError(f"it has no function named {', '.join(missing)}")
    return found


def _attribute(module: object, path: str) -> Any:
    first, _, rest = path.partition(".")
    if rest and hasattr(module, "__path__") and not hasattr(module, first):
        submodule = f"{module.__name__}.{first}"  # type: ignore[attr-defined]
        with contextlib.suppress(ImportError):
            importlib.import_module(submodule)
    found = getattr(module, first, None)
    return getattr(found, rest, None) if rest else found


def by_name(name: str, call: str, *arguments: Any) -> Any:
    """`call` is one of the functions below."""
    return globals()[call](_functions[name], *arguments)


def on_cases(
    function: Function, cases: Sequence[Sequence[Any]], outputs: Sequence[str], seconds: float
) -> list[list[float] | str]:
    """The values, or the error, for as many of the cases as it can begin in this time."""
    results: list[list[float] | str] = []
    deadline = time.monotonic() + seconds
    for arguments in cases:
        try:
            results.append(on_case(function, arguments, outputs))
        except Exception as error:
            results.append(" ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":"))
        if time.monotonic() > deadline:
            break
    return results


def on_case(function: Function, arguments: Sequence[Any], outputs: Sequence[str]) -> list[float]:
    """One float per output: from a number, a sequence, or a mapping by name."""
    result = function(*arguments)
    if isinstance(result, float) and len(outputs) == 1:
        return [float(result)]
    values = _flat([result[name] for name in outputs] if isinstance(result, Mapping) else result)
    if len(values) != len(outputs) or any(value is None or isinstance(value, str) for value in values):
        raise TypeError(f"expected {len(outputs)} number(s) ({', '.join(outputs)}) but got {result!r:.80}")
    return [float(value) for value in values]


def _flat(result: Any) -> list[Any]:
    if hasattr(result, "tolist"):
        result = result.tolist()
    if isinstance(result, Sequence) and not isinstance(result, str):
        return [value for part in result for value in _flat(part)]
    return [result]


def on_arrays(
    function: Function, columns: Sequence[tuple[Any, str]], outputs: Sequence[str], length: int
) -> bytes:
    """The output columns, end to end. Each input comes as doubles, with the dtype that it is to have.

    Every call gets `length` cases, repeated if need be, since JAX and its like compile anew for each shape.
    """
    import numpy as np

    arrays: list[Any] = [
        [np.frombuffer(sample).astype(dtype) for sample in column]
        if isinstance(column, list)
        else np.frombuffer(column).astype(dtype)
        for column, dtype in columns
    ]
    count, parts = len(arrays[0]), []
    for start in range(0, count, length):
        rows = np.resize(np.arange(start, min(start + length, count)), length)
        result = function(*([a[i].copy() for i in rows] if isinstance(a, list) else a[rows] for a in arrays))
        values = np.asarray([result[name] for name in outputs] if isinstance(result, Mapping) else result)
        if values.shape in ((length, len(outputs)), (length,)):
            values = np.atleast_2d(values.T)
        if values.shape != (len(outputs), length) or values.dtype.kind not in "fiu":
            expected = f"{len(outputs)} array(s) ({', '.join(outputs)}) of {length} real numbers"
            raise TypeError(f"expected {expected} but got {values.dtype} of shape {values.shape}")
        parts.append(values.astype(np.float64))
    return np.concatenate(parts, axis=1)[:, :count].tobytes()
