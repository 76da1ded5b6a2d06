"""One job's engines and referee."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np

from crosscheck.engines.answers import Answers, OpenEngine
from crosscheck.engines.narrowing import narrow
from crosscheck.errors import UnavailableError
from crosscheck.families import lookup
from crosscheck.judge.verdicts import AcceptedRanges, Outputs, rule
from crosscheck.model import Cases, Quantity
from crosscheck.model.columns import size, take
from crosscheck.model.tolerance import Tolerance
from crosscheck.workers.worker import Worker, WorkerError

_ROWS_PER_CALL = 500
# The referee's own work limits are counted, and far below this. It only guards against a fault in it.
_REFEREE_SECONDS = 60.0


class JobWorkers:
    def __init__(self, engines: Sequence[OpenEngine]) -> None:
        self.engines = {engine.name: engine for engine in (make() for make in engines)}
        # Arb holds the GIL, so jobs cannot share this process.
        self.referee = Worker("the referee", setup=[(f"{__name__}:_imported", ())])

    def start(
        self, names: Sequence[str] | None = None, *, referee: bool = True
    ) -> dict[str, dict[str, str] | str]:
        """For each of these engines, or of all, its versions or why it is unavailable."""
        names = list(names or self.engines)
        threads = ThreadPoolExecutor()
        try:
            # If the referee fails to start now, it says so when it is needed.
            meanwhile = [threads.submit(self.referee.start)] if referee else []
            states = dict(zip(names, threads.map(self._start, names), strict=True))
            wait(meanwhile)
            return states
        finally:
            threads.shutdown(wait=False)  # after an interruption, `abort` ends what they wait for

    def _start(self, name: str) -> dict[str, str] | str:
        try:
            return self.engines[name].start()
        except (UnavailableError, WorkerError) as error:
            return str(error)

    def answer(self, engine: str, quantity: Quantity, cases: Cases) -> Answers:
        try:
            return self.engines[engine].answer(quantity, cases)
        except UnavailableError as error:
            return Answers.none(quantity, size(cases), str(error))

    def rule(
        self, quantity: Quantity, cases: Cases, tolerance: Tolerance, answers: Sequence[Outputs]
    ) -> AcceptedRanges:
        accepted = AcceptedRanges.undecided(quantity, cases)

        def attempt(rows: np.ndarray) -> bool:
            part = (take(cases, rows), tolerance, [take(got, rows) for got in answers])
            seconds = _REFEREE_SECONDS + len(rows)
            try:
                ruling = self.referee.call(f"{__name__}:_rule", quantity.name, *part, seconds=seconds)
            except WorkerError:
                return False
            accepted.place(rows, ruling)
            return True

        narrow(np.split(np.arange(size(cases)), range(_ROWS_PER_CALL, size(cases), _ROWS_PER_CALL)), attempt)
        return accepted

    def abort(self) -> None:
        self.referee.abort()
        for engine in self.engines.values():
            engine.abort()

    def close(self) -> None:
        self.referee.close()
        for engine in self.engines.values():
            engine.close()


def _imported() -> None:
    """Calling this loads the referee, while the engines are still starting."""


def _rule(name: str, cases: Cases, tolerance: Tolerance, answers: Sequence[Outputs]) -> AcceptedRanges:
    return rule(lookup(name), cases, tolerance, answers)
