"""Whether a number in prose is a slip of a computed value.

A number can be read in three ways: as a value that it equals, as a slip of a value, or as none of the
lesson's. Each reading has its clues, and the clues their weights. The number is suspect if its best
reading as a slip is well ahead of every other.
"""

import math
import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from heapq import nsmallest
from itertools import islice
from typing import NamedTuple

from crosscheck.lessons.checks.complements import complement
from crosscheck.lessons.checks.matches import is_level, is_literal, may_be_result, only_stored, scales_shown
from crosscheck.lessons.checks.slips import clues_of_other, clues_of_value
from crosscheck.lessons.checks.slips.keystrokes import CHANGED, MOVED_POINT, NEAR, Slip, near_misses, slips
from crosscheck.lessons.checks.slips.surroundings import Layout, Surroundings
from crosscheck.lessons.checks.slips.weights import LEAD, Clues, lead_beside_value, points
from crosscheck.lessons.checks.sums import moves_away
from crosscheck.lessons.checks.value_index import Hit, Value, scales
from crosscheck.lessons.checks.values import Values
from crosscheck.lessons.extracting.mentions import Mention
from crosscheck.lessons.extracting.numbers import Number

_TENFOLD = re.compile(
    r"\b(?:ten(?:fold|ths?)?|d[eé]cad[ea]s?|zehn\w*|jahrzehnt\w*|diez|dix)\b"
    r"|\b(?:per|by|every|each|pro|cada) 10\b"
    r"|(?<![\d.,])10(?:-[^\W\d]| [^\W\d]{3,}s\b)",  # a 10-point rise, or 10 years
    re.I,
)
_EXTREME = 1e300  # beyond it, a slip of a number may be no double
_FEW_RESULTS = 8
_CLOSE_BY = 120  # words
_MOST_READINGS = 14  # of each sort; those of the nearest results are weighed


class Mistyped(NamedTuple):
    hit: Hit
    slip: Slip
    clues: Clues


def mistyped(mentions: Sequence[Mention], unmatched: Set[Number], layout: Layout) -> dict[Number, Mistyped]:
    """The slips among these numbers. The `unmatched` ones equal none of the lesson's values."""
    found, doubtful, unexplained = {}, [], 0
    for mention in (mention for mention in mentions if is_open(mention, layout.values)):
        number, around = mention.number, layout.around(mention.number)
        if best := max(as_slips(mention, around), key=lambda each: points(each.clues), default=None):
            lead, *over_equals = (points(best.clues) - points(clues) for clues in as_sound(mention, around))
            if min([lead, *over_equals]) >= LEAD:
                found[number] = best
            elif min(over_equals, default=LEAD) >= LEAD and _stands_by_its_value(number, best, around):
                doubtful.append((number, best, lead))
        unexplained += number in unmatched and number not in found
    for number, best, lead in sorted(doubtful, key=lambda each: -each[2]):
        if lead >= lead_beside_value(unexplained):
            found[number], unexplained = best, unexplained - 1
    return found


def _stands_by_its_value(number: Number, typed: Mistyped, around: Surroundings) -> bool:
    """It is close to a value that is one of few, and neither the text nor failed code accounts for it."""
    layout, value, slip = around.layout, typed.hit.value, typed.slip
    three_digits = number.digits > 2 or _meant(number, slip).digits == 3
    return (
        layout.all_code_ran
        and not number.whole
        and (three_digits or slip.name == MOVED_POINT or typed.hit.units_from(number) < 1.5)
        and value.salient
        and layout.values.results_beside(value) <= _FEW_RESULTS
        and layout.words_between(value.start, around.start) <= _CLOSE_BY
        and not (clues_of_other.follows_from_text(number, around) or is_literal(number, layout.values))
        and not (is_level(number) or complement(number, layout.values))
    )


def is_open(mention: Mention, values: Values) -> bool:
    """Whether it is weighed at all."""
    number = mention.number
    readable = number.digits > 1 and 1 / _EXTREME < number.unit < abs(number.value) < _EXTREME
    return readable and may_be_result(number) and not mention.exempt and not only_stored(number, values)


