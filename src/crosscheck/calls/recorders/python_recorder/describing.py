"""A kept call as plain data: its arguments by name, and its result by field."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any

from .sampling import numeric, pick_rows

LONGEST_SAMPLE = 100_000
# Of scipy's and statsmodels' result objects.
_FIELDS = (
    *("statistic", "pvalue", "df", "dof", "low", "high"),
    *("slope", "intercept", "rvalue", "stderr", "intercept_stderr"),
)
_signatures: dict[Callable[..., Any], Any] = {}


def bound(function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
    """All arguments by name, defaults included."""
    import inspect

    if function not in _signatures:
        _signatures[function] = inspect.signature(function)
    binding = _signatures[function].bind(*args, **kwargs)
    binding.apply_defaults()
    named = {}
    for name, value in binding.arguments.items():
        kind = binding.signature.parameters[name].kind
        if kind is inspect.Parameter.VAR_KEYWORD:
            named.update(value)
        elif kind is inspect.Parameter.VAR_POSITIONAL:
            named.update({f"{name}{index}": item for index, item in enumerate(value)})
        elif name != "self":
            named[name] = value
    return named


def fields(result: Any) -> dict[str, Any]:
    if isinstance(result, float):
        return {"value": result}
    named = {name: getattr(result, name) for name in _FIELDS if hasattr(result, name)}
    if named:
        return named
    if isinstance(result, tuple):
        return {str(index): item for index, item in enumerate(result)}
    return {"value": result}


def sampled(
    arguments: dict[str, Any], results: dict[str, Any], rows: int
) -> tuple[dict[str, Any], dict[str, Any], int]:
    """Some rows of a call that works element by element, and how many they are."""
    if all(isinstance(value, float) for value in results.values()):
        return plain(arguments, flat=True), results, 1
    np = sys.modules["numpy"]
    arrays = [(part, name, numeric(part[name])) for part in (results, arguments) for name in part]
    shape = next((array.shape for part, _, array in arrays if part is results and array is not None), ())
    spread = [
        (part, name, np.broadcast_to(array, shape))
        for part, name, array in arrays
        if array is not None and array.size > 1
    ]
    picks = pick_rows([array for _, _, array in spread], rows) if spread else [0]
    for part, name, array in spread:
        part[name] = array.flat[picks]
    return plain(arguments, flat=True), plain(results, flat=True), len(picks)


def plain(values: dict[str, Any], *, flat: bool = False) -> dict[str, Any]:
    """What JSON can hold. Anything else becomes {"other": what it is}."""
    return {name: _plain(value, flat) for name, value in values.items()}


def _plain(value: Any, flat: bool) -> Any:
    if value is None or isinstance(value, (str, int, float)):
        return value
    array = numeric(value)
    if array is None:
        return {"other": f"a {type(value).__name__} that is not plain real numbers"}
    if array.dtype.kind == "f" and array.dtype.itemsize != 8:
        return {"other": f"{array.dtype.name} numbers"}
    if array.size > LONGEST_SAMPLE:
        return {"other": f"more than {LONGEST_SAMPLE:,} values"}
    return array.item() if flat and array.size == 1 else array.tolist()
