"""When a number that equals no computed value is a slip rather than something else.

Any number lies near some value if there are enough values. So a miss counts only if it would rarely
come about by chance, given how crowded the values are and how many of the text's numbers are unrelated.
"""

from crosscheck.lessons.checks.surroundings import Surroundings
from crosscheck.lessons.checks.value_index import Hit, doubt, scales
from crosscheck.lessons.checks.values import Values
from crosscheck.lessons.extracting.mentions import Mention
from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.running.record import Trust

MOST_UNITS = 9.5
MOST_SHARE = 0.05
MOST_UNITS_SHORT = 1.5  # for a number of two digits
MOST_UNITS_VOUCHED = 5.5  # if the line's other numbers come from the code just before it
MOST_UNITS_END = 3.5  # for an interval's end of two digits
CHANCE = 0.05
CHANCE_NEARBY = 0.15
CHANCE_UNPRINTED = 0.02
CHANCE_SHORT = 0.03
_GRID = 30  # a longer vector that is not printed is data, or the points of a plot
_SAME_SECTION = 4000
_SAME_EXAMPLE = 1500  # characters


def near_miss(mention: Mention, values: Values, around: Surroundings) -> Hit | None:
    number = mention.number
    size, short = abs(number.value), number.digits < 3
    if mention.exempt or number.digits < 2 or (short and (mention.hedged or number.text[-1] in "05")):
        return None
    if number.whole and not number.percent and (number.text.endswith("0") or mention.hedged):
        return None
    if values.may_be_simulated(number):
        return None
    nearby = {*around.nearby, *(fellow.start for fellow in around.fellows if fellow.shown)}
    nearby.update(() if short else around.following)
    vouched = any(fellow.shown and fellow.start in around.nearby for fellow in around.fellows)
    most = MOST_UNITS if not short else MOST_UNITS_VOUCHED if vouched else MOST_UNITS_SHORT
    reach = min(most * number.unit, size / 10)
    operand = any(values.operands.shown_as(number, scale) for scale in scales(number))
    best: tuple[float, Hit] | None = None
    for scale in scales(number):
        for value in values.salient.between((size - reach) / scale, (size + reach) / scale):
            hit = Hit(value, scale)
            units = hit.units_from(number)
            quoted = (short or (number.digits == 3 and units > MOST_UNITS_SHORT)) and any(
                abs(f.number - value.number) < 1e-4 * abs(f.number) for f in around.fellows
            )
            if value.operand and operand:  # sums that hold have both, so they are two inputs
                continue
            if (
                quoted
                or not around.sees(value)
                or not _can_be_missed(number, hit, units, value.start in nearby)
            ):
                continue
            if number.digits == 3 and not _is_at_hand(number, hit, values, around, value.start in nearby):
                continue
            chance = values.distinct.chance(number, scale, max(units, 1))
            rank = units * (1 if value.start in nearby else 3) * (1 if value.shown else 2)
            wide = units * number.unit > MOST_SHARE * size
            limit = CHANCE_SHORT if short or wide else CHANCE_NEARBY if value.start in nearby else CHANCE
            if chance * around.unrelated < limit and (not best or rank < best[0]):
                best = rank, hit
    return best[1] if best else _missed_unprinted(number, values, around)


def _missed_unprinted(number: Number, values: Values, around: Surroundings) -> Hit | None:
    """With enough digits, even one element of a vector that is never printed can be recognised."""
    if number.digits < 4 or number.whole:
        return None
    scale, size = scales(number)[0], abs(number.value)
    reach = MOST_UNITS * number.unit
    if values.repeatable.chance(number, scale, MOST_UNITS) * around.unrelated >= CHANCE_UNPRINTED:
        return None
    near = values.repeatable.between((size - reach) / scale, (size + reach) / scale)
    hits = [
        Hit(v, scale)
        for v in near
        if v.trust is Trust.EXACT and not v.salient and not v.slack and v.among <= _GRID
        if around.sees(v) and abs(v.number) not in values.literals and not Hit(v, scale).ends_before(number)
    ]
    return min(hits, key=lambda hit: hit.units_from(number), default=None)


