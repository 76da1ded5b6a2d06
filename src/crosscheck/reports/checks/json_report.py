"""A check, or one evaluation, as a JSON document."""

import math
from collections.abc import Mapping
from typing import Any

from crosscheck.judge.baseline import Entry
from crosscheck.judge.verdicts import Verdict
from crosscheck.model.columns import plain
from crosscheck.pipeline.report import Answer, Check, Example, Finding, Report
from crosscheck.pipeline.sampling import RandomFault, Sampling
from crosscheck.pipeline.single import Evaluation
from crosscheck.reports.checks import words
from crosscheck.reports.checks.groups import by_cause

FORMAT = 1

_COUNTS = ("cases", "certified", "agreed", "undecided", "skipped", "failed", "unanswered", "worst_digits")
_INVARIANT_COUNTS = ("cases", "held", "skipped", "failed")


def check_document(report: Report) -> dict[str, Any]:
    groups = {
        id(finding): number
        for number, cause in enumerate(by_cause([*report.findings, *report.undecided]), 1)
        for finding in (cause.lead, *cause.others)
    }

    def described(finding: Finding) -> dict[str, Any]:
        who = words.implementation(finding.subject.engine, report)
        return _finding(finding) | {"implementation": who, "group": groups[id(finding)]}

    return {
        "format": FORMAT,
        "command": report.command,
        "status": report.status,
        "versions": report.versions,
        "seed": report.seed,
        "checks": [_check(check, _COUNTS) for check in report.checks],
        "invariants": [_check(check, _INVARIANT_COUNTS) for check in report.invariants],
        "findings": [described(finding) for finding in report.findings],
        "undecided": [described(finding) for finding in report.undecided],
        "fixed": [_entry(entry) for entry in report.fixed],
        "not_checked": report.not_checked,
        "improved": [
            _entry(each.entry) | {"better": each.better, "recorded": each.recorded}
            for each in report.improved
        ],
        "unguarded": [_entry(entry) for entry in report.unguarded],
        "incomplete": report.incomplete,
        "caveats": report.caveats,
        "not_offered": report.not_offered,
        "name": report.name or None,
        **({"sampler": _sampling(report.sampling)} if report.sampling else {}),
    }


def evaluation_document(evaluation: Evaluation) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "versions": evaluation.versions,
        "quantity": evaluation.quantity.name,
        **({"invariant": evaluation.invariant} if evaluation.invariant else {}),
        "args": numbers(evaluation.case),
        "right": {name: value.text for name, value in (evaluation.right or {}).items()},
        "engines": {name: _answer(answer) for name, answer in evaluation.answers.items()},
        **({"caveats": list(evaluation.caveats)} if evaluation.caveats else {}),
    }


def numbers(values: Mapping[str, Any]) -> dict[str, Any]:
    """JSON has no NaN or infinity, so those are strings. A sample is a list."""
    return {
        n: str(v) if isinstance(v, float) and not math.isfinite(v) else plain(v) for n, v in values.items()
    }


def _check(check: Check, counts: tuple[str, ...]) -> dict[str, Any]:
    subject = check.subject
    named = {"invariant": subject.invariant_name} if subject.invariant_name else {}
    place = {"quantity": subject.quantity_name, "regime": check.regime, "engine": subject.engine}
    return named | place | {"digits": check.digits} | {name: getattr(check, name) for name in counts}


def _sampling(sampling: Sampling) -> dict[str, Any]:
    return {
        "false_alarm_rate": sampling.alpha,
        "tests": sampling.tests,
        "draws": sampling.draws,
        "effective_draws": sampling.effective_draws,
        "smallest_visible_bias": sampling.visible_bias,
        "power": sampling.power,
        "shares": [
            {"event": s.event, **numbers({"got": s.got, "right": s.right, "low": s.low, "high": s.high})}
            | {"passed": s.passed}
            for s in sampling.shares
        ],
    }


def _entry(entry: Entry | RandomFault) -> dict[str, Any]:
    return {
        "quantity": entry.subject.quantity_name,
        "invariant": entry.subject.invariant_name or None,
        "engine": entry.subject.engine,
        "kind": entry.kind.word,
        "region": None if entry.region is None else str(entry.region),
        "regime": entry.regime.name,
        "worst_digits": entry.worst_digits,
        "args": numbers(entry.witness),
        "reason": entry.reason or None,
    }


def _finding(finding: Finding) -> dict[str, Any]:
    answer = _answer(finding.answer)
    del answer["verdict"]
    return _entry(finding.entry) | {
        "region": None if finding.region is None else str(finding.region),
        "known": finding.known,
        "count": finding.count,
        **answer,
        "right": finding.right,
        "others": {name: _answer(other) for name, other in finding.others.items()},
        "changes_decision": finding.decisive,
        "cause": finding.cause,
        "rows": list(finding.rows),
        "reproduce": finding.reproduce,
        "before": finding.before and _answer(finding.before),
        "worst": finding.worst and _example(finding.worst),
        "mechanism": finding.mechanism,
        "call": finding.call,
    }


def _example(example: Example) -> dict[str, Any]:
    return {
        "args": numbers(example.args),
        **_answer(example.answer),
        "right": example.right,
        "changes_decision": example.decisive,
        "before": example.before and _answer(example.before),
    }


def _answer(answer: Answer) -> dict[str, Any]:
    return {
        "got": numbers(answer.got),
        "verdict": {Verdict.CERTIFIED: "right", Verdict.UNANSWERED: "not_checked"}.get(
            answer.verdict, answer.verdict.word
        ),
        "digits": answer.digits,
        "standard_deviations_off": answer.spreads_off,
        "message": answer.message,
    }
