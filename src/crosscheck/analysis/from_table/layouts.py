"""Which of a table's columns hold what. Work goes on only where there is one way to read them.

A bad cell never rules out a column with a usual name, or a slip would choose another column.
"""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from crosscheck.analysis.from_table import columns as usual
from crosscheck.analysis.from_table.columns import TableColumn, kinds
from crosscheck.errors import InputError
from crosscheck.tables import Table
from crosscheck.tables.numbers import is_number

_ROLES = ("outcome", "frequency", "successes", "trials", "failures", "group")
_MOST_SHOWN = 12
_MOST_NUMBERED_GROUPS = 5
_MOST_REPEATS = 5
"""Rows that are alike this often are single trials: an aggregated table has about one of each kind."""

Columns = list[TableColumn]
Layout = dict[str, TableColumn]
"""By role: `outcome`, perhaps with `frequency`; or `successes` with `trials` or `failures`. And `group`."""


@dataclass(frozen=True)
class Choices:
    """What the user said about a table, by the names of the options."""

    group: str | None = None
    outcome: str | None = None
    successes: str | None = None
    trials: str | None = None
    failures: str | None = None
    frequency: str | None = None
    success: str | None = None
    pool: bool = False
    drop_missing: bool = False
    keep_totals: bool = False

    def __post_init__(self) -> None:
        clashes = [(a, b) for a in ("outcome", "frequency") for b in ("successes", "trials", "failures")]
        for first, second in (*clashes, ("trials", "failures"), ("group", "pool")):
            if getattr(self, first) and getattr(self, second):
                raise InputError(f"give --{first} or --{second}, not both")

    @property
    def columns(self) -> dict[str, str]:
        named = {role: getattr(self, role) for role in _ROLES}
        return {role: name for role, name in named.items() if name and (role, name) != ("frequency", "1")}


def find_layout(table: Table, choices: Choices) -> Layout:
    layouts = list(islice(_layouts(table, choices), _MOST_SHOWN + 1))
    if not layouts:
        raise InputError(
            f"{table.path}: name the column of outcomes with --outcome, or those of counts with "
            f"--successes and --trials; {table.describe()}"
        )
    if len(layouts) > 1:
        count = len(layouts) if len(layouts) <= _MOST_SHOWN else f"over {_MOST_SHOWN}"
        lines = [f"{table.path} can be read in {count} ways; add the options for yours:"]
        lines += [_options(table, layout) for layout in layouts[:_MOST_SHOWN]]
        if any("frequency" in layout for layout in layouts):
            lines.append("(--frequency is the number of trials that a row stands for)")
        raise InputError("\n  ".join(lines))
    if _lacks_trials(layouts[0]):
        raise InputError(f"{table.path} has no column trials; name it with --trials; {table.describe()}")
    return layouts[0]


def _lacks_trials(layout: Layout) -> bool:
    return layout.keys().isdisjoint({"outcome", "trials", "failures"})


def _options(table: Table, layout: Layout) -> str:
    """Those that ask for this layout and no other."""
    names = (
        {"frequency": "1"} if "outcome" in layout else {"trials": "COLUMN"} if _lacks_trials(layout) else {}
    )
    names |= {role: table.unique_label(column.index) for role, column in layout.items()}
    words = [word for role in _ROLES if role in names for word in (f"--{role}", names[role])]
    return shlex.join(words + ["--pool"] * ("group" not in layout))


def _layouts(table: Table, choices: Choices) -> Iterator[Layout]:
    columns = [TableColumn(table, index) for index in range(len(table.names))]
    given = {role: columns[table.require(name)] for role, name in choices.columns.items()}
    free = [
        c for c in columns if (any(c.head) or c.labels or c.name in usual.NAMES) and c not in given.values()
    ]
    sizes = {role: given[role] for role in ("frequency", "trials", "failures") if role in given}
    chosen = given.get("outcome") or given.get("successes")
    for result in [chosen] if chosen else columns if len(columns) == 1 else _results(free, choices):
        rest = [column for column in free if column is not result]
        for group in [given.get("group")] if choices.group or choices.pool else _groups(rest, result):
            if choices.frequency or sizes:
                layouts = [{"outcome" if choices.frequency else "successes": result} | sizes]
            else:
                layouts = _sizes(table, result, group, [c for c in rest if c is not group], choices)
            yield from (layout | ({"group": group} if group else {}) for layout in layouts)


