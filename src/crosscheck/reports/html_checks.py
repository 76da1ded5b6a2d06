"""The page of a `run` or a `gate`."""

from collections.abc import Sequence
from dataclasses import dataclass

from crosscheck.judge.verdicts import Verdict
from crosscheck.model.regimes import lookup_regime
from crosscheck.model.tolerance import MOST_DIGITS
from crosscheck.pipeline.report import Check, Finding, Report
from crosscheck.reports import words
from crosscheck.reports.ci_summary import CiSummary, State
from crosscheck.reports.ci_summary_checks import finding_state, findings_by_subject, heading, state_of, tally
from crosscheck.reports.html import render
from crosscheck.reports.html_map import ErrorMap, error_map
from crosscheck.samplers.record import SamplerReport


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

    @property
    def outputs(self) -> dict[str, dict[str, str]]:
        """Where there are several outputs, each voice's value for each, to be set side by side."""
        finding = self.finding
        if len(finding.right) < 2 or finding.answer.got.keys() != finding.right.keys():
            return {}
        answers = {finding.subject.engine: finding.answer, **finding.others}
        voices = {
            engine: {name: words.values({"value": value}) for name, value in answer.got.items()}
            for engine, answer in answers.items()
        }
        return voices | {"right": finding.right}


def check_page(report: Report, ci_summary: CiSummary, sampler: SamplerReport | None = None) -> str:
    findings = sorted(
        (*report.findings, *report.undecided), key=lambda f: list(State).index(finding_state(f))
    )
    cards = [
        Card(number, finding_state(f), f, *heading(f, report), words.details(f), error_map(f))
        for number, f in enumerate(findings, 1)
    ]
    numbers = {id(card.finding): card.number for card in cards}
    by_subject = findings_by_subject(report)

    def cell(check: Check) -> Cell:
        mine = _behind(check, by_subject[check.subject])
        link = min((numbers[id(finding)] for finding in mine), default=None)
        return Cell(state_of([check], mine), check, tally([check]), link)

    def table(checks: Sequence[Check]) -> dict[tuple[str, str], dict[tuple[str, str], Cell]]:
        rows: dict[tuple[str, str], dict[tuple[str, str], Cell]] = {}
        for check in checks:
            row = rows.setdefault((check.subject.quantity_name, check.subject.invariant_name), {})
            row[check.regime, check.subject.engine] = cell(check)
        return rows

    everything = (*report.checks, *report.invariants)
    counts = ("certified", "agreed", "failed", "undecided", "skipped")
    return render(
        "checks.html",
        ci_summary,
        report=report,
        sampler=sampler,
        cards=cards,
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
            if f.entry.regime == regime or regime.contains(f.subject.quantity, f.failing.cases).any()
        ] or alike
    return found
