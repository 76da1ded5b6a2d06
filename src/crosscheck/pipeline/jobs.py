"""Runs tasks, each with its job's workers at hand, and hands back their results in order."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Self, TypeVar

from crosscheck.engines.answers import OpenEngine
from crosscheck.pipeline.job_workers import JobWorkers

Item = TypeVar("Item")
Result = TypeVar("Result")


class WorkersByThread:
    """Workers for each thread that asks."""

    def __init__(self, engines: Sequence[OpenEngine]) -> None:
        self._engines = engines
        self._by_thread: dict[int, JobWorkers] = {}
        self._aborted = False

    def work(self, function: Callable[[JobWorkers, Item], Result], item: Item) -> Result:
        if (thread := threading.get_ident()) not in self._by_thread:
            self._by_thread[thread] = JobWorkers(self._engines)
        if self._aborted:
            self._by_thread[thread].abort()
        return function(self._by_thread[thread], item)

    def abort(self) -> None:
        self._aborted = True
        for workers in list(self._by_thread.values()):
            workers.abort()

    def close(self) -> None:
        for workers in self._by_thread.values():
            workers.close()


class Jobs:
    """Threads of this process, which mostly wait on their workers. One job needs no thread."""

    def __init__(self, engines: Sequence[OpenEngine], count: int) -> None:
        self.count = count
        self._by_thread = WorkersByThread(engines)
        self._threads = ThreadPoolExecutor(count)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._by_thread.abort()
        self._threads.shutdown()
        self._by_thread.close()

    def map(
        self, function: Callable[[JobWorkers, Item], Result], items: Iterable[Item], *, ahead: int = 16
    ) -> Iterator[Result]:
        """Items are drawn only `ahead` per job in advance, which keeps memory flat."""
        running: deque[Any] = deque()
        for item in items:
            if self._inline:
                yield self._by_thread.work(function, item)
                continue
            running.append(self._submit(function, item))
            if len(running) >= ahead * self.count:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()

    @property
    def _inline(self) -> bool:
        return self.count == 1

    def _submit(self, function: Callable[[JobWorkers, Item], Result], item: Item) -> Any:
        return self._threads.submit(self._by_thread.work, function, item)
