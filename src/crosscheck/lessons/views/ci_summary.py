"""The CI summary of a `docs` run."""

from collections.abc import Iterator

from crosscheck.lessons.report import CHECKED, Claim, DocumentReport, Kind, LessonReport, Status
from crosscheck.reports.ci_summary import CiSummary, Note, Result, State, unchecked
from crosscheck.text import counted, shorten


def lesson_summary(report: LessonReport) -> CiSummary:
    results = [result for document in report.documents for result in _results(document)]
    results = results or [unchecked("", "not checked", "there was no lesson to check")]
    passed_over = [f"Passed over, with nothing to check: {name}" for name in report.passed_over]
    return CiSummary("docs", report.exit_status, _conclusion(report), results, remarks=passed_over)


def claim_state(claim: Claim) -> State:
    if claim.finding:
        return State.KNOWN if claim.known else State.FAILED
    return {Status.NOT_RUN: State.NOT_CHECKED, Status.UNCHECKED: State.SKIPPED}.get(
        claim.status, State.PASSED
    )


def claim_title(claim: Claim) -> str:
    title = f"{claim.status.replace('_', ' ')}{' (known)' * claim.known}: {shorten(claim.text, 80)}"
    if claim.finding and claim.right:
        title += f" should {'give' if claim.kind is Kind.CALL else 'be'} {claim.right}"
    return " · ".join(filter(None, (title, claim.cause)))


def _conclusion(report: LessonReport) -> str:
    new = sum(claim.finding and not claim.known for claim in report.claims)
    known = sum(claim.known for claim in report.claims)
    tail = f", {counted(known, 'known finding')}" if known else ""
    if new:
        return f"FAILED: {counted(new, 'new finding')}{tail}"
    if report.nothing_checked:
        return "NOT CHECKED: nothing could be checked" if report.exit_status else "NOTHING TO CHECK"
    if report.exit_status == 0:
        return f"PASSED: no {'new ' if known else ''}finding{tail}"
    return f"NOT FULLY CHECKED: no new finding in what was checked{tail}"


def _results(document: DocumentReport) -> Iterator[Result]:
    file, counts = document.file, document.counts
    notes: dict[State, list[Note]] = {State.FAILED: [], State.KNOWN: [], State.NOT_CHECKED: []}
    for claim in document.claims:
        if (state := claim_state(claim)) in notes:
            body = "\n".join(filter(None, (f"cell {claim.cell}" if claim.cell else "", claim.detail)))
            notes[state].append(Note(state, claim_title(claim), body, (file, claim.line, claim.column)))
    if document.nothing_checked and document.exit_status:
        yield unchecked(file, "numbers", document.error or f"nothing was checked in {file}")
    elif document.nothing_checked:
        yield Result(file, "numbers", State.SKIPPED, "nothing to check")
    else:
        state = next((state for state in (State.FAILED, State.KNOWN) if notes[state]), State.PASSED)
        summary = ", ".join(f"{counts[status]:,} {status}" for status in CHECKED if counts[status])
        yield Result(file, "numbers", state, summary, notes[State.FAILED] + notes[State.KNOWN])
    if not_run := notes[State.NOT_CHECKED]:
        yield Result(file, "code that did not run", State.NOT_CHECKED, f"{len(not_run):,} not run", not_run)
    if count := counts[Status.UNCHECKED]:
        yield Result(file, "unchecked numbers", State.SKIPPED, f"{count:,} with nothing to hold them against")
    if document.notes:
        yield Result(file, "not compared", State.SKIPPED, "; ".join(document.notes))
