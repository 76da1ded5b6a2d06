"""Which of scipy's and statsmodels' calls are quantities that the referee knows."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

MOST_ROWS = 32
SAMPLED_ROWS = 12

_SHAPES = {"beta": ("a", "b"), "binom": ("n", "p"), "betabinom": ("n", "a", "b")}
_METHODS = {"pdf": "pdf", "pmf": "pmf", "cdf": "cdf", "sf": "sf", "ppf": "quantile", "isf": "upper_quantile"}
_METHODS |= {f"log{name}": name for name in ("pdf", "pmf", "cdf", "sf")}
_SPECIAL = {
    "betainc": "beta_cdf",
    "betaincc": "beta_sf",
    "betaincinv": "beta_quantile",
    "betainccinv": "beta_upper_quantile",
}
_INTERVALS = {"normal": "wald", "wilson": "wilson", "jeffreys": "jeffreys", "beta": "clopper_pearson"}
_INTERVALS["exact"] = "clopper_pearson"
_TESTS = {"two-sided": "binom_test", "less": "binom_test_less", "greater": "binom_test_greater"}
WATCHED = {*_METHODS, *_SPECIAL, "interval", "median", "binomtest", "proportion_confint", "proportion_ci"}

# A quantity, one of its outputs, its arguments in order, and the answer.
Seen = tuple[str, str, list[Any], Any]


def recognised(
    function: Callable[..., Any], arguments: tuple[Any, ...], named: dict[str, Any], result: Any
) -> Iterator[Seen]:
    name, owner = getattr(function, "__name__", ""), getattr(function, "__self__", None)
    library = (type(owner) if owner is not None else function).__module__ if name not in _SPECIAL else ""
    if name in _SPECIAL and isinstance(function, np.ufunc):
        yield _SPECIAL[name], "value", [arguments[2], *arguments[:2]], result
    elif name == "binomtest" and library.startswith("scipy"):
        given: dict[str, Any] = {"p": 0.5} | dict(zip("knp", arguments, strict=False)) | named
        yield _TESTS[result.alternative], "value", [given[key] for key in "knp"], result.pvalue
    elif name == "proportion_ci" and library.startswith("scipy"):
        test: Any = owner
        given = {"confidence_level": 0.95, "method": "exact"}
        given |= dict(zip(list(given), arguments, strict=False)) | named
        if test.alternative == "two-sided":
            yield from _interval(given["method"], [test.k, test.n, given["confidence_level"]], result)
    elif name == "proportion_confint" and library.startswith("statsmodels"):
        given = {"count": None, "nobs": None, "alpha": 0.05, "method": "normal"}
        given |= dict(zip(list(given), arguments, strict=False)) | named
        if given.get("alternative", "two-sided") == "two-sided":
            yield from _interval(given["method"], [given["count"], given["nobs"], 1 - given["alpha"]], result)
    elif library.startswith("scipy.stats"):
        yield from _distribution(owner, name, arguments, named, result)


def rows(arguments: list[Any], answer: Any) -> tuple[list[list[float]], int]:
    """A call's cases, or an even sample of them, and how many there are."""
    columns = np.broadcast_arrays(*(np.asarray(value, dtype=float) for value in (*arguments, answer)))
    size = columns[0].size
    picks = range(size) if size <= MOST_ROWS else np.linspace(0, size - 1, SAMPLED_ROWS).astype(int)
    return [[float(column.flat[pick]) for column in columns] for pick in picks], size


def _interval(method: str, arguments: list[Any], ends: Any) -> Iterator[Seen]:
    if method in _INTERVALS:
        yield _INTERVALS[method], "lower", arguments, ends[0]
        yield _INTERVALS[method], "upper", arguments, ends[1]


def _distribution(
    owner: Any, method: str, arguments: tuple[Any, ...], named: dict[str, Any], result: Any
) -> Iterator[Seen]:
    family = getattr(getattr(owner, "dist", owner), "name", None)
    if family not in _SHAPES:
        return
    named = dict(named)
    if method == "median":
        method, at = "ppf", 0.5
    elif arguments:
        at, arguments = arguments[0], arguments[1:]
    else:
        at = next(named.pop(key) for key in ("x", "k", "q", "confidence") if key in named)
    if hasattr(owner, "dist"):
        arguments, named = owner.args, owner.kwds
    given = dict(zip((*_SHAPES[family], "loc", "scale"), arguments, strict=False)) | named
    if np.any(given.get("loc", 0) != 0) or np.any(given.get("scale", 1) != 1):
        return
    shapes = [given[name] for name in _SHAPES[family]]
    if method == "interval":
        yield f"{family}_quantile", "value", [(1 - np.asarray(at)) / 2, *shapes], result[0]
        yield f"{family}_quantile", "value", [(1 + np.asarray(at)) / 2, *shapes], result[1]
    elif method in _METHODS and (method != "isf" or family == "beta"):
        yield f"{family}_{_METHODS[method]}", "value", [at, *shapes], result
