"""An engine in a worker. When a call fails, it narrows the batch down to the rows at fault."""

import time
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from crosscheck.engines.answers import Answers
from crosscheck.engines.failure_budget import FailureBudget
from crosscheck.engines.narrowing import narrow
from crosscheck.errors import UnavailableError
from crosscheck.model import Case, Cases, Column, Cost, Quantity
from crosscheck.model.columns import holds_samples, row, size, take
from crosscheck.workers.worker import Trouble, Worker, WorkerError

_PARTS = 64
_STRETCH_SECONDS = 0.05
_SECONDS_PER_ROW = {Cost.CALL: 1e-4, Cost.LOOP: 0.02, Cost.HEAVY: 0.05}

Result = Sequence[float] | str
"""One case's outputs, or its error."""


def packed(column: Column) -> bytes | list[bytes]:
    """A column as a worker under any interpreter can take it."""
    return [sample.values.tobytes() for sample in column] if holds_samples(column) else column.tobytes()


class WorkerEngine(ABC):
    """Subclasses make the worker and say how to call it."""

    name: str
    one_at_a_time = False

    def __init__(self, timeout: float) -> None:
        self._budget = FailureBudget(timeout)
        self._worker: Worker | None = None
        self._aborted = False
        self.absent: set[str] = set()  # the quantities that `start` found no function for
        self._fragile: set[str] = set()  # the quantities that have crashed or hung in a stretch
        # Round inputs recur, and meeting a hang or a blow-up again would use up the failure budget.
        self._costly: defaultdict[str, list[tuple[Case, tuple[Trouble, str]]]] = defaultdict(list)

    @abstractmethod
    def _new_worker(self) -> Worker: ...

    @abstractmethod
    def _call(self, quantity: Quantity, cases: Cases, seconds: float) -> Sequence[Sequence[float]]:
        """One column per output. Raises WorkerError."""

    def _call_each(self, quantity: Quantity, cases: Cases, seconds: float, wait: float) -> Sequence[Result]:
        """If it is `one_at_a_time`: the results of as many cases as it can begin in `seconds`."""
        raise NotImplementedError

    @property
    def worker(self) -> Worker:
        if self._aborted:
            raise UnavailableError(f"{self.name} was stopped")
        if self._worker is None:
            self._worker = self._new_worker()
        return self._worker

    def abort(self) -> None:
        self._aborted = True
        if self._worker:
            self._worker.abort()

    def close(self) -> None:
        if self._worker:
            self._worker.close()

    def answer(self, quantity: Quantity, cases: Cases) -> Answers:
        if quantity.name in self.absent:
            return Answers.none_offered(quantity, size(cases))
        answers = Answers.blank(quantity, size(cases))
        for name, most in quantity.engine_limits.get(self.name, {}).items():
            answers.skipped |= quantity.features(cases)[name] > most
        fresh = ~answers.skipped
        for case, trouble in self._costly[quantity.name]:
            again = np.all([cases[name] == value for name, value in case.items()], axis=0)
            answers.troubles.update(dict.fromkeys(np.flatnonzero(again).tolist(), trouble))
            fresh &= ~again
        batch = np.flatnonzero(fresh)
        if self.one_at_a_time:
            batch = self._answer_in_stretches(quantity, cases, batch, answers)

        def attempt(rows: np.ndarray) -> bool:
            if reason := self._budget.gave_up(quantity.name):
                answers.unanswered.update(dict.fromkeys(rows.tolist(), reason))
                return True
            # A part that is cut off too soon is only split again, so it need not get the full wait.
            wait = self._budget.seconds(quantity.name) / (10 if 1 < len(rows) < len(batch) else 1)
            return self._attempt(quantity, cases, rows, answers, wait)

        narrow(batch[:, None] if self.one_at_a_time else [batch], attempt, _PARTS)
        return answers

    def _answer_in_stretches(
        self, quantity: Quantity, cases: Cases, rows: np.ndarray, answers: Answers
    ) -> np.ndarray:
        """The worker loops over the cases, until a crash or a hang must be pinned on one. Gives the rest."""
        name, stride = quantity.name, 16
        while len(rows) > 1 and name not in self._fragile:
            wait = self._budget.seconds(name) + _STRETCH_SECONDS
            self.worker.start()
            began = time.monotonic()
            try:
                results = self._call_each(quantity, take(cases, rows[:stride]), _STRETCH_SECONDS, wait)
            except WorkerError as error:
                self._fragile.add(name)
                self._budget.lose(name, time.monotonic() - began, hang=error.kind == "hang")
                if error.kind == "crash":
                    self._budget.second_try(name)  # which the cases now get one by one
                break
            for index, result in zip(rows[: len(results)].tolist(), results, strict=True):
                if isinstance(result, str):
                    answers.troubles[index] = ("error", result)
                else:
                    for column, value in zip(answers.values.values(), result, strict=True):
                        column[index] = value
            rows, stride = rows[len(results) :], 2 * len(results)
        return rows

    def _attempt(
        self,
        quantity: Quantity,
        cases: Cases,
        rows: np.ndarray,
        answers: Answers,
        wait: float,
        *,
        again: bool = False,
    ) -> bool:
        """Whether these rows were answered."""
        where = slice(None) if len(rows) == size(cases) else rows
        seconds = wait + (len(rows) - 1) * _SECONDS_PER_ROW[quantity.cost]
        self.worker.start()
        began = time.monotonic()
        try:
            columns = self._call(quantity, take(cases, where), seconds)
        except WorkerError as error:
            if error.kind != "error":
                self.worker.start()
                hang = error.kind == "hang" and len(rows) == 1
                self._budget.lose(quantity.name, time.monotonic() - began, hang=hang)
            if len(rows) == 1:
                if error.kind == "crash" and not again and self._budget.second_try(quantity.name):
                    return self._attempt(quantity, cases, rows, answers, wait, again=True)
                trouble = answers.troubles[int(rows[0])] = (error.kind, str(error))
                if error.kind in ("hang", "memory"):
                    self._costly[quantity.name].append((row(cases, rows[0]), trouble))
            return False
        for name, column in zip(quantity.outputs, columns, strict=True):
            answers.values[name][where] = column
        return True
