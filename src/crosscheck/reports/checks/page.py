"""The page of a `run` or a `gate`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from crosscheck.judge.verdicts import Verdict
from crosscheck.model.regimes import lookup_regime
from crosscheck.model.tolerance import MOST_DIGITS
from crosscheck.pipeline.report import Check, Finding, Report
from crosscheck.reports.checks import words
from crosscheck.reports.checks.ci_summary import finding_state, findings_by_subject, heading, state_of, tally
from crosscheck.reports.checks.error_map import ErrorMap, error_map
from crosscheck.reports.checks.groups import FEW, Cause, by_cause, has_many_quantities, merged
from crosscheck.reports.ci_summary import CiSummary, State
from crosscheck.reports.html import render

Names = tuple[str, str]

_MOST_MAPS = 100  # some 30 kB each


@dataclass(frozen=True)
class Cell:
    state: State
    check: Check
    tally: str
    link: int | None
    """The number of a finding that explains it."""


@dataclass(frozen=True)
class Card:
    number: int
    state: State
    finding: Finding
    title: str
    extent: str
    details: list[tuple[str, str, str]]
    map: ErrorMap | None
    answer_label: str
    others: list["Card"]
    """The other findings of its cause."""

    @property
    def outputs(self) -> dict[str, dict[str, str]]:
        """Where there are several outputs, each voice's value for each, to be set side by side."""
        finding = self.finding
        if len(finding.right) < 2 or finding.answer.got.keys() != finding.right.keys():
            return {}
        answers = {self.answer_label: finding.answer, **finding.others}
        voices = {
            engine: {name: words.values({"value": value}) for name, value in answer.got.items()}
            for engine, answer in answers.items()
        }
        return voices | {"right": finding.right}


def check_page(report: Report, ci_summary: CiSummary) -> str:
    findings = [*report.findings, *report.undecided]
    causes = by_cause(findings) if len(findings) > FEW else [Cause(finding) for finding in findings]
    causes.sort(key=lambda cause: list(State).index(finding_state(cause.lead)))
    numbers = {id(finding): number for number, finding in enumerate(findings, 1)}
    mapped = {id(f) for f in [*(cause.lead for cause in causes), *findings][:_MOST_MAPS]}
    by_subject = findings_by_subject(report)

    def card(finding: Finding, others: Sequence[Finding] = ()) -> Card:
        return Card(
            numbers[id(finding)],
            finding_state(finding),
            finding,
            *heading(finding, report),
            words.details(finding, report.name),
            error_map(finding) if id(finding) in mapped else None,
            "answer" if report.name else finding.subject.engine,
            [card(other) for other in others],
        )

    def cell(checks: Sequence[Check]) -> Cell:
        mine = [finding for check in checks for finding in _behind(check, by_subject[check.subject])]
        link = min((numbers[id(finding)] for finding in mine), default=None)
        return Cell(state_of(checks, mine), merged(checks), tally(checks), link)

    def table(checks: Sequence[Check], *, families: bool = False) -> dict[Names, dict[Names, Cell]]:
        rows: dict[Names, dict[Names, list[Check]]] = {}
        for check in checks:
            subject = check.subject
            name = subject.quantity.family if families else subject.quantity_name
            row = rows.setdefault((name, subject.invariant_name), {})
            row.setdefault((check.regime, subject.engine), []).append(check)
        return {name: {column: cell(own) for column, own in row.items()} for name, row in rows.items()}

    everything = (*report.checks, *report.invariants)
    counts = ("certified", "agreed", "failed", "undecided", "skipped")
    return render(
        Path(__file__).with_name("checks.html"),
        ci_summary,
        report=report,
        cards=[card(cause.lead, cause.others) for cause in causes],
        places=words.places,
        families=table(report.checks, families=True) if has_many_quantities(report) else None,
        digits=table(report.checks),
        invariants=table(report.invariants),
        regimes=list(dict.fromkeys(check.regime for check in everything)),
        engines=list(dict.fromkeys(check.subject.engine for check in everything)),
        demanded={check.regime: check.digits for check in report.checks},
        totals={name: sum(getattr(check, name) for check in report.checks) for name in counts},
        most_digits=MOST_DIGITS,
    )


def _behind(check: Check, findings: Sequence[Finding]) -> list[Finding]:
    """The findings behind a regime's bad cases. A finding does not list its regimes, so its cases tell."""
    regime = lookup_regime(check.regime)
    found = []
    for count, undecided in ((check.failed, False), (check.undecided, True)):
        alike = [f for f in findings if count and (f.kind is Verdict.UNDECIDED) == undecided]
        found += [
            f
            for f in alike
            if f.entry.regime == regime
            or (f.failing and regime.contains(f.subject.quantity, f.failing.cases).any())
        ] or alike
    return found
