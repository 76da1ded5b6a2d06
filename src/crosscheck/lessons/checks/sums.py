"""Written arithmetic, worked out again."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from crosscheck.lessons.checks.causes import likely_cause
from crosscheck.lessons.checks.matches import is_level, match
from crosscheck.lessons.checks.slips.keystrokes import MOST_UNITS, typing_slip
from crosscheck.lessons.checks.value_index import Hit, Value, scales
from crosscheck.lessons.checks.values import Values
from crosscheck.lessons.document import Document
from crosscheck.lessons.extracting.arithmetic import Sum, Sums
from crosscheck.lessons.extracting.numbers import Notation, Number, in_prose
from crosscheck.lessons.extracting.passages import paragraph
from crosscheck.lessons.report import Claim, Kind, Status

_DISOWNED = re.compile(
    r"(?<!null )(?<!hypothesis )(?:\bis|['’]s|\bist|\best?) (?:false|not true|wrong|falsch|fals[oa]|faux)\b"
)
_CLOSE = 0.05  # of a sum's value
_TOO_CLOSE = 1 / 6
_FAR_TOO_CLOSE = 1 / 100  # even if an operand is known to be rounded
_SAME_EXAMPLE = 3000  # characters


def written(prose: str, numbers: Sequence[Number], notation: Notation) -> dict[Number, Sum]:
    """The sums, by their results.

    One that fails is left out if it holds with 1.200 read the other way, or if the text calls it false.
    """
    sums = Sums(prose, notation)
    found = {number: total for number in numbers if (total := sums.before(number))}
    failing = {number.span: number for number, total in found.items() if not _holds(number, total)}
    disowned = {
        (found[number].text, number.text)
        for number in failing.values()
        if all(n.whole for n in (number, *found[number].operands))
        and _DISOWNED.search(prose, *paragraph(prose, number.span))
    }
    if failing and notation is not Notation.POINT:
        other = Notation.MIXED if notation is Notation.COMMA else Notation.COMMA
        sums = Sums(prose, other)
        for number in in_prose(prose, other):
            if number.span in failing and (total := sums.before(number)) and _holds(number, total):
                del found[failing[number.span]]
    return {number: total for number, total in found.items() if (total.text, number.text) not in disowned}


def worked_out(totals: Mapping[Number, Sum]) -> Iterator[Value]:
    """The values of the sums that hold, which the text may go on to quote."""
    for number, total in totals.items():
        if [total.text] != [operand.text for operand in total.operands] and _holds(number, total):
            yield Value(
                total.value, total.text[:80], number.span.start, shown=True, salient=True, worked_out=True
            )


def inputs(totals: Mapping[Number, Sum]) -> Iterator[Value]:
    """The operands of the sums that hold, which the text may restate."""
    for number, total in totals.items():
        for n in total.operands if not total.lone and _holds(number, total) else ():
            if n.digits > 2 and not n.whole:
                scale = scales(n)[0]
                size = round(abs(n.value) / scale, 15)
                yield Value(
                    size, total.text[:80], n.span.start, salient=True, typed_unit=n.unit / scale, operand=True
                )


def holds_with(result: Number, total: Sum, operand: Number) -> bool:
    """Whether the sum holds, give or take a rounding, with this number in the place that it has."""
    written = next(other for other in total.operands if other.span.start == operand.span.start)
    value = total.changed(written, abs(operand.value) - abs(written.value))
    return abs(value * _scale(result, total) - result.value) <= 2 * result.reach


def moves_away(result: Number, total: Sum, other: Number) -> bool:
    """The result is close to its sum, and another number in its place would be further."""
    right = total.value * _scale(result, total)
    off = abs(right - result.value)
    return off < _CLOSE * abs(right) and abs(right - other.value) > off + 2 * result.unit


def judged(document: Document, number: Number, total: Sum, values: Values) -> Claim | None:
    """None if the sum does not settle it."""
    scale = _scale(number, total)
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


def _scale(number: Number, total: Sum) -> float:
    """A ratio of two counts is a share, so 7/20 is not 0.35%. Other sums may be in percent already."""
    counts = [operand for operand in total.operands if operand.whole and not operand.percent]
    ratio = len(counts) == len(total.operands) == 2 and {"/", "\\frac"} & set(total.tokens)
    if number.percent and ratio and total.value < 1:
        return 100
    return min(scales(number), key=lambda scale: abs(total.value * scale - number.value))


def _holds(number: Number, total: Sum) -> bool:
    return number.shows(total.value * _scale(number, total))


def _spreads(total: Sum, values: Values) -> list[float]:
    """How far rounding can move the sum: in no operand, the most precise, the two most, and so on."""
    each = sorted(
        abs(total.changed(operand, operand.unit / 2) - total.value)
        for operand in total.operands
        if not operand.whole and not is_level(operand) and not total.lone
        if operand.digits >= 2 or _has_longer_form(operand, values)
    )
    return list(accumulate(each, initial=0.0))


def _has_longer_form(operand: Number, values: Values) -> bool:
    """An operand such as 0.07 is exact, unless the text or code nearby has a 0.0749 that it stands for."""
    scale = scales(operand)[0]
    typed = [value for value in values.typed.shown_as(operand, scale) if value.start < operand.span.start]
    longer = (*typed, *values.salient.shown_as(operand, scale))
    return operand.places > 1 and any(
        abs(value.start - operand.span.start) < _SAME_EXAMPLE and Hit(value, scale).units_from(operand) > 1e-6
        for value in longer
    )


def _is_rounded(operand: Number, values: Values) -> bool:
    if operand.whole or operand.digits < 3:
        return not operand.whole and not is_level(operand) and _has_longer_form(operand, values)
    hit = match(operand, values)
    return hit is not None and hit.units_from(operand) > 1e-6


def _is_excused(number: Number, total: Sum, scale: float, values: Values) -> bool:
    computed = bool(match(number, values))
    right = total.value * scale
    off = abs(right - number.value)
    slip = typing_slip(number, right)
    if (other := total.with_signed_bases) is not None and number.shows(other * scale):
        return True
    restated = total.lone and total.approximate and number.unit <= total.operands[0].unit
    if restated and off < _CLOSE * abs(right):
        return True  # no rounding, but two results that are about the same
    if total.names_a_constant and off > _CLOSE * abs(right) and not (slip and number.digits > 3):
        return True
    spreads = (spread * scale for spread in _spreads(total, values))
    if spread := next((spread for spread in spreads if off <= number.reach + spread), 0):
        # Its operands may be rounded; but a result from unrounded ones would hardly land this close.
        rounded = any(_is_rounded(operand, values) for operand in total.operands)
        if slip and number.digits > 3 and off > MOST_UNITS * number.unit and not (rounded or computed):
            return False  # nor would it have the right digits on either side of a wrong one
        share = _FAR_TOO_CLOSE if rounded else _TOO_CLOSE
        return computed or off > min(spread * share, MOST_UNITS * number.unit)
    if number.shows(100 * total.value) and number.digits > 1:  # a percentage without its sign
        return True
    mistyped = number.shows(right / 100) or (slip and (number.digits > 2 or not number.whole))
    if mistyped and not number.text.endswith("0"):
        return False
    if number.whole and not number.percent:
        rounded_off = off < _CLOSE * abs(right) and number.text.endswith("0")
        return rounded_off or off < 1 or not (total.whole_side or off < _CLOSE * abs(right))
    # The words before the sum may belong to it.
    far = off > MOST_UNITS * number.unit and not number.shows(total.value)
    return not total.whole_side and far and (computed or off > abs(right) / 2)
