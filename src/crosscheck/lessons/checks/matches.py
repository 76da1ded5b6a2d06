"""Which computed value a written number shows."""

from collections.abc import Sequence

from crosscheck.lessons.checks.value_index import Hit, Value, doubt, scales
from crosscheck.lessons.checks.values import SHORT_VECTOR, Correction, Values
from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.report import Status

_CLOSE_BY = 3000  # characters
_COINCIDENCE = 0.05
_LEVELS = {1, 5, 10, 50, 80, 90, 95, 99, 100, 2.5, 97.5}  # in percent; settings rather than results


def may_be_result(number: Number) -> bool:
    """Small whole numbers and years are counts, indices and dates far more often than results."""
    if not number.whole or number.percent:
        return True
    return number.digits > 2 and not 1800 <= number.value <= 2100


def scales_shown(number: Number) -> tuple[float, ...]:
    """A percentage may have lost its sign, as in a table."""
    unmarked_percent = not number.percent and not number.whole and number.digits > 2 and number.value > 1
    return (1, 100) if unmarked_percent else scales(number)


def match(number: Number, values: Values) -> Hit | None:
    """Of several, one that is printed, before the number and close to it."""
    start, hits = number.span.start, []

    def rank(value: Value) -> tuple[bool, bool, bool, int]:
        return not value.salient, not value.shown, value.start > start, abs(value.start - start)

    for scale in scales_shown(number):
        found = values.repeatable.shown_as(number, scale)
        if number.whole and not number.percent:
            found = [value for value in found if value.salient]
        elif number.digits < 3 and not number.fraction:  # it would match some hidden value or other
            found = [v for v in found if v.salient or abs(v.number * scale) == abs(number.value)]
        elif scale != 1 and not number.percent:
            found = [value for value in found if value.shown]
        if found:
            hits.append(Hit(min(found, key=rank), scale))
            if not is_coincidence(number, hits[-1], values):
                return hits[-1]
    return hits[0] if hits else None


def is_coincidence(number: Number, hit: Hit, values: Values) -> bool:
    """The value is buried in data or a plot's grid, among so many that most numbers would equal one."""
    value = hit.value
    if value.salient or number.fraction:
        return False
    if value.among <= SHORT_VECTOR and abs(value.start - number.span.start) < _CLOSE_BY:
        return False
    return values.repeatable.chance(number, hit.scale) > _COINCIDENCE


def is_literal(number: Number, values: Values) -> bool:
    return any(round(abs(number.value) / scale, 15) in values.literals for scale in scales(number)) or (
        abs(number.value) in values.literals
    )


def is_level(number: Number) -> bool:
    percent = number.percent or number.value == 97.5  # as in "the 97.5th percentile"
    return number.places <= 3 and round(number.value * (1 if percent else 100), 6) in _LEVELS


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
