"""A sampler gate as text for a terminal."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from crosscheck.pipeline.report import FAILED, PASSED, Finding, Report
from crosscheck.reports import words
from crosscheck.samplers.record import SamplerReport
from crosscheck.samplers.shares import POWER


def sampler_lines(record: SamplerReport) -> Iterator[RenderableType]:
    report = record.report
    yield Text(words.printable(f"crosscheck gate · {record.subject}"), style="bold")
    if record.shares:
        rows = [
            [
                s.event,
                f"{s.got:.4f}",
                f"{s.right:.4f}",
                f"{s.low:.4f} to {s.high:.4f}",
                "" if s.passed else "failed",
            ]
            for s in record.shares
        ]
        yield from _table(["share", "got", "right", "passes", ""], rows, left=1)
    elif record.effective_draws is None and report.checks:
        rows = [
            [c.subject.quantity_name, c.regime, *(f"{count:,}" for count in (c.cases, c.certified, c.failed))]
            for c in report.checks
        ]
        yield from _table(["quantity", "regime", "cases", "passed", "failed"], rows, left=2)
    for finding in report.findings:
        yield Text()
        yield from _finding(finding, report)
    if report.not_checked:
        yield Text.assemble("\n", ("Not checked", "bold underline"))
        yield from (Text(f"  {words.printable(line)}", style="yellow") for line in report.not_checked)
    yield Text()
    yield from map(Text, promises(record))
    colour = {PASSED: "green", FAILED: "red"}.get(report.status, "yellow")
    yield Text(words.conclusion(report), style=f"bold {colour}")


def promises(record: SamplerReport) -> list[str]:
    """What a pass is worth, and what a failure is."""
    if record.visible_bias is None:
        return []
    lines = [
        f"False-alarm rate: at most {record.alpha:g} over all {words.counted(record.tests, 'test')}.",
        f"Smallest bias it could have seen: {record.visible_bias:.2g} in any one share"
        f" (caught {POWER:.0%} of the time).",
    ]
    if record.effective_draws is not None:
        lines.insert(
            0, f"Effective draws: {record.effective_draws:,.0f}, an estimate on which the next two rest."
        )
    return lines


def _finding(finding: Finding, report: Report) -> Iterator[Text]:
    place = f"{finding.kind.word.replace('_', ' ')} in {words.counted(finding.count, 'case')}"
    yield Text(
        f"{words.title(finding.entry, report)} · {finding.entry.regime.name} · {place}", style="bold red"
    )
    for label, value, remark in words.details(finding):
        label = "case" if label == "simplest" else label
        yield Text.assemble(
            (f"  {label:<15}", "dim"), value, "   " * bool(value and remark), (remark, "italic")
        )


def _table(header: Sequence[str], rows: Sequence[Sequence[str]], *, left: int) -> Iterator[RenderableType]:
    table = Table(box=None, pad_edge=False, header_style="dim")
    for index, name in enumerate(header):
        table.add_column(name, justify="left" if index < left else "right")
    for cells in rows:
        table.add_row(*cells)
    yield from (Text(), table)
