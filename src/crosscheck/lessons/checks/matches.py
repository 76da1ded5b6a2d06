"""Which computed value a written number shows."""

from collections.abc import Sequence
from dataclasses import replace

from crosscheck.lessons.checks.near_misses import Hit, scales
from crosscheck.lessons.checks.values import Correction, Values, doubt
from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.report import Status

_LEVELS = {1, 5, 10, 50, 80, 90, 95, 99, 100, 2.5, 97.5}  # in percent; settings rather than results


def match(number: Number, values: Values) -> Hit | None:
    """Of several, one that is printed, before the number and close to it."""
    unmarked_percent = not number.percent and not number.whole and number.digits > 2 and number.value > 1
    for scale in (*scales(number), *[100] * unmarked_percent):
        found = values.repeatable.shown_as(number, scale)
        if number.whole and not number.percent:
            found = [value for value in found if value.salient]
        elif number.digits < 3 and not number.fraction:  # it would match some hidden value or other
            found = [v for v in found if v.salient or abs(v.number * scale) == abs(number.value)]
        elif scale != 1 and not number.percent:
            found = [value for value in found if value.shown]
        if found:
            start = number.span.start
            return Hit(min(found, key=lambda v: (not v.shown, v.start > start, abs(v.start - start))), scale)
    return None


def complement(number: Number, values: Values) -> Hit | None:
    """The value of which the number is one minus."""
    rest = (100 if number.percent else 1) - abs(number.value)
    hit = match(replace(number, value=rest), values) if number.digits > 2 and rest > 0 else None
    return hit if hit and hit.value.shown and 0 < hit.value.number < 1 else None


def is_literal(number: Number, values: Values) -> bool:
    return any(round(abs(number.value) / scale, 15) in values.literals for scale in scales(number)) or (
        abs(number.value) in values.literals
    )


def is_level(number: Number) -> bool:
    return number.places <= 3 and round(number.value * (1 if number.percent else 100), 6) in _LEVELS


def only_stored(number: Number, values: Values) -> bool:
    """Stored output has the number, and no fresh value does: its code failed, or is random."""
    stored = [v for scale in scales(number) for v in values.stored.shown_as(number, scale)]
    return any(
        not values.repeatable.count(abs(v.number) - 1.01 * v.slack, abs(v.number) + 1.01 * v.slack)
        for v in stored
    )


def repeated_fault(
    number: Number, hit: Hit | None, corrections: Sequence[Correction]
) -> tuple[Correction, float] | None:
    """The stale or wrong value that the number was taken from, and the number's scale."""
    if number.digits < 2 or (number.whole and not number.percent):
        return None
    for correction in corrections:
        if hit and not (correction.status is Status.WRONG and hit.value.number == correction.was):
            continue
        for scale in scales(number):
            reach = number.reach + doubt(correction.slack * scale, number.reach)
            if abs(correction.was * scale - number.value) <= reach and not number.shows(
                correction.right * scale
            ):
                return correction, scale
    return None
