"""Groups from a table of outcomes or of counts."""

import re
from pathlib import Path

import numpy as np

from crosscheck.analysis.data import MOST_GROUPS, Data, Group, counts_complaint
from crosscheck.analysis.headings import WORDS, meaning
from crosscheck.analysis.layout import Choices, Layout, the_only
from crosscheck.analysis.readings import readings
from crosscheck.analysis.total_rows import NO_LABEL, total_of_outcomes, totals_of_counts
from crosscheck.errors import InputError
from crosscheck.families.bayes.parameters import N
from crosscheck.model import Column, Mask
from crosscheck.tables import Table, read_table
from crosscheck.tables.grid import Rows, tidy_label
from crosscheck.tables.numbers import quoted


def read_groups(path: Path, choices: Choices) -> Data:
    table = read_table(path, expect=choices.expected_names(), needs=2)
    layout = the_only(table, readings(table, choices))
    counted = layout.outcome is None
    summed = counted or layout.frequency is not None
    if counted and (choices.success is not None or choices.drop_missing):
        raise InputError(f"{path} holds counts; --success and --drop-missing are for a table of outcomes")
    for column in layout.columns.values():
        table.refuse(table.uncomputed(column))
    successes, trials, problems = _counts(table, layout) if counted else _outcomes(table, layout, choices)
    notes = [_reading(table, layout)]

    if len(table.names) == 1 and (gaps := int(np.ptp(table.row_numbers)) + 1 - len(table)):
        notes.append(f"Empty or comment rows among the outcomes, not counted as trials: {gaps:,}.")

    used = np.ones(len(table), dtype=bool)
    if not choices.keep_totals:
        used = ~(
            totals_of_counts(table, layout, successes, trials)
            if summed
            else total_of_outcomes(table, successes)
        )
    notes += [f"Row {n} is a total of other rows and was left out." for n in table.row_numbers[~used]]
    table.refuse({index: cause for index, cause in problems.items() if used[index]})
    if layout.outcome is not None and (missing := np.flatnonzero(used & np.isnan(successes))).size:
        if not choices.drop_missing:
            cause = f"{table.label(layout.outcome)} is missing; --drop-missing leaves such rows out"
            table.refuse(dict.fromkeys(missing.tolist(), cause))
        used[missing] = False
        notes.append(f"Rows left out for a missing outcome: {missing.size:,}.")

    groups = []
    for name, rows in _members(table, layout.group, used).items():
        if summed:
            groups.append(Group.of_counts(name, float(successes[rows].sum()), float(trials[rows].sum())))
        else:
            groups.append(Group.of_outcomes(name, successes[rows] == 1))
    if not counted:  # which group turns up first among the trials is chance
        groups.sort(
            key=lambda group: [part.zfill(20) if part.isdigit() else part for part in _parts(group.name)]
        )
    return Data(tuple(groups), tuple(notes))


def _parts(name: str) -> list[str]:
    return re.split(r"(\d+)", name.casefold())


def _reading(table: Table, layout: Layout) -> str:
    roles = {"outcome": "outcomes", "frequency": "frequencies", "group": "groups"}
    parts = [f"{roles.get(role, role)} in {quoted(table.label(c))}" for role, c in layout.columns.items()]
    if layout.outcome is not None and layout.frequency is None:
        parts.insert(1, "one trial to a row")
    if layout.group is None and len(table.names) > len(layout.columns):
        parts.append("all rows pooled")
    sheet = f", sheet {quoted(table.sheet)}" if table.sheet else ""
    return f"Read from {table.path.name}{sheet}: {', '.join(parts)}."


def _count_column(table: Table, column: int) -> tuple[Column, dict[int, str]]:
    values, problems = table.numbers(column, whole=True)
    if (wrong := np.flatnonzero(~N.admits(values))).size:
        texts, label = table.texts(column), table.label(column)
        problems = {
            i: f"{label} must be {N.domain}, not {quoted(texts[i])}" for i in wrong.tolist()
        } | problems
    return values, problems


def _counts(table: Table, layout: Layout) -> tuple[Column, Column, dict[int, str]]:
    table.refuse_strays(2)
    columns = layout.columns
    successes, problems = _count_column(table, columns["successes"])
    trials, more = _count_column(table, columns["failures" if layout.trials is None else "trials"])
    if layout.trials is None:
        trials = trials + successes
    over = {
        i: str(counts_complaint(successes[i], trials[i])) for i in np.flatnonzero(successes > trials).tolist()
    }
    return successes, trials, over | more | problems


def _outcomes(table: Table, layout: Layout, choices: Choices) -> tuple[Column, Column, dict[int, str]]:
    """A missing outcome is NaN, and no problem yet."""
    texts, label = table.texts(layout.columns["outcome"]), table.label(layout.columns["outcome"])
    meanings = {cell: meaning(cell) for cell in set(texts)}
    words = {cell.casefold() for cell, value in meanings.items() if value is None or value == value}
    table.refuse_strays(1, lambda cell: cell.casefold() in words or meaning(cell) in (0, 1))
    pairs = [*WORDS, *[words] * (not label.isdigit())]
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
    values = np.array([meanings[cell] for cell in texts], dtype=np.float64)  # None becomes NaN
    cure = "; name the one that counts as a success with --success" if len(words) == 2 else ""
    problems = {
        index: f"{label} is {quoted(texts[index])}, not 0 or 1, yes or no, true or false{cure}"
        for index in np.flatnonzero(np.isnan(values)).tolist()
        if meanings[texts[index]] is None
    }
    if layout.frequency is None:
        return values, np.ones(len(table)), problems | table.overlong
    frequencies, more = _count_column(table, layout.frequency)
    return values * frequencies, frequencies, more | problems


def _members(table: Table, column: int | None, used: Mask) -> dict[str, Rows]:
    """Each group's rows, in order of appearance. Labels that differ only in letter case are one group."""
    rows = np.flatnonzero(used)
    if not rows.size:
        raise InputError(f"{table.path} has no row with an outcome")
    if column is None:
        return {"": rows}
    texts = table.texts(column)
    labels = [texts[index] for index in rows.tolist()]
    spellings: dict[str, str] = {}
    tidied = {label: tidy_label(label) for label in dict.fromkeys(labels)}
    names = {label: spellings.setdefault(name.casefold(), name) for label, name in tidied.items()}
    lacking = {label for label, name in tidied.items() if name in NO_LABEL}
    if lacking:
        cause = f"{table.label(column)} is missing"
        table.refuse({int(rows[i]): cause for i, label in enumerate(labels) if label in lacking})
    if len(spellings) > MOST_GROUPS:
        raise InputError(
            f"{table.path} has {len(spellings):,} groups in {quoted(table.label(column))}, and the limit is "
            f"{MOST_GROUPS}; choose another column with --group, or give --pool"
        )
    order = list(spellings.values())
    codes = {label: order.index(name) for label, name in names.items()}
    coded = np.fromiter(map(codes.__getitem__, labels), dtype=np.int64, count=len(labels))
    prefix = f"{table.label(column)} " if all(map(str.isdigit, order)) else ""  # "arm 1", not "1"
    return {prefix + name: rows[coded == code] for code, name in enumerate(order)}
