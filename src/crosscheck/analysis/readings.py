"""Every way in which a table's columns can be read, given what the user said.

A bad cell never rules out a column with a usual name, or a slip would choose another column.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from crosscheck.analysis import headings
from crosscheck.analysis.columns import TableColumn, combinations
from crosscheck.analysis.data import MOST_GROUPS
from crosscheck.analysis.layout import MOST_SHOWN, Choices, Layout
from crosscheck.tables import Table
from crosscheck.tables.grid import UNCOMPUTED

_MOST_NUMBERED_GROUPS = 5
_MOST_REPEATS = 5
"""Rows that are alike this often are single trials: an aggregated table has about one of each kind."""

Columns = list[TableColumn]


def readings(table: Table, choices: Choices) -> Iterator[Layout]:
    columns = [TableColumn(table, index) for index in range(len(table.names))]
    given = {role: columns[table.require(name)] for role, name in choices.columns.items()}
    free = [c for c in columns if (c.labels or c.name in headings.ALL) and c not in given.values()]
    sizes = {role: given[role].index for role in ("frequency", "trials", "failures") if role in given}
    chosen = given.get("outcome") or given.get("successes")
    for main in [chosen] if chosen else columns if len(columns) == 1 else _results(free, choices):
        rest = [column for column in free if column is not main]
        for group in [given.get("group")] if choices.group or choices.pool else _groups(rest, main):
            if choices.frequency or sizes:
                layouts = [Layout(**{"outcome" if choices.frequency else "successes": main.index}, **sizes)]
            else:
                layouts = _sizes(main, group, [column for column in rest if column is not group], choices)
            yield from (replace(layout, group=group.index if group else None) for layout in layouts)


def _results(free: Columns, choices: Choices) -> Columns:
    """The columns that may hold the outcomes or the successes."""
    named = [c for c in free if c.name in headings.OUTCOME | headings.SUCCESSES]
    others = [
        c
        for c in free
        if not (c in named or c.incidental or c.name in headings.GROUP | headings.FAILURES)
        and not headings.counts_trials(c.name)
    ]
    if not named:
        return [c for c in others if c.binary]
    others = [c for c in others if not any(c.name in headings.opposites(rival.name) for rival in named)]
    if any(c.name in headings.PLAIN_RESULT for c in named):
        named = [
            c for c in named if c.name in headings.PLAIN_RESULT or c.binary or c.whole or choices.success
        ]
        others = [c for c in others if c.words & headings.RESULT_WORDS]
    counted = any(c.whole and not c.binary for c in named)
    return named + [
        c for c in others if len(c.labels) > 1 and ((c.whole and not c.binary) if counted else c.binary)
    ]


def _groups(rest: Columns, main: TableColumn) -> list[TableColumn | None]:
    """The columns that may hold the groups; None stands for all rows pooled."""
    few = [
        c
        for c in rest
        if (
            1 < len(c.labels) <= MOST_GROUPS
            or (c.labels == [UNCOMPUTED] and not headings.SHARE.search(c.name))
        )
        and not (c.row_number or headings.counts_trials(c.name) or c.name in headings.opposites(main.name))
        and not (c.unique and main.binary and len(c.cells) > 2 and not c.has_control)  # names of trials
    ]
    named = [c for c in rest if c.name in headings.GROUP or (c in few and c.words & headings.GROUP)]
    plain = [c for c in named if c.name in headings.PLAIN_GROUP]
    doubtful = []
    if any(c.has_control for c in plain):
        likely = plain + [c for c in named if c.has_control]
    elif plain:
        likely = plain + named + [c for c in few if c.has_control]
    else:
        likely = named + [c for c in few if c.worded]
        doubtful = [
            c
            for c in few
            if not (
                headings.TIME.fullmatch(c.name) or headings.SHARE.search(c.name) or c.name in headings.ALL
            )
            and (len(c.labels) <= _MOST_NUMBERED_GROUPS or np.isnan(c.values).all())
        ]
    distinct: Columns = []
    for column in likely + doubtful:  # two columns that part the rows alike are one reading
        if not any(combinations(c) == combinations(c, column) == combinations(column) for c in distinct):
            distinct.append(column)
        if len(distinct) > MOST_SHOWN:
            break
    return [*distinct] if likely else [*distinct, None]


def _sizes(main: TableColumn, group: TableColumn | None, rest: Columns, choices: Choices) -> list[Layout]:
    """The readings of how many trials a row stands for."""
    if choices.outcome or choices.success:
        return _as_outcomes(main, group, rest)
    counts = _as_counts(main, rest)
    as_successes = main.name in headings.SUCCESSES
    if choices.successes or not main.binary:
        return counts or [
            Layout(**{"successes" if choices.successes or as_successes else "outcome": main.index})
        ]
    keys = [group] if group else []
    if counts and as_successes and combinations(*keys, main) == combinations(*keys):
        return counts  # small ones, since no group has a row of each outcome
    outcomes = _as_outcomes(main, group, rest)
    crossed = Layout(outcome=main.index) not in outcomes
    return outcomes if crossed and not as_successes else outcomes + counts


def _as_counts(main: TableColumn, rest: Columns) -> list[Layout]:
    """Columns of trials and of failures that give the same totals are one reading."""
    found: dict[bytes, Layout] = {}
    for column in rest:
        if headings.counts_trials(column.name) and column.name not in headings.FREQUENCY:
            found.setdefault(column.values.tobytes(), Layout(successes=main.index, trials=column.index))
    for column in rest:
        if column.name in headings.opposites(main.name):
            totals = column.values + main.values
            found.setdefault(totals.tobytes(), Layout(successes=main.index, failures=column.index))
    return list(found.values())


def _as_outcomes(main: TableColumn, group: TableColumn | None, rest: Columns) -> list[Layout]:
    """One trial to a row, or as many as another column says."""
    personal = any(headings.PERSON.fullmatch(c.name) and c.unique for c in rest)
    repeats = 1 if any(headings.ID.fullmatch(c.name) and c.unique for c in rest) else _MOST_REPEATS
    rows, single, found = len(main.cells), True, list[Layout]()
    paired = 2 * main.cells.count(main.cells[0]) == rows
    for column in rest:
        if len(found) > MOST_SHOWN:
            break
        named = headings.counts_trials(column.name) and column.labels != ["1"]
        if not named and (personal or column.incidental or column.binary or not column.whole):
            continue
        keys = [c for c in rest if c is not column and not c.unique] + ([group] if group else [])
        kinds = combinations(*keys, main)
        aggregated = (paired or rows <= repeats * kinds) and not np.all(np.diff(column.values) == 1)
        if named or aggregated or column.name in headings.WEIGHT:
            found.append(Layout(outcome=main.index, frequency=column.index))
            # As R's table() gives them: each kind of trial has one row of successes and one of failures.
            single &= not (named and not personal and rows == kinds == 2 * combinations(*keys))
    return [Layout(outcome=main.index)] * single + found
