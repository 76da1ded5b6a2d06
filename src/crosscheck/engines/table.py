"""Results computed elsewhere, as an engine."""

import numpy as np

from crosscheck.engines.answers import Answers
from crosscheck.model import Cases, Column, Quantity
from crosscheck.model.columns import size


class TableEngine:
    """`tables` holds, by quantity, the cases (with the file's row numbers as `row`) and their answers."""

    name = "table"

    def __init__(self, tables: dict[str, tuple[Cases, dict[str, Column]]]) -> None:
        self._tables = tables

    def start(self) -> dict[str, str]:
        return {}

    def answer(self, quantity: Quantity, cases: Cases) -> Answers:
        listed, values = self._tables[quantity.name]
        answers = Answers.blank(quantity, size(cases))
        if "row" in cases:
            places = np.searchsorted(listed["row"], cases["row"])
        else:  # a baseline's witness, which this table may not have
            matches = [
                np.flatnonzero(
                    np.all([listed[name] == cases[name][index] for name in quantity.names], axis=0)
                )
                for index in range(size(cases))
            ]
            # Of several rows with these inputs none is taken if they differ.
            alike = [all(len(np.unique(column[m])) == 1 for column in values.values()) for m in matches]
            places = np.array([m[0] if one else -1 for m, one in zip(matches, alike, strict=True)], dtype=int)
            answers.skipped = places < 0
        for name, column in values.items():
            answers.values[name][~answers.skipped] = column[places[~answers.skipped]]
        return answers

    def abort(self) -> None:
        """There is no child process."""

    close = abort
