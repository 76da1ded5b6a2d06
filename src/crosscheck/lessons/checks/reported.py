"""Reported tests: whether the p-value and the effect size go with the statistic, by the referee."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import product

from crosscheck.errors import CrosscheckError
from crosscheck.lessons.checks.causes import likely_cause
from crosscheck.lessons.checks.keystrokes import typing_slip
from crosscheck.lessons.checks.values import Values
from crosscheck.lessons.document import Document
from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.extracting.passages import LONGEST, paragraph
from crosscheck.lessons.extracting.reported import ReportedTest
from crosscheck.lessons.report import Claim, Kind, Status
from crosscheck.referee import right

_ONE_SIDED = re.compile(
    r"\b(?:one|1|single|left|right|upper|lower)[- ](?:sided|tail)|(?<!non-)(?<!non)\b(?:uni)?directional"
    r"|\b(?:ein|links|rechts)seitig|\bgerichtet|unilat[eé]ra|\bun[ai] co[ld]a|eenzijdig|egyoldal"
    r"|\bH_\{?[1aA]\}?\$?\s*:[^=\n]{1,40}[<>]",
    re.I,
)
_ADJUSTED = re.compile(
    r"\b(?:adjust|ajust|corrected|correction|korrigiert|korrektur|corregid|corrigé|bonferroni|holm|tukey"
    r"|scheff|[sš]id[aá]k|dunnett|hochberg|FDR|greenhouse|huynh)",
    re.I,
)
_RESAMPLED = re.compile(
    r"\b(?:permut|bootstrap|monte.carlo|randomi[sz]ation test|simul|exact (?:test|\W*p\b))", re.I
)
_OF_VARIANCES = re.compile(r"\bvar\.test|variances|varianzas|varianzen|two[- ](?:sided|tailed)", re.I)
_OF_A_SHARE = re.compile(r"proporti|proporci|anteil|sample size|margin|stichprobenumfang|tamaño", re.I)
_WELCH = re.compile(r"welch|satterthwaite|unequal var", re.I)
_HEADING = re.compile(r"(?m)^#+ ")
Range = tuple[float, float]


def check(
    document: Document, tests: Sequence[ReportedTest], values: Values
) -> Iterator[tuple[Number, Claim]]:
    """The claims on p-values and effect sizes."""
    setting_from = end = 0
    for test in tests:
        around = paragraph(document.prose, test.span)
        if around.start >= end:
            setting_from, end = end, around.end
        # A test's sides may be settled in the paragraphs before it, back to a heading or another test.
        lead = document.prose[max(setting_from, around.start - LONGEST) : around.start]
        words = document.prose[around.start : around.end]
        try:
            claim = _of_p(document, test, values, words, _HEADING.split(lead)[-1]) if test.p else None
        except CrosscheckError:  # a statistic that no test gives, or past the referee's limits
            continue
        if test.p and claim:
            yield test.p, claim
        if test.effect and (claim := _of_effect(document, test, test.effect)):
            yield test.effect, claim


def _of_p(document: Document, test: ReportedTest, values: Values, words: str, lead: str) -> Claim | None:
    p = test.p
    assert p is not None
    scale = 100 if p.percent else 1
    welch = test.kind == "t" and bool(_WELCH.search(words))
    tails = [_p_value(test.kind, size, dfs) for size, *dfs in product(*_roundings(test, welch=welch))]
    low, high = min(tails), max(tails)
    usual = _p_value(test.kind, abs(test.statistic.value), [df.value for df in test.dfs])
    signed = test.kind in "tzr"
    halves = [(low / 2, high / 2), (1 - high / 2, 1 - low / 2)] if signed or test.dfs[0].value == 1 else []
    one_sided = bool(halves and _ONE_SIDED.search(lead + words))

    def fits(*ranges: Range) -> bool:
        return any(_fits(p, test.relation, least * scale, most * scale) for least, most in ranges)

    def claim(status: Status, cause: str | None = None, *, halved: bool = False) -> Claim:
        value = usual / 2 if halved else usual
        sides = ", one-sided" if halved else ", two-sided" if signed else ""
        shown = None if status is Status.UNCHECKED else p.printed(value * scale) if cause else p.text
        detail = f"{test.text} gives p = {value:.3g}{sides}"
        return document.claim(p.span, Kind.PROSE, status, right=shown, cause=cause, detail=detail)

    if fits((low, high)):
        return claim(Status.VERIFIED)
    # With a bound, the far side would excuse any claim.
    if one_sided and fits(*halves[: 2 if test.relation == "=" else 1]):
        return claim(Status.VERIFIED, halved=True)
    if _computed_together(test.statistic, p, values) and test.relation == "=":
        return None
    if (
        test.kind == "z"
        and (p.value > scale or fits(halves[1]) or _OF_A_SHARE.search(words))
        and p.value >= 0.1 * scale
    ):
        return None  # that p is a proportion, or the area below z
    if _RESAMPLED.search(words) or (
        _ADJUSTED.search(words) and test.relation != "<" and p.value > low * scale
    ):
        return claim(Status.UNCHECKED, "may be adjusted or simulated")
    others = [(1 - high, 1 - low), (2 * low, 2 * high), (2 - 2 * high, 2 - 2 * low)]
    if not signed and test.relation == "=" and _OF_VARIANCES.search(words) and fits(*others):
        return claim(Status.UNCHECKED, "may be another tail, as in a test of variances")
    if test.relation == "=" and abs(usual * scale - p.value) < p.unit:
        return claim(Status.WRONG, likely_cause(p, usual * scale))
    if signed and not one_sided and fits(halves[0]):
        return claim(Status.WRONG, "one-sided, but the text does not say so")
    slip = typing_slip(p, usual * scale) if test.relation == "=" and p.digits > 1 else None
    return claim(
        Status.WRONG, slip.name if slip else "does not go with its statistic", halved=one_sided and signed
    )


def _of_effect(document: Document, test: ReportedTest, effect: Number) -> Claim | None:
    if effect.percent or effect.value > 1:
        return None

    def eta(size: float, first: float, second: float) -> float:
        return size * first / (size * first + second)

    sizes = [eta(*corner) for corner in product(*_roundings(test, welch=False))]
    usual = eta(abs(test.statistic.value), *(df.value for df in test.dfs))
    holds = _fits(effect, "=", min(sizes), max(sizes))
    return document.claim(
        effect.span,
        Kind.PROSE,
        Status.VERIFIED if holds else Status.WRONG,
        right=effect.text if holds else effect.printed(usual),
        cause=None if holds else "does not go with its statistic",
        detail=f"{test.text} gives a partial η² of {usual:.3g}",
    )


def _roundings(test: ReportedTest, *, welch: bool) -> Iterator[set[float]]:
    """The least and the most that the statistic can have been, and each of its degrees of freedom."""
    size, reach = abs(test.statistic.value), test.statistic.reach
    yield {max(size - reach, 0), size + reach}
    for df in test.dfs:
        if df.whole:  # Welch's are often rounded down to a whole number
            yield {df.value - 0.5, df.value + 1} if welch else {df.value}
        else:
            yield {df.value - df.reach, df.value + df.reach}


def _p_value(kind: str, size: float, dfs: Sequence[float]) -> float:
    if kind == "F":
        return right("f_sf", x=size, df1=dfs[0], df2=dfs[1])["value"]
    if kind == "χ²":
        return right("chisq_sf", x=size, df=dfs[0])["value"]
    if kind == "z":
        return 2 * right("norm_sf", x=size, mean=0, sd=1)["value"]
    if kind == "r":
        if size >= 1:
            return 0.0
        size *= math.sqrt(dfs[0] / (1 - size * size))
    return 2 * right("t_sf", x=size, df=dfs[0])["value"]


def _fits(number: Number, relation: str, low: float, high: float) -> bool:
    if relation == "=":
        return low - number.reach <= number.value <= high + number.reach
    return low <= number.value if relation == "<" else high >= number.value


def _computed_together(statistic: Number, p: Number, values: Values) -> bool:
    """One chunk gives both, so its code knows better which test this is."""
    first, second = ({v.start for v in values.repeatable.shown_as(n) if v.shown} for n in (statistic, p))
    return p.digits > 1 and bool(first & second)
