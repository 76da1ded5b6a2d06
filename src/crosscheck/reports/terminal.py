"""A check, or one evaluation, as text for a terminal."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.text import Text

from crosscheck.model.columns import spell
from crosscheck.pipeline.report import FAILED, PASSED, Check, Finding, Report
from crosscheck.pipeline.single import Evaluation
from crosscheck.reports import words
from crosscheck.reports.baseline_text import fixed_lines, improved_lines, unguarded_lines

_SHOWN_VERSIONS = ("scipy", "statsmodels", "R", "python-flint")
_WIDEST_VALUE = 40


def check_lines(report: Report, width: int = 200, *, verbose: bool = False) -> Iterator[Text]:
    versions = [f"{name} {report.versions[name]}" for name in _SHOWN_VERSIONS if name in report.versions]
    yield Text(" · ".join([f"crosscheck {report.command}", *versions, f"seed {report.seed}"]), style="bold")
    yield from _section("", _counts(report, width))
    yield from _section("Invariants", _invariants(report))
    known = [finding for finding in (*report.findings, *report.undecided) if finding.known]
    yield from _section("Known faults, listed in the baseline", _known(report, known))
    yield from _section("", _plain(unguarded_lines(report), "yellow"))
    yield from _section(
        "Fixed: these entries no longer excuse anything", _plain(fixed_lines(report), "green")
    )
    yield from _section("Improved", _plain(improved_lines(report), "green"))
    for heading, findings in (("New findings", report.findings), ("Undecided", report.undecided)):
        new = [line for finding in findings if not finding.known for line in finding_lines(report, finding)]
        yield from _section(heading, new[:-1])
    yield from _section("Left out or excused by the options", _plain(report.caveats, "yellow"))
    yield from _section("Not checked", _plain(report.not_checked, "yellow"))
    yield Text()
    colour = {PASSED: "green", FAILED: "red"}.get(report.status, "yellow")
    yield Text.assemble((words.conclusion(report), f"bold {colour}"), f" ({_totals(report)})")


def finding_lines(report: Report, finding: Finding) -> list[Text]:
    note = " · would change a decision" if finding.decisive else ""
    head = Text.assemble((words.headline(finding, report), "bold red"), note)
    return [head, *_labelled(words.details(finding)), Text()]


def evaluation_lines(evaluation: Evaluation) -> Iterator[Text]:
    yield Text(f"{evaluation.quantity.name} {spell(evaluation.case)} {evaluation.invariant}".strip(), "bold")
    right = {name: value.text for name, value in (evaluation.right or {}).items()}
    if len(right) > 1 and not evaluation.invariant:
        engines = {name: answer for name, answer in evaluation.answers.items() if answer.got}
        rows = [
            [name, text, *(words.values({"value": answer.got[name]}) for answer in engines.values())]
            for name, text in right.items()
        ]
        yield from (
            Text("  ") + line for line in _columns([["", "right (certified)", *engines], *rows], left=9)
        )
        lines = [(name, words.remark(answer), "") for name, answer in evaluation.answers.items()]
    else:
        lines = [("right", words.values(right), "certified") if right else ("right", "undecided", "")]
        lines += [(name, words.reply(a), words.remark(a)) for name, a in evaluation.answers.items()]
    yield from _labelled([(label, a, words.printable(b)) for label, a, b in lines])


def _labelled(lines: Sequence[tuple[str, str, str]]) -> Iterator[Text]:
    labels = max(8, *(len(label) for label, _, _ in lines))
    width = min(_WIDEST_VALUE, max((len(value) for _, value, remark in lines if remark), default=0))
    for label, value, remark in lines:
        line = Text.assemble((f"  {label:<{labels}}   ", "dim"), f"{value:<{width}}   ", (remark, "italic"))
        line.rstrip()
        yield line


def _section(heading: str, lines: Sequence[Text]) -> Iterator[Text]:
    if lines:
        yield Text()
        yield from [Text(heading, style="bold underline")] if heading else []
        yield from lines


def _plain(lines: Sequence[str], style: str) -> list[Text]:
    return [Text(f"  {words.printable(line)}", style=style) for line in lines]


def _columns(rows: Sequence[Sequence[str]], *, left: int) -> list[Text]:
    """The first `left` columns are set flush left; the first row is a header."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    cells = [[c.ljust(widths[i]) if i < left else c.rjust(widths[i]) for i, c in enumerate(r)] for r in rows]
    return [Text("  ".join(r).rstrip(), style="" if number else "dim") for number, r in enumerate(cells)]


