"""An interval with one right end: the other is held to the computed interval, or to one typed before."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from crosscheck.lessons.checks.slips.clues_of_other import follows_from_text
from crosscheck.lessons.checks.slips.keystrokes import MOST_UNITS, MOVED_POINT, SWAPPED, typing_slip
from crosscheck.lessons.checks.slips.surroundings import Layout
from crosscheck.lessons.checks.value_index import Hit, doubt, scales
from crosscheck.lessons.checks.values import Values
from crosscheck.lessons.document import Document
from crosscheck.lessons.extracting.mentions import Mention
from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.report import Claim, Kind, Status
from crosscheck.lessons.running.record import Trust

_MOST_UNITS_SHORT = 3.5  # for ends of two digits
_SAME_EXAMPLE = 1500  # words, past which two digits equal an end by chance
_SAME_PASSAGE = 1000  # characters
_MOST_EARLIER = 5


def missed_end(lower: Number, upper: Number, layout: Layout) -> tuple[Number, Hit] | None:
    """One end is that of a computed interval, the other narrowly is not, and no interval has both."""
    values = layout.values
    if lower.unit != upper.unit or lower.digits < 1 or upper.digits < 2:
        return None
    if {abs(lower.value), abs(upper.value)} <= values.literals or (lower.whole and not upper.percent):
        return None
    misses: list[tuple[Number, Hit]] = []
    for scale in scales(upper):
        if _both_in_one_result(lower, upper, values, scale):
            return None
        for side, (kept, other) in enumerate(((lower, upper), (upper, lower))):
            for ends in values.intervals(side, kept.value / scale, 1.2 * kept.reach / scale):
                if _shows(kept, Hit(ends[side], scale)):
                    misses.append((other, Hit(ends[1 - side], scale)))
    if any(_shows(*miss) for miss in misses):
        return None
    likely = [miss for miss in misses if _is_meant(*miss, lower, upper, layout)]
    return min(likely, key=lambda miss: _distance(*miss), default=None)


def _distance(end: Number, hit: Hit) -> float:
    return abs(end.value - hit.value.number * hit.scale)


def _shows(end: Number, hit: Hit) -> bool:
    return _distance(end, hit) <= end.reach + doubt(hit.value.slack * hit.scale, end.reach)


def _is_meant(end: Number, hit: Hit, lower: Number, upper: Number, layout: Layout) -> bool:
    value, short = hit.value, max(lower.digits, upper.digits) < 3
    most = min((_MOST_UNITS_SHORT if short else MOST_UNITS) * end.unit, (upper.value - lower.value) / 4)
    if (
        _distance(end, hit) >= most
        or value.trust is not Trust.EXACT
        or abs(value.number) in layout.values.literals
    ):
        return False
    if short and layout.words_between(value.start, end.span.start) > _SAME_EXAMPLE:
        return False
    around = layout.around(end)
    return around.sees(value) and not follows_from_text(end, around)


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


def restated_ends(document: Document, mentions: Sequence[Mention]) -> Iterator[tuple[Number, Claim]]:
    """An interval given again with one end the same, and the point or two digits moved in the other."""
    intervals = [(mention.number, mention.upper) for mention in mentions if mention.upper]
    for index, later in enumerate(intervals):
        for earlier in intervals[max(0, index - _MOST_EARLIER) : index]:
            if later[0].span.start - earlier[0].span.start > _SAME_PASSAGE:
                continue
            for same in (0, 1):
                kept, meant, number = later[same], earlier[1 - same], later[1 - same]
                if number.places == kept.places != meant.places:  # an interval's ends are printed alike
                    meant, number = number, meant
                telling = number.digits > 1 and not (number.whole or kept.whole or number.text[-1] in "05")
                slip = (
                    typing_slip(number, meant.value) if telling and kept.text == earlier[same].text else None
                )
                if slip and slip.name in (MOVED_POINT, SWAPPED) and slip.places == meant.places:
                    place = document.place(meant.span.start)
                    detail = f"the interval with the end {kept.text} has {meant.text} at {place}"
                    claim = document.claim(
                        number.span, Kind.PROSE, Status.SUSPECT, right=meant.text, detail=detail
                    )
                    yield number, replace(claim, cause=slip.name)
