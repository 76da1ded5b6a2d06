"""Numbers in prose and tables: which evidence settles each, and in what order."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from crosscheck.lessons.checks import matches, sums
from crosscheck.lessons.checks.complements import allows_complement, complement
from crosscheck.lessons.checks.prose_claims import equal_only, matched, plain
from crosscheck.lessons.checks.slips.surroundings import Layout
from crosscheck.lessons.checks.slips.suspects import suspects
from crosscheck.lessons.checks.value_index import Hit
from crosscheck.lessons.checks.values import Correction, Values
from crosscheck.lessons.document import Document, Span
from crosscheck.lessons.extracting.arithmetic import Sum
from crosscheck.lessons.extracting.mentions import Mention
from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.extracting.passages import sentence
from crosscheck.lessons.extracting.reported import ReportedTest
from crosscheck.lessons.report import Claim, Kind, Status

_BURIED = "equals one of many values that are not printed, which may be chance"
_NOT_SAID = "one minus a computed value, but the words do not say so"
_COMMA_DECIMAL = re.compile(r"(?<![\d.,(\[{])0,\d{2,}(?![.,]?\d)")


@dataclass(frozen=True)
class OwnEvidence:
    """What the text says about its own numbers, with no code."""

    sums: Mapping[Number, Sum]  # by their results
    of_tables: Mapping[Number, Claim]
    tests: Sequence[ReportedTest]
    of_tests: Mapping[Number, Claim]


class ProseCheck:
    """Unless all code ran, a number that matches nothing may be the result of code that failed."""

    def __init__(
        self,
        document: Document,
        values: Values,
        own: OwnEvidence,
        corrections: Sequence[Correction],
    ) -> None:
        self._document, self._values, self._own = document, values, own
        self._corrections = corrections
        self.others: list[Claim] = []

    def claims(self, mentions: Sequence[Mention], layout: Layout) -> Iterator[Claim]:
        claims = {mention.number: self._settled(mention.number) for mention in mentions}
        unmatched = {number: self._unmatched(number, layout) for number, claim in claims.items() if not claim}
        complements = {n for n, claim in unmatched.items() if claim and claim.status is Status.MATCHED}
        weighed = [mention for mention in mentions if mention.number not in complements]
        claims |= unmatched | suspects(self._document, weighed, claims, layout)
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
        of_sum = sums.judged(document, number, total, values) if total else None
        if claim := of_sum or self._own.of_tables.get(number):
            return claim
        if fault := matches.repeated_fault(number, hit, self._corrections):
            correction, scale = fault
            right, detail = number.printed(correction.right * scale), f"it was taken from {correction.source}"
            return replace(
                plain(document, number, correction.status, correction.cause), right=right, detail=detail
            )
        literal = not number.whole and matches.is_literal(number, values)
        if hit and not (literal and number.digits < 2) and not matches.is_coincidence(number, hit, values):
            return matched(document, number, hit)
        if literal:
            return replace(plain(document, number, Status.MATCHED), detail="it stands in the code")
        return None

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

    def _unmatched(self, number: Number, layout: Layout) -> Claim | None:
        document, values = self._document, self._values
        if not matches.may_be_result(number):
            return None
        buried = matches.match(number, values)
        if matches.is_level(number) or matches.is_literal(number, values):
            return equal_only(document, number, buried, _BURIED) if buried else None
        if matches.only_stored(number, values):
            cause = "only stored output has it"
        elif opposite := complement(number, values):
            if self._allows_complement(number, opposite):
                return matched(document, number, opposite, "it is one minus what ")
            return equal_only(document, number, opposite, _NOT_SAID)
        elif buried:
            return equal_only(document, number, buried, _BURIED)
        elif layout.all_code_ran:
            cause = "no computed value is near it"
        else:
            cause = "matches nothing, but some code did not run"
        if (number.whole and not number.percent) or number.fraction:
            return None
        return plain(document, number, Status.UNCHECKED, cause)

    def _allows_complement(self, number: Number, hit: Hit) -> bool:
        prose, (start, end) = self._document.prose, number.span
        opens, closes = sentence(prose, number.span)
        return allows_complement(f"{prose[opens:start]} {prose[end:closes]}", hit.value.source)


def _overrules(claim: Claim, earlier: Claim) -> bool:
    return claim.status is not Status.UNCHECKED and not earlier.finding
