"""A check's counts as tables for a terminal."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from rich.text import Text

from crosscheck.pipeline.report import Check, Report
from crosscheck.pipeline.sampling import Sampling
from crosscheck.reports.checks.groups import by_family, merged
from crosscheck.reports.layout import columns

_ALWAYS = ("cases", "certified", "failed")


def quantity_table(report: Report, width: int) -> list[Text]:
    """One row per quantity and engine; the last columns give the fewest correct digits in each regime."""
    regimes = list(dict.fromkeys(check.regime for check in report.checks))
    grouped: defaultdict[tuple[str, str], dict[str, Check]] = defaultdict(dict)
    for check in report.checks:
        grouped[check.subject.quantity_name, check.subject.engine][check.regime] = check
    fields = _fields(report, "cases", "certified", "agreed", "failed", "undecided", "skipped")
    rows = [["quantity", "engine", *fields, *(f"{regime} digits" for regime in regimes)]]
    for (quantity, engine), checks in grouped.items():
        total = merged(list(checks.values()))
        counts = [f"{getattr(total, name):,}" for name in fields]
        rows.append([quantity, report.name or engine, *counts, *(_digits(checks.get(r)) for r in regimes)])
    lines = columns(rows, left=2) if grouped else []
    return _narrow(rows) if any(len(line) > width for line in lines) else lines


def family_table(report: Report) -> list[Text]:
    """One row per family; the last columns give each engine's failures and fewest correct digits."""
    engines = list(dict.fromkeys(check.subject.engine for check in report.checks))
    fields = _fields(report, "certified", "agreed", "undecided", "skipped")
    heads = [f"{engine} failed" if len(engines) > 1 else "failed" for engine in engines]
    rows = [["family", *fields, *(word for head in heads for word in (head, "digits"))]]
    for family, checks in by_family(report.checks).items():
        quantities = {check.subject.quantity_name for check in checks}
        total = merged(checks)
        row = [f"{family} ({len(quantities)})" if len(quantities) > 1 else quantities.pop()]
        row += [f"{getattr(total, name):,}" for name in fields]
        for engine in engines:
            own = [check for check in checks if check.subject.engine == engine]
            row += [f"{merged(own).failed:,}", _digits(merged(own))] if own else ["-", "-"]
        rows.append(row)
    return columns(rows, left=1)


def sampling_table(report: Report, sampling: Sampling) -> list[Text]:
    """The single tests if they are few, and else one row per quantity and regime."""
    if sampling.shares:
        rows = [
            [
                s.event,
                f"{s.got:.4g}",
                f"{s.right:.4g}",
                f"{s.low:.4g} to {s.high:.4g}",
                "failed" * (not s.passed),
            ]
            for s in sampling.shares
        ]
        return columns([["test", "got", "right", "passes", ""], *rows], left=1)
    rows = [
        [c.subject.quantity_name, c.regime, *(f"{count:,}" for count in (c.cases, c.certified, c.failed))]
        for c in report.checks
        if c.certified or c.failed
    ]
    return columns([["quantity", "regime", "cases", "passed", "failed"], *rows], left=2) if rows else []


def invariant_table(report: Report) -> list[Text]:
    rows = [["invariant", "engines", "cases", "result"]]
    for name, checks in by_invariant(report).items():
        total = merged(checks)
        places = {f"{c.subject.quantity_name} ({c.subject.engine})": None for c in checks if c.failed}
        result = "holds" if total.held else "not checked"
        result = f"broken in {total.failed:,}: {', '.join(places)}" if total.failed else result
        engines = dict.fromkeys(check.subject.engine for check in checks if check.held or check.failed)
        rows.append([name, " ".join(engines), f"{total.held + total.failed:,}", result])
    return [Text("  ") + line for line in columns(rows, left=4)] if report.invariants else []


def by_invariant(report: Report) -> dict[str, list[Check]]:
    def name(check: Check) -> str:
        return check.subject.invariant_name

    return {key: list(group) for key, group in groupby(sorted(report.invariants, key=name), key=name)}


def _fields(report: Report, *names: str) -> list[str]:
    return [name for name in names if name in _ALWAYS or any(getattr(check, name) for check in report.checks)]


def _digits(check: Check | None) -> str:
    return "-" if check is None or check.worst_digits is None else f"{check.worst_digits:.1f}"


def _narrow(rows: Sequence[Sequence[str]]) -> list[Text]:
    """The counts with a header of two lines, and each quantity's name above its engines."""
    heads = [name.rpartition(" ") for name in rows[0][1:]]
    table = [[head[0] for head in heads], [head[2] for head in heads], *(row[1:] for row in rows[1:])]
    first, second, *body = (Text("  ") + line for line in columns(table, left=1))
    second.stylize("dim")
    lines = [first, second]
    for above, row, line in zip(rows, rows[1:], body, strict=False):
        lines += [line] if row[0] == above[0] else [Text(row[0]), line]
    return lines
