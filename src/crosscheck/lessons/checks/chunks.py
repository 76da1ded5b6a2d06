"""Code that did not run, and what that hides."""

import re
from collections.abc import Iterator

from crosscheck.lessons.document import Chunk, Document
from crosscheck.lessons.report import Claim, Kind, Status
from crosscheck.lessons.running.record import Outcome, Run, Step, Trust

_DRAWS = re.compile(r"\b(?:plt|sns|ax|fig)\.|\b(?:ggplot|plot|hist|curve|barplot)\(")
_LOADS = re.compile(r"\s*(?:import|from|library|source|suppress\w+)\b")
_PRINTS = re.compile(r"\b(?:print|cat|summary)\(")


def check(document: Document, run: Run) -> Iterator[Claim]:
    for chunk, outcome in run.items():
        if not isinstance(chunk, Chunk):
            continue
        if outcome.failure:
            span = chunk.span_of_line(outcome.line)
            text = chunk.borrowed or None
            yield document.claim(
                span, Kind.CODE, Status.NOT_RUN, text=text, cause=outcome.failure, detail=outcome.hint
            )
        elif "pseudo-code" in outcome.passed_over:
            yield document.claim(chunk.span_at(), Kind.CODE, Status.UNCHECKED, cause=outcome.passed_over)


def optional_packages(run: Run) -> list[str]:
    names = {step.optional for outcome in run.values() for step in outcome.steps if step.optional}
    return [f"ran without {name}, which it asks for but which is not installed" for name in sorted(names)]


def hiding(run: Run) -> list[Chunk]:
    """The chunks that might have given numbers, had they or the code before them not failed."""
    return [item for item, outcome in run.items() if isinstance(item, Chunk) and _hides_values(item, outcome)]


def _hides_values(chunk: Chunk, outcome: Outcome) -> bool:
    if outcome.lost:
        return True
    if (not outcome.failure and outcome.trust is not Trust.BROKEN) or (
        chunk.stored and not chunk.stored.guess
    ):
        return False
    broken = [step for step in outcome.steps if step.trust is Trust.BROKEN]
    only_loads = bool(broken) and all(_only_loads(chunk, step) for step in broken)
    return not only_loads and not (_DRAWS.search(chunk.code) and not _PRINTS.search(chunk.code))


def _only_loads(chunk: Chunk, step: Step) -> bool:
    """A failed `library` or `import` hides nothing by itself; code that needs the package fails in turn."""
    return bool(step.missing and _LOADS.match(chunk.code, chunk.line_starts[step.line]))