def _counts(report: Report, width: int) -> list[Text]:
    """One row per quantity and engine; the last columns give the fewest correct digits in each regime."""
    regimes = list(dict.fromkeys(check.regime for check in report.checks))
    grouped: defaultdict[tuple[str, str], list[Check]] = defaultdict(list)
    for check in report.checks:
        grouped[check.subject.quantity_name, check.subject.engine].append(check)
    fields = ["cases", "certified", "agreed", "failed", "undecided", "skipped"]
    fields = [
        f
        for f in fields
        if f in ("cases", "certified", "failed") or any(getattr(c, f) for c in report.checks)
    ]
    rows = [["quantity", "engine", *fields, *(f"{regime} digits" for regime in regimes)]]
    for (quantity, engine), checks in grouped.items():
        digits = ["-" if check.worst_digits is None else f"{check.worst_digits:.1f}" for check in checks]
        totals = [f"{sum(getattr(check, name) for check in checks):,}" for name in fields]
        rows.append([quantity, engine, *totals, *digits])
    lines = _columns(rows, left=2) if grouped else []
    return _narrow(rows) if any(len(line) > width for line in lines) else lines


def _narrow(rows: Sequence[Sequence[str]]) -> list[Text]:
    """The counts with a header of two lines, and each quantity's name above its engines."""
    heads = [name.rpartition(" ") for name in rows[0][1:]]
    table = [[head[0] for head in heads], [head[2] for head in heads], *(row[1:] for row in rows[1:])]
    first, second, *body = (Text("  ") + line for line in _columns(table, left=1))
    second.stylize("dim")
    lines = [first, second]
    for above, row, line in zip(rows, rows[1:], body, strict=False):
        lines += [line] if row[0] == above[0] else [Text(row[0]), line]
    return lines


def _invariants(report: Report) -> list[Text]:
    rows = [["invariant", "engines", "cases", "result"]]
    for name, group in groupby(sorted(report.invariants, key=_name), key=_name):
        checks = list(group)
        held, failed = sum(check.held for check in checks), sum(check.failed for check in checks)
        places = {f"{c.subject.quantity_name} ({c.subject.engine})": None for c in checks if c.failed}
        result = (
            f"broken in {failed:,}: {', '.join(places)}" if failed else "holds" if held else "not checked"
        )
        engines = dict.fromkeys(check.subject.engine for check in checks if check.held or check.failed)
        rows.append([name, " ".join(engines), f"{held + failed:,}", result])
    return [Text("  ") + line for line in _columns(rows, left=4)] if report.invariants else []


def _name(check: Check) -> str:
    return check.subject.invariant_name


def _known(report: Report, findings: Sequence[Finding]) -> list[Text]:
    by_reason: defaultdict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        by_reason[finding.entry.reason].append(finding)
    lines = []
    for reason, group in by_reason.items():
        lines += _plain([reason], "yellow")
        lines += [Text(f"    {words.headline(finding, report)}") for finding in group]
    return lines


def _totals(report: Report) -> str:
    certified, agreed = (
        sum(getattr(check, name) for check in report.checks) for name in ("certified", "agreed")
    )
    parts = [f"{words.counted(certified, 'answer')} certified", f"{agreed:,} more agreed" if agreed else ""]
    return ", ".join(filter(None, [*parts, f"{report.seconds:.1f} s"]))
