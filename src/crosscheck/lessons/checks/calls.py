"""The lesson's own calls to distributions and tests, against the referee."""

import ast
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from textwrap import shorten

import numpy as np

from crosscheck.calls import Reading, RecordedCall, Ruling, recognise
from crosscheck.calls.rulings import USUAL_TOLERANCE, certify_readings
from crosscheck.errors import InputError
from crosscheck.judge.verdicts import Verdict
from crosscheck.lessons.checks import integrals
from crosscheck.lessons.checks.values import Correction
from crosscheck.lessons.document import Chunk, Document, Expression, Span
from crosscheck.lessons.report import WRONG_CALL, Claim, Kind, Status
from crosscheck.lessons.running.record import Integral, Run, Step, Trust
from crosscheck.model.columns import spell

MOST_CASES = 60  # of one call in the code
SECONDS = 1.0  # of work for one document; after that, each call still has its first cases judged
_FIRST_CASES = 4
_BATCH = 14


@dataclass
class _Site:
    """One call in the code, with all the times that it ran."""

    span: Span
    code: str
    calls: list[RecordedCall] = field(default_factory=list)
    integrals: list[Integral] = field(default_factory=list)


def check(document: Document, run: Run) -> tuple[list[Claim], list[Correction]]:
    claims, corrections = [], []
    deadline = time.thread_time() + SECONDS
    for site in _sites(run):
        accepted = [
            *_judged(site.calls, deadline),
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
            if wrong or total == 1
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
            if ruling.right is not None and np.isfinite([ruling.got, ruling.right]).all()
        ]
    return claims, corrections


def _judged(calls: Sequence[RecordedCall], deadline: float) -> Iterator[integrals.Ruling]:
    """A ruling for each case that is refereed. Outside the domain each library has its own conventions."""
    readings = {
        (each.quantity.name, *each.case.values(), *each.got.values()): each
        for call in calls
        for each in _recognised(call)
        if isinstance(each, Reading)
    }
    # The least and the greatest answers come first, since that is where libraries fail.
    ordered = sorted(readings.values(), key=lambda each: np.nan_to_num(min(each.got.values()), nan=-np.inf))
    count = min(len(ordered), MOST_CASES)
    picks = np.linspace(0, len(ordered) - 1, count).round().astype(int)
    first = set(np.linspace(0, count - 1, min(count, _FIRST_CASES)).round().astype(int).tolist())
    rest = [index for index in range(count) if index not in first]
    for batch in (sorted(first), *(rest[start : start + _BATCH] for start in range(0, len(rest), _BATCH))):
        for ruling in certify_readings([ordered[picks[index]] for index in batch], USUAL_TOLERANCE):
            if ruling.quantity and not ruling.quantity.complaint(ruling.case):
                yield from _in_words(ruling, ruling.quantity.name)
        if time.thread_time() > deadline:
            return


def _recognised(call: RecordedCall) -> list[object]:
    try:
        return list(recognise(call))
    except InputError:  # a test that is no quantity
        return []


def _in_words(ruling: Ruling, quantity: str) -> Iterator[integrals.Ruling]:
    got = next(iter(ruling.got.values()))
    if ruling.verdict is Verdict.UNDECIDED:
        yield integrals.Ruling(Status.UNCHECKED, got, None, ruling.unknown)
    elif not ruling.wrong:
        yield integrals.Ruling(
            Status.VERIFIED, got, max(ruling.right.values()) if len(ruling.got) == 1 else None
        )
    for output in ruling.wrong:
        got, right = ruling.got[output], ruling.right[output]
        part = (
            ""
            if output == "value"
            else f"the {output} end of "
            if output in ("lower", "upper")
            else f"the {output} of "
        )
        at = shorten(spell(ruling.case), 200, placeholder=" …")
        detail = f"it gives {got:.7g}, but {part}{quantity} at {at} is {right:.7g} (certified)"
        yield integrals.Ruling(Status.WRONG, got, right, WRONG_CALL, detail)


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
