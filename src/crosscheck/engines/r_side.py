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

_ANSWER_EACH = rinterface.evalr("""function(answer, f, outputs, seconds, columns) {
  until <- proc.time()[[3]] + seconds
  count <- length(columns[[1]])
  values <- matrix(NA_real_, length(outputs), count)
  errors <- character(count)
  for (i in seq_len(count)) {
    result <- do.call(answer, c(list(f, outputs, 1L), lapply(columns, `[[`, i)))
    if (is.character(result)) errors[i] <- paste("RCallError:", result[1]) else values[, i] <- result
    if (proc.time()[[3]] > until) break
  }
  failed <- which(nzchar(errors))
  list(c(values[, seq_len(i)]), failed - 1L, errors[failed])
}""")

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


def _column(column: bytes | list[bytes]) -> Any:
    """Samples become a list of vectors."""
    if isinstance(column, list):
        return rinterface.ListSexpVector(list(map(_column, column)))
    return rinterface.FloatSexpVector.from_memoryview(memoryview(column).cast("d"))


def _argument(column: bytes | list[bytes]) -> Any:
    """A single sample is a vector, as a function of one case takes it."""
    return _column(column[0] if isinstance(column, list) and len(column) == 1 else column)


def answer(source: str, name: str, columns: Sequence[bytes | list[bytes]], outputs: Sequence[str]) -> bytes:
    """The output columns, end to end, as doubles."""
    if len(columns[0]) > 100_000:
        _COLLECT()
    count = len(columns[0]) if isinstance(columns[0], list) else len(columns[0]) // 8
    result = _ANSWER(
        _function(source, name), rinterface.StrSexpVector(outputs), count, *map(_argument, columns)
    )
    if isinstance(result, rinterface.StrSexpVector):
        raise RCallError(result[0])
    return result.memoryview().tobytes()


def answer_each(
    source: str, name: str, columns: Sequence[bytes | list[bytes]], outputs: Sequence[str], seconds: float
) -> list[list[float] | str]:
    """The values, or the error, for as many of the cases as it can begin in this time."""
    cases = rinterface.ListSexpVector(list(map(_column, columns)))
    values, failed, errors = _ANSWER_EACH(
        _ANSWER, _function(source, name), rinterface.StrSexpVector(outputs), seconds, cases
    )
    numbers, width = values.memoryview().tolist(), len(outputs)
    results = [numbers[start : start + width] for start in range(0, len(numbers), width)]
    for index, error in zip(failed, errors, strict=True):
        results[index] = " ".join(error.split())
    return results
