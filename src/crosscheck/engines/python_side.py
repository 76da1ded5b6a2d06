"""What runs inside the worker that calls scipy and statsmodels.

It may be another Python, as old as 3.9, so arrays cross as bytes: numpy's pickles differ between versions.
"""

from __future__ import annotations

import contextlib
import importlib
import platform
import warnings
from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np


def versions() -> dict[str, str]:
    from importlib.metadata import PackageNotFoundError, version

    found = {"python": platform.python_version()}
    for name in ("scipy", "statsmodels", "numpy"):
        with contextlib.suppress(PackageNotFoundError):
            found[name] = version(name)
    return found


def load_reference(*families: str) -> None:
    importlib.import_module("scipy.stats")
    for family in families:
        with contextlib.suppress(ImportError):  # `answer` says so, for the quantities that need it
            importlib.import_module(f"crosscheck.py_reference.{family}")


def answer(call: str | None, family: str, name: str, packed: Mapping[str, Any]) -> list[bytes] | str:
    """The output columns, or what these versions of the libraries lack."""
    columns = {parameter: _unpacked(column) for parameter, column in packed.items()}
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            outputs = evaluate(call, columns) if call else reference(family, name, list(columns.values()))
    except (ImportError, AttributeError) as error:
        return f"this Python lacks what it needs: {error}"
    return [output.tobytes() for output in outputs]


def reference(family: str, name: str, columns: Sequence[np.ndarray]) -> list[np.ndarray]:
    result = getattr(importlib.import_module(f"crosscheck.py_reference.{family}"), name)(*columns)
    outputs = result if isinstance(result, tuple) else (result,)
    return [np.asarray(output, dtype=np.float64).reshape(columns[0].shape) for output in outputs]


def evaluate(call: str, columns: Mapping[str, np.ndarray]) -> list[np.ndarray]:
    """A declared call. Its text is crosscheck's own."""
    from scipy import stats

    return [np.asarray(eval(call, {"stats": stats, "np": np}, columns), dtype=np.float64)]


def _unpacked(column: bytes | list[bytes]) -> np.ndarray:
    if isinstance(column, list):
        return np.array([SimpleNamespace(values=np.frombuffer(sample)) for sample in column], dtype=object)
    return np.frombuffer(column).copy()  # compiled code may refuse a read-only array
