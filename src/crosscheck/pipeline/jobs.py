"""Runs tasks, each with a crew at hand, and hands back their results in order."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Self, TypeVar

from crosscheck.engines.answers import OpenEngine
from crosscheck.pipeline.crew import Crew

Item = TypeVar("Item")
Result = TypeVar("Result")


class Crews:
    """A crew for each thread that asks."""

    def __init__(self, engines: Sequence[OpenEngine]) -> None:
        self._engines = engines
        self._crews: dict[int, Crew] = {}
        self._aborted = False

    def work(self, function: Callable[[Crew, Item], Result], item: Item) -> Result:
        if (thread := threading.get_ident()) not in self._crews:
            self._crews[thread] = Crew(self._engines)
        if self._aborted:
            self._crews[thread].abort()
        return function(self._crews[thread], item)

    def abort(self) -> None:
        self._aborted = True
        for crew in list(self._crews.values()):
            crew.abort()

    def close(self) -> None:
        for crew in self._crews.values():
            crew.close()


class Jobs:
    """Threads of this process, which mostly wait on their crews' workers. One job needs no thread."""

    def __init__(self, engines: Sequence[OpenEngine], count: int) -> None:
        self.count = count
        self._crews = Crews(engines)
        self._threads = ThreadPoolExecutor(count)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._crews.abort()
        self._threads.shutdown()
        self._crews.close()

    def map(
        self, function: Callable[[Crew, Item], Result], items: Iterable[Item], *, ahead: int = 16
    ) -> Iterator[Result]:
        """Items are drawn only `ahead` per job in advance, which keeps memory flat."""
        running: deque[Any] = deque()
        for item in items:
            if self._inline:
                yield self._crews.work(function, item)
                continue
            running.append(self._submit(function, item))
            if len(running) >= ahead * self.count:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()

    @property
    def _inline(self) -> bool:
        return self.count == 1

    def _submit(self, function: Callable[[Crew, Item], Result], item: Item) -> Any:
        return self._threads.submit(self._crews.work, function, item)
