"""Rows that sum up other rows, and would count their trials twice."""

import numpy as np

from crosscheck.analysis.from_table.columns import TOTAL
from crosscheck.analysis.from_table.layouts import Layout
from crosscheck.model import Column, Mask
from crosscheck.tables import Table
from crosscheck.tables.grid import Rows

NO_LABEL = ("", "NaN", "NULL", "#N/A", "NA", ".")
_LEAST_TRIALS = 20
"""Smaller rows often add up by chance."""


def total_rows(table: Table, layout: Layout, successes: Column, trials: Column) -> Mask:
    """The rows that are labelled as totals and are so. A row that is only one of these is refused."""
    if layout.keys() <= {"outcome", "group"}:  # single trials, with at most a last row of their sum
        last, totals = table.row(-1), np.zeros(len(table), dtype=bool)
        totals[1:][-1:] = any(map(TOTAL.fullmatch, last)) and f"{np.nansum(successes[:-1]):.0f}" in last
        return totals
    counts = np.nan_to_num([successes, trials], posinf=0).clip(0, 1e15)  # a bad cell is refused later
    grouping = layout["group"].index if "group" in layout else None
    measures = {column.index for column in layout.values()} - {grouping}
    columns = {c: table.coded(c) for c in range(len(table.names)) if c not in measures}
    whole = np.zeros(len(table), dtype=np.int64)
    groups = whole if grouping is None else columns[grouping][1]

    called, blank = np.zeros((2, len(table)), dtype=bool)
    for column, (labels, codes) in columns.items():
        if len(labels) > 1:
            called |= np.array([bool(TOTAL.fullmatch(label)) for label in labels])[codes]
            empty = np.isin(labels, NO_LABEL)[codes]  # SQL's ROLLUP and SAS leave a total without a label
            blank |= empty & (grouping in (None, column) and empty.sum() == 1 and len(table) > 2)
    marked = called | blank
    totals = np.zeros(len(table), dtype=bool)
    for parts in (whole, groups):
        same = counts == _sums(parts, counts * ~marked)
        totals |= marked & same[1] & (same[0] | np.isnan(successes))

    doubtful = called & ~totals
    if np.sum(~totals) > 2:  # a group of its own that is all the others together
        doubtful |= ~totals & (counts[1] >= _LEAST_TRIALS) & np.all(counts @ ~totals == 2 * counts.T, axis=1)
    for group in np.unique(groups[~totals]):
        rows = np.flatnonzero((groups == group) & ~totals)
        if len(rows) > 2:
            doubtful[rows] |= _adds_up(counts[:, rows], [codes[rows] for _, codes in columns.values()])
    cause = (
        "it looks like a total of other rows; delete it, or give --keep-totals if it counts trials of its own"
    )
    table.refuse(dict.fromkeys(np.flatnonzero(doubtful).tolist(), cause))
    return totals


def _sums(parts: Rows, counts: Column) -> Column:
    """For each row, the successes and the trials of its part."""
    return np.array([np.bincount(parts, values)[parts] for values in counts])


def _adds_up(counts: Column, columns: list[Rows]) -> Mask:
    """The rows of one group that its other rows add up to, whatever their labels."""
    running = np.cumsum(counts, axis=1)
    several = np.cumsum(counts[1] > 0) > 2
    found: Mask = np.all(running == 2 * counts, axis=0) & several  # all the rows above it
    found[0] = np.any(np.all(running == 2 * counts[:, :1], axis=0) & several)  # the next few
    if np.ptp(counts[1]):  # two breakdowns of the same trials, one under the other
        found[1:] |= np.all(2 * running[:, :-1] == running[:, -1:], axis=0)
    for codes in columns:
        if len(np.unique(codes)) > 2:  # the rows of one label
            found |= np.all(2 * _sums(codes, counts) == running[:, -1:], axis=0)
    return found & (counts[1] >= _LEAST_TRIALS) & (running[0, -1] > 0)
