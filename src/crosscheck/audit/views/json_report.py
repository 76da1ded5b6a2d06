"""An audit as a JSON document."""

from typing import Any

from crosscheck.audit.report import AuditReport, CallFinding, FunctionCount
from crosscheck.audit.views import words
from crosscheck.model.columns import plain
from crosscheck.model.tolerance import stated_digits
from crosscheck.reports.checks.json_report import numbers

FORMAT = 1
_MOST_OTHERS = 20


def document(report: AuditReport) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "command": "audit",
        "status": report.status,
        "program": list(report.command),
        "program_status": report.command_status,
        "libraries": list(report.libraries),
        "digits": report.digits,
        "calls": [_count(count) for count in report.counts],
        "findings": [_finding(finding) for finding in report.findings],
        "fixed": list(report.fixed),
        "not_checked": words.not_checked(report),
    }


def _count(count: FunctionCount) -> dict[str, Any]:
    return {
        "function": count.function,
        "quantities": sorted(count.quantities),
        **{name.replace(" ", "_"): number for name, number in words.counts(count).items()},
        "why_not_known": dict(count.unknown.most_common()),
    }


def _finding(finding: CallFinding) -> dict[str, Any]:
    place, reading = finding.place, finding.reading
    via = place.via and {"file": words.short_path(place.via[0]), "line": place.via[1]}
    return {
        "file": words.short_path(place.file) if place.file else place.inside,
        "line": place.line,
        "quantity": finding.quantity.name,
        "args": numbers(reading.case),
        "got": numbers(reading.got),
        "right": {name: value.text for name, value in finding.right.items()},
        "call": place.code,
        "function": finding.function,
        "inside": place.inside or None,
        "via": via,
        "kind": finding.worst.verdict.word,
        "outputs": list(finding.worst.wrong),
        "digits": stated_digits(finding.worst.digits),
        "shift": plain(reading.shift),
        "stretch": plain(reading.stretch),
        "changes_decision": finding.decisive,
        "count": finding.count,
        "others": [
            {"args": numbers(each.case), "got": numbers(each.got), "right": numbers(each.right)}
            for each in finding.failures[1 : 1 + _MOST_OTHERS]
        ],
        "known": finding.known,
        "reason": finding.reason,
        "reproduce": words.replay(finding),
    }
