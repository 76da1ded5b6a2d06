"""An audit as text for a terminal."""

from collections.abc import Iterator

from rich.text import Text

from crosscheck.audit.report import AuditReport, CallFinding
from crosscheck.audit.views import words
from crosscheck.reports.layout import columns, indented, labelled, section
from crosscheck.text import printable


def lines(report: AuditReport) -> Iterator[Text]:
    yield Text()
    head = ["crosscheck audit", *report.libraries, f"{report.digits} digits demanded"]
    yield Text(printable(" · ".join(head)), style="bold")
    totals = words.totals(report)
    rows = [
        [printable(count.function), *(f"{n:,}" if n else "-" for n in words.counts(count).values())]
        for count in report.counts
    ]
    yield from section("", columns([["function", *totals], *rows], left=1) if rows else [])
    unknown = [f"{c.function} · {words.why_unknown(c)}" for c in report.counts if c.unknown]
    yield from section("Not known to the referee", indented(unknown, ""))
    known = [f"{_headline(each)} · {each.reason}" for each in report.findings if each.known]
    yield from section("Known faults, listed in the baseline", indented(known, "yellow"))
    yield from section("No longer wrong here, so their entries may go", indented(report.fixed, "green"))
    new = [line for finding in report.findings if not finding.known for line in _finding(finding)]
    yield from section("New findings", new[:-1])
    yield from section("Not checked", indented(words.not_checked(report), "yellow"))
    yield Text()
    style = f"bold {('green', 'red', 'yellow')[report.status]}"
    yield Text.assemble((words.conclusion(report), style), f" ({words.tally(totals)})")


def _headline(finding: CallFinding) -> str:
    place = finding.place
    return printable(f"{words.location(place.file, place.line)} · {words.title(finding)}")


def _finding(finding: CallFinding) -> list[Text]:
    head = Text.assemble((_headline(finding), "bold red"), " · would change a decision" * finding.decisive)
    return [head, *labelled(words.details(finding)), Text()]
