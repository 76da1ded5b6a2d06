"""What a case of a test means, for its domain, regions and reports."""

from collections.abc import Callable, Mapping
from inspect import signature
from typing import Any

import numpy as np

from crosscheck.families.stat_tests.directions import split_by_group
from crosscheck.model import Case, Cases, Column, Quantity
from crosscheck.model.sample import Sample

_FAR = 1e300  # stands for an infinite ratio, since a region's ends are finite


def each_case(function: Callable[..., Any], kind: type = float) -> Callable[[Cases], Any]:
    """A function of one case's parameters, which it names, as a function of a batch."""
    names = list(signature(function).parameters)

    def on_columns(cases: Cases) -> Any:
        with np.errstate(all="ignore"):
            return np.array(
                [function(*case) for case in zip(*map(cases.get, names), strict=True)], dtype=kind
            )

    return on_columns


def combinations(**named: Callable[[Cases], Column]) -> Callable[[Quantity, Cases], dict[str, Column]]:
    """`x_offset` is called x.offset."""
    return lambda _, cases: {name.replace("_", "."): feature(cases) for name, feature in named.items()}


def offset(*samples: Sample) -> float:
    """How many standard deviations the samples lie from zero, going by the widest."""
    return _ratio(max(abs(sample.mean) for sample in samples), max(sample.sd for sample in samples))


def offset_within_groups(y: Sample, group: Sample) -> float:
    if y.size != group.size or not y.size:
        return _FAR
    return _ratio(np.abs(y.values).max(), split_by_group(y, group)[1].std())


def scatter(x: Sample, y: Sample) -> float:
    """About how far the points lie from their line, as a share of y's spread: sqrt(1 - r²)."""
    if x.size != y.size or not x.sd * y.sd:
        return 0.0
    across, up = ((sample.values - sample.mean) / sample.sd for sample in (x, y))
    return float((up - across * (across @ up) / (across @ across)).std())


def ties(*parts: Column) -> int:
    """How many values repeat an earlier one."""
    values = np.concatenate(parts)
    return len(values) - len(np.unique(values))


def varies(sample: Sample) -> bool:
    return bool((sample.values != sample.values[:1]).any())


def varies_within_a_group(y: Sample, group: Sample) -> bool:
    if y.size != group.size:
        return False
    _, firsts, index = np.unique(group.values, return_index=True, return_inverse=True)
    return bool((y.values != y.values[firsts][index]).any())


def is_table(counts: Sample, rows: float) -> bool:
    return rows >= 1 and counts.size % rows == 0 and counts.size >= 2 * rows


def has_no_empty_margin(counts: Sample, rows: float) -> bool:
    if not is_table(counts, rows):
        return False
    table = counts.values.reshape(int(rows), -1)
    return bool(table.any(axis=0).all() and table.any(axis=1).all())


def least_margin(c: Cases) -> Column:
    """One less than the number of 2x2 tables with these margins."""
    successes = c["k1"] + c["k2"]
    return np.min([c["n1"], c["n2"], successes, c["n1"] + c["n2"] - successes], axis=0)


def least_cell(c: Cases) -> Column:
    return np.min([c["k1"], c["k2"], c["n1"] - c["k1"], c["n2"] - c["k2"]], axis=0)


def table_story(quantity: Quantity, case: Case) -> str:
    k1, n1, k2, n2 = (int(case[name]) for name in ("k1", "n1", "k2", "n2"))
    return f"the table ({k1}, {n1 - k1}; {k2}, {n2 - k2})"


def poisson_spread(quantity: Quantity, case: Case, right: Mapping[str, float]) -> float:
    return (case["k"] + case.get("shape", 0.5)) ** 0.5 / (case["exposure"] + case.get("rate", 0))


def standard_error(quantity: Quantity, case: Case, right: Mapping[str, float]) -> float:
    return sum(case[name].sd ** 2 / (case[name].size - 1) for name in ("x", "y") if name in case) ** 0.5


def _ratio(top: float, bottom: float) -> float:
    return min(top / bottom, _FAR) if bottom else _FAR
