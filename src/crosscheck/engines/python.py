"""Python engines: py_reference/, a user's module in a worker, or a user's code in this process."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from crosscheck.engines import python_side, user_side
from crosscheck.engines.answers import Answers
from crosscheck.engines.batched import Result, WorkerEngine, packed
from crosscheck.engines.failure_budget import FIRST_WAIT
from crosscheck.engines.narrowing import narrow
from crosscheck.errors import InputError, UnavailableError
from crosscheck.families import lookup
from crosscheck.model import Cases, Cost, Quantity
from crosscheck.model.columns import row, size, take
from crosscheck.workers.python import python_worker
from crosscheck.workers.worker import START_SECONDS, Worker

# No length is a number of outputs, so a result's shape tells which way round it is.
_ARRAY_LENGTHS = {Cost.CALL: 256, Cost.LOOP: 32, Cost.HEAVY: 8}
_FIRST_CALL_PATIENCE = 6  # it may compile


class PythonEngine(WorkerEngine):
    """scipy and statsmodels, through py_reference/."""

    name = "python"

    def __init__(
        self, families: Sequence[str] = (), *, interpreter: str | None = None, timeout: float = FIRST_WAIT
    ) -> None:
        """`families` are loaded at each start, so that importing them is not taken for a hang."""
        super().__init__(timeout)
        self._families, self._interpreter = tuple(families), interpreter

    def start(self) -> dict[str, str]:
        return self.worker.call(f"{python_side.__name__}:versions", seconds=START_SECONDS)

    def _new_worker(self) -> Worker:
        setup = [(f"{python_side.__name__}:load_reference", self._families)]
        return python_worker("Python", self._interpreter, setup)

    def _call(self, quantity: Quantity, cases: Cases, seconds: float) -> Sequence[Any]:
        columns = {name: packed(cases[name]) for name in quantity.names}
        call = (quantity.declared_call(self.name), quantity.reference_file, quantity.name, columns)
        reply = self.worker.call(f"{python_side.__name__}:answer", *call, seconds=seconds)
        if isinstance(reply, str):
            raise UnavailableError(reply)
        return [np.frombuffer(column) for column in reply]


@dataclass(frozen=True)
class Calling:
    """How a user's Python functions are named and called."""

    like_scipy: bool = False
    batch: bool = False
    dtype: str = "float64"

    def expression(self, name: str) -> str:
        """What `user_side.find` takes."""
        if not self.like_scipy:
            return name
        quantity = lookup(name)
        if not (call := quantity.declared_call("python")):
            raise InputError(f"like scipy covers the distributions' functions, and {quantity.name} is none")
        return f"lambda {', '.join(quantity.names)}: {call}"

    def request(self, quantity: Quantity, cases: Cases) -> tuple[Any, ...]:
        """A function of user_side.py by name, and its arguments after the first."""
        if not self.batch:
            return "on_case", quantity.arguments(row(cases, 0)), tuple(quantity.outputs)
        columns = [(packed(cases[p.name]), "int64" if p.whole else self.dtype) for p in quantity.parameters]
        return "on_arrays", columns, tuple(quantity.outputs), _ARRAY_LENGTHS[quantity.cost]

    def columns(self, quantity: Quantity, reply: Any) -> Sequence[Any]:
        if self.batch:
            return list(np.frombuffer(reply).reshape(len(quantity.outputs), -1))
        return [[value] for value in reply]


PLAIN = Calling()


class PythonModuleEngine(WorkerEngine):
    """A user's file or module. It must have the functions `names`, and may have those in `optional`."""

    name = "function"

    def __init__(
        self,
        place: str,
        names: Sequence[str],
        optional: Sequence[str] = (),
        *,
        calling: Calling = PLAIN,
        interpreter: str | None = None,
        timeout: float = FIRST_WAIT,
    ) -> None:
        super().__init__(timeout)
        self.one_at_a_time = not calling.batch
        self._place, self._calling, self._interpreter = place, calling, interpreter
        self._wanted = {name: calling.expression(name) for name in (*names, *optional)}
        self._setup = (f"{user_side.__name__}:load", (place, str(Path.cwd()), self._wanted, tuple(names)))
        self._called: set[str] = set()

    def start(self) -> dict[str, str]:
        offered, versions = self.worker.call(f"{user_side.__name__}:offered", seconds=START_SECONDS)
        self.absent = self._wanted.keys() - offered
        return versions

    def _new_worker(self) -> Worker:
        # Unless told, JAX turns doubles into float32 without a word.
        defaults = {"JAX_ENABLE_X64": "1"} if self._calling.dtype == "float64" else {}
        return python_worker(self._place, self._interpreter, [self._setup], defaults)

    def _call_each(self, quantity: Quantity, cases: Cases, seconds: float, wait: float) -> Sequence[Result]:
        columns = (map(p.domain.argument, cases[p.name].tolist()) for p in quantity.parameters)
        request = ("on_cases", list(zip(*columns, strict=True)), tuple(quantity.outputs), seconds)
        return self.worker.call(f"{user_side.__name__}:by_name", quantity.name, *request, seconds=wait)

    def _call(self, quantity: Quantity, cases: Cases, seconds: float) -> Sequence[Any]:
        if self._calling.batch and quantity.name not in self._called:
            self._called.add(quantity.name)
            seconds *= _FIRST_CALL_PATIENCE
        request = self._calling.request(quantity, cases)
        reply = self.worker.call(f"{user_side.__name__}:by_name", quantity.name, *request, seconds=seconds)
        return self._calling.columns(quantity, reply)


class FunctionEngine:
    """A function of the calling program, or several by quantity. Nothing supervises them, since they may not
    survive pickling.
    """

    name = "function"

    def __init__(
        self, function: user_side.Function | Mapping[str, user_side.Function], calling: Calling = PLAIN
    ) -> None:
        self._function, self._calling = function, calling

    def start(self) -> dict[str, str]:
        return {}

    def answer(self, quantity: Quantity, cases: Cases) -> Answers:
        function = self._function if callable(self._function) else self._function.get(quantity.name)
        if function is None:
            return Answers.none_offered(quantity, size(cases))
        answers, every = Answers.blank(quantity, size(cases)), np.arange(size(cases))

        def attempt(rows: np.ndarray) -> bool:
            call, *arguments = self._calling.request(quantity, take(cases, rows))
            try:
                columns = self._calling.columns(quantity, getattr(user_side, call)(function, *arguments))
            except Exception as error:
                if len(rows) == 1:
                    answers.troubles[int(rows[0])] = ("error", f"{type(error).__name__}: {error}")
                return False
            for name, column in zip(quantity.outputs, columns, strict=True):
                answers.values[name][rows] = column
            return True

        narrow([every] if self._calling.batch else every[:, None], attempt)
        return answers

    def abort(self) -> None:
        """There is no child process."""

    close = abort
