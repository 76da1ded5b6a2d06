"""A table of one quantity's cases, with or without someone's answers."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from crosscheck.errors import InputError
from crosscheck.model import Cases, Column, Quantity
from crosscheck.model.columns import row, take
from crosscheck.model.dtypes import FLOAT64, Dtype
from crosscheck.tables.grid import Rows
from crosscheck.tables.table import Table, read_table
from crosscheck.tables.unfilled import answer_columns, unfilled_rows


@dataclass(frozen=True)
class CaseTable:
    cases: Cases
    """The usable rows."""
    answers: dict[str, Column]
    """Their outputs, if asked for: NaN or infinite where a cell spells that."""
    row_numbers: Rows
    """The file's row of each usable case."""
    problems: list[tuple[int, str]]
    """The row number and the cause for every other row that could be data."""
    source: Table
    """All rows and columns, to carry along."""


def output_names(quantity: Quantity, output: str) -> tuple[str, ...]:
    """What an output's column may be called."""
    return (output, quantity.name) if len(quantity.outputs) == 1 else (output,)


def read_cases(path: Path, quantity: Quantity, *, outputs: bool, dtype: Dtype = FLOAT64) -> CaseTable:
    """Raises InputError for an unreadable file, a missing column or no data row."""
    wanted: dict[str, tuple[str, ...]] = {name: (name,) for name in quantity.names}
    if outputs:
        wanted |= {name: output_names(quantity, name) for name in quantity.outputs}
    expect = [name for names in wanted.values() for name in names]
    table = read_table(path, expect=expect, needs=len(wanted), sheet=quantity.name)
    if missing := [" or ".join(names) for names in wanted.values() if table.find(*names) is None]:
        raise InputError(f"{path} has no column {', '.join(missing)} for {quantity.name}; {table.describe()}")

    counts = {parameter.name for parameter in quantity.parameters if parameter.whole}
    samples = {parameter.name for parameter in quantity.parameters if parameter.domain.is_sample}
    columns, problems = {}, dict[int, str]()
    added = answer_columns(table, quantity) if outputs else {}
    for name, names in wanted.items():
        read = table.samples if name in samples else table.numbers
        columns[name], causes = read(added.get(name, table.require(*names)), whole=name in counts)
        problems = causes | problems
    # Adding 0.0 turns -0.0 into 0.0.
    cases = {name: columns[name] if name in samples else columns[name] + 0.0 for name in quantity.names}
    cases = dtype.rounded_cases(cases)
    usable = quantity.admits(cases)
    complaints: dict[tuple[float, ...], str] = {}
    for index in np.flatnonzero(~usable).tolist():
        if index not in problems:
            case = row(cases, index)
            if (values := tuple(case.values())) not in complaints:
                complaints[values] = f"as {dtype.name}, " * (dtype != FLOAT64) + str(quantity.complaint(case))
            problems[index] = complaints[values]
    usable[list(problems)] = False
    answers = {name: columns[name] for name in quantity.outputs if outputs}
    problems |= unfilled_rows(table, quantity, cases, usable, answers) if outputs else {}
    usable[list(problems)] = False
    by_row = {int(table.row_numbers[index]): cause for index, cause in problems.items()}
    return CaseTable(
        take(cases, usable),
        take(answers, usable),
        table.row_numbers[usable],
        sorted([*by_row.items(), *table.strays(min(len(wanted), 3)).items()]),
        table,
    )
