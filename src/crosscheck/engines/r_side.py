"""What runs inside an R engine's worker. This script needs only rpy2."""

import functools
from collections.abc import Sequence
from typing import Any

from rpy2 import rinterface

_LOAD = rinterface.evalr("""function(path) {
  home <- new.env(parent = globalenv())
  source(path, local = home, chdir = TRUE, encoding = "UTF-8")
  home
}""")

_ANSWER = rinterface.evalr("""function(f, outputs, count, ...) tryCatch({
  result <- suppressWarnings(f(...))
  if (length(outputs) > 1 && all(outputs %in% names(result))) result <- result[outputs]
  values <- unlist(result, use.names = FALSE)
  if (!(is.numeric(values) || all(is.na(values))) || length(values) != length(outputs) * count)
    stop("expected ", length(outputs), " number(s) (", toString(outputs), ") but got ", deparse(result)[1])
  as.double(values)
}, error = conditionMessage)""")

# R would let 64 MB of past batches pile up before it collects them.
_COLLECT = rinterface.evalr("function() invisible(gc(full = FALSE))")


class RCallError(Exception):
    pass


@functools.cache
def _sourced(path: str) -> Any:
    return _LOAD(rinterface.StrSexpVector([path]))


def lacks(path: str, names: Sequence[str]) -> list[str]:
    defined = set(_sourced(path).keys())
    return [name for name in names if name not in defined]


def load(path: str, names: Sequence[str]) -> None:
    if missing := lacks(path, names):
        raise LookupError(f"{path} has no function named {', '.join(missing)}")


@functools.cache
def _function(source: str, name: str) -> Any:
    return rinterface.evalr(source) if source.startswith("function(") else _sourced(source)[name]


def _vector(column: bytes | list[bytes]) -> Any:
    """Samples become a list of vectors. A single one is a vector, as a function of one case takes it."""
    if isinstance(column, list):
        return (
            _vector(column[0]) if len(column) == 1 else rinterface.ListSexpVector(list(map(_vector, column)))
        )
    return rinterface.FloatSexpVector.from_memoryview(memoryview(column).cast("d"))


def answer(source: str, name: str, columns: Sequence[bytes | list[bytes]], outputs: Sequence[str]) -> bytes:
    """The output columns, end to end, as doubles."""
    if len(columns[0]) > 100_000:
        _COLLECT()
    count = len(columns[0]) if isinstance(columns[0], list) else len(columns[0]) // 8
    result = _ANSWER(
        _function(source, name), rinterface.StrSexpVector(outputs), count, *map(_vector, columns)
    )
    if isinstance(result, rinterface.StrSexpVector):
        raise RCallError(result[0])
    return result.memoryview().tobytes()
