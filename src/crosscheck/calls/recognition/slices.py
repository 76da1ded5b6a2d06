"""The single tests in a call of scipy's along an axis, each with the values that `nan_policy` leaves it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from crosscheck.calls.recognition import data
from crosscheck.calls.recognition.data import array
from crosscheck.calls.recognition.reading import require

Result = Mapping[str, Any]

_SAMPLES = ("a", "b", "x", "y", "data1", "data2", "rvs", "cdf")
_OF_AXES = ("axis", "nan_policy", "keepdims")
_PAIRED = ("ttest_rel", "pearsonr", "linregress", "wilcoxon")


def slices_of(name: str, result: Result, arguments: dict[str, Any], rows: int) -> list[tuple[Result, Result]]:
    """The results and arguments of `rows` tests along an axis, from the least statistic to the greatest."""
    options = {key: value for key, value in arguments.items() if key not in _OF_AXES}
    names = [key for key in options if key in _SAMPLES or key.startswith("samples")]
    names = [key for key in names if options[key] is not None]
    axis, arrays = arguments.get("axis", 0), [array(options.pop(key)) for key in names]
    require(len({each.ndim for each in arrays}) == 1 or axis is None, "samples of unlike dimensions")
    arrays = [each.ravel() if axis is None else np.moveaxis(each, int(axis), -1) for each in arrays]
    shape = np.broadcast_shapes(*(each.shape[:-1] for each in arrays))
    count = int(np.prod(shape))
    fields = {field: array(values).ravel() for field, values in result.items()}
    sizes = [values.size for values in fields.values()]
    require(sizes[0] == count and set(sizes) <= {1, count}, "a result of another shape")
    require(
        count == 1 or options.get("method") != "auto" or name.startswith("ks"), "method=auto along an axis"
    )
    slices: list[tuple[Result, Result]] = []
    for flat in np.argsort(next(iter(fields.values())))[np.linspace(0, count - 1, rows).round().astype(int)]:
        at = np.unravel_index(flat, shape)
        parts = [np.broadcast_to(each, (*shape, each.shape[-1]))[at] for each in arrays]
        if arguments.get("nan_policy") == "omit":
            paired = name in _PAIRED and len(parts) == 2
            parts = list(data.complete_pairs(*parts) if paired else map(data.present, parts))
        given: dict[str, Any] = (
            {"groups": parts} if name == "f_oneway" else dict(zip("xy", parts, strict=False))
        )
        slices.append(({f: float(v[flat % v.size]) for f, v in fields.items()}, options | given))
    return slices
