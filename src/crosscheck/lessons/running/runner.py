"""Running many lessons side by side. A book's chapters share their sessions, and so take turns."""

import contextlib
import time
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue

from crosscheck.errors import InputError
from crosscheck.lessons.document import Chunk, Document
from crosscheck.lessons.reading import files
from crosscheck.lessons.running.lesson import Sessions
from crosscheck.lessons.running.programs import Limits as Limits
from crosscheck.lessons.running.record import Run

# Lessons done, lessons in all, the last one, and its seconds.
Progress = Callable[[int, int, Path, float], None]


def run_all(
    documents: Sequence[Document],
    setup: Sequence[Chunk],
    limits: Limits,
    progress: Progress | None = None,
    exclude: Sequence[str] = (),
    meanwhile: Callable[[], object] = lambda: None,
) -> Generator[tuple[Document, Run], None, None]:
    """Each lesson as it ran, as soon as it has. The others go on running while the caller judges it.

    The chapters before a book's chapter run too, since it may need what they leave behind, unless
    they match a pattern in `exclude`. `meanwhile` is called while the first lessons start.
    """
    groups = _groups(documents, exclude)
    wanted = {document.path for document in documents}
    sessions = [Sessions(group[0], setup, limits) for group in groups]
    finished: SimpleQueue[tuple[Document, Run, float] | BaseException] = SimpleQueue()

    def work(group: list[Document], shared: Sessions) -> None:
        try:
            with contextlib.closing(shared):
                for document in group:
                    began = time.monotonic()
                    finished.put((*shared.run(document), time.monotonic() - began))
        except BaseException as error:
            finished.put(error)

    pool = ThreadPoolExecutor(limits.jobs)
    try:
        for pair in sorted(zip(groups, sessions, strict=True), key=lambda pair: -len(pair[0])):
            pool.submit(work, *pair)
        meanwhile()
        total = sum(map(len, groups))
        for done in range(1, total + 1):
            if isinstance(result := finished.get(), BaseException):
                raise result
            document, run, seconds = result
            if progress:
                progress(done, total, document.path, seconds)
            if document.path in wanted:
                yield document, run
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for shared in sessions:
            shared.abort()


def _groups(documents: Sequence[Document], exclude: Sequence[str]) -> list[list[Document]]:
    books: dict[tuple[Path, ...], dict[Path, Document]] = {}
    for document in documents:
        path = document.path.resolve()
        books.setdefault(document.project.chapters or (path,), {})[path] = document
    return [_in_order(chapters, named, exclude) for chapters, named in books.items()]


def _in_order(
    chapters: tuple[Path, ...], named: dict[Path, Document], exclude: Sequence[str]
) -> list[Document]:
    group: list[Document] = []
    unread: tuple[str, ...] = ()
    for path in chapters[: max(map(chapters.index, named)) + 1]:
        if path not in named and files.excluded(path, exclude):
            continue
        try:
            document = named.get(path) or files.read(path)
        except InputError as error:
            unread = (f"it ran without an earlier chapter: {error}",)
        else:
            group.append(replace(document, notes=(*document.notes, *unread)))
    return group
