"""Counting each group's successes and trials, once the columns are known."""

import re
from itertools import compress
from pathlib import Path

import numpy as np

from crosscheck.analysis.data import MOST_GROUPS, Data, Group, counts_complaint
from crosscheck.analysis.from_table.columns import NAMES, YES_FOR_NO, TableColumn, meaning
from crosscheck.analysis.from_table.layouts import Choices, Layout, find_layout
from crosscheck.analysis.from_table.totals import NO_LABEL, total_rows
from crosscheck.errors import InputError
from crosscheck.families.bayes.parameters import N
from crosscheck.model import Column, Mask
from crosscheck.tables import Table, read_table
from crosscheck.tables.grid import Rows, tidy_label
from crosscheck.tables.numbers import quoted

_Read = tuple[Column, Column, dict[int, str]]
"""Each row's successes and trials, and the causes of the bad rows. A missing outcome is NaN."""


def read_groups(path: Path, choices: Choices) -> Data:
    table = read_table(path, expect={*choices.columns.values(), *NAMES}, needs=2)
    layout = find_layout(table, choices)
    outcome, notes = layout.get("outcome"), [_how_read(table, layout)]
    if not outcome and (choices.success is not None or choices.drop_missing):
        raise InputError(f"{path} holds counts; --success and --drop-missing are for a table of outcomes")
    for column in layout.values():
        table.refuse(table.uncomputed(column.index))
    successes, trials, problems = _outcomes(table, layout, choices) if outcome else _counts(table, layout)
    if len(table.names) == 1 and (gaps := int(np.ptp(table.row_numbers)) + 1 - len(table)):
        notes.append(f"Empty or comment rows among the outcomes, not counted as trials: {gaps:,}.")

    used = np.ones(len(table), bool) if choices.keep_totals else ~total_rows(table, layout, successes, trials)
    notes += [f"Row {n} is a total of other rows and was left out." for n in table.row_numbers[~used]]
    table.refuse({index: cause for index, cause in problems.items() if used[index]})
    if outcome and (missing := np.flatnonzero(used & np.isnan(successes)).tolist()):
        if not choices.drop_missing:
            cause = f"{outcome.label} is missing; --drop-missing leaves such rows out"
            table.refuse(dict.fromkeys(missing, cause))
        used[missing] = False
        notes.append(f"Rows left out for a missing outcome: {len(missing):,}.")

    groups = [
        Group.of_outcomes(name, successes[rows] == 1)
        if outcome and "frequency" not in layout
        else Group.of_counts(name, float(successes[rows].sum()), float(trials[rows].sum()))
        for name, rows in _members(table, layout.get("group"), used).items()
    ]
    if outcome:  # which group turns up first among the trials is chance; arm 2 comes before arm 10
        groups.sort(
            key=lambda group: re.sub(r"\d+", lambda number: number[0].zfill(20), group.name.casefold())
        )
    return Data(tuple(groups), tuple(notes))


def _how_read(table: Table, layout: Layout) -> str:
    plurals = {"outcome": "outcomes", "frequency": "frequencies", "group": "groups"}
    parts = [f"{plurals.get(role, role)} in {quoted(column.label)}" for role, column in layout.items()]
    if "outcome" in layout and "frequency" not in layout:
        parts.insert(1, "one trial to a row")
    if "group" not in layout and len(table.names) > len(layout):
        parts.append("all rows pooled")
    sheet = f", sheet {quoted(table.sheet)}" if table.sheet else ""
    return f"Read from {table.path.name}{sheet}: {', '.join(parts)}."


def _count_column(table: Table, column: TableColumn) -> tuple[Column, dict[int, str]]:
    values, problems = table.numbers(column.index, whole=True)
    wrong = np.flatnonzero(~N.admits(values)).tolist()
    return values, {
        i: f"{column.label} must be {N.domain}, not {quoted(column.cells[i])}" for i in wrong
    } | problems


def _counts(table: Table, layout: Layout) -> _Read:
    table.refuse_strays(2)
    successes, problems = _count_column(table, layout["successes"])
    trials, more = _count_column(table, layout.get("trials") or layout["failures"])
    trials = trials if "trials" in layout else trials + successes
    over = {
        i: str(counts_complaint(successes[i], trials[i])) for i in np.flatnonzero(successes > trials).tolist()
    }
    return successes, trials, over | more | problems


def _outcomes(table: Table, layout: Layout, choices: Choices) -> _Read:
    texts, label = layout["outcome"].cells, layout["outcome"].label
    meanings = {cell: meaning(cell) for cell in set(texts)}
    words = {cell.casefold() for cell, value in meanings.items() if value is None or value == value}
    table.refuse_strays(1, lambda cell: cell.casefold() in words or meaning(cell) in (0, 1))
    pairs = [*YES_FOR_NO.items(), *[words] * (not label.isdigit())]
    if any(label.casefold() in pair and words <= set(pair) for pair in pairs):
        raise InputError(
            f"{table.path}: {quoted(label)} may be a header or an outcome; call the column outcome"
        )
    if choices.success is not None:
        success = choices.success.strip().casefold()
        if success not in words or len(words) > 2:
            found = ", ".join(map(quoted, sorted(words)[:6]))
            raise InputError(f"--success must name one of two outcomes, but {label} holds {found}")
        meanings |= {cell: float(cell.casefold() == success) for cell in meanings if cell.casefold() in words}
    values = np.array(list(map(meanings.get, texts)), dtype=np.float64)  # None becomes NaN
    cure = "; name the one that counts as a success with --success" if len(words) == 2 else ""
    problems = {
        index: f"{label} is {quoted(texts[index])}, not 0 or 1, yes or no, true or false{cure}"
        for index in np.flatnonzero(np.isnan(values)).tolist()
        if meanings[texts[index]] is None
    }
    if "frequency" not in layout:
        return values, np.ones(len(table)), problems | table.overlong
    frequencies, more = _count_column(table, layout["frequency"])
    return values * frequencies, frequencies, more | problems


def _members(table: Table, column: TableColumn | None, used: Mask) -> dict[str, Rows]:
    """Each group's rows, in order of appearance. Labels that differ only in letter case are one group."""
    rows = np.flatnonzero(used)
    if not rows.size:
        raise InputError(f"{table.path} has no row with an outcome")
    if column is None:
        return {"": rows}
    labels = list(compress(column.cells, used.tolist()))
    names = {label: tidy_label(label) for label in dict.fromkeys(labels)}
    if lacking := {label for label, name in names.items() if name in NO_LABEL}:
        cause = f"{column.label} is missing"
        table.refuse({int(row): cause for row, label in zip(rows, labels, strict=True) if label in lacking})
    groups: dict[str, tuple[int, str]] = {}
    codes = {
        label: groups.setdefault(name.casefold(), (len(groups), name))[0] for label, name in names.items()
    }
    if len(groups) > MOST_GROUPS:
        raise InputError(
            f"{table.path} has {len(groups):,} groups in {quoted(column.label)}, and the limit is "
            f"{MOST_GROUPS}; choose another column with --group, or give --pool"
        )
    coded = np.fromiter(map(codes.get, labels), dtype=np.int64, count=len(labels))
    prefix = f"{column.label} " if all(map(str.isdigit, groups)) else ""  # "arm 1", not "1"
    return {prefix + name: rows[coded == code] for code, name in groups.values()}
