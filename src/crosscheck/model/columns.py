"""A batch of cases is one column of doubles per parameter. Counts are doubles too: all are below 2^53."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Column = NDArray[np.float64]
Mask = NDArray[np.bool_]
Cases = dict[str, Column]
Case = dict[str, float]


def size(cases: Mapping[str, Column]) -> int:
    return len(next(iter(cases.values())))


def take(cases: Mapping[str, Column], rows: NDArray[Any] | slice) -> Cases:
    return {name: column[rows] for name, column in cases.items()}


def row(cases: Mapping[str, Column], index: int) -> Case:
    return {name: float(column[index]) for name, column in cases.items()}


def join(batches: Sequence[Mapping[str, Column]]) -> Cases:
    return {name: np.concatenate([batch[name] for batch in batches]) for name in batches[0]}


def distinct(cases: Mapping[str, Column]) -> Cases:
    """The first of each set of equal cases, in their order."""
    _, firsts = np.unique(np.column_stack(list(cases.values())), axis=0, return_index=True)
    return take(cases, np.sort(firsts))


def from_rows(names: Iterable[str], rows: Sequence[Mapping[str, float]]) -> Cases:
    return {name: np.array([case[name] for case in rows], dtype=np.float64) for name in names}


def plain(value: float) -> int | float:
    """A whole number as an int, so that it is written in plain digits."""
    return int(value) if abs(value) < 1e15 and value == int(value) else float(value)


def spell(case: Mapping[str, float]) -> str:
    """A case as `eval` takes it: `p=0.975 a=1000 b=9120`."""
    return " ".join(f"{name}={plain(value)}" for name, value in case.items())
