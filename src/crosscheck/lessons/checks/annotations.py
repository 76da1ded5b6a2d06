"""Numbers whose author says where they come from, and inline code."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from crosscheck.lessons.checks.causes import likely_cause
from crosscheck.lessons.checks.values import Correction
from crosscheck.lessons.document import Document, Expression
from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.report import Claim, Kind, Status
from crosscheck.lessons.running.record import RESTS_ON_FAILURE, Outcome, Run, Trust

STANDARD_ERRORS = 5  # a right number fails about once in a million
_TIMES_100 = re.compile(r"\b100\s*\*|\*\s*100\b")
_FURTHEST = 40  # characters between a number and its annotation


def check(
    document: Document, run: Run, numbers: Sequence[Number], corrections: Sequence[Correction]
) -> tuple[list[Claim], set[Number]]:
    """The claims, and the numbers that annotations have taken."""
    claims: list[Claim] = []
    taken: set[Number] = set()
    ends = [number.span.end for number in numbers]
    for expression in document.expressions:
        if not expression.annotation:
            claims.append(_inline(document, expression, run[expression]))
            continue
        paragraph = re.split(
            r"\n[ \t]*\n", document.body[max(0, expression.start - 2000) : expression.start]
        )[-1]
        first = bisect_right(ends, expression.start - len(paragraph))
        before = [n for n in numbers[first : bisect_right(ends, expression.start)] if n not in taken]
        if before and len(document.prose[before[-1].span.end : expression.start].strip()) > _FURTHEST:
            before = []
        if expression.skip:
            if before and "\n" not in document.body[before[-1].span.end : expression.start].rstrip("$"):
                taken.add(before[-1])
                claims.append(
                    document.claim(before[-1].span, Kind.PROSE, Status.UNCHECKED, cause="marked skip")
                )
            continue
        outcome = run[expression]
        count = 1 if expression.draws or not outcome.ran else len(outcome.steps[0].result)
        if problem := _problem(expression, outcome, count, len(before)):
            taken.update(before[-1:])
            span = before[-1].span if before else expression.span
            claims.append(
                document.claim(span, Kind.PROSE, Status.NOT_RUN, cause=problem, detail=outcome.hint)
            )
        else:
            taken.update(before[-count:])
            claims += _judged(document, expression, outcome, before[-count:], corrections)
    return claims, taken


def _inline(document: Document, expression: Expression, outcome: Outcome) -> Claim:
    if outcome.failure or outcome.trust is Trust.BROKEN:
        cause = outcome.failure or RESTS_ON_FAILURE
        return document.claim(expression.span, Kind.INLINE, Status.NOT_RUN, cause=cause, detail=outcome.hint)
    value = " ".join(word for step in outcome.steps[:1] for word in step.output.split())[:80]
    if not re.search(r"\d", value):
        return document.claim(expression.span, Kind.INLINE, Status.UNCHECKED, cause="gives no number")
    return document.claim(expression.span, Kind.INLINE, Status.MATCHED, right=value)


def _problem(expression: Expression, outcome: Outcome, count: int, available: int) -> str:
    if outcome.failure or outcome.trust is Trust.BROKEN:
        return f"its annotation failed: {outcome.failure or RESTS_ON_FAILURE}"
    results = [step.result for step in outcome.steps]
    if not all(results) or not all(math.isfinite(value) for result in results for value in result):
        return "its annotation gives no finite number"
    if count > available:
        return f"its annotation gives {count} number{'s' * (count > 1)}, but {available} stand before it"
    if expression.standard_error and (len(results[1]) not in (1, count) or min(results[1]) < 0):
        return "its annotation needs one standard error, not negative, for each value"
    if outcome.trust is Trust.UNSEEDED and not (expression.draws or expression.standard_error):
        return "its annotation differs from run to run; set a seed, or use the Monte Carlo form"
    return ""


def _judged(
    document: Document,
    expression: Expression,
    outcome: Outcome,
    numbers: Sequence[Number],
    corrections: Sequence[Correction],
) -> Iterator[Claim]:
    values, errors = outcome.steps[0].result, [0.0]
    if expression.draws:
        mean, deviation, count = values
        # Draws that are all alike still cannot rule out an event rarer than one in `count`.
        values, errors = [mean], [max(deviation / math.sqrt(count), 1 / count if not deviation else 0)]
    elif expression.standard_error:
        errors = outcome.steps[1].result
    # The written number may come from another run of the same simulation, with as much error.
    widening = math.sqrt(2) if outcome.steps[0].trust is not Trust.EXACT else 1
    wrong_calls = {c.was: c.right for c in corrections if c.status is Status.WRONG}
    for index, (number, value) in enumerate(zip(numbers, values, strict=True)):
        value = wrong_calls.get(value, value)
        nearer = abs(100 * value - number.value) < abs(value - number.value)
        # Up to 1 it is a share, unless the code makes it a percentage: 0.36 is not 0.36%.
        share = abs(value) <= 1 and not _TIMES_100.search(expression.code)
        scale = 100 if number.percent and (nearer or share) else 1
        right, error = value * scale, errors[index % len(errors)] * scale * widening
        distance = max(0.0, abs(right - number.value) - number.reach)
        fine = distance <= STANDARD_ERRORS * error
        detail = f"{expression.code} gives {value:.7g}"
        cause = None if fine else likely_cause(number, right)
        if error:
            detail += f", {distance / error:.1f} standard errors away; {STANDARD_ERRORS} are allowed"
            cause = cause and "beyond Monte Carlo error"
        yield document.claim(
            number.span,
            Kind.PROSE,
            Status.VERIFIED if fine else Status.WRONG,
            right=number.printed(right),
            cause=cause,
            detail=detail,
            source=expression.code,
        )
