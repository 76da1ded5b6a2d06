"""Telling a user's answers from the right values in a file that `crosscheck vectors` wrote.

Such a file is known by its `_min` and `_max` columns. The answers stand in columns added at its end, or else
in place of the right values, where they must show that they are not those.
"""

from collections.abc import Mapping

import numpy as np

from crosscheck.errors import InputError
from crosscheck.model import Cases, Column, Mask, Quantity
from crosscheck.model.columns import take
from crosscheck.tables.numbers import quoted
from crosscheck.tables.saved_again import as_written, shows_own_work
from crosscheck.tables.table import Table


def answer_columns(table: Table, quantity: Quantity) -> dict[str, int]:
    """By output, those that were added to a file of vectors. Empty if there are none."""
    ranges = _range_columns(table, quantity)
    names = _answer_names(quantity)
    found = {output: table.find(*spellings) for output, spellings in names.items()} if ranges else {}
    added = {output: at for output, at in found.items() if at is not None and at > min(ranges.values())}
    if added and (missing := [spellings[0] for output, spellings in names.items() if output not in added]):
        raise InputError(f"{table.path} has no column {', '.join(missing)} after those of its ranges")
    return added


def unfilled_rows(
    table: Table, quantity: Quantity, cases: Cases, usable: Mask, answers: Mapping[str, Column]
) -> dict[int, str]:
    """The cause for each row that was not filled in. Raises InputError if it may be that none was."""
    if not (ranges := _range_columns(table, quantity)):
        return {}
    columns = {name: table.require(name, *[quantity.name] * (len(answers) == 1)) for name in answers}
    added = answer_columns(table, quantity)
    bounds = {name: table.numbers(column)[0] for name, column in ranges.items()}
    if added:  # other answers may stand in place of the right values
        answers = {name: table.numbers(column)[0] for name, column in columns.items()}
    elif len(ranges) == 2 * len(answers):
        _refuse_added_answers(table, quantity, {*columns.values(), *ranges.values()})
    outside = [
        np.isnan(got) | (got < bounds.get(f"{name}_min", -np.inf)) | (got > bounds.get(f"{name}_max", np.inf))
        for name, got in answers.items()
    ]
    inside = ~np.any(outside, axis=0)
    ranged = usable & ~np.isnan(list(bounds.values())).all(axis=0)
    if added:
        cause = f"{' or '.join(columns)} no longer holds the right value; give your answer in one place"
        return dict.fromkeys(np.flatnonzero(ranged & ~inside).tolist(), cause)
    written = np.any([as_written(table.texts(columns[name]), answers[name]) for name in answers], axis=0)
    untouched = usable & inside & written
    if ranged.any() and inside[ranged].all():
        parts = (take(part, ranged & ~untouched) for part in (cases, answers, bounds))
        if not shows_own_work(quantity, *parts):
            raise InputError(
                f"{table.path} is a file of test vectors, and its answers cannot be told from the right "
                f"values that were written there; {_cure(quantity)}"
            )
    cause = f"it still holds a right value that `vectors` wrote; overwrite it, or {_cure(quantity)}"
    return dict.fromkeys(np.flatnonzero(untouched).tolist(), cause)


def _range_columns(table: Table, quantity: Quantity) -> dict[str, int]:
    names = (f"{output}_{end}" for output in quantity.outputs for end in ("min", "max"))
    return {name: column for name in names if (column := table.find(name)) is not None}


def _answer_names(quantity: Quantity) -> dict[str, list[str]]:
    return {name: ["answer"] * (len(quantity.outputs) == 1) + [f"{name}_answer"] for name in quantity.outputs}


def _cure(quantity: Quantity) -> str:
    names = ", ".join(spellings[0] for spellings in _answer_names(quantity).values())
    return f"add your answers at the end of each row, under the name {names}"


def _refuse_added_answers(table: Table, quantity: Quantity, places: set[int]) -> None:
    for column in range(min(places), len(table.names)):
        theirs = table.names[column] not in quantity.names and column not in places
        if theirs and np.isfinite(table.numbers(column)[0]).any():
            raise InputError(
                f"{table.path} is a file of test vectors with {quoted(table.label(column))} added, which may "
                f"be your answer; delete it, or {_cure(quantity)}"
            )
