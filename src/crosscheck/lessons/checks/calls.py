"""The lesson's own Beta and binomial calls, against the referee."""

import math
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

import numpy as np

from crosscheck.families import lookup
from crosscheck.judge.verdicts import accepted_range
from crosscheck.lessons.checks import integrals
from crosscheck.lessons.checks.values import Correction
from crosscheck.lessons.document import Chunk, Document, Expression, Span
from crosscheck.lessons.report import Claim, Kind, Status
from crosscheck.lessons.running.record import Call, Integral, Run, Step, Trust
from crosscheck.model import Case
from crosscheck.model.columns import spell
from crosscheck.model.regimes import PRODUCTION
from crosscheck.model.tolerance import Tolerance
from crosscheck.referee import certify

TOLERANCE = Tolerance(PRODUCTION.gate_digits, PRODUCTION.zero)
MOST_CASES = 60  # of one call in the code
SECONDS = 1.0  # of work for one document; after that, each call still has its first cases judged
_FIRST_CASES = 4
_WRONG_CALL = "the library is wrong at these inputs"


@dataclass
class _Site:
    """One call in the code, with all the times that it ran."""

    span: Span
    code: str
    calls: list[Call] = field(default_factory=list)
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
        total = sum(call.size for call in site.calls) + len(site.integrals)
        detail = worst.detail if wrong or total == 1 else f"{verified} of its {total} values were refereed"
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
            if ruling.right is not None
        ]
    return claims, corrections


def _judged(calls: Sequence[Call], deadline: float) -> Iterator[integrals.Ruling]:
    cases = list(
        {(call.quantity, call.output, *row): (call, row) for call in calls for row in call.rows}.values()
    )
    stride = math.ceil(len(cases) / MOST_CASES) or 1
    for count, (call, row) in enumerate(cases[::stride]):
        if count >= _FIRST_CASES and time.thread_time() > deadline:
            return
        quantity = lookup(call.quantity)
        case = dict(zip(quantity.names, row[:-1], strict=True))
        # Outside the domain each library has its own conventions, such as 0 for k > n.
        if quantity.complaint(case) is None:
            yield _ruling(call, case, math.exp(min(row[-1], 700)) if call.log else row[-1])


def _ruling(call: Call, case: Case, got: float) -> integrals.Ruling:
    quantity = lookup(call.quantity)
    certified = certify(quantity, case)
    if certified is None:
        return integrals.Ruling(Status.UNCHECKED, got, None, "the referee could not decide it")
    right = float(certified[call.output])
    low, high = (end[0] for end in quantity.outputs[call.output].accepted(TOLERANCE, np.array([right])))
    if not low <= got <= high:
        low, high = (accepted_range(quantity, case, TOLERANCE) or {}).get(call.output, (low, high))
    if low <= got <= high:
        return integrals.Ruling(Status.VERIFIED, got, right)
    part = "" if call.output == "value" else f"the {call.output} end of "
    detail = f"it gives {got:.7g}, but {part}{quantity.name} at {spell(case)} is {right:.7g} (certified)"
    return integrals.Ruling(Status.WRONG, got, right, _WRONG_CALL, detail)


def _sites(run: Run) -> list[_Site]:
    sites: dict[tuple[Span, str], _Site] = {}
    for item, outcome in run.items():
        for step, following in zip_longest(outcome.steps, outcome.steps[1:]):
            if step.trust is Trust.BROKEN:
                continue
            here = {}
            for code in dict.fromkeys([*(c.code for c in step.calls), *(i.code for i in step.integrals)]):
                span = item.span if isinstance(item, Expression) else _place(item, step, following, code)
                here[code] = sites.setdefault((span, code), _Site(span, code))
            for call in step.calls:
                here[call.code].calls.append(call)
            for integral in step.integrals:
                here[integral.code].integrals.append(integral)
    return list(sites.values())


def _place(chunk: Chunk, step: Step, following: Step | None, code: str) -> Span:
    """Where the call is written in its statement; for one inside a function, where the statement starts."""
    start = chunk.line_starts[step.line]
    end = chunk.line_starts[max(following.line, step.line + 1) if following else -1]
    spaced = r"\s*".join(map(re.escape, "".join(code[:200].split())))
    for pattern in (spaced, re.escape(code.partition("(")[0]) + r"(?=\s*\()"):
        if found := re.compile(pattern).search(chunk.code, start, end):
            return chunk.span_at(found.start(), len(found[0]))
    return chunk.span_at(start)
