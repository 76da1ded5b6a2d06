"""Running whole documents: R beside Python, and several documents side by side."""

from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from crosscheck.lessons.document import NAMES, Chunk, Document, Expression, Language
from crosscheck.lessons.running.record import RESTS_ON_FAILURE, Outcome, Run, Trust
from crosscheck.lessons.running.session import Session
from crosscheck.workers.process import MEMORY_LIMIT


@dataclass(frozen=True)
class Limits:
    seconds: float = 60.0  # for each chunk
    memory: int = MEMORY_LIMIT
    jobs: int = 1
    r_version: str | None = None


def run_all(
    documents: Sequence[Document], setup: Sequence[Chunk], limits: Limits
) -> Generator[Run, None, None]:
    """Each document's run, in order. Later documents go on running while the caller judges earlier ones."""
    sessions = [
        {
            language: Session(
                document, language, seconds=limits.seconds, memory=limits.memory, r_version=limits.r_version
            )
            for language in NAMES
        }
        for document in documents
    ]
    pool = ThreadPoolExecutor(limits.jobs)
    try:
        yield from pool.map(_run, documents, [setup] * len(documents), sessions)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for pair in sessions:
            for session in pair.values():
                session.abort()


def _run(document: Document, setup: Sequence[Chunk], sessions: dict[Language, Session]) -> Run:
    items: list[Chunk | Expression] = [*document.chunks, *(e for e in document.expressions if not e.skip)]
    items.sort(key=lambda item: item.start)
    run: Run = {
        item: Outcome(passed_over="switched off")
        for item in items
        if isinstance(item, Chunk) and not item.enabled
    }
    items = [item for item in items if item not in run]
    used = {item.language for item in items}
    items = [*(chunk for chunk in setup if chunk.language in used), *items]
    # A Python chunk's `eval` condition is R code, and then the two cannot run side by side.
    entangled = any(chunk.condition and chunk.language == "python" for chunk in document.chunks)
    lanes = [items] if entangled else [[item for item in items if item.language == name] for name in used]
    try:
        with ThreadPoolExecutor(2) as pool:
            for outcomes in pool.map(_run_lane, lanes, [sessions] * len(lanes)):
                run |= outcomes
    finally:
        for session in sessions.values():
            session.close()
    return {item: run[item] for item in sorted(run, key=lambda item: (item not in setup, item.start))}


def _run_lane(items: Sequence[Chunk | Expression], sessions: dict[Language, Session]) -> Run:
    run: Run = {}
    for item in items:
        session = sessions[item.language]
        if isinstance(item, Expression):
            run[item] = session.expression(item)
        else:
            run[item] = _ruled_out(item, sessions["r"]) or session.chunk(item)
    for item, outcome in run.items():
        # The text may give a result before the code that computes it.
        if isinstance(item, Expression) and item.annotation and outcome.failure and not outcome.lost:
            run[item] = sessions[item.language].expression(item)
    return run


def _ruled_out(chunk: Chunk, r: Session) -> Outcome | None:
    if not chunk.condition:
        return None
    outcome = r.expression(Expression("r", f"+isTRUE({chunk.condition})", chunk.span_at()))
    if outcome.failure or outcome.trust is Trust.BROKEN:
        return Outcome(failure=f"its eval option failed: {outcome.failure or RESTS_ON_FAILURE}")
    return None if outcome.steps[0].result == [1] else Outcome(passed_over="switched off")
