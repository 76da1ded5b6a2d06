"""R engines: r_reference/, or a user's source file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from crosscheck.engines.batched import Result, WorkerEngine, packed
from crosscheck.engines.failure_budget import FIRST_WAIT
from crosscheck.errors import UnavailableError
from crosscheck.files import shipped
from crosscheck.model import Cases, Quantity
from crosscheck.workers.r import r_version, r_worker
from crosscheck.workers.worker import START_SECONDS, Call, Worker

_SIDE = Path(__file__).with_name("r_side.py")


class REngine(WorkerEngine):
    """Base R, through r_reference/."""

    name = "r"

    def __init__(self, version: str | None = None, *, timeout: float = FIRST_WAIT) -> None:
        super().__init__(timeout)
        self._version = version
        self._setup: list[Call] = []

    def start(self) -> dict[str, str]:
        try:
            return {"R": r_version(self.worker)}
        except UnavailableError as error:
            if self._setup or self._worker is None:  # the user's file, or no R at all: the message is whole
                raise
            raise UnavailableError(f"{error}; `crosscheck install-r` makes or repairs a private R") from None

    def _new_worker(self) -> Worker:
        return r_worker(self._version, setup=self._setup)

    def source(self, quantity: Quantity) -> str:
        """The file that defines the quantity's function, or that function's own text."""
        if call := quantity.declared_call(self.name):
            return f"function({', '.join(quantity.names)}) {call}"
        return str(shipped("r_reference") / f"{quantity.reference_file}.R")

    def _call(self, quantity: Quantity, cases: Cases, seconds: float) -> Sequence[Any]:
        reply = self.worker.call(f"{_SIDE}:answer", *self._request(quantity, cases), seconds=seconds)
        return list(np.frombuffer(reply).reshape(len(quantity.outputs), -1))

    def _request(self, quantity: Quantity, cases: Cases) -> tuple[Any, ...]:
        columns = [packed(cases[name]) for name in quantity.names]
        return self.source(quantity), quantity.name, columns, tuple(quantity.outputs)


class RFileEngine(REngine):
    """A user's R file, with functions named after the quantities that take one case."""

    name = "r-file"
    one_at_a_time = True

    def __init__(
        self,
        path: Path,
        names: Sequence[str],
        version: str | None = None,
        *,
        optional: Sequence[str] = (),
        timeout: float = FIRST_WAIT,
    ) -> None:
        super().__init__(version, timeout=timeout)
        self._optional = tuple(optional)
        self._path = str(path.absolute())
        self._setup = [(f"{_SIDE}:load", (self._path, tuple(names)))]

    def start(self) -> dict[str, str]:
        versions = super().start()
        self.absent = set(
            self.worker.call(f"{_SIDE}:lacks", self._path, self._optional, seconds=START_SECONDS)
        )
        return versions

    def source(self, quantity: Quantity) -> str:
        return self._path

    def _call_each(self, quantity: Quantity, cases: Cases, seconds: float, wait: float) -> Sequence[Result]:
        return self.worker.call(
            f"{_SIDE}:answer_each", *self._request(quantity, cases), seconds, seconds=wait
        )
