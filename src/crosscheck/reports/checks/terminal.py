"""A check, or one evaluation, as text for a terminal."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rich.text import Text

from crosscheck.model.columns import spell
from crosscheck.pipeline.report import FAILED, PASSED, Finding, Report
from crosscheck.pipeline.single import Evaluation
from crosscheck.reports.checks import count_tables, words
from crosscheck.reports.checks.baseline_lines import fixed_lines, improved_lines, unguarded_lines
from crosscheck.reports.checks.groups import FEW, by_cause, has_many_quantities, merged
from crosscheck.reports.layout import columns, indented, labelled, section
from crosscheck.text import counted, printable

_SHOWN_VERSIONS = ("scipy", "statsmodels", "R", "python-flint")
_KNOWN_LISTED = 12


def check_lines(report: Report, width: int = 200, *, verbose: bool = False) -> Iterator[Text]:
    versions = [f"{name} {report.versions[name]}" for name in _SHOWN_VERSIONS if name in report.versions]
    sampling = report.sampling
    facts = [printable(sampling.subject)] if sampling else [*versions, f"seed {report.seed}"]
    head = [f"crosscheck {report.command}", printable(report.name), *facts]
    yield Text(" · ".join(filter(None, dict.fromkeys(head))), style="bold")
    brief = has_many_quantities(report) and not (verbose or sampling)
    if sampling:
        yield from section("", count_tables.sampling_table(report, sampling))
    elif brief:
        yield from section("", count_tables.family_table(report))
    else:
        yield from section("", count_tables.quantity_table(report, width))
    yield from section("Invariants", _invariants(report) if brief else count_tables.invariant_table(report))
    known = [finding for finding in (*report.findings, *report.undecided) if finding.known]
    yield from section(
        "Known faults, listed in the baseline", _in_full(report, known) if verbose else _known(report, known)
    )
    yield from section("", indented(unguarded_lines(report), "yellow"))
    for heading, lines in (("Fixed", fixed_lines(report)), ("Improved", improved_lines(report))):
        more = [] if verbose else lines[_KNOWN_LISTED:]
        shown = [*lines[: len(lines) - len(more)], *[f"and {len(more):,} more"] * bool(more)]
        yield from section(f"{heading} since the baseline was accepted", indented(shown, "green"))
    for heading, findings in (("New findings", report.findings), ("Undecided", report.undecided)):
        new = [finding for finding in findings if not finding.known]
        yield from section(
            heading, _in_full(report, new) if verbose or len(new) <= FEW else _causes(report, new)
        )
    yield from section("Left out or excused by the options", indented(report.caveats, "yellow"))
    yield from section("Not checked", indented(report.not_checked, "yellow"))
    yield Text()
    yield from map(Text, words.promises(sampling) if sampling else [])
    if not verbose and (brief or len(report.findings) > FEW):
        yield Text("--verbose shows every quantity and finding.", style="dim")
    colour = {PASSED: "green", FAILED: "red"}.get(report.status, "yellow")
    yield Text.assemble((words.conclusion(report), f"bold {colour}"), f" ({_totals(report)})")


def finding_lines(report: Report, finding: Finding, also: Sequence[tuple[str, str, str]] = ()) -> list[Text]:
    note = " · would change a decision" if finding.decisive else ""
    head = Text.assemble((words.headline(finding, report), "bold" if finding.known else "bold red"), note)
    return [head, *labelled([*words.details(finding, report.name), *also]), Text()]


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
            Text("  ") + line for line in columns([["", "right (certified)", *engines], *rows], left=9)
        )
        lines = [(name, words.remark(answer), "") for name, answer in evaluation.answers.items()]
    else:
        lines = [("right", words.values(right), "certified") if right else ("right", "undecided", "")]
        lines += [(name, words.reply(a), words.remark(a)) for name, a in evaluation.answers.items()]
    yield from labelled([(label, a, printable(b)) for label, a, b in lines])
    yield from indented(evaluation.caveats, "yellow")


def _invariants(report: Report) -> list[Text]:
    results = defaultdict(list)
    for name, checks in count_tables.by_invariant(report).items():
        total = merged(checks)
        result = "broken" if total.failed else "hold" if total.held else "not checked"
        results[result].append(f"{name} ({total.failed:,})" if total.failed else name)
    return [Text(f"  {result}: {', '.join(names)}") for result, names in sorted(results.items())]


def _in_full(report: Report, findings: Sequence[Finding]) -> list[Text]:
    return [line for finding in findings for line in finding_lines(report, finding)][:-1]


def _causes(report: Report, findings: Sequence[Finding]) -> list[Text]:
    causes = by_cause(findings)
    return [line for cause in causes for line in finding_lines(report, cause.lead, words.also(cause))][:-1]


def _known(report: Report, findings: Sequence[Finding]) -> list[Text]:
    """Under each reason its faults, or if there are many, a line for each engine."""
    by_reason: defaultdict[str, defaultdict[str, list[Finding]]] = defaultdict(lambda: defaultdict(list))
    for finding in findings:
        by_reason[finding.entry.reason][finding.subject.engine].append(finding)
    lines = []
    for reason, by_engine in by_reason.items():
        lines += indented([reason], "yellow")
        for engine, group in by_engine.items():
            if len(findings) <= _KNOWN_LISTED:
                lines += [Text(f"    {words.headline(finding, report)}") for finding in group]
            else:
                cases = counted(sum(finding.count for finding in group), "case")
                lines.append(
                    Text(f"    {words.implementation(engine, report)} · {cases} in {words.places(group)}")
                )
    return lines


def _totals(report: Report) -> str:
    if report.sampling:
        return f"{report.seconds:.1f} s"
    certified, agreed = (
        sum(getattr(check, name) for check in report.checks) for name in ("certified", "agreed")
    )
    parts = [f"{counted(certified, 'answer')} certified", f"{agreed:,} more agreed" if agreed else ""]
    return ", ".join(filter(None, [*parts, f"{report.seconds:.1f} s"]))
