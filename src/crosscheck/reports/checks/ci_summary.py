"""The CI summary of a `run` or a `gate`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from crosscheck.judge.outcomes import Subject
from crosscheck.judge.verdicts import Verdict
from crosscheck.pipeline.report import Check, Finding, Report
from crosscheck.reports.checks import words
from crosscheck.reports.checks.baseline_lines import fixed_lines, improved_lines, unguarded_lines
from crosscheck.reports.checks.groups import FEW, by_cause
from crosscheck.reports.ci_summary import CiSummary, Note, Result, State, unchecked
from crosscheck.text import counted, printable

_COUNTS = ("certified", "agreed", "held", "failed", "undecided", "skipped")


def check_summary(report: Report) -> CiSummary:
    """One result for each quantity or invariant in each engine, since a finding can span regimes."""
    checks: defaultdict[Subject, list[Check]] = defaultdict(list)
    for check in (*report.checks, *report.invariants):
        checks[check.subject].append(check)
    findings = findings_by_subject(report)
    causes = by_cause([*report.findings, *report.undecided])
    kin = {id(cause.lead): words.also(cause) for cause in causes}
    for cause in causes:
        label = "as in" if cause.is_named else "related"
        kin |= {id(other): [(label, words.place(cause.lead), "")] for other in cause.others}
    notes = {
        id(finding): _note(report, finding, kin[id(finding)])
        for group in findings.values()
        for finding in group
    }
    results = [
        result
        for subject in {**findings, **checks}  # the most urgent first
        for result in _results(subject, checks[subject], findings[subject], notes)
    ]
    sentences = report.not_checked or ["nothing could be checked"] * (not report.checks)
    gaps = [unchecked("", f"not checked {n}", printable(s)) for n, s in enumerate(sentences, 1)]
    leads = [notes[id(cause.lead)] for cause in causes] if len(notes) > FEW else list(notes.values())
    facts = {"name": report.name} if report.name else {}
    facts |= {**report.versions, "seed": str(report.seed)}
    remarks = [*map(printable, report.caveats), *unguarded_lines(report)]
    remarks += [report.sampling.subject, *words.promises(report.sampling)] if report.sampling else []
    remarks += [f"Fixed: {line}" for line in fixed_lines(report)]
    remarks += [f"Improved: {line}" for line in improved_lines(report)]
    digest = [*leads, *(note for gap in gaps for note in gap.notes)]
    conclusion = words.conclusion(report)
    return CiSummary(
        report.command, report.status, conclusion, results + gaps, report.seconds, facts, remarks, digest
    )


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
    """Who failed, and how."""
    return words.title(finding.entry, report), words.extent(finding)


def tally(checks: Sequence[Check]) -> str:
    totals = {name: sum(getattr(check, name) for check in checks) for name in _COUNTS}
    if any(check.digits is None for check in checks):  # random answers pass a test; nothing certifies them
        totals = {"passed": totals.pop("certified"), **totals}
    return ", ".join(f"{total:,} {name}" for name, total in totals.items() if total) or "no cases"


def _results(
    subject: Subject, checks: list[Check], findings: list[Finding], notes: dict[int, Note]
) -> Iterator[Result]:
    name = ": ".join(filter(None, (subject.quantity_name, subject.invariant_name)))
    state, summary = state_of(checks, findings), tally(checks)
    if digits := [f"{c.regime} {c.worst_digits:g}" for c in checks if c.worst_digits is not None]:
        summary += f"; fewest correct digits: {', '.join(digits)}"
    yield Result(subject.engine, name, state, summary, [notes[id(finding)] for finding in findings])
    beyond = sum(check.skipped - check.unanswered for check in checks)
    if beyond and state is not State.SKIPPED and not subject.invariant_name:
        summary = f"{counted(beyond, 'case')} past this engine's size limit"
        yield Result(subject.engine, f"{name}: past the size limit", State.SKIPPED, summary)


def _note(report: Report, finding: Finding, kin: Sequence[tuple[str, str, str]]) -> Note:
    details = (*words.details(finding, report.name), *kin)
    lines = [f"{label:<9} {value}   {remark}".rstrip() for label, value, remark in details]
    title = [*heading(finding, report), *["would change a decision"] * finding.decisive]
    return Note(finding_state(finding), " · ".join(title), "\n".join(lines))
