"""Test vectors as a table or as JSON. Every row of a user's table is kept, also one that has no vector."""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from crosscheck.model import Quantity
from crosscheck.model.columns import brief, plain, written
from crosscheck.pipeline.vectors import Vector
from crosscheck.tables import CaseTable
from crosscheck.tables.cases import output_names
from crosscheck.tables.header import key
from crosscheck.tables.writer import as_text, delimited

UNDECIDED = "the referee could not prove it within its work limit"


@dataclass(frozen=True)
class Entry:
    row: int | None
    """In the user's table."""
    cells: dict[str, str]
    """That row as it was written."""
    vector: Vector | None
    problem: str = ""


def entries(quantity: Quantity, vectors: Sequence[Vector], given: CaseTable | None) -> list[Entry]:
    if given is None:
        return [
            Entry(None, {}, vector, "" if vector.right else f"{brief(vector.case)}: {UNDECIDED}")
            for vector in vectors
        ]
    table, problems = given.source, dict(given.problems)
    by_row = dict(zip(given.row_numbers.tolist(), vectors, strict=True))
    problems |= {number: UNDECIDED for number, vector in by_row.items() if not vector.right}
    names = _carried_names(quantity, given)
    rows = zip(table.row_numbers.tolist(), *map(table.texts, range(len(names))), strict=True)
    return [
        Entry(number, dict(zip(names, cells, strict=True)), by_row.get(number), problems.get(number, ""))
        for number, *cells in rows
    ]


def as_table(quantity: Quantity, found: Sequence[Entry], separator: str) -> str:
    names = list(found[0].cells or quantity.names)

    def rows() -> Iterator[list[str]]:
        yield [*map(as_text, names), *_added_names(quantity)]
        for entry in found:
            case = entry.vector.case if entry.vector else {}
            cells = [
                written(case[name], " ") if name in case else as_text(entry.cells[name]) for name in names
            ]
            if entry.vector and entry.vector.right:
                ends = (str(plain(end)) for both in entry.vector.accepted.values() for end in both)
                yield [*cells, *entry.vector.right.values(), *ends]
            elif entry.row:
                yield cells + [""] * len(_added_names(quantity))

    return delimited(rows(), separator)


def as_json(quantity: Quantity, found: Sequence[Entry], digits: int, caveats: Sequence[str] = ()) -> str:
    """One vector to a line, so that a change shows well in version control."""
    lists: dict[str, list[str]] = {"vectors": [], "problems": []}
    for entry in found:
        item: dict[str, object] = {} if entry.row is None else {"row": entry.row}
        if entry.vector and not entry.problem:
            item["args"] = {name: plain(value) for name, value in entry.vector.case.items()}
            item["right"] = entry.vector.right
            item["accepted"] = {
                output: [plain(end) if math.isfinite(end) else str(end) for end in both]
                for output, both in entry.vector.accepted.items()
            }
            if other := {name: cell for name, cell in entry.cells.items() if name not in quantity.names}:
                item["other"] = other
        else:
            item |= {"problem": entry.problem, "cells": entry.cells}
        lists["problems" if entry.problem else "vectors"].append("\n" + json.dumps(item, allow_nan=False))
    stated = {"caveats": caveats} if caveats else {}
    head = json.dumps({"format": 1, "quantity": quantity.name, "digits": digits, **stated})[:-1]
    return head + "".join(f',\n"{name}": [{",".join(items)}]' for name, items in lists.items()) + "}\n"


def _added_names(quantity: Quantity) -> list[str]:
    return [*quantity.outputs, *(f"{output}_{end}" for output in quantity.outputs for end in ("min", "max"))]


def _carried_names(quantity: Quantity, given: CaseTable) -> list[str]:
    """The user's column names. One that would be mistaken for ours, or for another, gets a prefix."""
    parameters = {given.source.require(name): name for name in quantity.names}
    taken = {*_added_names(quantity), *quantity.names, *output_names(quantity, next(iter(quantity.outputs)))}
    names = []
    for column in range(len(given.source.names)):
        name = given.source.label(column)
        while column not in parameters and key(name) in taken:
            name = f"given_{name}"
        taken.add(key(name))
        names.append(parameters.get(column, name))
    return names
