"""All the numbers that the author typed: in prose, in tables, in code and in its comments."""

from collections.abc import Sequence

from crosscheck.lessons.checks import annotations, chunks, copied, prose, reported, sums, totals
from crosscheck.lessons.checks.slips.surroundings import Layout
from crosscheck.lessons.checks.values import Correction, Values
from crosscheck.lessons.document import Document
from crosscheck.lessons.extracting.mentions import mentions, notation_of
from crosscheck.lessons.extracting.reported import reported_tests
from crosscheck.lessons.report import Claim
from crosscheck.lessons.running.record import Run


def check(document: Document, run: Run, corrections: Sequence[Correction]) -> tuple[list[Claim], list[Claim]]:
    """The claims, and the other numbers in prose, which match nothing and look like no result."""
    notation = notation_of(document)
    found = mentions(document, notation)
    numbers = [mention.number for mention in found]
    results = sums.written(document.prose, numbers, notation)
    values = Values(run, sums.worked_out(results), sums.inputs(results), numbers)
    tests = list(reported_tests(document.prose, {number.span.start: number for number in numbers}, notation))
    own = prose.OwnEvidence(
        results, dict(totals.check(document, numbers)), tests, dict(reported.check(document, tests, values))
    )
    hiding = chunks.hiding(run)
    annotated, taken = annotations.check(document, run, numbers, corrections)
    of_prose = prose.ProseCheck(document, values, own, corrections)
    layout = Layout(document, values, numbers, results, [chunk.start for chunk in hiding])
    claims = [
        *annotated,
        *of_prose.claims([mention for mention in found if mention.number not in taken], layout),
        *copied.check(document, run, values, complete=not hiding),
    ]
    return claims, of_prose.others
