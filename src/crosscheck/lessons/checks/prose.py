"""Numbers in prose and tables, against the values that the lesson computes."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from crosscheck.lessons.checks import matches, sums
from crosscheck.lessons.checks.causes import likely_cause
from crosscheck.lessons.checks.near_misses import Hit, Surroundings, missed_end, near_miss
from crosscheck.lessons.checks.values import Correction, Value, Values
from crosscheck.lessons.document import Document, Span
from crosscheck.lessons.extracting.arithmetic import Sum
from crosscheck.lessons.extracting.mentions import Mention
from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.report import Claim, Kind, Status

_COMMA_DECIMAL = re.compile(r"(?<![\d.,(\[{])0,\d{2,}(?![.,]?\d)")
_NEARBY_CHUNKS = 3


class Judge:
    """Unless the values are `complete`, a number may belong to code that did not run, and is no near miss."""

    def __init__(
        self,
        document: Document,
        values: Values,
        totals: Mapping[Number, Sum],
        corrections: Sequence[Correction],
        *,
        complete: bool,
    ) -> None:
        self._document, self._values, self._corrections = document, values, corrections
        self._totals, self._complete = totals, complete
        self._starts = sorted({value.start for value in values.salient.values if value.shown})
        self._fellows: dict[int, list[Value]] = {}
        self._slips: dict[str, Claim] = {}
        self.others: list[Claim] = []

    def claims(self, mentions: Sequence[Mention]) -> Iterator[Claim]:
        settled = {mention.number: self._settled(mention.number) for mention in mentions}
        for mention in mentions if self._complete else ():
            if mention.upper in settled and (
                found := missed_end(mention.number, mention.upper, self._values)
            ):
                end, earlier = found[0], settled[found[0]]
                if (not earlier or earlier.status is Status.MATCHED) and not matches.only_stored(
                    end, self._values
                ):
                    settled[end] = self._slips[end.text] = self._missed(*found, "the other end matches, and ")
        for result, total in self._totals.items():
            found = sums.mistyped_operand(result, total, self._values)
            if found and result in settled and found[0] in settled and not settled[found[0]]:
                settled[found[0]] = self._missed(*found, "the sum holds with that, and ")
                if (claim := settled[result]) and claim.finding:
                    settled[result] = replace(
                        self._plain(result, Status.UNCHECKED), cause="an operand is off"
                    )
        unrelated = {
            short: _unmatched_share([claim for n, claim in settled.items() if _tells(n, short=short)])
            for short in (False, True)
        }
        for mention in mentions:
            number = mention.number
            if claim := settled[number] or self._unmatched(mention, unrelated[number.digits < 3]):
                yield claim
            elif _may_be_result(number):
                self.others.append(self._plain(number, Status.UNCHECKED))
        if not self._document.decimal_comma:
            for match in _COMMA_DECIMAL.finditer(self._document.prose):
                span = Span(*match.span())
                yield self._document.claim(span, Kind.PROSE, Status.UNCHECKED, cause="needs --decimal-comma")

    def _settled(self, number: Number) -> Claim | None:
        """The claim of a number that is written arithmetic, repeats a known fault, or matches a value."""
        hit = matches.match(number, self._values) if _may_be_result(number) else None
        total = self._totals.get(number)
        if total and (claim := sums.judged(self._document, number, total, self._values)):
            return claim
        if fault := matches.repeated_fault(number, hit, self._corrections):
            correction, scale = fault
            right, detail = number.printed(correction.right * scale), f"it was taken from {correction.source}"
            return replace(
                self._plain(number, correction.status, detail), right=right, cause=correction.cause
            )
        literal = not number.whole and matches.is_literal(number, self._values)
        if hit and not (literal and number.digits < 2):
            self._fellows.setdefault(self._document.line(number.span.start), []).append(hit.value)
            return self._against(number, Status.MATCHED, hit)
        if literal:
            return self._plain(number, Status.MATCHED, "it stands in the code")
        return None

    def _unmatched(self, mention: Mention, unrelated: float) -> Claim | None:
        number, values = mention.number, self._values
        if not _may_be_result(number) or matches.is_level(number) or matches.is_literal(number, values):
            return None
        cause = "no computed value is near it"
        if matches.only_stored(number, values):
            cause = "only stored output has it"
        elif hit := matches.complement(number, values):
            return self._plain(number, Status.MATCHED, f"one minus {hit.value.source}")
        elif not self._complete:
            cause = "matches nothing, but some code did not run"
        elif slip := self._slips.get(number.text):
            again = self._plain(number, slip.status, f"as at line {slip.line}")
            return replace(again, right=slip.right, cause=slip.cause, source=slip.source)
        elif not number.fraction and (hit := near_miss(mention, values, self._around(number, unrelated))):
            return self._missed(number, hit)
        if (number.whole and not number.percent) or number.fraction:
            return None
        return replace(self._plain(number, Status.UNCHECKED), cause=cause)

    def _around(self, number: Number, unrelated: float) -> Surroundings:
        index = bisect_right(self._starts, number.span.start)
        line = self._document.line(number.span.start)
        fellows = self._fellows.get(line, [])
        neighbours = [v for step in (-1, 1) for v in self._fellows.get(line + step, [])[:50] if v.shown]
        return Surroundings(
            unrelated,
            self._starts[max(0, index - _NEARBY_CHUNKS) : index],
            fellows[:50],
            [*self._starts[index : index + 1], *(value.start for value in neighbours)],
        )

    def _missed(self, number: Number, hit: Hit, lead: str = "") -> Claim:
        claim = self._against(number, Status.SUSPECT, hit)
        return replace(claim, cause=likely_cause(number, hit.right_for(number)), detail=lead + claim.detail)

    def _against(self, number: Number, status: Status, hit: Hit) -> Claim:
        value = hit.value
        verb = "has" if value.step else "gives"
        digits, line = max(7, number.digits + 2), self._document.line(value.start)
        claim = self._plain(number, status, f"{value.source} {verb} {value.number:.{digits}g} (line {line})")
        right = number.text if status is Status.MATCHED else number.printed(hit.right_for(number))
        return replace(claim, right=right, source=value.source)

    def _plain(self, number: Number, status: Status, detail: str = "") -> Claim:
        return self._document.claim(number.span, Kind.PROSE, status, detail=detail)


def _may_be_result(number: Number) -> bool:
    """Small whole numbers and years are counts, indices and dates far more often than results."""
    if not number.whole or number.percent:
        return True
    return number.digits > 2 and not 1800 <= number.value <= 2100


def _tells(number: Number, *, short: bool) -> bool:
    """Whether it says how often numbers like it match."""
    decimal = not number.fraction and (number.percent or not number.whole)
    return decimal and number.digits >= (2 if short else 3) and not matches.is_level(number)


def _unmatched_share(claims: Sequence[Claim | None]) -> float:
    # The number in question is itself among those that match nothing, so the share is never 0.
    return max(sum(claim is None for claim in claims), 1) / (len(claims) + 1)
