"""The values that a lesson computes, to hold its written numbers against."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from crosscheck.lessons.checks import recorded
from crosscheck.lessons.checks.value_index import Index, Value, scales
from crosscheck.lessons.document import Chunk
from crosscheck.lessons.extracting.mentions import in_chunk
from crosscheck.lessons.extracting.numbers import Number, in_code
from crosscheck.lessons.extracting.outputs import printed_numbers
from crosscheck.lessons.report import Status
from crosscheck.lessons.running.record import Run, Step, Trust

SHORT_VECTOR = 30  # a longer one that is not printed is data, or the points of a plot
_MOST_INTERVALS = 200


@dataclass(frozen=True)
class Correction:
    """A value that another check found to be out of date or wrong. Prose that repeats it is no better."""

    was: float
    slack: float
    right: float
    status: Status
    cause: str
    source: str


class Values:
    """`repeatable` values come out the same on every run; `random` ones do not; `stored` ones once did.

    The text may misquote those that are `quotable`: the `salient` ones, and elements of short vectors.
    """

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
        once_shown: list[Value] = []  # by code that no longer runs
        self.literals: set[float] = set()
        intervals: list[tuple[Value, Value]] = []
        rounded = {number for outcome in run.values() for step in outcome.steps for number in step.rounded}
        for item, outcome in run.items():
            written = in_chunk(item)[0] if isinstance(item, Chunk) else in_code(item.code)
            self.literals |= {abs(number.value) for number in written}
            constants += [
                Value(n.value, "the code", item.start, salient=True, typed_unit=n.unit)
                for n in written
                if n.digits > 2 and not n.whole and outcome.ran
            ]
            if isinstance(item, Chunk) and item.stored:
                kept = printed_numbers(item.stored.text)
                stored += [Value(n.value, "", item.start, slack=n.unit / 2) for n in kept]
                if outcome.failure or outcome.trust is Trust.BROKEN:
                    as_stored = Step(output=item.stored.text, trust=Trust.SEEDED)
                    once_shown += recorded.as_printed(kept, "its stored output", item.start, as_stored)
            lines = [line.strip()[:80] for line in item.code.split("\n")]
            vectors = [
                v for step in outcome.steps for v in recorded.vectors(step, item.start, rounded, lines)
            ]
            found += [value for vector in vectors for value in vector]
            intervals += recorded.intervals(vectors)
        self.repeatable = _finest(Index(value for value in found if value.trust <= Trust.SEEDED))
        self.random = Index(value for value in found if value.trust is Trust.UNSEEDED and value.salient)
        self.stored = Index(stored)
        self._by_end = [sorted(intervals, key=lambda ends: ends[side].number) for side in (0, 1)]
        salient = (v for v in self.repeatable.values if v.salient and abs(v.number) not in self.literals)
        self.typed = Index(
            Value(n.value / scales(n)[0], "the text", n.span.start, typed_unit=n.unit / scales(n)[0])
            for n in typed
            if not n.fraction
        )
        self.salient = Index([*salient, *(v for v in once_shown if v.salient), *constants, *operands])
        self.distinct = Index({f"{abs(v.number):.5g}": v for v in self.salient.values}.values())
        unprinted = (
            v for v in self.repeatable.values if not v.salient and (v.shown or v.among <= SHORT_VECTOR)
        )
        self.quotable = Index([*self.salient.values, *unprinted])
        results = {
            (v.start, v.statement, f"{abs(v.number):.4g}") for v in self.salient.values if not v.typed_unit
        }
        self._results = Counter(result[:2] for result in results)

    def may_be_simulated(self, number: Number, within: float = math.inf) -> bool:
        """It is close to a result that differs from run to run, of code `within` so many characters."""
        sizes = (abs(number.value) / scale for scale in scales(number))
        close = (value for size in sizes for value in self.random.between(0.9 * size, 1.1 * size))
        return any(abs(value.start - number.span.start) < within for value in close)

    def results_beside(self, value: Value) -> int:
        """How many different salient values its statement has."""
        return self._results[value.start, value.statement]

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
        return value.slack < size / 200 and any(v.shown and v.slack < value.slack for v in near)

    return Index(value for value in index.values if not (value.slack and superseded(value)))


def unrounded(steps: Iterable[Step]) -> Index:
    return Index(Value(n, label, 0) for step in steps for label, numbers in step.values for n in numbers)
