"""What a check has to say about the baseline itself."""

from crosscheck.judge.baseline import Baseline, record_path
from crosscheck.model.columns import brief
from crosscheck.pipeline.report import Report
from crosscheck.reports.checks import words
from crosscheck.text import counted, printable


def fixed_lines(report: Report) -> list[str]:
    return [f"{words.title(e, report)} · {e.kind.word} at {brief(e.witness)}" for e in report.fixed]


def improved_lines(report: Report) -> list[str]:
    return [
        f"{words.title(each.entry, report)} · {each.better:,} of"
        f" {counted(each.recorded, 'recorded wrong answer')} now right or nearer"
        for each in report.improved
    ]


def unguarded_lines(report: Report) -> list[str]:
    if not report.unguarded:
        return []
    count = len(report.unguarded)
    entries = "1 baseline entry has" if count == 1 else f"{count:,} baseline entries have"
    return [
        f"{entries} no recorded answers, so a regression inside such a fault can pass."
        " Accepting again (--accept REASON) adds the guard."
    ]


def baseline_lines(report: Report, baseline: Baseline, *, accepted: bool) -> list[str]:
    """The last lines of a report in the terminal: what `--accept` did, or would do."""
    if accepted:
        return [_amended(report, baseline)]
    new = [finding for finding in (*report.findings, *report.undecided) if finding.acceptable]
    lines = _for_others(report, baseline, {finding.subject.quantity_name for finding in new})
    if new:
        lines.append("To list these as known: --accept REASON")
    elif report.fixed or report.improved:
        lines.append("To lock in what has improved, and drop what is fixed: --accept REASON")
    return lines


def _for_others(report: Report, baseline: Baseline, quantities: set[str]) -> list[str]:
    """Why entries for these quantities did not apply to a gate."""
    engines = {check.subject.engine for check in report.checks}
    lines: dict[str, None] = {}
    for entry in baseline.entries if report.command == "gate" else ():
        subject = entry.subject
        if subject.quantity_name in quantities and not (
            subject.engine in engines and baseline.applies(entry)
        ):
            other = entry.implementation if subject.engine in engines else f"the engine {subject.engine}"
            line = (
                f"{baseline.path} lists {subject.quantity_name} for {other}, which this check does not use."
            )
            lines[printable(line)] = None
    return list(lines)


def _amended(report: Report, baseline: Baseline) -> str:
    if not report.amendments:
        return f"Nothing to change in {baseline.path}."
    added, changed, dropped = (
        sum(len(getattr(amendment, part)) for amendment in report.amendments)
        for part in ("added", "changed", "dropped")
    )
    parts = [f"Added {added:,} to {baseline.path}" if added else f"In {baseline.path}"]
    parts += [f"{verb} {count:,}" for verb, count in (("updated", changed), ("dropped", dropped)) if count]
    beside = record_path(baseline.path)
    return ", ".join(parts) + (f". Keep {beside} with it: it holds the answers." if beside.exists() else ".")
