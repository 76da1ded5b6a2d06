"""Telling a user's answers from the right values in a file that `crosscheck vectors` wrote.

Such a file is known by its `_min` and `_max` columns. The answers stand in columns added at its end, or else
in place of the right values, where they must show that they are not those.
"""

import math
import re
from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple, Self

import numpy as np

from crosscheck.errors import InputError
from crosscheck.model import Cases, Column, Mask, Quantity
from crosscheck.model.columns import row
from crosscheck.referee import certify
from crosscheck.tables.grid import Rows
from crosscheck.tables.numbers import quoted
from crosscheck.tables.table import Table

_WRITTEN_DIGITS = 20
_ROUND_DIGITS = 5
_ROWS_COMPARED = 200


class _Kept(NamedTuple):
    """The most significant digits and the most decimals that the ends of the ranges still have."""

    digits: int
    decimals: int

    @classmethod
    def of(cls, ends: list[float]) -> Self:
        written = [Decimal(repr(end)).as_tuple() for end in ends if math.isfinite(end)] or [
            Decimal(0).as_tuple()
        ]
        return cls(max(len(each.digits) for each in written), max(-int(each.exponent) for each in written))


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
    written = np.any([_as_written(table.texts(columns[name]), answers[name]) for name in answers], axis=0)
    untouched = usable & inside & written
    if ranged.any() and inside[ranged].all():
        kept = _Kept.of([end for bound in bounds.values() for end in bound[:1000].tolist()])
        if not _shows_own_work(table, quantity, cases, answers, np.flatnonzero(ranged & ~untouched), kept):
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


def _digits(text: str) -> str:
    return re.sub(r"[eE].*|\D", "", text).lstrip("0")


def _as_written(texts: list[str], values: Column) -> Mask:
    """The cells of twenty digits, unless they come from a program that prints its doubles so."""
    long, double, padded = np.zeros((3, len(texts)), dtype=bool)
    for index, digits in enumerate(map(_digits, texts)):
        if len(digits) == _WRITTEN_DIGITS:
            long[index], padded[index] = True, digits.endswith("00")
            double[index] = digits == _digits(f"{values[index]:.{_WRITTEN_DIGITS - 1}e}")
    return long & ~double if (double & ~padded).any() else long


def _shows_own_work(
    table: Table, quantity: Quantity, cases: Cases, answers: Mapping[str, Column], rows: Rows, kept: _Kept
) -> bool:
    """Whether some answer is not just the right value, saved again by a program that `kept` only so much.

    Saving may move an input, and with it the right value, so rows of round inputs are compared where
    there are any. A probability of 1 may have become round only then.
    """
    inputs = [table.texts(table.require(name)) for name in quantity.names]
    blurred = ("1",) if kept.digits < 15 else ()

    def is_round(text: str) -> bool:
        return len(_digits(text).rstrip("0")) <= _ROUND_DIGITS and text not in blurred

    plain = [index for index in rows.tolist() if all(is_round(cells[index]) for cells in inputs)]
    for index in (plain or rows.tolist())[:_ROWS_COMPARED]:
        right = certify(quantity, row(cases, index)) or {}
        if not all(_is_saved_again(answers[name][index], right[name].text, kept) for name in right):
            return True
    return False


def _is_saved_again(answer: float, right: str, kept: _Kept) -> bool:
    if answer == float(right):
        return True
    from pandas import to_numeric  # its parser does not give the nearest double

    readings = (float(right), float(to_numeric([right])[0]))
    decimals = min(max(kept.digits, 6) - Decimal(right).adjusted() - 1, kept.decimals)
    last_place = 10.0**-decimals if kept.digits < 17 else 0
    return any(abs(answer - reading) <= last_place for reading in readings)


def _refuse_added_answers(table: Table, quantity: Quantity, places: set[int]) -> None:
    for column in range(min(places), len(table.names)):
        theirs = table.names[column] not in quantity.names and column not in places
        if theirs and np.isfinite(table.numbers(column)[0]).any():
            raise InputError(
                f"{table.path} is a file of test vectors with {quoted(table.label(column))} added, which may "
                f"be your answer; delete it, or {_cure(quantity)}"
            )
