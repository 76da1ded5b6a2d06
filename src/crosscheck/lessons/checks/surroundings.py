"""Where a number stands: which code is near it, and what the numbers around it quote."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from crosscheck.lessons.checks.matches import is_level
from crosscheck.lessons.checks.value_index import Value
from crosscheck.lessons.checks.values import Values
from crosscheck.lessons.document import Document
from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.extracting.passages import headings, paragraph, sentence
from crosscheck.lessons.report import Claim

_STEP = 4, 300  # the numbers, and the characters, before a result that the text works out in words
_WORDS = re.compile(r"\S")
_NEW_SECTION = 4000
_NEARBY_CHUNKS = 3
_MOST_FELLOWS = 50


@dataclass(frozen=True)
class Surroundings:
    """Code is known by where it starts."""

    unrelated: float  # the share of the text's numbers that match nothing
    nearby: Sequence[int]  # the code just before the number
    following: Sequence[int]  # the code just after it, and that which the adjacent lines quote
    fellows: Sequence[Value]  # what the other numbers on its line match
    quoted: Container[int]  # the code that numbers in its paragraph come from
    kin: int  # how many other numbers in its paragraph match
    strangers: int  # and how many do not
    in_sentence: Container[float]  # the values that others in its sentence or its table's row show
    ends: Mapping[int, int]  # where the prose goes on after each chunk
    start: int
    headings: Sequence[int]  # all the lesson's
    visible: tuple[int, int]  # past these places lies code that failed, and might have given the number

    def distance(self, value: Value) -> int:
        """In characters. A heading in between counts for a long way."""
        crossed = abs(bisect_left(self.headings, value.start) - bisect_left(self.headings, self.start))
        return abs(self.start - value.start) + _NEW_SECTION * bool(crossed)

    def code_end(self, value: Value) -> int:
        return self.ends.get(value.start, value.start)

    def sees(self, value: Value) -> bool:
        return value.start in self.quoted or self.visible[0] < value.start < self.visible[1]


class Layout:
    """`settled` has the prose's numbers in order, and `hits` the values that some of them show.

    `hiding` are the starts of the chunks whose values are not known.
    """

    def __init__(
        self,
        document: Document,
        values: Values,
        settled: Mapping[Number, Claim | None],
        hits: Mapping[Number, Value],
        hiding: Sequence[int],
    ) -> None:
        self._document, self._hiding = document, sorted(hiding)
        self._code = sorted({value.start for value in values.salient.values if value.shown})
        self._settled = dict(settled)
        # A short number equals some value far away by chance, and says nothing of its neighbours.
        self._hits = {
            n: v for n, v in hits.items() if n.digits > 2 or abs(n.span.start - v.start) < 2 * _NEW_SECTION
        }
        self._numbers = [number for number in settled if number in self._hits or _tells(number, short=False)]
        self._ends = {chunk.start: _next_words(document.prose, chunk.start) for chunk in document.chunks}
        self._headings = headings(document.prose)
        self._typed = list(settled)
        self._starts = [number.span.start for number in self._numbers]
        self._unrelated = {
            short: _unmatched_share([claim for n, claim in settled.items() if _tells(n, short=short)])
            for short in (False, True)
        }
        self._lines: dict[int, list[Value]] = {}
        for number, value in self._hits.items():
            self._lines.setdefault(document.line(number.span.start), []).append(value)

    def around(self, number: Number) -> Surroundings:
        start = number.span.start
        index, line = bisect_right(self._code, start), self._document.line(start)
        adjacent = [
            v for step in (-1, 1) for v in self._lines.get(line + step, [])[:_MOST_FELLOWS] if v.shown
        ]
        first, last = (
            bisect_left(self._starts, edge) for edge in paragraph(self._document.prose, number.span)
        )
        others = [other for other in self._numbers[first:last] if other is not number]
        hits = [(other, self._hits[other]) for other in others if other in self._hits]
        opens, closes = sentence(self._document.prose, number.span)
        return Surroundings(
            self._unrelated[number.digits < 3],
            nearby=self._code[max(0, index - _NEARBY_CHUNKS) : index],
            following=[*self._code[index : index + 1], *(value.start for value in adjacent)],
            fellows=self._lines.get(line, [])[:_MOST_FELLOWS],
            quoted={value.start for other, value in hits if value.shown or other.digits > 3},
            kin=len(hits),
            strangers=sum(not self._settled[other] for other in others),
            in_sentence={value.number for other, value in hits if opens <= other.span.start < closes},
            ends=self._ends,
            start=start,
            headings=self._headings,
            visible=self._visible(start),
        )

    def follows_from_text(self, number: Number) -> bool:
        """It is one step from the numbers just before it, as in "the mean of 31 and 32 is 31.5"."""
        (most, reach), start = _STEP, number.span.start
        index = bisect_left(self._typed, start, key=lambda other: other.span.start)
        sizes = {
            abs(n.value) for n in self._typed[max(0, index - most) : index] if n.span.start > start - reach
        }
        steps = [step for size in sizes - {0} for step in (size * size, math.sqrt(size), 1 / size)]
        for small, large in combinations(sorted(sizes - {0, 1}), 2):
            steps += [large * small, large / small, small / large]
            if large < 1000 * small:
                steps += [large + small, large - small, (large + small) / 2]
        return number.digits > 2 and any(number.shows(math.copysign(step, number.value)) for step in steps)

    def _visible(self, start: int) -> tuple[int, int]:
        index = bisect_right(self._hiding, start)
        before, after = self._hiding[max(index - 1, 0) : index], self._hiding[index : index + 1]
        code = bisect_right(self._code, start)
        if before and (
            not code or self._code[code - 1] <= before[0]
        ):  # it most likely quotes the failed code
            return before[0], start
        return before[0] if before else -1, after[0] if after else len(self._document.body)


def _next_words(prose: str, start: int) -> int:
    words = _WORDS.search(prose, start)
    return words.start() - 1 if words else len(prose)


def _tells(number: Number, *, short: bool) -> bool:
    """Whether it says how often numbers like it match."""
    decimal = not number.fraction and (number.percent or not number.whole)
    return decimal and number.digits >= (2 if short else 3) and not is_level(number)


def _unmatched_share(claims: Sequence[Claim | None]) -> float:
    # The number in question is itself among those that match nothing, so the share is never 0.
    return max(sum(claim is None for claim in claims), 1) / (len(claims) + 1)
