"""A lesson report in the terminal."""

from collections import Counter
from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from crosscheck.lessons.report import FINDINGS, Claim, DocumentReport, Kind, LessonReport, Status
from crosscheck.text import counted, one_line, printable, shorten

MOST_PER_OUTPUT = 5  # findings in a row in stored output; the JSON has them all
_STYLES = dict.fromkeys(FINDINGS, "bold red") | {Status.NOT_RUN: "yellow", Status.VERIFIED: "green"}


def show(console: Console, report: LessonReport, *, everything: bool = False) -> None:
    for document in report.documents:
        _document(console, document, everything)
    if report.passed_over:
        console.print(
            one_line(f"passed over, with no code and nothing to check: {', '.join(report.passed_over)}")
        )
    if len(report.documents) > 1:
        console.print(f"{len(report.documents)} lessons: {_coverage(report.counts)}")
    new = sum(claim.finding and not claim.known for claim in report.claims)
    known = sum(claim.known for claim in report.claims)
    verdict = {
        0: "nothing to check" if report.nothing_checked else "passed",
        1: f"failed: {counted(new, 'finding')}",
        2: "not passed: something could not be checked"
        if report.documents
        else "not passed: no lesson to check",
    }[report.exit_status]
    style = ("yellow" if report.nothing_checked else "green", "bold red", "yellow")[report.exit_status]
    console.print(Text(verdict + (f" ({known} known)" if known else ""), style))


def _document(console: Console, document: DocumentReport, everything: bool) -> None:
    if document.error:
        console.print(Text(one_line(document.error) + "\n", "yellow"))
        return
    listed = [
        c
        for c in document.claims
        if everything
        or c.finding
        or c.status is Status.NOT_RUN
        or (c.kind is Kind.CODE and c.status is Status.UNCHECKED)
    ]
    for first, *rest in [[claim] for claim in listed] if everything else _grouped(listed):
        _claim(console, first)
        if rest:
            lines = sorted({claim.line for claim in rest})
            places = ", ".join(map(str, lines[:8])) + (", …" if len(lines) > 8 else "")
            console.print(f"    and {len(rest)} more like it, at line{'s' * (len(lines) > 1)} {places}")
    console.print(Text(printable(document.file), "bold") + Text(f": {_coverage(document.counts)}"))
    prose = Counter(claim.status for claim in document.claims if claim.kind is Kind.PROSE)
    if prose and prose != document.counts:
        console.print(f"    of these, in prose and tables: {_coverage(prose)}")
    ran = f"    ran {document.chunks_run} of {counted(document.chunks, 'chunk')}"
    skipped = [
        counted(number, noun)
        for number, noun in (
            (document.skipped_chunks, "chunk"),
            (document.skipped_lines, "shell or magic line"),
        )
        if number
    ]
    if document.chunks or not document.included_in:
        console.print(ran + (f"; skipped {' and '.join(skipped)}" if skipped else ""))
    if document.included_in:
        console.print(f"    checked as part of {one_line(', '.join(document.included_in))}")
    for note in (*document.notes, *["nothing was checked"] * document.nothing_checked):
        console.print(Text(f"    {one_line(note)}", "yellow"))
    console.print()


def _grouped(claims: Sequence[Claim]) -> list[list[Claim]]:
    """Code that failed for one reason goes together, and so does the rest of a long stale output."""
    groups: dict[object, list[Claim]] = {}
    in_a_row = 0
    for index, claim in enumerate(claims):
        follows = index and claims[index - 1].kind is claim.kind and claim.line - claims[index - 1].line <= 2
        in_a_row = in_a_row + 1 if follows and claim.kind is Kind.OUTPUT else 0
        key = (
            claim.cause if claim.status is Status.NOT_RUN else index - max(0, in_a_row - MOST_PER_OUTPUT + 1)
        )
        groups.setdefault(key, []).append(claim)
    return list(groups.values())


def _claim(console: Console, claim: Claim) -> None:
    cell = f" (cell {claim.cell})" if claim.cell else ""
    text = shorten(claim.text, 60)
    if claim.finding and claim.right:
        text += f" should {'give' if claim.kind is Kind.CALL else 'be'} {claim.right}"
    line = Text(printable(f"{claim.file}:{claim.line}:{claim.column}{cell}: "))
    line.append(
        claim.status.value + " (known)" * claim.known, "dim" if claim.known else _STYLES.get(claim.status)
    )
    line.append(one_line(f": {text}" + (f" · {claim.cause}" if claim.cause else "")))
    console.print(line)
    if claim.detail:
        console.print(f"    {one_line(claim.detail)}")


def _coverage(counts: Counter[Status]) -> str:
    always = (Status.VERIFIED, Status.MATCHED, Status.UNCHECKED)
    return ", ".join(f"{counts[s]} {s.value.replace('_', ' ')}" for s in Status if counts[s] or s in always)
