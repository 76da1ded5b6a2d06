"""Numbers in prose and tables: which evidence settles each, and in what order."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from crosscheck.lessons.checks import matches, sums
from crosscheck.lessons.checks.complements import allows_complement, complement
from crosscheck.lessons.checks.near_misses import missed_end, near_miss
from crosscheck.lessons.checks.prose_claims import equal_only, matched, plain, suspect
from crosscheck.lessons.checks.restated import interval_ends
from crosscheck.lessons.checks.surroundings import Layout
from crosscheck.lessons.checks.typing_slips import mistyped
from crosscheck.lessons.checks.value_index import Hit, Value
from crosscheck.lessons.checks.values import Correction, Values
from crosscheck.lessons.document import Document, Span
from crosscheck.lessons.extracting.arithmetic import Sum
from crosscheck.lessons.extracting.mentions import Mention
from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.extracting.passages import sentence
from crosscheck.lessons.extracting.reported import ReportedTest
from crosscheck.lessons.report import Claim, Kind, Status

_BURIED = "equals one of many values that are not printed, which may be chance"
_COMMA_DECIMAL = re.compile(r"(?<![\d.,(\[{])0,\d{2,}(?![.,]?\d)")


@dataclass(frozen=True)
class OwnEvidence:
    """What the text says about its own numbers, with no code."""

    sums: Mapping[Number, Sum]  # by their results
    of_tables: Mapping[Number, Claim]
    tests: Sequence[ReportedTest]
    of_tests: Mapping[Number, Claim]


class ProseCheck:
    """`hiding` are the starts of the chunks that failed. A number next to one may be its result."""

    def __init__(
        self,
        document: Document,
        values: Values,
        own: OwnEvidence,
        corrections: Sequence[Correction],
        hiding: Sequence[int],
    ) -> None:
        self._document, self._values, self._own = document, values, own
        self._corrections, self._hiding = corrections, hiding
        self._hits: dict[Number, Value] = {}
        self._ends: dict[str, Claim] = {}
        self.others: list[Claim] = []

    def claims(self, mentions: Sequence[Mention]) -> Iterator[Claim]:
        claims = {mention.number: self._settled(mention.number) for mention in mentions}
        layout = Layout(self._document, self._values, claims, self._hits, self._hiding)
        self._blame_ends(mentions, claims, layout)
        self._blame_operands(claims)
        for end, restated in interval_ends(self._document, mentions):
            if end in claims and not claims[end]:
                claims[end] = restated
        for mention in mentions:
            claims[mention.number] = claims[mention.number] or self._unmatched(mention, layout)
        self._apply_tests(claims)
        for number, claim in claims.items():
            if claim:
                yield claim
            elif matches.may_be_result(number):
                self.others.append(plain(self._document, number, Status.UNCHECKED))
        if not self._document.decimal_comma:
            for match in _COMMA_DECIMAL.finditer(self._document.prose):
                span = Span(*match.span())
                yield self._document.claim(span, Kind.PROSE, Status.UNCHECKED, cause="needs --decimal-comma")

    def _settled(self, number: Number) -> Claim | None:
        """The claim of a number that is written arithmetic, repeats a known fault, or matches a value."""
        document, values = self._document, self._values
        hit = matches.match(number, values) if matches.may_be_result(number) else None
        total = self._own.sums.get(number)
        if claim := (total and sums.judged(document, number, total, values)) or self._own.of_tables.get(
            number
        ):
            return claim
        if fault := matches.repeated_fault(number, hit, self._corrections):
            correction, scale = fault
            right, detail = number.printed(correction.right * scale), f"it was taken from {correction.source}"
            return replace(
                plain(document, number, correction.status, correction.cause), right=right, detail=detail
            )
        literal = not number.whole and matches.is_literal(number, values)
        if hit and not (literal and number.digits < 2) and not matches.is_coincidence(number, hit, values):
            self._hits[number] = hit.value
            return matched(document, number, hit)
        if literal:
            return replace(plain(document, number, Status.MATCHED), detail="it stands in the code")
        return None

    def _blame_ends(
        self, mentions: Sequence[Mention], claims: dict[Number, Claim | None], layout: Layout
    ) -> None:
        for lower, upper in (
            (m.number, m.upper) for m in mentions if m.upper and m.upper in claims and not m.exempt
        ):
            if found := missed_end(lower, upper, self._values, layout.around(lower)):
                end, earlier = found[0], claims[found[0]]
                if (not earlier or earlier.status is Status.MATCHED) and not matches.only_stored(
                    end, self._values
                ):
                    claims[end] = self._ends[end.text] = suspect(
                        self._document, *found, "the other end matches, and "
                    )

    def _blame_operands(self, claims: dict[Number, Claim | None]) -> None:
        for result, total in self._own.sums.items():
            found = sums.mistyped_operand(result, total, self._values)
            if found and result in claims and found[0] in claims and not claims[found[0]]:
                claims[found[0]] = suspect(self._document, *found, "the sum holds with that, and ")
                if (claim := claims[result]) and claim.finding:
                    claims[result] = plain(self._document, result, Status.UNCHECKED, "an operand is off")

    def _apply_tests(self, claims: dict[Number, Claim | None]) -> None:
        """One slip is one finding. A rounded statistic does not save a p that misses the computed one."""
        for test in self._own.tests:
            blamed = any((claim := claims.get(n)) and claim.finding for n in (test.statistic, *test.dfs))
            for number in (n for n in (test.p, test.effect) if n in self._own.of_tests and n in claims):
                earlier, claim = claims[number], self._own.of_tests[number]
                if claim.status is Status.WRONG and blamed:
                    claims[number] = earlier or plain(
                        self._document, number, Status.UNCHECKED, "its statistic is off"
                    )
                elif not earlier or earlier.status is Status.UNCHECKED or _overrules(claim, earlier):
                    claims[number] = claim

    def _unmatched(self, mention: Mention, layout: Layout) -> Claim | None:
        document, number, values = self._document, mention.number, self._values
        if not matches.may_be_result(number):
            return None
        buried = matches.match(number, values)
        if matches.is_level(number) or matches.is_literal(number, values):
            return equal_only(document, number, buried, _BURIED) if buried else None
        opposite = complement(number, values)
        if matches.only_stored(number, values):
            cause = "only stored output has it"
        elif opposite and self._allows_complement(number, opposite):
            return matched(document, number, opposite, "it is one minus what ")
        elif end := self._ends.get(number.text):
            again = plain(document, number, end.status, end.cause)
            return replace(again, right=end.right, source=end.source, detail=f"as at line {end.line}")
        elif not number.fraction and (
            claim := self._missed(mention, layout, equals_a_value=bool(buried or opposite))
        ):
            return claim
        elif opposite:
            return equal_only(
                document, number, opposite, "one minus a computed value, but the words do not say so"
            )
        elif buried:
            return equal_only(document, number, buried, _BURIED)
        else:
            cause = (
                "matches nothing, but some code did not run"
                if self._hiding
                else "no computed value is near it"
            )
        if (number.whole and not number.percent) or number.fraction:
            return None
        return plain(document, number, Status.UNCHECKED, cause)

    def _missed(self, mention: Mention, layout: Layout, *, equals_a_value: bool) -> Claim | None:
        number, around = mention.number, layout.around(mention.number)
        if layout.follows_from_text(number):
            return None
        near = None if equals_a_value else near_miss(mention, self._values, around)
        total = self._own.sums.get(number)
        typed = (
            None if total and sums.nearly_holds(number, total) else mistyped(mention, self._values, around)
        )
        if typed and not (near and (near.value.start in around.nearby or near.units_from(number) < 1)):
            return suspect(self._document, number, typed.hit, slip=typed.slip)
        return suspect(self._document, number, near) if near else None

    def _allows_complement(self, number: Number, hit: Hit) -> bool:
        start, end = sentence(self._document.prose, number.span)
        words = (
            self._document.prose[start : number.span.start]
            + " "
            + self._document.prose[number.span.end : end]
        )
        return allows_complement(words, hit.value.source)


def _overrules(claim: Claim, earlier: Claim) -> bool:
    return claim.status is not Status.UNCHECKED and not earlier.finding
