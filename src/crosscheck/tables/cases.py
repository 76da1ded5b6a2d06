"""A table of one quantity's cases, with or without someone's answers."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from crosscheck.errors import InputError
from crosscheck.model import Cases, Column, Quantity
from crosscheck.model.columns import row, take
from crosscheck.tables.grid import Rows
from crosscheck.tables.numbers import quoted
from crosscheck.tables.table import Table, read_table


@dataclass(frozen=True)
class CaseTable:
    cases: Cases
    """The usable rows."""
    answers: dict[str, Column]
    """Their outputs, if asked for: NaN or infinite where a cell spells that."""
    row_numbers: Rows
    """The file's row of each usable case."""
    problems: list[tuple[int, str]]
    """The row number and the cause for every other row."""
    source: Table
    """All rows and columns, to carry along."""


def output_names(quantity: Quantity, output: str) -> tuple[str, ...]:
    """What an output's column may be called."""
    return (output, quantity.name) if len(quantity.outputs) == 1 else (output,)


def read_cases(path: Path, quantity: Quantity, *, outputs: bool) -> CaseTable:
    """Raises InputError for an unreadable file, a missing column or no data row."""
    wanted: dict[str, tuple[str, ...]] = {name: (name,) for name in quantity.names}
    if outputs:
        wanted |= {name: output_names(quantity, name) for name in quantity.outputs}
    table = read_table(
        path, expect=[name for names in wanted.values() for name in names], sheet=quantity.name
    )
    if missing := [" or ".join(names) for names in wanted.values() if table.find(*names) is None]:
        raise InputError(f"{path} has no column {', '.join(missing)} for {quantity.name}; {table.describe()}")
    if outputs:
        _refuse_added_answers(table, quantity)

    counts = {parameter.name for parameter in quantity.parameters if parameter.whole}
    columns, problems = {}, dict[int, str]()
    for name, names in wanted.items():
        columns[name], causes = table.numbers(table.require(*names), whole=name in counts)
        problems = causes | problems
    cases = {name: columns[name] + 0.0 for name in quantity.names}  # adding 0.0 turns -0.0 into 0.0
    usable = quantity.admits(cases)
    complaints: dict[tuple[float, ...], str] = {}
    for index in np.flatnonzero(~usable).tolist():
        if index not in problems:
            case = row(cases, index)
            if (values := tuple(case.values())) not in complaints:
                complaints[values] = str(quantity.complaint(case))
            problems[index] = complaints[values]
    usable[list(problems)] = False
    return CaseTable(
        take(cases, usable),
        {name: columns[name][usable] for name in quantity.outputs if outputs},
        table.row_numbers[usable],
        [(int(table.row_numbers[index]), problems[index]) for index in sorted(problems)],
        table,
    )


def _refuse_added_answers(table: Table, quantity: Quantity) -> None:
    """With the user's answers added beside a vectors file's own, the gate would pass the referee's."""
    own = [table.find(output + end) for output in quantity.outputs for end in ("", "_min", "_max")]
    places = {place for place in own if place is not None}
    if len(places) < len(own):
        return
    for column in range(min(places), len(table.names)):
        theirs = table.names[column] not in quantity.names and column not in places
        if theirs and np.isfinite(table.numbers(column)[0]).any():
            name = next(iter(quantity.outputs))
            raise InputError(
                f"{table.path} is a file of test vectors with {quoted(table.label(column))} added, so {name} "
                f"may not be your answer; put your answers in {', '.join(quantity.outputs)}, "
                f"and remove {name}_min"
            )
