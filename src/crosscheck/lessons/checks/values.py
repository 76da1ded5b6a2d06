"""The values that a lesson computes, to hold its written numbers against."""

import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from crosscheck.lessons.document import Chunk
from crosscheck.lessons.extracting.mentions import in_chunk
from crosscheck.lessons.extracting.numbers import Number, in_code
from crosscheck.lessons.extracting.outputs import printed_numbers
from crosscheck.lessons.report import Status
from crosscheck.lessons.running.record import Run, Step, Trust

_MOST_INTERVALS = 200
_MOST_CANDIDATES = 300
_WINDOW = 1.5  # values this many times larger or smaller tell how crowded they are
_SMALL = 4  # a vector this short is a result even if it is never printed
_PART = re.compile(
    r"[.$][^\W\d]\w*(?![\w(.])|\.\w+(?=\.\w+(?![\w(]))"
)  # of an object; deep parts are its working
_FIRST_ROWS = re.compile(r"\b(?:head|tail|glimpse|str)\(\w*\)$")
_LONG_OUTPUT = 150  # numbers; more than that is a listing of data


@dataclass(frozen=True)
class Value:
    """`slack` is the doubt in a value known only as printed. Only `salient` ones can be narrowly missed."""

    number: float
    source: str
    start: int  # of the code that computes it
    trust: Trust = Trust.EXACT
    slack: float = 0.0
    shown: bool = False
    salient: bool = False
    step: float = 0.0  # for a constant in the code or an operand, the unit of its last digit
    among: int = 1  # the length of its vector
    operand: bool = False  # of written arithmetic; it matches nothing, since it would match itself


@dataclass(frozen=True)
class Hit:
    """A value that a number shows or misses, once it is multiplied by `scale`."""

    value: Value
    scale: float = 1

    def units_from(self, number: Number) -> float:
        return abs(abs(self.value.number * self.scale) - abs(number.value)) / number.unit

    def ends_before(self, number: Number) -> bool:
        """The value has two places fewer. Nobody writes 21.600, so 21.604 is no slip of it."""
        hundreds = abs(self.value.number) * self.scale / (100 * number.unit)
        return number.places > 1 and abs(hundreds - round(hundreds)) < 1e-6

    def right_for(self, number: Number) -> float:
        return abs(self.value.number * self.scale) * (-1 if number.value < 0 else 1)


@dataclass(frozen=True)
class Correction:
    """A value that another check found to be out of date or wrong. Prose that repeats it is no better."""

    was: float
    slack: float
    right: float
    status: Status
    cause: str
    source: str


def scales(number: Number) -> tuple[float, ...]:
    return (100, 1) if number.percent else (1,)


def doubt(slack: float, reach: float) -> float:
    """A printed value's doubt counts only for a number with fewer digits: 0.645 may be 0.64 or 0.65."""
    return slack if slack < 0.9 * reach else 0.0


