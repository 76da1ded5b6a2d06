"""Simpler cases in which several parameters change together."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from crosscheck.model import Case, Column
from crosscheck.model.sample import Sample
from crosscheck.model.sample_domain import fewer_rows


def on_one_scale(case: Case, *names: str) -> Iterator[Case]:
    """Small round distances from a round centre, or from 0. Rounding digits would make far values equal."""
    first, spread = case[names[0]], max(case[name].sd for name in names if isinstance(case[name], Sample))
    if not spread:
        return
    for unit in (spread, spread / 3, spread / 30, spread / 1e3, spread / 1e6):
        distance = first.values.min() / unit
        power = math.ceil(math.log10(abs(distance) + 1))
        for centre in sorted({0, round(float(f"{distance:.1g}")), 10**power, 10**8 * (power > 3)}):
            placed = {name: np.round(_values(case[name]) / unit - distance) + centre for name in names}
            for parts in (1, 10) if centre else (1,):  # sums of whole numbers may be too exact to fail
                yield case | {name: _like(case[name], placed[name] / parts) for name in names}


def as_ranks(case: Case, *names: str) -> Iterator[Case]:
    """1, 2, 3 and so on, in the order that the values had. Ties stay."""
    levels = np.unique(np.concatenate([case[name].values for name in names]))
    yield case | {name: Sample(levels.searchsorted(case[name].values) + 1) for name in names}


def in_order(case: Case, *names: str) -> Iterator[Case]:
    yield case | {name: Sample(np.sort(case[name].values)) for name in names}


def as_signed_ranks(case: Case) -> Iterator[Case]:
    x = case["x"].values
    yield case | {"x": Sample(np.sign(x) * np.unique(np.abs(np.append(x, 0))).searchsorted(np.abs(x)))}


def both_shorter(case: Case) -> Iterator[Case]:
    x, y = case["x"].values, case["y"].values
    for kept in (slice(2), slice(3), slice(5), slice(None, None, 4), slice(None, None, 2), slice(1, None)):
        yield case | {"x": Sample(x[kept]), "y": Sample(y[kept])}


def fewer_pairs(case: Case, *names: str) -> Iterator[Case]:
    for rows in fewer_rows(case[names[0]].size):
        yield case | {name: Sample(case[name].values[rows]) for name in names}


def fewer_groups(case: Case) -> Iterator[Case]:
    """The first two values of a few groups."""
    y, group = case["y"].values, case["group"].values
    for count in (2, 3):
        rows = np.concatenate([np.flatnonzero(group == label)[:2] for label in np.unique(group)[:count]])
        yield case | {"y": Sample(y[rows]), "group": Sample(group[rows])}


def smaller_tables(case: Case) -> Iterator[Case]:
    table = case["counts"].values.reshape(int(case["rows"]), -1)
    smaller = [table[:2, :2], table[:3, :3], (table / 10).round(), np.ceil(9 * table / table.max())]
    smaller += [table[rows] for rows in fewer_rows(table.shape[0])]
    smaller += [table[:, columns] for columns in fewer_rows(table.shape[1])]
    for part in smaller:
        yield {"counts": Sample(part.ravel()), "rows": float(len(part))}


def _like(value: Sample | float, values: Any) -> Sample | float:
    return Sample(values) if isinstance(value, Sample) else float(values)


def _values(value: Sample | float) -> Column | float:
    return value.values if isinstance(value, Sample) else value
