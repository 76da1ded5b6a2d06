"""Written arithmetic, worked out again."""

from collections.abc import Iterator, Mapping

from crosscheck.lessons.checks.causes import likely_cause
from crosscheck.lessons.checks.matches import match
from crosscheck.lessons.checks.near_misses import MOST_SHARE, MOST_UNITS, scales
from crosscheck.lessons.checks.values import Value, Values
from crosscheck.lessons.document import Document
from crosscheck.lessons.finding.arithmetic import Sum
from crosscheck.lessons.finding.numbers import Number
from crosscheck.lessons.report import Claim, Kind, Status

_TOO_CLOSE = 1 / 6


def worked_out(totals: Mapping[Number, Sum]) -> Iterator[Value]:
    """The values of the sums that hold, which the text may go on to quote."""
    for number, total in totals.items():
        if [total.text] != [operand.text for operand in total.operands] and any(
            number.shows(total.value * scale) for scale in scales(number)
        ):
            yield Value(total.value, total.text[:80], number.span.start, shown=True, salient=True)


def judged(document: Document, number: Number, total: Sum, values: Values) -> Claim | None:
    """None if the sum does not settle it."""
    scale = min(scales(number), key=lambda scale: abs(total.value * scale - number.value))
    right = total.value * scale
    holds = number.shows(right)
    if not holds and _is_excused(number, total, scale, values):
        return None
    return document.claim(
        number.span,
        Kind.PROSE,
        Status.VERIFIED if holds else Status.WRONG,
        right=number.text if holds else number.printed(right),
        cause=None if holds else likely_cause(number, right),
        detail=f"{total.text} is {total.value:.7g}",
    )


def _is_rounded(operand: Number, values: Values) -> bool:
    hit = match(operand, values) if operand.digits > 2 and not operand.whole else None
    return hit is not None and hit.units_from(operand) > 1e-6


def _is_excused(number: Number, total: Sum, scale: float, values: Values) -> bool:
    computed = bool(match(number, values))
    right = total.value * scale
    off = abs(right - number.value)
    spread = total.spread * scale
    if off <= number.reach + spread:
        # Its operands may be rounded; but a result from unrounded ones would hardly land this close.
        rounded = any(_is_rounded(operand, values) for operand in total.operands)
        return computed or rounded or off > min(spread * _TOO_CLOSE, MOST_UNITS * number.unit)
    if number.shows(100 * total.value) and number.digits > 1:  # a percentage without its sign
        return True
    if number.whole and not number.percent:
        rounded_off = off < MOST_SHARE * abs(right) and number.text.endswith("0")
        return rounded_off or off < 1 or not total.whole_side
    # The words before the sum may belong to it.
    far = off > MOST_UNITS * number.unit
    return not total.whole_side and far and (computed or off > abs(right) / 2)
