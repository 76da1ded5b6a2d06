"""The lesson's own calls to distributions and tests, against the referee."""

import ast
import math
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib import import_module
from itertools import zip_longest

from crosscheck.calls import RecordedCall
from crosscheck.lessons.checks import integrals
from crosscheck.lessons.checks.values import Correction
from crosscheck.lessons.document import Chunk, Document, Expression, Span
from crosscheck.lessons.report import Claim, Kind, Status
from crosscheck.lessons.running.record import Integral, Run, Step, Trust

SECONDS = 1.0  # of work for one document; after that, each call still has its first cases judged
_LIKELY_CALL = re.compile(
    r"scipy|statsmodels|\.test\(|\b(?:lm|aov|[dpq](?:norm|t|f|beta|binom|chisq|pois))\("
)


@dataclass
class _Site:
    """One call in the code, with all the times that it ran."""

    span: Span
    code: str
    printed: bool = False  # its statement prints something
    calls: list[RecordedCall] = field(default_factory=list)
    integrals: list[Integral] = field(default_factory=list)


def prepare(documents: Sequence[Document]) -> None:
    """Load the referee now if the code looks as if it will be needed."""
    if any(_LIKELY_CALL.search(chunk.code) for document in documents for chunk in document.chunks):
        import_module("crosscheck.lessons.checks.call_values")


def check(document: Document, run: Run) -> tuple[list[Claim], list[Correction]]:
    if not (sites := _sites(run)):
        return [], []
    from crosscheck.lessons.checks.call_values import MOST_CASES, judged  # with the referee, so it is slow

    claims, corrections = [], []
    deadline = time.thread_time() + SECONDS
    for site in sites:
        accepted = [
            *judged(site.calls, deadline, printed=site.printed),
            *filter(None, map(integrals.judged, site.integrals[:MOST_CASES])),
        ]
        if not accepted:
            continue
        wrong = [ruling for ruling in accepted if ruling.status is Status.WRONG]
        verified = sum(ruling.status is Status.VERIFIED for ruling in accepted)
        worst = (wrong or [ruling for ruling in accepted if ruling.status is Status.UNCHECKED] or accepted)[0]
        total = sum(call.size + call.passed_over for call in site.calls) + len(site.integrals)
        detail = (
            worst.detail
            if worst.status is not Status.VERIFIED or total == 1
            else f"{min(verified, total)} of {total} recorded values were refereed"
        )
        right = f"{worst.right:.7g}" if worst.right is not None and (wrong or total == 1) else None
        claims.append(
            document.claim(
                site.span,
                Kind.CALL,
                worst.status,
                text=site.code,
                right=right,
                cause=worst.cause,
                detail=detail,
            )
        )
        corrections += [
            Correction(ruling.got, 0, ruling.right, Status.WRONG, "repeats a wrong result", site.code)
            for ruling in wrong
            if ruling.right is not None and math.isfinite(ruling.got + ruling.right)
        ]
    return claims, corrections


def _sites(run: Run) -> list[_Site]:
    sites: dict[tuple[Span, str], _Site] = {}
    for item, outcome in run.items():
        for step, following in zip_longest(outcome.steps, outcome.steps[1:]):
            if step.trust is Trust.BROKEN:
                continue
            here = {}
            for written in dict.fromkeys(
                [*(c.place.code for c in step.calls), *(i.code for i in step.integrals)]
            ):
                code = _standard_spelling(written) if item.language == "python" else written
                span = item.span if isinstance(item, Expression) else _place(item, step, following, code)
                here[written] = sites.setdefault((span, code), _Site(span, code))
                here[written].printed |= bool(step.output.strip())
            for call in step.calls:
                here[call.place.code].calls.append(call)
            for integral in step.integrals:
                here[integral.code].integrals.append(integral)
    return list(sites.values())


def _standard_spelling(code: str) -> str:
    """R's calls come so already. A baseline knows a call by it."""
    try:
        return ast.unparse(ast.parse(code))
    except SyntaxError:  # a long call is cut short
        return code


def _place(chunk: Chunk, step: Step, following: Step | None, code: str) -> Span:
    """Where the call is written in its statement; for one inside a function, where the statement starts."""
    start = chunk.line_starts[step.line]
    end = chunk.line_starts[max(following.line, step.line + 1) if following else -1]
    spaced = r"\s*".join(map(re.escape, "".join(code[:200].split())))
    for pattern in (spaced, re.escape(code.partition("(")[0]) + r"(?=\s*\()"):
        if found := re.compile(pattern).search(chunk.code, start, end):
            return chunk.span_at(found.start(), len(found[0]))
    return chunk.span_at(start)