def _results(free: Columns, choices: Choices) -> Columns:
    """The columns that may hold the outcomes or the successes."""
    named = [c for c in free if c.name in usual.RESULT]
    others = [c for c in free if not (c.name in usual.NAMES or c.says_who_or_when or c.named_as_trials)]
    others = [c for c in others if not any(map(c.names_failures_of, named))]
    if any(c.name in usual.PLAIN_RESULT for c in named):
        named = [c for c in named if c.name in usual.PLAIN_RESULT or c.binary or c.whole or choices.success]
        others = [c for c in others if c.words & usual.RESULT_WORDS]
    others = [c for c in others if len(c.labels) > 1 or not named]
    counted = any(c.whole and not c.binary for c in named)
    return named + [c for c in others if (c.whole and not c.binary if counted else c.binary)]


def _groups(rest: Columns, result: TableColumn) -> list[TableColumn | None]:
    """The columns that may hold the groups; None stands for all rows pooled."""
    plain = [c for c in rest if c.name in usual.PLAIN_GROUP]
    settled = any(c.has_control for c in plain)
    sizes = [c for c in rest if c.named_as_trials or c.names_failures_of(result)]
    of_trials = not sizes and result.binary and len(result.head) > 2
    few = [
        c
        for c in rest
        if not (c.row_number or c in sizes)
        and (c.words & usual.GROUP or not settled)
        and c.few_labels
        and not (of_trials and c.unique and not c.has_control)  # each trial's own name
    ]
    named = [c for c in rest if c.name in usual.GROUP or (c in few and c.words & usual.GROUP)]
    likely = plain + [c for c in named if c.has_control or not settled]
    likely += [c for c in few if (c.has_control if plain else c.worded)]
    doubtful = [
        c
        for c in few
        if not (plain or c.name in usual.NAMES or usual.TIME.fullmatch(c.name) or usual.SHARE.search(c.name))
        and (len(c.labels) <= _MOST_NUMBERED_GROUPS or not any(map(is_number, c.labels)))
    ]
    distinct: Columns = []
    for column in dict.fromkeys(likely + doubtful):  # two that part the rows alike are one reading
        if len(distinct) <= _MOST_SHOWN and not any(
            kinds(c) == kinds(c, column) == kinds(column) for c in distinct
        ):
            distinct.append(column)
    return [*distinct] if likely else [*distinct, None]


def _sizes(
    table: Table, result: TableColumn, group: TableColumn | None, rest: Columns, choices: Choices
) -> list[Layout]:
    """The ways to tell how many trials a row stands for."""
    keys = [group] if group else []
    if choices.outcome or choices.success:
        return _as_outcomes(table, result, keys, rest)
    counts, named_as_counts = _as_counts(table, result, rest), result.name in usual.SUCCESSES
    if choices.successes or not result.binary:
        return counts or [{"successes" if choices.successes or named_as_counts else "outcome": result}]
    if counts and named_as_counts and kinds(*keys, result) == kinds(*keys):
        return counts  # small ones, since no group has a row of each outcome
    outcomes = _as_outcomes(table, result, keys, rest)
    return outcomes + counts if named_as_counts or {"outcome": result} in outcomes else outcomes


def _as_counts(table: Table, result: TableColumn, rest: Columns) -> list[Layout]:
    """Columns of trials and of failures that give the same totals are one reading."""
    sizes = [("trials", c) for c in rest if c.named_as_trials and c.name not in usual.FREQUENCY]
    found: dict[bytes, Layout] = {}
    for role, column in sizes + [("failures", c) for c in rest if c.names_failures_of(result)]:
        parts = [column] if role == "trials" else [column, result]
        totals = np.sum([table.numbers(part.index, whole=True)[0] for part in parts], axis=0)
        found.setdefault(totals.tobytes(), {"successes": result, role: column})
    return list(found.values())


def _as_outcomes(table: Table, result: TableColumn, groups: Columns, rest: Columns) -> list[Layout]:
    """One trial to a row, or as many as another column says."""
    personal = any(usual.PERSON.fullmatch(c.name) and c.unique for c in rest)
    repeats = 1 if any(usual.ID.fullmatch(c.name) and c.unique for c in rest) else _MOST_REPEATS
    rows, single, found = len(table), True, list[Layout]()
    for column in rest:
        named = column.named_as_trials and column.labels != ["1"]
        numeric = not (personal or column.says_who_or_when) and column.whole and not column.binary
        if len(found) > _MOST_SHOWN or not (named or numeric):
            continue
        keys = groups + [c for c in rest if c is not column and not c.unique]
        alike = kinds(*keys, result)
        aggregated = rows <= repeats * alike or 2 * result.cells.count(result.cells[0]) == rows
        counts_rows = aggregated and np.all(np.diff(table.numbers(column.index, whole=True)[0]) == 1)
        if named or column.name in ("weight", "weights", "wt") or (aggregated and not counts_rows):
            found.append({"outcome": result, "frequency": column})
            # As R's table() gives them: each kind of trial has one row of successes and one of failures.
            single &= not (named and not personal and rows == alike == 2 * kinds(*keys))
    return [{"outcome": result}] * single + found
