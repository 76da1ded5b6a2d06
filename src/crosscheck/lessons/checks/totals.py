"""The row and column totals of typed tables, added up again."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from crosscheck.lessons.checks.slips.keystrokes import typing_slip
from crosscheck.lessons.document import Document, Span
from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.extracting.tables import tables
from crosscheck.lessons.report import Claim, Kind, Status

_DRESS = re.compile(r"\\(?:text\w*|math\w+|mbox|bf|hline|\w+rule)|\\cline\{[^{}]*\}|\\[,;! ()]|[\s$*_~{}:`]+")
_TOTAL = re.compile(
    r"(?:grand|row|column|sub|zeilen|spalten|rand|gesamt)?-?"
    r"(?:totals?|totale?s?|totaal|totalt|sums?|summen?|gesamt|insgesamt|suma|somm[ae]|soma|razem|összesen"
    r"|итого|всего|Σ|∑|\\sum|\\Sigma)(?:\([^()]*\))?",
    re.I,
)
_AFTER_NUMBER = re.compile(r"\\?%?(?:\([^()]*\))?")
_LARGEST = 1e300  # cells that add up with no overflow
_CLOSE = 0.1  # a total this near its sum was meant as one


@dataclass(frozen=True)
class _Field:
    """A cell's words or its one number. It is blank if it has neither."""

    words: str = ""
    number: Number | None = None


@dataclass(frozen=True)
class _Total:
    """`also` are other sums that it may be meant as. If it is not `complete`, some of its cells are blank."""

    number: Number
    parts: Sequence[Number]
    also: Sequence[Sequence[Number]]
    complete: bool
    direction: str

    @property
    def sum(self) -> float:
        return math.fsum(part.value for part in self.parts)

    @property
    def holds(self) -> bool:
        return any(_adds_up(self.number, parts, 0) for parts in (self.parts, *self.also))

    @property
    def may_hold(self) -> bool:
        """Up to the rounding of its parts. Whole numbers are counts, unless they are percentages."""
        percent = self.number.value == 100 or self.number.percent
        return any(
            _adds_up(self.number, parts, sum(n.reach for n in parts if percent or not n.whole))
            for parts in (self.parts, *self.also)
        )


def check(document: Document, numbers: Sequence[Number]) -> Iterator[tuple[Number, Claim]]:
    """A number may have two claims, from its row and its column. A finding comes last."""
    starts = [number.span.start for number in numbers]

    def field(span: Span) -> _Field:
        prose, inside = (
            document.prose,
            numbers[bisect_left(starts, span.start) : bisect_left(starts, span.end)],
        )
        if inside and abs(inside[0].value) < _LARGEST:
            before, after = prose[span.start : inside[0].span.start], prose[inside[0].span.end : span.end]
            if not _DRESS.sub("", before) and _AFTER_NUMBER.fullmatch(_DRESS.sub("", after)):
                return _Field(number=inside[0])
        return _Field(_DRESS.sub("", prose[span.start : span.end]).strip("-–—"))

    for grid in tables(document):
        rows = [[field(span) for span in row] for row in grid]
        lines = [*_totals(rows, "column"), *_totals(list(zip(*rows, strict=True)), "row")]
        for total in (total for line in lines for total in line if total.holds):
            claim = document.claim(total.number.span, Kind.PROSE, Status.VERIFIED, right=total.number.text)
            yield total.number, replace(claim, detail=f"its {total.direction} adds up to that")
        yield from _findings(document, [total for line in lines for total in line if _is_wrong(total, line)])


def _totals(rows: Sequence[Sequence[_Field]], direction: str) -> Iterator[list[_Total]]:
    """The totals in each row that is labelled as one."""
    marked = [
        index for index, row in enumerate(rows) if index and any(_TOTAL.fullmatch(f.words) for f in row[:2])
    ]
    counted = [index for index, row in enumerate(rows) if index and any(field.number for field in row)]
    plain = [index for index in counted if index not in marked]
    for last, index in zip([0, *marked], marked, strict=False):
        earlier = [other for other in marked if other < index]
        above = [other for other in plain if other < index]
        since = [other for other in above if other > last]
        main = since or above or (plain if len(marked) == 1 else [])
        also = [[0, *main], above, earlier, [last, *since]]
        line = []
        for column, field in enumerate(rows[index]):
            fields = [rows[other][column] for other in main]
            parts = [part.number for part in fields if part.number]
            if field.number and len(parts) > 1:
                sums = [[n for other in others if (n := rows[other][column].number)] for others in also]
                others = [parts for parts in sums if len(parts) > 1]
                unknown = any(rows[other][column].words for other in range(main[0], index))
                complete = len(parts) == len(fields) and not unknown
                line.append(_Total(field.number, parts, others, complete, direction))
        yield line


def _adds_up(total: Number, parts: Sequence[Number], slack: float) -> bool:
    """A whole total, such as the 1 under some probabilities, is exact."""
    off = abs(math.fsum(part.value for part in parts) - total.value)
    return off <= slack + (1e-12 * abs(total.value) if total.whole else total.reach)


def _is_wrong(total: _Total, line: Sequence[_Total]) -> bool:
    """A line called "Total" also holds overall means, products and counts of people who are listed twice."""
    sizes, written = [part.value for part in total.parts], total.number.value
    if total.may_hold or not total.complete or min(sizes) <= written <= max(sizes):
        return False
    if total.number.shows(total.sum) and written not in (1, 100):  # rounded to a whole number
        return False
    holding = sum(other.may_hold for other in line)
    if 2 * holding < len(line) - 1:
        return False
    mistyped = written % 100 != 0 and typing_slip(total.number, total.sum) is not None
    return holding > 1 or mistyped or abs(total.sum - written) < _CLOSE * abs(written)


def _findings(document: Document, wrong: list[_Total]) -> Iterator[tuple[Number, Claim]]:
    """A number with which both its row and its column would hold is the one to blame."""
    mends: dict[tuple[Number, float], list[_Total]] = {}
    for total in wrong:
        off = total.sum - total.number.value
        for number, change in ((total.number, off), *((part, -off) for part in total.parts)):
            mends.setdefault((number, round(change, 12)), []).append(total)
    done: set[int] = set()
    for (number, change), totals in sorted(mends.items(), key=lambda mend: -len(mend[1])):
        if done.isdisjoint(map(id, totals)):
            done.update(map(id, totals))
            detail = " and ".join(
                f"its {total.direction} adds up to {total.sum:.10g}, not {total.number.text}"
                for total in totals
            )
            claim = document.claim(
                number.span, Kind.PROSE, Status.WRONG, cause="does not add up", detail=detail
            )
            yield number, replace(claim, right=number.printed(number.value + change))
