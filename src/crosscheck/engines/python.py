"""Python engines: py_reference/, a user's module in a worker, or a function in this process."""

from collections.abc import Callable, Sequence
from pathlib import Path

from crosscheck.engines import python_side
from crosscheck.engines.answers import Answers
from crosscheck.engines.batched import WorkerEngine
from crosscheck.engines.failure_budget import FIRST_WAIT
from crosscheck.model import Cases, Quantity
from crosscheck.model.columns import row, size
from crosscheck.workers.worker import START_SECONDS, Worker

_SIDE = python_side.__name__


class PythonEngine(WorkerEngine):
    """scipy and statsmodels, through py_reference/."""

    name = "python"

    def __init__(self, families: Sequence[str] = (), *, timeout: float = FIRST_WAIT) -> None:
        """`families` are loaded at each start, so that importing them is not taken for a hang."""
        super().__init__(timeout)
        self._families = tuple(families)

    def start(self) -> dict[str, str]:
        return self.worker.call(f"{_SIDE}:versions", seconds=START_SECONDS)

    def _new_worker(self) -> Worker:
        return Worker("Python", setup=[(f"{_SIDE}:load_reference", self._families)])

    def _call(self, quantity: Quantity, cases: Cases, seconds: float) -> Sequence[Sequence[float]]:
        if call := quantity.declared_call(self.name):
            named = {name: cases[name] for name in quantity.names}
            return self.worker.call(f"{_SIDE}:evaluate", call, named, seconds=seconds)
        columns = [cases[name] for name in quantity.names]
        return self.worker.call(
            f"{_SIDE}:reference", quantity.reference_file, quantity.name, columns, seconds=seconds
        )


class PythonModuleEngine(WorkerEngine):
    """A user's file or module, with functions named after the quantities that take one case."""

    name = "function"
    one_at_a_time = True

    def __init__(self, place: str, names: Sequence[str], *, timeout: float = FIRST_WAIT) -> None:
        super().__init__(timeout)
        self._setup = (f"{_SIDE}:load_module", (place, str(Path.cwd()), tuple(names)))
        self._place = place

    def start(self) -> dict[str, str]:
        self.worker.start()
        return {}

    def _new_worker(self) -> Worker:
        return Worker(self._place, setup=[self._setup])

    def _call(self, quantity: Quantity, cases: Cases, seconds: float) -> Sequence[Sequence[float]]:
        call = (quantity.name, quantity.arguments(row(cases, 0)), tuple(quantity.outputs))
        return [[value] for value in self.worker.call(f"{_SIDE}:user", *call, seconds=seconds)]


class FunctionEngine:
    """A function of the calling program. Nothing supervises it, since it may not survive pickling."""

    name = "function"

    def __init__(self, function: Callable[..., object]) -> None:
        self._function = function

    def start(self) -> dict[str, str]:
        return {}

    def answer(self, quantity: Quantity, cases: Cases) -> Answers:
        answers = Answers.blank(quantity, size(cases))
        for index in range(size(cases)):
            try:
                result = self._function(*quantity.arguments(row(cases, index)))
                values = python_side.as_numbers(result, tuple(quantity.outputs))
            except Exception as error:
                answers.troubles[index] = ("error", f"{type(error).__name__}: {error}")
                continue
            for name, value in zip(quantity.outputs, values, strict=True):
                answers.values[name][index] = value
        return answers

    def abort(self) -> None:
        """There is no child process."""

    close = abort
