"""The same tasks on a Dask cluster. Dask reruns those of a worker that dies."""

import contextlib
import logging
import uuid
from collections.abc import Callable, Sequence
from typing import Any

from crosscheck.engines.answers import OpenEngine
from crosscheck.errors import UnavailableError
from crosscheck.pipeline.job_workers import JobWorkers
from crosscheck.pipeline.jobs import Item, Jobs, Result, WorkersByThread

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60

_on_this_worker: dict[str, WorkersByThread] = {}


class DaskJobs(Jobs):
    _inline = False

    def __init__(self, engines: Sequence[OpenEngine], address: str) -> None:
        try:
            from distributed import Client
            from distributed.comm.addressing import resolve_address
        except ImportError:
            raise UnavailableError(
                "--scheduler needs Dask: install crosscheck with its [dask] extra"
            ) from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        self._engines, self._run, self._address = engines, uuid.uuid4().hex, address
        try:
            resolve_address(address)  # a Client given a bad one lingers for 20 s
            self._client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise UnavailableError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        self._await_workers()
        self.count = sum(self._client.nthreads().values())  # type: ignore[no-untyped-call]

    def __exit__(self, *_: object) -> None:
        with contextlib.suppress(Exception):  # the scheduler may be gone; its workers' guards then clear up
            self._client.cancel(list(self._client.futures))
            self._client.run(_dismiss, self._run, on_error="ignore")
        self._client.close()

    def _await_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise UnavailableError(f"the Dask cluster at {self._address} has no workers") from None

    def _submit(self, function: Callable[[JobWorkers, Item], Result], item: Item) -> Any:
        # Wrapped, because Dask would look for its own task notation inside tuples and dataclasses.
        job = _Job(self._run, self._engines, function, item)
        return _Pending(self._client.submit(job, key=f"crosscheck-{uuid.uuid4().hex}"), self._await_workers)


class _Job:
    def __init__(
        self, run: str, engines: Sequence[OpenEngine], function: Callable[..., Any], item: Any
    ) -> None:
        self.run, self.engines, self.function, self.item = run, engines, function, item

    def __call__(self) -> Any:
        return _on_this_worker.setdefault(self.run, WorkersByThread(self.engines)).work(
            self.function, self.item
        )


class _Pending:
    def __init__(self, future: Any, await_workers: Callable[[], None]) -> None:
        self._future, self._await_workers = future, await_workers

    def result(self) -> Any:
        from distributed import CancelledError, KilledWorker

        while True:
            try:
                return self._future.result(timeout=_CONNECT_SECONDS)
            except TimeoutError:
                self._await_workers()
            except (CancelledError, KilledWorker, OSError, ImportError) as error:
                raise UnavailableError(f"the Dask cluster could not finish a batch: {error}") from None


def _dismiss(run: str) -> None:
    if by_thread := _on_this_worker.pop(run, None):
        by_thread.abort()
        by_thread.close()
