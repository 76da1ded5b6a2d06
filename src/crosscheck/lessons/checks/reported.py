"""Reported tests: whether the p-value and the effect size go with the statistic, by the referee."""

import contextlib
import math
from collections.abc import Iterator, Sequence
from itertools import product

from crosscheck.errors import CrosscheckError
from crosscheck.lessons.checks.causes import likely_cause
from crosscheck.lessons.checks.slips.keystrokes import typing_slip
from crosscheck.lessons.checks.values import Values
from crosscheck.lessons.document import Document
from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.extracting.reported import ReportedTest
from crosscheck.lessons.extracting.reported_setting import Setting, settings
from crosscheck.lessons.report import Claim, Kind, Status
from crosscheck.lessons.right_values import right

_DOES_NOT_FIT = "does not go with its statistic"
Range = tuple[float, float]


def check(
    document: Document, tests: Sequence[ReportedTest], values: Values
) -> Iterator[tuple[Number, Claim]]:
    """The claims on p-values and effect sizes."""
    for test, said in zip(tests, settings(document.prose, tests), strict=True):
        # The referee refuses a statistic that no test gives, or that is past its limits.
        with contextlib.suppress(CrosscheckError):
            if test.p and (claim := _of_p(document, test, test.p, said, values)):
                yield test.p, claim
        if test.effect and (claim := _of_effect(document, test, test.effect)):
            yield test.effect, claim


def _of_p(document: Document, test: ReportedTest, p: Number, said: Setting, values: Values) -> Claim | None:
    scale, signed, equal = 100 if p.percent else 1, test.kind in "tzr", test.relation == "="
    corners = product(*_roundings(test, welch=said.welch and test.kind == "t"))
    tails = [_p_value(test.kind, size, dfs) for size, *dfs in corners]
    low, high = min(tails), max(tails)
    usual = _p_value(test.kind, abs(test.statistic.value), [df.value for df in test.dfs])
    near_side, far_side = (low / 2, high / 2), (1 - high / 2, 1 - low / 2)
    one_sided = said.one_sided and (signed or test.dfs[0].value == 1)

    def fits(*ranges: Range) -> bool:
        return any(_fits(p, test.relation, least * scale, most * scale) for least, most in ranges)

    def claim(
        status: Status, cause: str | None = None, *, halved: bool = False, shown: str | None = None
    ) -> Claim:
        sides = ", one-sided" if halved else ", two-sided" if signed else ""
        detail = f"{test.text} gives p = {usual / (2 if halved else 1):.3g}{sides}"
        return document.claim(p.span, Kind.PROSE, status, right=shown, cause=cause, detail=detail)

    if fits((low, high)):
        return claim(Status.VERIFIED, shown=p.text)
    if one_sided and (fits(near_side) or (equal and fits(far_side))):  # the far side would meet any bound
        return claim(Status.VERIFIED, halved=True, shown=p.text)
    if equal and _computed_together(test.statistic, p, values):
        return None
    if test.kind == "z" and p.value >= 0.1 * scale and (said.of_a_share or fits(far_side)):
        return None  # that p is a proportion, or the area below z
    if said.resampled or (said.adjusted and test.relation != "<" and p.value > low * scale):
        return claim(Status.UNCHECKED, "may be adjusted or simulated")
    other_tails = (1 - high, 1 - low), (2 * low, 2 * high), (2 - 2 * high, 2 - 2 * low)
    if said.of_variances and equal and not signed and fits(*other_tails):
        return claim(Status.UNCHECKED, "may be another tail, as in a test of variances")
    halved = one_sided and signed
    meant, cause = usual * scale / (2 if halved else 1), _DOES_NOT_FIT
    if equal and abs(meant - p.value) < p.unit:
        cause = likely_cause(p, meant)
    elif signed and not one_sided and fits(near_side):
        cause = "one-sided, but the text does not say so"
    elif equal and p.digits > 1 and (slip := typing_slip(p, meant)):
        return claim(Status.WRONG, slip.name, halved=halved, shown=slip.printed(p, meant))
    return claim(Status.WRONG, cause, halved=halved, shown=p.printed(meant))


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
        cause=None if holds else _DOES_NOT_FIT,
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
