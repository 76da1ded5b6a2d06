"""Code that did not run, and what that hides."""

import re
from collections.abc import Iterator

from crosscheck.lessons.document import Chunk, Document
from crosscheck.lessons.report import Claim, Kind, Status
from crosscheck.lessons.running.record import Outcome, Run, Trust

_DRAWS = re.compile(r"\b(?:plt|sns|ax|fig)\.|\b(?:ggplot|plot|hist|curve|barplot)\(")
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


def all_values_known(run: Run) -> bool:
    """Whether a number that matches nothing can be told from one that failed code would have given."""
    return not any(_hides_values(item, outcome) for item, outcome in run.items() if isinstance(item, Chunk))


def _hides_values(chunk: Chunk, outcome: Outcome) -> bool:
    if outcome.lost:
        return True
    if (not outcome.failure and outcome.trust is not Trust.BROKEN) or chunk.stored is not None:
        return False
    broken = [step for step in outcome.steps if step.trust is Trust.BROKEN]
    only_loads = (
        bool(broken) and all(step.missing and step.error for step in broken) and _loads_only(chunk, outcome)
    )
    return not only_loads and not (_DRAWS.search(chunk.code) and not _PRINTS.search(chunk.code))


def _loads_only(chunk: Chunk, outcome: Outcome) -> bool:
    """A failed `library` or `import` hides nothing by itself; code that needs the package fails in turn."""
    lines = chunk.code.split("\n")
    return all(
        re.match(r"\s*(import|from|library)\b", lines[step.line]) for step in outcome.steps if step.missing
    )