class Index:
    """Values by their size, since prose often leaves the sign to its words."""

    def __init__(self, values: Iterable[Value]) -> None:
        self.values = sorted(
            (v for v in values if math.isfinite(v.number)), key=lambda value: abs(value.number)
        )
        self._sizes = [abs(value.number) for value in self.values]

    def between(self, low: float, high: float) -> list[Value]:
        """Of very many, an even sample."""
        first, last = bisect_left(self._sizes, low), bisect_right(self._sizes, high)
        return self.values[first : last : (last - first) // _MOST_CANDIDATES + 1]

    def count(self, low: float, high: float) -> int:
        return bisect_right(self._sizes, high) - bisect_left(self._sizes, low)

    def chance(self, number: Number, scale: float, units: float) -> float:
        """That an unrelated number like this one lies within so many units of one of the values."""
        size = abs(number.value)
        crowd = self.count(size / scale / _WINDOW, size / scale * _WINDOW)
        return min(1.0, crowd * 2 * units * number.unit / (size * (_WINDOW - 1 / _WINDOW))) if size else 1.0

    def shown_as(self, number: Number, scale: float = 1) -> list[Value]:
        """The values that, times `scale`, could be printed as `number`."""
        size, reach = abs(number.value) / scale, number.reach / scale
        near = self.between(size - 1.2 * reach, size + 1.2 * reach)
        return [v for v in near if abs(abs(v.number) - size) <= reach + doubt(v.slack, reach)]

    def shown_exactly(self, number: Number) -> list[Value]:
        size = abs(number.value) / scales(number)[0]
        return self.between(size * (1 - 1e-12), size * (1 + 1e-12))


class Values:
    """`repeatable` values come out the same on every run; `random` ones do not; `stored` ones once did."""

    def __init__(
        self,
        run: Run,
        worked_out: Iterable[Value] = (),
        operands: Iterable[Value] = (),
        typed: Iterable[Number] = (),
    ) -> None:
        """`worked_out` and `operands` are the results and inputs of the text's sums, `typed` its numbers."""
        found = list({value.number: value for value in reversed(list(worked_out))}.values())
        constants: list[Value] = []
        stored: list[Value] = []
        self.literals: set[float] = set()
        intervals: list[tuple[Value, Value]] = []
        rounded = {number for outcome in run.values() for step in outcome.steps for number in step.rounded}
        for item, outcome in run.items():
            written = in_chunk(item)[0] if isinstance(item, Chunk) else in_code(item.code)
            self.literals |= {abs(number.value) for number in written}
            constants += [
                Value(n.value, "the code", item.start, salient=True, step=n.unit)
                for n in written
                if n.digits > 2 and not n.whole and outcome.ran
            ]
            if isinstance(item, Chunk) and item.stored:
                kept = printed_numbers(item.stored.text)
                stored += [Value(n.value, "", item.start, slack=n.unit / 2) for n in kept]
            lines = [line.strip()[:80] for line in item.code.split("\n")]
            vectors = [v for step in outcome.steps for v in _vectors(step, item.start, rounded, lines)]
            found += [value for vector in vectors for value in vector]
            intervals += _intervals(vectors)
        self.repeatable = _finest(Index(value for value in found if value.trust <= Trust.SEEDED))
        self.random = Index(value for value in found if value.trust is Trust.UNSEEDED and value.salient)
        self.stored = Index(stored)
        self._by_end = [sorted(intervals, key=lambda ends: ends[side].number) for side in (0, 1)]
        salient = (v for v in self.repeatable.values if v.salient and abs(v.number) not in self.literals)
        self.operands = Index(operands)
        self.typed = Index(
            Value(n.value / scales(n)[0], "the text", n.span.start, step=n.unit / scales(n)[0])
            for n in typed
            if not n.fraction
        )
        self.salient = Index([*salient, *constants, *self.operands.values])
        self.distinct = Index({f"{abs(v.number):.5g}": v for v in self.salient.values}.values())
        self._results = Counter(
            start for start, _ in {(v.start, f"{v.number:.4g}") for v in self.salient.values}
        )

    def may_be_simulated(self, number: Number, within: float = math.inf) -> bool:
        """It is close to a result that differs from run to run, of code `within` so many characters."""
        sizes = (abs(number.value) / scale for scale in scales(number))
        close = (value for size in sizes for value in self.random.between(0.9 * size, 1.1 * size))
        return any(abs(value.start - number.span.start) < within for value in close)

    def results_of(self, start: int) -> int:
        """How many different salient values the code at a place has."""
        return self._results[start]

    def intervals(self, side: int, end: float, reach: float) -> list[tuple[Value, Value]]:
        """Those whose lower (0) or upper (1) end is within reach of `end`."""
        ordered = self._by_end[side]
        first = bisect_left(ordered, end - reach, key=lambda ends: ends[side].number)
        return [ends for ends in ordered[first : first + _MOST_INTERVALS] if ends[side].number <= end + reach]


def _finest(index: Index) -> Index:
    """Without values known only as printed, where the lesson has the same with more digits elsewhere."""

    def superseded(value: Value) -> bool:
        size = abs(value.number)
        near = index.between(size - value.slack, size + value.slack)[:20]
        return 0 < value.slack < size / 200 and any(v.shown and v.slack < value.slack for v in near)

    return Index(value for value in index.values if not superseded(value))


def unrounded(steps: Iterable[Step]) -> Index:
    return Index(Value(n, label, 0) for step in steps for label, numbers in step.values for n in numbers)


def _vectors(step: Step, start: int, rounded: set[float], lines: Sequence[str]) -> Iterator[list[Value]]:
    printed = printed_numbers(step.output)
    source = lines[step.line] if step.line < len(lines) else ""
    listing = len(printed) > _LONG_OUTPUT or bool(_FIRST_ROWS.search(source))
    vectors = [(label, [n for n in numbers if n not in rounded]) for label, numbers in step.values]
    index = Index(Value(n, label, 0) for label, numbers in vectors for n in numbers)
    shown: set[float] = set()
    only_printed = []
    for number in printed:
        behind = index.shown_as(number) or (index.shown_as(number, 100) if number.percent else [])
        if number.whole:
            behind = [value for value in behind if abs(value.number) == abs(number.value)]
        if number.digits > 1 or len(behind) == 1:
            shown |= {value.number for value in behind}
        if not behind and number.value not in rounded:
            only_printed.append(number)
    for label, numbers in vectors:
        small = len(numbers) <= _SMALL and len(_PART.findall(label)) <= 1
        yield [
            Value(
                n,
                label,
                start,
                step.trust,
                0.0,
                n in shown,
                small or (n in shown and not listing),
                among=len(numbers),
            )
            for n in numbers
        ]
    yield [
        Value(
            n.value / scale,
            source,
            start,
            step.trust,
            0 if n.whole else n.unit / 2 / scale,
            True,
            not listing,
        )
        for n in only_printed
        for scale in [100 if n.percent else 1]
    ]


def _intervals(vectors: Sequence[list[Value]]) -> Iterator[tuple[Value, Value]]:
    """Pairs that may be an interval's ends: out of one short vector, or computed one after the other."""
    scalars = list({vector[0].number: vector[0] for vector in vectors if len(vector) == 1}.values())
    pairs = [pair for vector in vectors if len(vector) <= 3 for pair in combinations(vector, 2)]
    for lower, upper in (*pairs, *pairwise(scalars)):
        repeatable = max(lower.trust, upper.trust) <= Trust.SEEDED
        if repeatable and lower.number < upper.number and not upper.number.is_integer():
            yield lower, upper
