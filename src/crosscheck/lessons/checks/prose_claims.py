"""How a verdict on a number in prose is put."""

from dataclasses import replace

from crosscheck.lessons.checks.causes import likely_cause
from crosscheck.lessons.checks.slips.keystrokes import MOST_UNITS, NEAR, Slip
from crosscheck.lessons.checks.value_index import Hit
from crosscheck.lessons.document import Document
from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.report import Claim, Kind, Status


def plain(document: Document, number: Number, status: Status, cause: str | None = None) -> Claim:
    return document.claim(number.span, Kind.PROSE, status, cause=cause)


def matched(document: Document, number: Number, hit: Hit, lead: str = "") -> Claim:
    return replace(_against(document, number, Status.MATCHED, hit, lead), right=number.text)


def equal_only(document: Document, number: Number, hit: Hit, cause: str) -> Claim:
    """It equals a value in a way that counts for nothing."""
    return replace(_against(document, number, Status.UNCHECKED, hit, ""), cause=cause)


def suspect(
    document: Document, number: Number, hit: Hit, lead: str = "", *, slip: Slip | None = None
) -> Claim:
    claim, right = _against(document, number, Status.SUSPECT, hit, lead), hit.right_for(number)
    # 14.63 for 14.613 is more simply a wrong last digit than a dropped one.
    if (
        slip
        and slip.name != NEAR
        and hit.units_from(number) >= (1 if slip.places == number.places else MOST_UNITS)
    ):
        return replace(claim, right=slip.printed(number, right), cause=slip.name)
    return replace(claim, right=number.printed(right), cause=likely_cause(number, right))


def _against(document: Document, number: Number, status: Status, hit: Hit, lead: str) -> Claim:
    value = hit.value
    verb = "has" if value.typed_unit else "gives"
    digits, place = max(7, number.digits + 2), document.place(value.start)
    detail = f"{lead}{value.source} {verb} {value.number:.{digits}g} ({place})"
    return document.claim(number.span, Kind.PROSE, status, detail=detail, source=value.source)
