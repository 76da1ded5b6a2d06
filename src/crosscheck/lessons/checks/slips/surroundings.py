"""Where a number stands: how far code is from it, what the words call it, and what its neighbours show."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from crosscheck.lessons.checks.matches import is_level, is_literal, may_be_result
from crosscheck.lessons.checks.value_index import Value, scales
from crosscheck.lessons.checks.values import Values
from crosscheck.lessons.document import Document
from crosscheck.lessons.extracting.arithmetic import Sum
from crosscheck.lessons.extracting.labels import Label, label
from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.extracting.passages import sentence

_WORD = re.compile(r"\w+")
_NEIGHBOURS = 6  # to either side
_PASSAGE = 150  # words
_PHRASE = 30  # words
_NAME = 70  # characters before a number that may name it
_SENTENCE = 100  # characters of it that count, to either side
_STEP = 4, 300  # the numbers, and the characters, before a result that the text works out in words
_SECTION = 4000  # characters
_MOST_SHOWN = 12


class Neighbour(NamedTuple):
    """Another number of the passage, with `between` more on the way to it, and the values that it `shows`."""

    number: Number
    between: int
    shows: Sequence[Value]
    in_code: bool
    in_sentence: bool
    adjacent: bool


@dataclass(frozen=True)
class Surroundings:
    layout: "Layout"
    start: int
    neighbours: Sequence[Neighbour]
    earlier: Sequence[Number]  # all the numbers just before it
    before: str  # its sentence up to it
    after: str
    name: Label  # of the words just before it
    subject: Label  # of its sentence
    repeats: int  # how often the text has the same number again
    repeated: float  # and how near, from 0 to 1
    may_be_simulated: bool
    operand_of: tuple[Number, Sum] | None
    result_of: Sum | None

    def sees(self, value: Value) -> bool:
        """Under code that failed, a number most likely quotes that, unless its neighbours say otherwise."""
        return not value.start < self.layout.failed_above(self.start) or any(
            other.start == value.start for neighbour in self.neighbours for other in neighbour.shows
        )


class Layout:
    """`hiding` are the starts of the chunks whose values are not known."""

    def __init__(
        self,
        document: Document,
        values: Values,
        numbers: Sequence[Number],
        sums: Mapping[Number, Sum],
        hiding: Sequence[int],
    ) -> None:
        self.values, self._prose, self._hiding = values, document.prose, sorted(hiding)
        self.all_code_ran = not hiding
        self._words = [word.start() for word in _WORD.finditer(document.prose)]
        self._code = sorted({v.start for v in values.salient.values if v.shown and not v.worked_out})
        self._numbers = numbers
        self._telling = [n for n in numbers if n.digits > 1 and may_be_result(n) and not is_level(n)]
        self._shown: dict[int, list[Value]] = {}
        self._results = {result.span.start: total for result, total in sums.items() if not total.lone}
        self._operands = {
            operand.span.start: (result, total)
            for result, total in sums.items()
            if not total.lone
            for operand in total.operands
        }

    def words_between(self, first: int, second: int) -> int:
        return abs(bisect_left(self._words, first) - bisect_left(self._words, second))

    def nearness(self, first: int, second: int) -> float:
        """From 1 down to 0, and a half at the far end of a passage."""
        return 1 / (1 + self.words_between(first, second) / _PASSAGE)

    def failed_above(self, start: int) -> int:
        """The start of the failed code above a place, if no results are printed in between; else -1."""
        failed, code = bisect_right(self._hiding, start), bisect_right(self._code, start)
        hidden = failed and (not code or self._code[code - 1] <= self._hiding[failed - 1])
        return self._hiding[failed - 1] if hidden else -1

    def fails_below(self, start: int) -> bool:
        failed, code = bisect_right(self._hiding, start), bisect_right(self._code, start)
        return failed < len(self._hiding) and self._hiding[failed] <= min(
            self._code[code : code + 1], default=self._hiding[failed]
        )

    def around(self, number: Number) -> Surroundings:
        (start, end), (most, reach) = number.span, _STEP
        opens, closes = sentence(self._prose, number.span)
        before = self._prose[max(opens, start - _SENTENCE) : start]
        after = self._prose[end : min(closes, end + _SENTENCE)]
        index = bisect_left(self._numbers, start, key=_start)
        again = [v.start for v in self.values.typed.shown_exactly(number) if v.start != start]
        return Surroundings(
            self,
            start,
            neighbours=self._neighbours(start, range(opens, closes)),
            earlier=[n for n in self._numbers[max(0, index - most) : index] if _start(n) > start - reach],
            before=before,
            after=after,
            name=label(before[-_NAME:]),
            subject=label(f"{before} {after}"),
            repeats=len(again),
            repeated=max((self.nearness(other, start) for other in again), default=0),
            may_be_simulated=self.values.may_be_simulated(number, _SECTION),
            operand_of=self._operands.get(start),
            result_of=self._results.get(start),
        )

    def _neighbours(self, start: int, in_sentence: range) -> list[Neighbour]:
        first, last = (find(self._telling, start, key=_start) for find in (bisect_left, bisect_right))
        sides = (
            self._telling[max(0, first - _NEIGHBOURS) : first][::-1],
            self._telling[last : last + _NEIGHBOURS],
        )
        return [
            Neighbour(
                number,
                between,
                self._shown_by(number),
                in_code=is_literal(number, self.values),
                in_sentence=_start(number) in in_sentence,
                adjacent=between < 2 and words < _PHRASE,
            )
            for side in sides
            for between, number in enumerate(side)
            if (words := self.words_between(_start(number), start)) < _PASSAGE
        ]

    def _shown_by(self, number: Number) -> list[Value]:
        """The nearest computed values that it equals."""
        start = _start(number)
        if start not in self._shown:
            equal = (v for scale in scales(number) for v in self.values.quotable.shown_as(number, scale))
            computed = (value for value in equal if not value.typed_unit and value.start != start)
            self._shown[start] = sorted(computed, key=lambda value: abs(value.start - start))[:_MOST_SHOWN]
        return self._shown[start]


def _start(number: Number) -> int:
    return number.span.start
