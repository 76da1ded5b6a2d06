"""When a number that equals no computed value is a typing slip of one.

Many numbers are one keystroke from some value. A slip counts by how few numbers are so close to that value,
and by how likely the text is to be quoting it just here. The weights were fitted to public books, with and
without planted slips; docs/performance.md has the figures for other books.
"""

from collections.abc import Iterator
from typing import NamedTuple

from crosscheck.lessons.checks.keystrokes import MOVED_POINT, Slip, slips
from crosscheck.lessons.checks.surroundings import Surroundings
from crosscheck.lessons.checks.value_index import Hit, Value, scales
from crosscheck.lessons.checks.values import Values
from crosscheck.lessons.extracting.mentions import Mention
from crosscheck.lessons.extracting.numbers import Number

ENOUGH = 1.2
_BEFORE = (1.0, 0.2, 0.1)  # the weight of the code just before a number, last chunk first
_AFTER = 0.15
_QUOTED = 0.5  # code that other numbers in the paragraph come from
_ELSEWHERE = 0.01
_RESTATED = 0.1  # a value that the text has right in another place
_HALF_WEIGHT = 1500  # characters
_RIGHT_BELOW = 500
_SAME_SECTION = 4000
_CROWDING = 0.75  # the power of a chunk's count of results by which they share its weight


class Mistyped(NamedTuple):
    hit: Hit
    slip: Slip
    evidence: float


def mistyped(mention: Mention, values: Values, around: Surroundings) -> Mistyped | None:
    """The value that the number most likely stands for, if the evidence is enough."""
    number = mention.number
    if not number.value or mention.exempt or mention.listed or values.may_be_simulated(number, _SAME_SECTION):
        return None
    rarity = _rarity(number, values, around)
    found = [
        Mistyped(hit, slip, rarity * slip.share * _weight(number, hit, slip, values, around))
        for slip in slips(number)
        if slip.size >= (9.9 if slip.name == MOVED_POINT and slip.places > 1 else 99.9) * slip.unit
        for hit in _candidates(number, slip, values)
    ]
    best = max(found, key=lambda candidate: candidate.evidence, default=None)
    if not best or best.evidence < ENOUGH:
        return None
    # Of the slips that lead from this value, name the plainest.
    return next(candidate for candidate in found if candidate.hit == best.hit)._replace(
        evidence=best.evidence
    )


def _candidates(number: Number, slip: Slip, values: Values) -> Iterator[Hit]:
    meant = Number(number.span, "", slip.size, slip.places - (number.exponent or 0))
    for scale in scales(number):
        for value in values.salient.shown_as(meant, scale):
            hit = Hit(value, scale)
            padded = slip.places > 0 and scale == 1 and value.number.is_integer()  # 97 is not written 97.0
            possible = not number.percent or 0 < value.number * scale <= 100
            if possible and not (
                padded or value.step or value.slack * scale > 0.51 * slip.unit or hit.ends_before(meant)
            ):
                yield hit


def _rarity(number: Number, values: Values, around: Surroundings) -> float:
    """How unlikely these very digits are, if the number is about something else."""
    size = abs(number.value)
    rarity = (1 - size if 0.99 < size < 1 else size) / number.unit  # 0.999 has one digit at heart
    if number.whole and number.value % 100 == 0:  # and so has 500
        rarity /= 100
    rarity /= max(len(values.typed.shown_exactly(number)), 1)  # what is typed twice is more often meant
    rarity *= (1 + around.kin) / (1 + around.kin + 2 * around.strangers)
    for applies, factor in (
        (number.whole and not number.percent, 0.1),
        (number.exponent is None and number.text.endswith(("0", "25", "75")), 0.3),
    ):
        rarity *= factor if applies else 1
    return rarity


def _weight(number: Number, hit: Hit, slip: Slip, values: Values, around: Surroundings) -> float:
    """How likely the text is to quote this value here, from 1 for the only result of the code just above."""
    value, start = hit.value, number.span.start
    quoted = value.start in around.quoted
    before = dict(zip(reversed(around.nearby), _BEFORE, strict=False))
    place = before.get(value.start, _AFTER if value.start in around.following else 0)
    weight = max(max(place, _QUOTED * quoted) * _faded(value, around), _ELSEWHERE)
    weight *= (1 if value.shown else 0.4) / values.results_of(value.start) ** _CROWDING
    size, unit = slip.size / hit.scale, slip.unit / hit.scale
    elsewhere = values.typed.between(size * (1 - 1e-9), size * (1 + 1e-9)) if size > 99.9 * unit else []
    weight += _RESTATED * max(
        (_faded(other, around) for other in elsewhere if other.step < 1.1 * unit), default=0
    )
    for applies, factor in (
        ((value.number < 0) != (number.value < 0), 0.3),
        (value.start > start and not place and not quoted, 0.15),  # text seldom foretells results
        (slip.places > 1 and slip.size == abs(value.number) and round(slip.size / slip.unit) % 10 == 0, 0.2),
        (not around.sees(value), 0.02),
        (not value.worked_out and 0 < start - around.code_end(value) < _RIGHT_BELOW, 3),
        (
            value.worked_out and number.digits < 4,
            0.2,
        ),  # a step on the way, which the text may go on to change
        (number.digits < 4 and value.number in around.in_sentence, 0.1),  # then the two are being compared
        (number.whole and number.digits < 5 and hit.units_from(number) < 1, 0),  # rounded up on purpose
        (number.digits < 3 and slip.name != MOVED_POINT, 0.3),
    ):
        weight *= factor if applies else 1
    return weight


def _faded(value: Value, around: Surroundings) -> float:
    return 1 / (1 + around.distance(value) / _HALF_WEIGHT)
