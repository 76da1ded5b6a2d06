"""An audit as a CI summary, and as a page."""

import shlex
from pathlib import Path

from crosscheck.audit.report import AuditReport, CallFinding, FunctionCount
from crosscheck.audit.views import words
from crosscheck.reports.ci_summary import CiSummary, Note, Result, State, unchecked
from crosscheck.reports.html import render
from crosscheck.text import shorten


def audit_summary(report: AuditReport) -> CiSummary:
    results = [_result(report, count) for count in report.counts]
    results += [
        Result("", f"{count.function}: not certified", State.SKIPPED, f"{left:,} not sampled or not known")
        for count in report.counts
        if count.quantities and (left := count.not_sampled + count.unknown.total())
    ]
    results += [
        unchecked("", f"not checked {number}", sentence)
        for number, sentence in enumerate(words.not_checked(report), 1)
    ]
    facts = {"program": shorten(shlex.join(report.command), 200), "digits": str(report.digits)}
    facts |= {"libraries": ", ".join(report.libraries)} if report.libraries else {}
    remarks = [f"No longer wrong here, so its entry may go: {entry}" for entry in report.fixed]
    conclusion = words.conclusion(report)
    return CiSummary("audit", report.status, conclusion, results, report.seconds, facts, remarks)


def audit_page(report: AuditReport, ci_summary: CiSummary) -> str:
    findings = sorted(report.findings, key=lambda finding: finding.known)
    rows = zip(report.counts, ci_summary.results, strict=False)
    return render(
        Path(__file__).with_name("audit.html"),
        ci_summary,
        report=report,
        findings=findings,
        rows=rows,
        words=words,
    )


def _result(report: AuditReport, count: FunctionCount) -> Result:
    notes = [_note(finding) for finding in report.findings if finding.function == count.function]
    states = [note.state for note in notes] + [State.PASSED] * bool(count.certified) + [State.SKIPPED]
    why = f"; {words.why_unknown(count)}" if count.unknown else ""
    summary = words.tally(words.counts(count)) + why
    state = next(state for state in (State.FAILED, State.KNOWN, *states) if state in states)
    return Result("", count.function, state, summary, notes)


def _note(finding: CallFinding) -> Note:
    """Placed at the user's own line, as a package's files are not in the checkout."""
    body = "\n".join(f"{label:<8}   {a}   {b}".rstrip() for label, a, b in words.details(finding))
    file, line = finding.place.via or (finding.place.file, finding.place.line)
    place = (words.short_path(file), line, 1) if file and not file.startswith("<") else None
    return Note(State.KNOWN if finding.known else State.FAILED, words.title(finding), body, place)
