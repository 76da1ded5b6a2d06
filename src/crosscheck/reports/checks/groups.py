"""Shortens a report on many quantities: counts by family, and findings by cause."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from crosscheck.judge.symptoms import NUMBERS
from crosscheck.judge.verdicts import Verdict
from crosscheck.pipeline.report import Check, Finding, Report

FEW = 4
"""So many quantities, or findings, are all shown in full."""

_COUNTS = ("cases", "certified", "agreed", "held", "undecided", "skipped", "failed", "unanswered")


@dataclass(frozen=True)
class Cause:
    """Findings of one engine that go wrong in the same way, or alike in one family. The most urgent leads."""

    lead: Finding
    others: tuple[Finding, ...] = ()

    @property
    def is_named(self) -> bool:
        """Whether the answers show what the cause is. If not, only their family and symptom link them."""
        return bool(self.lead.cause or self.lead.mechanism)


def by_cause(findings: Sequence[Finding]) -> list[Cause]:
    """In the order of their leads, as `findings` has them."""
    groups: dict[object, list[Finding]] = {}
    met = Counter[object]()
    for finding in sorted(findings, key=lambda finding: bool(finding.subject.invariant_name)):
        key = _consequence_of(finding, groups) or _likeness(finding)
        met[key, finding.subject] += 1  # two findings of one subject have been told apart already
        groups.setdefault(key if met[key, finding.subject] == 1 else id(finding), []).append(finding)
    order = {id(finding): place for place, finding in enumerate(findings)}
    causes = [Cause(lead, tuple(others)) for lead, *others in groups.values()]
    return sorted(causes, key=lambda cause: order[id(cause.lead)])


def _likeness(finding: Finding) -> object:
    subject, regressed = finding.subject, finding.before is not None
    state = (
        subject.engine,
        finding.known,
        finding.entry.reason,
        regressed,
        finding.kind is Verdict.UNDECIDED,
    )
    symptom = finding.entry.infinite if finding.kind in NUMBERS else finding.kind.word
    if subject.engine not in subject.quantity.recipes and (named := finding.cause or finding.mechanism):
        return state, named
    return state, subject.quantity.family, symptom


def _consequence_of(finding: Finding, groups: dict[object, list[Finding]]) -> object:
    """A broken invariant joins the wrong answers of its quantity, or else of its family."""
    subject = finding.subject
    if not subject.invariant_name:
        return None
    kin = [
        (other.subject.quantity_name != subject.quantity_name, key)
        for key, group in groups.items()
        for other in group
        if (other.subject.engine, other.known) == (subject.engine, finding.known)
        and other.subject.quantity.family == subject.quantity.family
    ]
    return min(kin, key=lambda pair: pair[0])[1] if kin else None


def has_many_quantities(report: Report) -> bool:
    return len({check.subject.quantity_name for check in report.checks}) > FEW


def by_family(checks: Iterable[Check]) -> dict[str, list[Check]]:
    families = defaultdict(list)
    for check in checks:
        families[check.subject.quantity.family].append(check)
    return families


def merged(checks: Sequence[Check]) -> Check:
    """The first, with the counts of all and the fewest digits of any."""
    totals: dict[str, Any] = {name: sum(getattr(check, name) for check in checks) for name in _COUNTS}
    fewest = min((check.worst_digits for check in checks if check.worst_digits is not None), default=None)
    return replace(checks[0], worst_digits=fewest, **totals)
