"""Written arithmetic, worked out again."""

import math
from collections.abc import Iterator, Mapping

from crosscheck.lessons.checks.causes import likely_cause
from crosscheck.lessons.checks.matches import is_level, is_literal, match
from crosscheck.lessons.checks.near_misses import MOST_SHARE, MOST_UNITS, Hit, scales
from crosscheck.lessons.checks.values import Value, Values
from crosscheck.lessons.document import Document
from crosscheck.lessons.extracting.arithmetic import Sum
from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.report import Claim, Kind, Status

_TOO_CLOSE = 1 / 6
_FAR_TOO_CLOSE = 1 / 100  # even if an operand is known to be rounded
_MOST_TRIED = 30  # operands of one sum, and values for each


def worked_out(totals: Mapping[Number, Sum]) -> Iterator[Value]:
    """The values of the sums that hold, which the text may go on to quote."""
    for number, total in totals.items():
        if [total.text] != [operand.text for operand in total.operands] and _holds(number, total):
            yield Value(total.value, total.text[:80], number.span.start, shown=True, salient=True)


def inputs(totals: Mapping[Number, Sum]) -> Iterator[Value]:
    """The operands of the sums that hold, which the text may restate."""
    for number, total in totals.items():
        for n in total.operands if not _is_lone(total) and _holds(number, total) else ():
            if n.digits > 2 and not n.whole:
                scale = scales(n)[0]
                size = round(abs(n.value) / scale, 15)
                yield Value(
                    size, total.text[:80], n.span.start, salient=True, step=n.unit / scale, operand=True
                )


def mistyped_operand(number: Number, total: Sum, values: Values) -> tuple[Number, Hit] | None:
    """An operand that matches nothing, where a known value close to it would make the sum hold."""
    if _is_lone(total) or _holds(number, total):
        return None
    for operand in total.operands[:_MOST_TRIED]:
        if operand.digits < 3 or operand.whole or match(operand, values) or is_literal(operand, values):
            continue
        size, scale, reach = abs(operand.value), scales(operand)[0], MOST_UNITS * operand.unit
        if values.operands.shown_as(operand, scale):  # another sum holds with it
            continue
        ends = (size - reach) / scale, (size + reach) / scale
        unprinted = values.repeatable.between(*ends) if number.digits > 3 else []
        for value in (*values.salient.between(*ends), *unprinted)[:_MOST_TRIED]:
            meant = abs(value.number) * scale
            for used in (meant, round(meant / operand.unit) * operand.unit):
                mended = total.changed(operand, used - size) * _scale(number, total)
                fits = number.shows(mended) if number.digits > 2 else math.isclose(number.value, mended)
                if fits and abs(meant - size) > operand.reach:
                    return operand, Hit(value, scale)
    return None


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


def _is_lone(total: Sum) -> bool:
    return len(total.operands) == 1 and all(
        t in ("(", ")", "{", "}") for t in total.tokens if isinstance(t, str)
    )


def _spread(total: Sum) -> float:
    """How far rounding in its operands can move the sum."""
    return sum(
        abs(total.changed(operand, operand.unit / 2) - total.value)
        for operand in total.operands
        if not operand.whole and operand.digits >= 2 and not is_level(operand) and not _is_lone(total)
    )


def _is_rounded(operand: Number, values: Values) -> bool:
    hit = match(operand, values) if operand.digits > 2 and not operand.whole else None
    return hit is not None and hit.units_from(operand) > 1e-6


def _is_excused(number: Number, total: Sum, scale: float, values: Values) -> bool:
    computed = bool(match(number, values))
    right = total.value * scale
    off = abs(right - number.value)
    spread = _spread(total) * scale
    if off <= number.reach + spread:
        # Its operands may be rounded; but a result from unrounded ones would hardly land this close.
        rounded = any(_is_rounded(operand, values) for operand in total.operands)
        share = _FAR_TOO_CLOSE if rounded else _TOO_CLOSE
        return computed or off > min(spread * share, MOST_UNITS * number.unit)
    if number.shows(100 * total.value) and number.digits > 1:  # a percentage without its sign
        return True
    if number.whole and not number.percent:
        rounded_off = off < MOST_SHARE * abs(right) and number.text.endswith("0")
        return rounded_off or off < 1 or not total.whole_side
    # The words before the sum may belong to it.
    far = off > MOST_UNITS * number.unit and not number.shows(total.value)
    return not total.whole_side and far and (computed or off > abs(right) / 2)
