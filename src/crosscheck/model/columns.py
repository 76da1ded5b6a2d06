"""A batch of cases is one column per parameter: doubles, or for a sample, `Sample` objects.

Counts are doubles too: all are below 2^53.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crosscheck.model.sample import Sample, sample_column

Column = NDArray[np.float64]
Mask = NDArray[np.bool_]
Cases = dict[str, Column]
Case = dict[str, Any]  # a float or a Sample

_SHOWN_VALUES = 20


def size(cases: Mapping[str, Column]) -> int:
    return len(next(iter(cases.values())))


def take(cases: Mapping[str, Column], rows: NDArray[Any] | slice) -> Cases:
    return {name: column[rows] for name, column in cases.items()}


def row(cases: Mapping[str, Column], index: int) -> Case:
    return {name: _cell(column[index]) for name, column in cases.items()}


def join(batches: Sequence[Mapping[str, Column]]) -> Cases:
    return {name: np.concatenate([batch[name] for batch in batches]) for name in batches[0]}


def distinct(cases: Mapping[str, Column]) -> Cases:
    """The first of each set of equal cases, in their order."""
    keys = [_numbered(column) if holds_samples(column) else column for column in cases.values()]
    order = np.lexsort(keys)  # stable, so the first of equal cases comes first
    repeats = np.all([key[order[1:]] == key[order[:-1]] for key in keys], axis=0)
    return take(cases, np.sort(np.delete(order, np.flatnonzero(repeats) + 1)))


def from_rows(names: Iterable[str], rows: Sequence[Mapping[str, Any]]) -> Cases:
    """A sample may be a list, as in JSON."""
    return {name: _column([case[name] for case in rows]) for name in names}


def holds_samples(column: Column) -> bool:
    return column.dtype == object


def sizes(column: Column) -> Column:
    """The numbers themselves, or how many values each sample has: what limits and plots go by."""
    return np.array([sample.size for sample in column], dtype=np.float64) if holds_samples(column) else column


def plain(value: float | Sample) -> Any:
    """A value for JSON or text: a whole number as an int, to have plain digits, and a sample as a list."""
    if isinstance(value, Sample):
        return list(map(plain, value.values.tolist()))
    return int(value) if abs(value) < 1e15 and value == int(value) else float(value)


def written(value: float | Sample, separator: str) -> str:
    """A value as text, with `separator` between a sample's values."""
    return separator.join(map(str, plain(value))) if isinstance(value, Sample) else str(plain(value))


def spell(case: Mapping[str, Any]) -> str:
    """A case as `eval` takes it: `p=0.975 a=1000 b=9120`, or `x=1.5,2,4 mu=0`."""
    return " ".join(f"{name}={written(value, ',')}" for name, value in case.items())


def brief(case: Mapping[str, Any]) -> str:
    """The same for a message, with long samples cut short."""
    long = {n: v for n, v in case.items() if isinstance(v, Sample) and v.size > _SHOWN_VALUES}
    return " ".join(
        f"{spell({name: Sample(value.values[:4])})},... ({value.size:,} values)"
        if name in long
        else spell({name: value})
        for name, value in case.items()
    )


def _numbered(samples: Column) -> NDArray[Any]:
    """The same number for equal samples."""
    numbers: dict[Any, int] = {}
    return np.array([numbers.setdefault(sample, len(numbers)) for sample in samples], dtype=int)


def _cell(value: Any) -> Any:
    return value if isinstance(value, Sample) else float(value)


def _column(values: list[Any]) -> Column:
    if values and isinstance(values[0], Sample | list):
        return sample_column(value.values if isinstance(value, Sample) else value for value in values)
    return np.array(values, dtype=np.float64)
