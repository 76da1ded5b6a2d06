"""The phrases that every view of an audit shares."""

import math
import shlex
import signal
from pathlib import Path

from crosscheck.audit.report import AuditReport, CallFinding, FunctionCount
from crosscheck.judge.verdicts import Verdict
from crosscheck.model.columns import brief, plain, spell
from crosscheck.reports.checks import words as check_words
from crosscheck.text import counted, one_line, printable, shorten

_LONGEST_REPLAY = 2000


def short_path(file: str) -> str:
    """From the working folder, if it lies there."""
    path = Path(file)
    return str(path.relative_to(Path.cwd())) if path.is_relative_to(Path.cwd()) else file


def location(file: str, line: int) -> str:
    return f"{short_path(file)}:{line}" if file else "(no source file)"


def title(finding: CallFinding) -> str:
    fault = {Verdict.NAN: "NaN", Verdict.OUT_OF_RANGE: "value out of range"}.get(finding.worst.verdict)
    return f"{finding.quantity.name} · {fault or 'wrong value'} in {counted(finding.count, 'answer')}"


def details(finding: CallFinding) -> list[tuple[str, str, str]]:
    """Lines of a label, a value and a remark."""
    place, reading, worst = finding.place, finding.reading, finding.worst
    got, right = ({name: values[name] for name in worst.wrong if name in values} for values in _both(finding))
    digits = "" if worst.verdict is Verdict.NAN else counted(math.floor(worst.digits), "correct digit")
    moved = (reading.shift, reading.stretch) != (0, 1)
    sum_up = f"the call gives {plain(reading.shift)} + {plain(reading.stretch)} × this quantity" * moved
    lines = [
        ("call", place.code or finding.function, finding.function if place.code else ""),
        ("inside", place.inside, f"from {location(*place.via)}" if place.via else ""),
        ("worst" if len(finding.failures) > 1 else "input", brief(reading.case), sum_up),
        ("answer", check_words.values(got), digits),
        ("right", check_words.values(right), "certified"),
        ("baseline", finding.note, ""),
        ("known", finding.reason or "", ""),
        ("replay", replay(finding) if len(replay(finding)) <= _LONGEST_REPLAY else "", ""),
    ]
    return [(label, printable(a), printable(b)) for label, a, b in lines if a]


def _both(finding: CallFinding) -> tuple[dict[str, str], dict[str, str]]:
    got = {name: str(plain(value)) for name, value in finding.reading.got.items()}
    return got, {name: value.text for name, value in finding.right.items()}


def replay(finding: CallFinding) -> str:
    return f"crosscheck eval {finding.quantity.name} {spell(finding.reading.case)}"


def counts(count: FunctionCount) -> dict[str, int]:
    return {
        "answers": count.answers,
        "certified": count.certified,
        "wrong": count.wrong,
        "not sampled": count.not_sampled,
        "not known": count.unknown.total(),
    }


def totals(report: AuditReport) -> dict[str, int]:
    rows = [counts(count) for count in (FunctionCount(""), *report.counts)]
    return {name: sum(row[name] for row in rows) for name in rows[0]}


def tally(numbers: dict[str, int]) -> str:
    shown = [name for name in numbers if name == "certified" or (name != "answers" and numbers[name])]
    return ", ".join(f"{numbers[name]:,} {name}" for name in shown)


def why_unknown(count: FunctionCount, most: int = 3) -> str:
    reasons = count.unknown.most_common()
    told = [reason + f" ({number:,})" * (len(reasons) > 1) for reason, number in reasons[:most]]
    return printable("; ".join([*told, *["…"] * (len(reasons) > most)]))


def not_checked(report: AuditReport) -> list[str]:
    sentences, status = [], report.command_status
    if status:
        end = f"exited with {status}" if status > 0 else f"was ended by signal {-status}"
        end += f" ({signal.strsignal(-status)})" if status < 0 else ""
        sentences.append(f"{shlex.quote(report.command[0])} {end}, so it may not have made all its calls")
    if unseen := report.unseen:
        first = one_line(shorten(shlex.join(unseen[0]), 200))
        sentences.append(
            f"{first}{f' and {len(unseen) - 1} more' * (len(unseen) > 1)} ran scipy or R without"
            " the recorder: let it keep PYTHONPATH, R_TESTS and CROSSCHECK_*, and leave out Python's -I, -E"
            " and -S"
        )
    elif not report.counts:
        sentences.append(
            "no call to scipy, statsmodels or R's stats was recorded; a program that drops PYTHONPATH or"
            " R_TESTS, as `python -I` and containers do, cannot be seen"
        )
    if report.counts and not report.refereed:
        sentences.append("the referee knows none of the calls that were recorded")
    return sentences


def conclusion(report: AuditReport) -> str:
    known = sum(finding.known for finding in report.findings)
    tail = f", {counted(known, 'known fault')}" if known else ""
    if new := len(report.findings) - known:
        return f"FAILED: {counted(new, 'new finding')}{tail}"
    if report.status == 0:
        return f"PASSED: no {'new ' if known else ''}finding{tail}"
    if not report.refereed:
        return "NOT CHECKED: no call was certified"
    cause = "the command failed" if report.command_status else "a process was not recorded"
    return f"NOT FULLY CHECKED: no new finding, but {cause}{tail}"
