"""Written arithmetic, worked out again."""

from crosscheck.lessons.checks.causes import likely_cause
from crosscheck.lessons.checks.near_misses import MOST_SHARE, MOST_UNITS, scales
from crosscheck.lessons.document import Document
from crosscheck.lessons.finding.arithmetic import Sum
from crosscheck.lessons.finding.numbers import Number
from crosscheck.lessons.report import Claim, Kind, Status


def judged(document: Document, number: Number, total: Sum, *, computed: bool) -> Claim | None:
    """None if the sum does not settle it. `computed` says that the number matches a value of the code."""
    scale = min(scales(number), key=lambda scale: abs(total.value * scale - number.value))
    right = total.value * scale
    holds = number.shows(right)
    if not holds and _is_excused(number, total, scale, computed):
        return None
    return document.claim(
        number.span,
        Kind.PROSE,
        Status.VERIFIED if holds else Status.WRONG,
        right=number.text if holds else number.printed(right),
        cause=None if holds else likely_cause(number, right),
        detail=f"{total.text} is {total.value:.7g}",
    )


def _is_excused(number: Number, total: Sum, scale: float, computed: bool) -> bool:
    right = total.value * scale
    off = abs(right - number.value)
    if off <= number.reach + total.spread * scale:  # its operands may themselves be rounded
        return True
    if number.shows(100 * total.value) and number.digits > 1:  # a percentage without its sign
        return True
    if number.whole and not number.percent:
        rounded_off = off < MOST_SHARE * abs(right) and number.text.endswith("0")
        return rounded_off or off < 1 or not total.whole_side
    # The words before the sum may belong to it.
    far = off > MOST_UNITS * number.unit
    return not total.whole_side and far and (computed or off > abs(right) / 2)
