"""Numbers in prose, tables and comments, against the values that the lesson computes."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

from crosscheck.lessons.checks import chunks
from crosscheck.lessons.checks.causes import likely_cause
from crosscheck.lessons.checks.near_misses import MOST_UNITS, Hit, missed_end, near_miss, scales
from crosscheck.lessons.checks.values import Correction, Values
from crosscheck.lessons.document import Document, Span
from crosscheck.lessons.finding.arithmetic import Sum, Sums
from crosscheck.lessons.finding.mentions import Mention
from crosscheck.lessons.finding.numbers import Number
from crosscheck.lessons.report import Claim, Kind, Status
from crosscheck.lessons.running.record import Run

_LEVELS = {1, 5, 10, 50, 80, 90, 95, 99, 100, 2.5, 97.5}  # in percent; settings rather than results
_COMMA_DECIMAL = re.compile(r"(?<![\d.,(\[{])0,\d{2,}(?![.,]?\d)")
_NEARBY_CHUNKS = 3


class Judge:
    def __init__(
        self, document: Document, run: Run, values: Values, corrections: Sequence[Correction]
    ) -> None:
        self._document, self._values, self._corrections = document, values, corrections
        self._complete = chunks.all_values_known(run)
        self._sums = Sums(document.prose, decimal_comma=document.decimal_comma)
        self._starts = sorted({value.start for value in values.salient.values if value.shown})

    def claims(self, mentions: Sequence[Mention]) -> Iterator[Claim]:
        settled = {mention.number: self._settled(mention.number) for mention in mentions}
        for mention in mentions:
            found = (
                mention.upper in settled
                and self._complete
                and missed_end(mention.number, mention.upper, self._values)
            )
            if found and not self._is_final(settled[found[0]]) and not self._was_stored(found[0]):
                settled[found[0]] = self._missed(*found, "the other end matches, and ")
        telling = [claim is not None for n, claim in settled.items() if n.digits > 2 and not n.whole]
        # The number in question is itself among those that match nothing, so it needs no adding.
        unrelated = max(telling.count(False), 1) / (len(telling) + 1)
        slips = {claim.text: claim for claim in settled.values() if claim and claim.status is Status.SUSPECT}
        for mention in mentions:
            number = mention.number
            if claim := settled[number] or self._unmatched(mention, unrelated, slips):
                yield claim
        if not self._document.decimal_comma:
            for match in _COMMA_DECIMAL.finditer(self._document.prose):
                span = Span(*match.span())
                yield self._document.claim(span, Kind.PROSE, Status.UNCHECKED, cause="needs --decimal-comma")

    def _settled(self, number: Number) -> Claim | None:
        """The claim of a number that is written arithmetic, repeats a known fault, or matches a value."""
        total = self._sums.before(number)
        if total and (claim := self._arithmetic(number, total)):
            return claim
        if not _may_be_result(number):
            return None
        hit = self._match(number)
        if claim := self._corrected(number, hit):
            return claim
        if hit:
            return self._claim(number, Status.MATCHED, hit)
        if (
            any(abs(number.value) / scale in self._values.literals for scale in scales(number))
            and not number.whole
        ):
            return self._document.claim(
                number.span, Kind.PROSE, Status.MATCHED, detail="it stands in the code"
            )
        return None

    def _match(self, number: Number) -> Hit | None:
        unmarked_percent = not number.percent and not number.whole and number.digits > 2 and number.value > 1
        for scale in (*scales(number), *[100] * unmarked_percent):
            found = self._values.repeatable.shown_as(number, scale)
            if number.whole and not number.percent:
                found = [value for value in found if value.salient]
            elif (
                number.digits < 3 and not number.fraction
            ):  # a short number would match some hidden value or other
                found = [
                    value
                    for value in found
                    if value.salient or abs(value.number * scale) == abs(number.value)
                ]
            if found:
                start = number.span.start
                return Hit(
                    min(found, key=lambda v: (not v.shown, v.start > start, abs(v.start - start))), scale
                )
        return None

    def _arithmetic(self, number: Number, total: Sum) -> Claim | None:
        readings = [total.value * scale for scale in (*scales(number), *[100] * (not number.whole))]
        right = min(readings[: len(scales(number))], key=lambda reading: abs(reading - number.value))
        detail = f"{total.text} is {total.value:.7g}"
        claim = self._document.claim(
            number.span, Kind.PROSE, Status.VERIFIED, right=number.printed(right), detail=detail
        )
        if number.shows(right):
            return claim
        off = abs(right - number.value)
        spread = total.spread * abs(right / total.value) if total.value else total.spread
        if any(map(number.shows, readings)) or (off <= number.reach + spread and self._match(number)):
            return None
        if off <= number.reach + spread:  # its operands may themselves be rounded
            return None
        if (
            number.whole
            and not number.percent
            and (not total.whole_side or (off < 0.05 * abs(right) and number.text.endswith("0")))
        ):
            return None
        if not total.whole_side and off > MOST_UNITS * number.unit and self._match(number):
            return None
        return replace(claim, status=Status.WRONG, cause=likely_cause(number, right))

    def _corrected(self, number: Number, hit: Hit | None) -> Claim | None:
        if number.digits < 2 or (number.whole and not number.percent):
            return None
        for correction in self._corrections:
            for scale in scales(number):
                slack = correction.slack * scale
                repeats = abs(correction.was * scale - number.value) <= number.reach + (
                    slack if slack < number.reach else 0
                )
                faulty = not hit or (
                    correction.status is Status.WRONG
                    and number.shows(correction.was * hit.scale)
                    and hit.value.number == correction.was
                )
                if repeats and faulty and not number.shows(correction.right * scale):
                    return self._document.claim(
                        number.span,
                        Kind.PROSE,
                        correction.status,
                        right=number.printed(correction.right * scale),
                        cause=correction.cause,
                        detail=f"it was taken from {correction.source}",
                    )
        return None

    def _unmatched(self, mention: Mention, unrelated: float, slips: dict[str, Claim]) -> Claim | None:
        number, values = mention.number, self._values
        size = abs(number.value)
        is_level = round(size if number.percent else size * 100, 6) in _LEVELS
        if not _may_be_result(number) or is_level or (number.whole and size in values.literals):
            return None
        cause = "no computed value is near it"
        complement = replace(number, value=(100 if number.percent else 1) - size)
        if self._was_stored(number):
            cause = "only stored output has it"
        elif (
            number.digits > 2
            and complement.value > 0
            and (hit := self._match(complement))
            and hit.value.salient
        ):
            detail = f"one minus {hit.value.source}"
            return self._document.claim(
                number.span, Kind.PROSE, Status.MATCHED, detail=detail, source=hit.value.source
            )
        elif not self._complete:
            cause = "matches nothing, but some code did not run"
        elif slip := slips.get(number.text):
            again = self._document.claim(
                number.span, Kind.PROSE, slip.status, right=slip.right, cause=slip.cause
            )
            return replace(again, detail=f"as at line {slip.line}", source=slip.source)
        elif not number.fraction and (hit := near_miss(mention, values, unrelated, self._nearby(number))):
            return self._missed(number, hit)
        if (number.whole and not number.percent) or number.fraction:
            return None
        return self._document.claim(number.span, Kind.PROSE, Status.UNCHECKED, cause=cause)

    def _was_stored(self, number: Number) -> bool:
        """Stored output has the number, and no fresh value does: its code failed, or is random."""
        stored = [v for scale in scales(number) for v in self._values.stored.shown_as(number, scale)]
        return any(
            not self._values.repeatable.count(abs(v.number) - 1.01 * v.slack, abs(v.number) + 1.01 * v.slack)
            for v in stored
        )

    def _nearby(self, number: Number) -> list[int]:
        index = bisect_right(self._starts, number.span.start)
        return self._starts[max(0, index - _NEARBY_CHUNKS) : index]

    def _missed(self, number: Number, hit: Hit, lead: str = "") -> Claim:
        claim = self._claim(number, Status.SUSPECT, hit)
        return replace(claim, cause=likely_cause(number, hit.right_for(number)), detail=lead + claim.detail)

    def _claim(self, number: Number, status: Status, hit: Hit) -> Claim:
        value = hit.value
        digits = max(7, number.digits + 2)
        return self._document.claim(
            number.span,
            Kind.PROSE,
            status,
            right=number.printed(hit.right_for(number)),
            detail=f"{value.source} gives {value.number:.{digits}g} (line {self._document.line(value.start)})",
            source=value.source,
        )

    @staticmethod
    def _is_final(claim: Claim | None) -> bool:
        return claim is not None and claim.status is not Status.MATCHED


def _may_be_result(number: Number) -> bool:
    """Small whole numbers and years are counts, indices and dates far more often than results."""
    if not number.whole or number.percent:
        return True
    return number.digits > 2 and not 1800 <= number.value <= 2100