def _is_at_hand(number: Number, hit: Hit, values: Values, around: Surroundings, nearby: bool) -> bool:
    """Three digits need a value that is close by or is spoken of here, unless they are its first digits."""
    value, size = hit.value, abs(hit.value.number)
    if value.step or 0 < size * hit.scale - abs(number.value) < number.unit:
        return True
    if value.worked_out and hit.units_from(number) > MOST_UNITS_SHORT:  # its operands may be rounded
        return False
    if nearby and around.distance(value) < 3 * _SAME_SECTION:
        return True
    reach = number.reach / hit.scale
    typed = values.typed.between(size - reach, size + reach)
    return any(other.step <= 2.1 * reach and around.distance(other) < _SAME_SECTION for other in typed)


def _can_be_missed(number: Number, hit: Hit, units: float, nearby: bool) -> bool:
    value = hit.value
    if value.slack * hit.scale > number.unit * 0.51:  # printed with fewer digits than the text has
        return False
    if (
        number.digits == 3
        and value.start > number.span.start
        and not nearby
        and units > MOST_UNITS_SHORT
        and not value.step
    ):
        return False  # text before the code describes the data more often than it foretells a result
    if value.operand and (abs(value.start - number.span.start) > _SAME_EXAMPLE or 0.99 < value.number < 1):
        return False  # 0.995 and 0.996 are one-digit numbers at heart, and often both inputs
    if value.step:  # an input, which the text restates digit for digit
        return number.digits > 2 and abs(value.step * hit.scale / number.unit - 1) < 0.1
    if number.whole and not number.percent:
        return value.shown and value.number.is_integer() and number.digits > (3 if nearby else 4)
    if value.number.is_integer() or hit.ends_before(number):
        return False
    if number.digits < 3:
        return value.shown and nearby and value.trust is Trust.EXACT
    # Text about a simulation often gives the exact value, which lies close by.
    return value.trust is Trust.EXACT or (value.shown and (units < MOST_UNITS_SHORT or number.digits > 3))


def missed_end(
    lower: Number, upper: Number, values: Values, around: Surroundings
) -> tuple[Number, Hit] | None:
    """One end is that of a computed interval, the other narrowly is not, and no interval has both."""
    if lower.unit != upper.unit or min(lower.digits, upper.digits) < 1 or upper.digits < 2:
        return None
    if {abs(lower.value), abs(upper.value)} <= values.literals or (lower.whole and not upper.percent):
        return None
    best: tuple[float, Number, Hit] | None = None
    for scale in scales(upper):
        if _both_in_one_result(lower, upper, values, scale):
            return None
        near = [
            values.intervals(side, n.value / scale, 1.2 * n.reach / scale)
            for side, n in enumerate((lower, upper))
        ]
        for ends in (*near[0], *near[1]):
            fits = [
                abs(n.value - v.number * scale) <= n.reach + doubt(v.slack * scale, n.reach)
                for n, v in zip((lower, upper), ends, strict=True)
            ]
            if all(fits):
                return None
            if any(fits) and ends[0].trust is Trust.EXACT and around.sees(ends[0]):
                number, hit = (upper, Hit(ends[1], scale)) if fits[0] else (lower, Hit(ends[0], scale))
                units = abs(number.value - hit.value.number * scale) / number.unit
                most = MOST_UNITS if max(lower.digits, upper.digits) > 2 else MOST_UNITS_END
                narrow = units * number.unit < 0.25 * (upper.value - lower.value)
                exact = abs(hit.value.number) in values.literals
                if units < most and narrow and not exact and (not best or units < best[0]):
                    best = units, number, hit
    return best[1:] if best else None


def _both_in_one_result(lower: Number, upper: Number, values: Values, scale: float) -> bool:
    """Both ends are printed by one chunk, or kept in its stored output, though not as a pair that we know."""
    starts = [
        {
            v.start
            for v in values.repeatable.shown_as(n, scale)
            if v.shown and (n.digits > 2 or not v.slack) and v.trust is Trust.EXACT
        }
        for n in (lower, upper)
    ]
    return bool(starts[0] & starts[1]) or all(map(values.may_be_simulated, (lower, upper)))
