"""Keeps from an engine the cases that it is not to be asked."""

from collections.abc import Callable

import numpy as np

from crosscheck.engines.answers import Answers, OpenEngine
from crosscheck.model import Cases, Mask, Quantity
from crosscheck.model.columns import size, take


class RestrictedEngine:
    """The other cases count as skipped. So shrinking, probing, replays and invariants all stay inside."""

    def __init__(self, open_engine: OpenEngine, allowed: Callable[[Quantity, Cases], Mask]) -> None:
        self._engine, self._allowed = open_engine(), allowed
        self.name = self._engine.name

    def start(self) -> dict[str, str]:
        return self._engine.start()

    def answer(self, quantity: Quantity, cases: Cases) -> Answers:
        rows = np.flatnonzero(self._allowed(quantity, cases))
        if len(rows) == size(cases):
            return self._engine.answer(quantity, cases)
        answers, part = Answers.blank(quantity, size(cases)), self._engine.answer(quantity, take(cases, rows))
        answers.skipped[:] = True
        answers.skipped[rows] = part.skipped
        for name, column in part.values.items():
            answers.values[name][rows] = column
        answers.troubles = {int(rows[at]): trouble for at, trouble in part.troubles.items()}
        answers.unanswered = {int(rows[at]): cause for at, cause in part.unanswered.items()}
        return answers

    def abort(self) -> None:
        self._engine.abort()

    def close(self) -> None:
        self._engine.close()
