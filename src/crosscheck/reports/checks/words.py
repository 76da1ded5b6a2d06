"""The phrases that every view of a check shares."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

from crosscheck.judge.baseline import Entry
from crosscheck.judge.regions import EVERYWHERE
from crosscheck.judge.verdicts import Verdict
from crosscheck.model.columns import brief, plain
from crosscheck.pipeline.report import FAILED, PASSED, Answer, Example, Finding, Report
from crosscheck.pipeline.sampling import RandomFault, Sampling
from crosscheck.reports.checks.groups import FEW, Cause
from crosscheck.text import counted, printable

_KINDS = {
    Verdict.UNDECIDED: "the referee could not decide",
    Verdict.WRONG_VALUE: "wrong value",
    Verdict.OUT_OF_RANGE: "value out of range",
    Verdict.NAN: "NaN",
    Verdict.ERROR: "error",
    Verdict.CRASH: "crash",
    Verdict.HANG: "hang",
    Verdict.MEMORY: "memory blow-up",
    Verdict.INVARIANT: "invariant broken",
}
_LIBRARIES = {"python": "scipy", "r": "R", "r-file": "R"}


def title(entry: Entry | RandomFault, report: Report) -> str:
    subject = entry.subject
    who = implementation(subject.engine, report)
    return " · ".join(filter(None, (subject.quantity_name, subject.invariant_name, who)))


def implementation(engine: str, report: Report) -> str:
    """With its version, where that is known."""
    library, versions = _LIBRARIES.get(engine, ""), report.versions
    return printable(report.name) or engine + (
        f" ({library} {versions[library]})" if library in versions else ""
    )


def extent(finding: Finding) -> str:
    """Such as `wrong value in 41 cases, all with a = 1000`."""
    kind = "infinite answer" if finding.entry.infinite else _KINDS[finding.kind]
    how = f"{'regression: ' * (finding.before is not None)}{kind} in {counted(finding.count, 'case')}"
    if finding.region is None:
        return f"{finding.entry.regime.name} · {how}"
    lead = "all with" if finding.count > 1 else "with"
    return f"{how}, of every sort" if str(finding.region) == EVERYWHERE else f"{how}, {lead} {finding.region}"


def headline(finding: Finding, report: Report) -> str:
    return f"{title(finding.entry, report)} · {extent(finding)}"


def details(finding: Finding, name: str = "") -> list[tuple[str, str, str]]:
    """Lines of a label, a value and a remark. An implementation with a `name` has it in the title."""
    subject = finding.subject
    label = "case" if isinstance(finding.entry, RandomFault) else "simplest"
    lines = [(label, brief(finding.args), subject.quantity.story(subject.quantity, finding.args))]
    if subject.invariant:
        lines.insert(0, ("claim", subject.invariant.statement, ""))
    if finding.before:
        lines.append(("before", reply(finding.before), remark(finding.before)))
    for engine, answer in {"answer" if name else subject.engine: finding.answer, **finding.others}.items():
        lines.append((engine, reply(answer), remark(answer)))
    if finding.right:
        lines.append(("right", values(finding.right), "certified"))
    if worst := finding.worst:
        lines += [("worst", brief(worst.args), ""), ("", _against_right(worst), remark(worst.answer))]
    if finding.rows:
        more = " ..." if finding.count > len(finding.rows) else ""
        lines.append(("rows", " ".join(map(str, finding.rows)) + more, ""))
    if cause := finding.cause or finding.mechanism:
        lines.append(("cause", cause, ""))
    if finding.known:
        lines.append(("known", finding.entry.reason, ""))
    lines.append(("replay", finding.reproduce, ""))
    if finding.call:
        lines.append(("call", finding.call, ""))
    return [(label, printable(a), printable(b)) for label, a, b in lines]


def _against_right(example: Example) -> str:
    """Such as `0.25 for 0.1047`. Of several outputs, only the one that is farthest off."""
    got, right = example.answer.got, example.right
    if not right:
        return reply(example.answer)
    name = max(right, key=lambda n: _relative_error(got[n], float(right[n])))
    was = f", before {plain(example.before.got[name])}" if example.before else ""
    return f"{values({name: got[name]})} for {right[name]}{was}"


def _relative_error(got: float, right: float) -> float:
    error = 0.0 if got == right else abs(got - right) / (abs(right) or 1e-300)
    return math.inf if math.isnan(error) else error


def also(cause: Cause) -> list[tuple[str, str, str]]:
    """Lines on the other findings of a cause, like those of `details`. Only a named cause is summed up."""
    if cause.is_named and len(cause.others) > FEW:
        cases = counted(sum(finding.count for finding in cause.others), "case")
        return [("also", f"{cases} in {places(cause.others)}", "")]
    label = "also" if cause.is_named else "related"
    return [
        ("" if number else label, f"{place(finding)} · {extent(finding)}", "")
        for number, finding in enumerate(cause.others)
    ]


def place(finding: Finding) -> str:
    return ": ".join(filter(None, (finding.subject.quantity_name, finding.subject.invariant_name)))


def places(findings: Sequence[Finding]) -> str:
    """The quantities, or a family with how many of its quantities where there are many."""
    families: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for finding in findings:
        families[finding.subject.quantity.family][finding.subject.quantity_name] = None
    few = sum(map(len, families.values())) <= FEW
    return ", ".join(
        ", ".join(names) if few or len(names) == 1 else f"{family} ({len(names)})"
        for family, names in families.items()
    )


def values(outputs: Mapping[str, float] | Mapping[str, str]) -> str:
    shown = {name: value if isinstance(value, str) else str(plain(value)) for name, value in outputs.items()}
    return shown.get("value") or " ".join(f"{name}={text}" for name, text in shown.items())


def reply(answer: Answer) -> str:
    if answer.verdict in (Verdict.SKIPPED, Verdict.UNANSWERED):
        return "not checked"
    if answer.verdict is Verdict.HELD:  # of its several claims, none stands out to be shown
        return ""
    return "no answer" if Verdict.ERROR <= answer.verdict <= Verdict.MEMORY else values(answer.got)


def remark(answer: Answer) -> str:
    if answer.message:
        return answer.message
    if answer.verdict in (Verdict.WRONG_VALUE, Verdict.OUT_OF_RANGE):
        words = [counted(math.floor(answer.digits or 0), "correct digit")]
        words += ["out of range"] if answer.verdict is Verdict.OUT_OF_RANGE else []
        if answer.spreads_off:
            size = f"{answer.spreads_off:,.0f}" if answer.spreads_off >= 10 else f"{answer.spreads_off:.2g}"
            words.append(f"{size} standard deviations off")
        return ", ".join(words)
    return {
        Verdict.CERTIFIED: "right",
        Verdict.AGREED: "agreed with the other language",
        Verdict.HELD: "holds",
        Verdict.SKIPPED: "past this engine's size limit, or out of the claim's reach",
    }.get(answer.verdict) or _KINDS[answer.verdict]


def promises(sampling: Sampling) -> list[str]:
    """What a sampler's pass is worth, and what its failure is."""
    if sampling.visible_bias is None:
        return []
    lines = [
        f"False-alarm rate: at most {sampling.alpha:g} over all {counted(sampling.tests, 'test')}.",
        f"Smallest bias it could have seen: {sampling.visible_bias:.2g} in any one test"
        f" (caught {sampling.power:.0%} of the time).",
    ]
    if (effective := sampling.effective_draws) is not None:
        lines.insert(0, f"Effective draws: {effective:,.0f}, an estimate on which the next two rest.")
    return lines


def conclusion(report: Report) -> str:
    new = sum(not finding.known for finding in report.findings)
    known = len(report.findings) - new
    tail = f", {counted(known, 'known fault')}" if known else ""
    tail += ", before it was interrupted" if report.incomplete else ""
    if report.status == FAILED:
        return f"FAILED: {counted(new, 'new finding')}{tail}"
    if report.status == PASSED:
        return f"PASSED: no {'new ' if known else ''}finding{tail}"
    if not any(check.certified or check.agreed or check.failed for check in report.checks):
        return "NOT CHECKED: nothing could be checked"
    return f"NOT FULLY CHECKED: no new finding in what was checked{tail}"
