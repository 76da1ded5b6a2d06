"""The CI summary of a `run` or a `gate`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from crosscheck.judge.outcomes import Subject
from crosscheck.judge.verdicts import Verdict
from crosscheck.pipeline.report import Check, Finding, Report
from crosscheck.reports import words
from crosscheck.reports.baseline_text import fixed_lines, improved_lines, unguarded_lines
from crosscheck.reports.ci_summary import CiSummary, Note, Result, State, unchecked
from crosscheck.reports.sampler_text import promises
from crosscheck.samplers.record import SamplerReport

_COUNTS = ("certified", "agreed", "held", "failed", "undecided", "skipped")


def check_summary(report: Report) -> CiSummary:
    """One result for each quantity or invariant in each engine, since a finding can span regimes."""
    checks: defaultdict[Subject, list[Check]] = defaultdict(list)
    for check in (*report.checks, *report.invariants):
        checks[check.subject].append(check)
    findings = findings_by_subject(report)
    results = [
        result
        for subject in {**checks, **findings}
        for result in _results(report, subject, checks[subject], findings[subject])
    ]
    sentences = report.not_checked or ["nothing could be checked"] * (not report.checks)
    results += [unchecked("", f"not checked {n}", words.printable(s)) for n, s in enumerate(sentences, 1)]
    facts = {**report.versions, "seed": str(report.seed)}
    remarks = [*map(words.printable, report.caveats), *unguarded_lines(report)]
    remarks += [f"Fixed: {line}" for line in fixed_lines(report)]
    remarks += [f"Improved: {line}" for line in improved_lines(report)]
    return CiSummary(
        report.command, report.status, words.conclusion(report), results, report.seconds, facts, remarks
    )


def sampler_summary(record: SamplerReport) -> CiSummary:
    return replace(check_summary(record.report), remarks=[record.subject, *promises(record)])


def findings_by_subject(report: Report) -> defaultdict[Subject, list[Finding]]:
    found = defaultdict(list)
    for finding in (*report.findings, *report.undecided):
        found[finding.subject].append(finding)
    return found


def finding_state(finding: Finding) -> State:
    if finding.known:
        return State.KNOWN
    return State.NOT_CHECKED if finding.kind is Verdict.UNDECIDED else State.FAILED


def state_of(checks: Sequence[Check], findings: Sequence[Finding]) -> State:
    states = {finding_state(finding) for finding in findings}
    if any(check.unanswered for check in checks):
        states.add(State.NOT_CHECKED)
    states.add(State.PASSED if any(c.certified or c.agreed or c.held for c in checks) else State.SKIPPED)
    return next(state for state in State if state in states)


def heading(finding: Finding, report: Report) -> tuple[str, str]:
    """Who failed, and how. A sampler's failures are random, so they have no region."""
    how = words.extent(finding)
    return words.title(finding.entry, report), how if finding.entry.digits else how.partition(", of")[0]


def tally(checks: Sequence[Check]) -> str:
    totals = {name: sum(getattr(check, name) for check in checks) for name in _COUNTS}
    if not any(check.digits for check in checks):  # a sampler's answers pass a test; nothing certifies them
        totals = {"passed": totals.pop("certified"), **totals}
    return ", ".join(f"{total:,} {name}" for name, total in totals.items() if total) or "no cases"


def _results(
    report: Report, subject: Subject, checks: list[Check], findings: list[Finding]
) -> Iterator[Result]:
    name = ": ".join(filter(None, (subject.quantity_name, subject.invariant_name)))
    state, summary = state_of(checks, findings), tally(checks)
    if digits := [f"{c.regime} {c.worst_digits:g}" for c in checks if c.worst_digits is not None]:
        summary += f"; fewest correct digits: {', '.join(digits)}"
    yield Result(subject.engine, name, state, summary, [_note(report, finding) for finding in findings])
    beyond = sum(check.skipped - check.unanswered for check in checks)
    if beyond and state is not State.SKIPPED and not subject.invariant_name:
        summary = f"{words.counted(beyond, 'case')} past this engine's size limit"
        yield Result(subject.engine, f"{name}: past the size limit", State.SKIPPED, summary)


def _note(report: Report, finding: Finding) -> Note:
    lines = [f"{label:<9} {value}   {remark}".rstrip() for label, value, remark in words.details(finding)]
    return Note(finding_state(finding), " · ".join(heading(finding, report)), "\n".join(lines))
