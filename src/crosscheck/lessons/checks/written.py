"""All the numbers that the author typed: in prose, in tables, in code and in its comments."""

from collections.abc import Sequence

from crosscheck.lessons.checks import annotations, chunks, copied, prose, sums
from crosscheck.lessons.checks.values import Correction, Values
from crosscheck.lessons.document import Document
from crosscheck.lessons.extracting.arithmetic import Sums
from crosscheck.lessons.extracting.mentions import mentions
from crosscheck.lessons.report import Claim
from crosscheck.lessons.running.record import Run


def check(document: Document, run: Run, corrections: Sequence[Correction]) -> tuple[list[Claim], list[Claim]]:
    """The claims, and the other numbers in prose, which match nothing and look like no result."""
    found = mentions(document)
    written = Sums(document.prose, decimal_comma=document.decimal_comma)
    totals = {m.number: total for m in found if (total := written.before(m.number))}
    values = Values(run, sums.worked_out(totals), sums.inputs(totals))
    complete = chunks.all_values_known(run)
    annotated, taken = annotations.check(document, run, [mention.number for mention in found], corrections)
    of_prose = prose.Judge(document, values, totals, corrections, complete=complete)
    claims = [
        *annotated,
        *of_prose.claims([mention for mention in found if mention.number not in taken]),
        *copied.check(document, run, values, complete=complete),
    ]
    return claims, of_prose.others