def as_sound(mention: Mention, around: Surroundings) -> Iterator[Clues]:
    number, quotable = mention.number, around.layout.values.quotable
    yield clues_of_other.unrelated(mention, around)
    hits = (
        Hit(value, scale)
        for scale in scales_shown(number)
        for value in quotable.shown_as(number, scale)
        if not _rests_on_it(value, around)
    )
    for hit in nsmallest(_MOST_READINGS, hits, key=lambda hit: _remoteness(hit.value, around)):
        yield clues_of_value.as_typed(number, hit, around)


def as_slips(mention: Mention, around: Surroundings) -> Iterator[Mistyped]:
    number = mention.number
    if number.digits > 3 and clues_of_other.follows_from_text(number, around):  # too many for chance
        return iter(())
    found = sorted(_one_slip_away(number, around.layout.values), key=lambda f: _remoteness(f[0], around))
    readings = (
        Mistyped(hit, slip, clues_of_value.with_slip(meant, hit, slip, number, around))
        for value, scale, slip, meant in found
        if _could_give(hit := Hit(value, scale), meant, slip, number)
        and around.sees(value)
        and not _rests_on_it(value, around)
        and not _on_purpose(mention, meant, hit, around)
    )
    return islice(readings, _MOST_READINGS)


def _one_slip_away(number: Number, values: Values) -> Iterator[tuple[Value, float, Slip, Number]]:
    """Each value with its scale, the slip, and the number that was meant."""
    for slip in (*slips(number), *near_misses(number)):
        reach = 0.6 * slip.unit
        for scale in scales(number) if slip.size > 9.9 * slip.unit else ():
            if values.quotable.count((slip.size - reach) / scale, (slip.size + reach) / scale):
                meant = _meant(number, slip)
                for value in values.quotable.shown_as(meant, scale):
                    yield value, scale, slip, meant


def _meant(number: Number, slip: Slip) -> Number:
    size = -slip.size if number.value < 0 else slip.size
    return replace(number, value=size, places=slip.places, digits=len(str(round(slip.size / slip.unit))))


def _could_give(hit: Hit, meant: Number, slip: Slip, number: Number) -> bool:
    """Whether an author would write the value as `meant`, and this slip is the way from there."""
    value, units = hit.value, hit.units_from(number)
    if units <= 0.5 + 1e-9 or (units < 1.5 and slip.name not in (CHANGED, NEAR)):
        return False
    if number.percent and not 0 < value.number * hit.scale <= 100:
        return False
    if value.typed_unit:  # an input, which the text restates digit for digit
        return abs(value.typed_unit * hit.scale / slip.unit - 1) < 0.1
    padded = slip.places > 0 and hit.scale == 1 and value.number.is_integer()  # 97 is not written 97.0
    return not padded and value.slack * hit.scale <= 0.51 * slip.unit and not hit.ends_before(meant)


def _on_purpose(mention: Mention, meant: Number, hit: Hit, around: Surroundings) -> bool:
    """An author may well write this number for the value, or beside it."""
    number = mention.number
    if around.result_of and moves_away(number, around.result_of, meant):
        return True
    if math.isclose(number.value, meant.value, rel_tol=0.1) and around.may_be_simulated:
        return True
    if any(math.isclose(number.value, meant.value * factor) for factor in (10, 0.1)):
        return bool(_TENFOLD.search(f"{around.before} {around.after}"))
    if number.whole and not number.percent:  # its degrees of freedom, say, or a size that is rounded up
        return number.digits < 5 and hit.units_from(number) < 2.5
    return number.digits <= mention.loose_digits and hit.units_from(number) < 1.5


def _rests_on_it(value: Value, around: Surroundings) -> bool:
    """The value is the number itself, or part of a sum that it goes into."""
    if not (value.worked_out or value.operand):
        return False
    result, total = around.operand_of or (None, None)
    own = (result, *total.operands) if result and total else ()
    return value.start == around.start or any(value.start == number.span.start for number in own)


def _remoteness(value: Value, around: Surroundings) -> int:
    return (abs(value.start - around.start) + 500) * (1 if value.salient else 10)
