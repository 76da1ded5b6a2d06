"""Asks an engine for its recorded cases again, and says what has become of each known fault."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from crosscheck.judge.baseline import Entry
from crosscheck.judge.changes import changes
from crosscheck.judge.guard import same
from crosscheck.judge.origins import by_tolerance, hashes, inputs, noted
from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.judge.verdicts import Verdict
from crosscheck.model import Cases, Mask
from crosscheck.model.columns import from_rows, take
from crosscheck.model.regimes import Regime
from crosscheck.model.tolerance import Tolerance
from crosscheck.pipeline.examine import compare, examine
from crosscheck.pipeline.job_workers import JobWorkers
from crosscheck.pipeline.report import Improvement

_TROUBLES = (Verdict.ERROR, Verdict.CRASH, Verdict.HANG, Verdict.MEMORY)
_MISSING = (Verdict.SKIPPED, Verdict.UNANSWERED)


@dataclass(frozen=True)
class ReplayRequest:
    subject: Subject
    entries: Sequence[Entry]
    recorded: Outcomes | None
    wanted: Mask | None
    """The recorded cases that this check's options leave in."""
    tolerances: Mapping[Regime, Tolerance]
    """The check's own, for every regime."""
    table: Cases | None = None


@dataclass
class Replay:
    subject: Subject
    before: Outcomes | None = None
    now: Outcomes | None = None
    """Row for row with `before`, and a copy of it where the engine was not asked."""
    asked: Mask = field(default_factory=lambda: np.zeros(0, dtype=bool))
    regressed: Mask = field(default_factory=lambda: np.zeros(0, dtype=bool))
    unanswered: list[str] = field(default_factory=list)
    fixed: list[Entry] = field(default_factory=list)
    improved: list[Improvement] = field(default_factory=list)
    unguarded: list[tuple[Entry, Outcomes]] = field(default_factory=list)
    """The entries in force that have no recorded failure, with what became of their witnesses."""


def replay(workers: JobWorkers, request: ReplayRequest) -> Replay:
    subject, before = request.subject, request.recorded
    result = Replay(subject)
    listed = [
        entry.covers(before) if before is not None and entry.recorded else np.zeros(0, dtype=bool)
        for entry in request.entries
    ]
    if before is not None and any(rows.any() for rows in listed):
        result = _ask(workers, request, before, listed)
        assert result.now is not None
        worse, better = changes(subject, before, result.now, request.entries, request.tolerances)
        least = 0.25 if subject.invariant_name else 0  # its two sides move with any rounding
        result.regressed = worse & result.asked
        for entry, rows in zip(request.entries, listed, strict=True):
            cured = rows.any() and (result.now.verdicts[rows] < Verdict.SKIPPED).all()
            # A borderline fault that passes by a hair may only have met another processor.
            if cured and (better[rows].any() or _same_answers(before, result.now)[rows].all()):
                result.fixed.append(entry)
            elif rows.any() and (count := int(better[rows].sum())) > least * rows.sum():
                result.improved.append(Improvement(entry, count, int(rows.sum())))
    for entry in (entry for entry, rows in zip(request.entries, listed, strict=True) if not rows.any()):
        tolerance = replace(request.tolerances[entry.regime], digits=entry.digits)
        witness = examine(workers, subject, from_rows(entry.witness, [entry.witness]), tolerance)
        if witness.verdicts[0] < Verdict.SKIPPED:
            result.fixed.append(entry)
        else:
            result.unguarded.append((entry, noted(witness, entry.regime, entry.digits)))
    return result


def _ask(workers: JobWorkers, request: ReplayRequest, before: Outcomes, listed: list[Mask]) -> Replay:
    assert request.wanted is not None
    wanted = request.wanted.copy()
    if request.table is not None:
        numbers = _table_rows(workers, request, before)
        before, wanted = replace(before, cases=before.cases | {"row": numbers}), wanted & (numbers > 0)
    # One failure of each entry is judged afresh. If its verdict is not the recorded one, the rules of judging
    # or the options have changed since, and so all the failures are.
    doubted = before.verdicts == Verdict.UNDECIDED
    doubted[[int((rows & wanted).argmax()) for rows in listed if rows.any()]] = True
    now = _outcomes(workers, request, before, wanted, doubted)
    if (wanted & _same_answers(before, now) & (now.verdicts < Verdict.SKIPPED) & _failed(before)).any():
        now = _outcomes(workers, request, before, wanted, _failed(before))
    missing = np.isin(now.verdicts, _MISSING)
    unanswered = [text for at, text in now.messages.items() if now.verdicts[at] == Verdict.UNANSWERED]
    now = Outcomes.join([now, before]).take(np.arange(len(before)) + missing * len(before))
    return Replay(request.subject, before, now, wanted & ~missing, unanswered=unanswered)


def _outcomes(
    workers: JobWorkers, request: ReplayRequest, before: Outcomes, wanted: Mask, doubted: Mask
) -> Outcomes:
    """The referee sees only the doubted cases and those whose answers have changed."""
    subject, parts, order = request.subject, [before.take(~wanted)], [np.flatnonzero(~wanted)]
    for rows, regime, digits in by_tolerance(before):
        tolerance = replace(request.tolerances[regime], digits=digits)
        for chosen, afresh in (
            (rows[(wanted & doubted)[rows]], True),
            (rows[(wanted & ~doubted)[rows]], False),
        ):
            if len(chosen):
                then = before.take(chosen)
                cases = {n: c for n, c in then.cases.items() if n in (*subject.quantity.names, "row")}
                if afresh or subject.invariant_name:
                    part = examine(workers, subject, cases, tolerance)
                else:
                    engine, quantity = subject.engine, subject.quantity
                    part = compare(workers, [engine], quantity, cases, tolerance, audit=0, recorded=then.got)[
                        engine
                    ]
                    _carry_over(then, part)
                parts.append(replace(part, cases=then.cases))
                order.append(chosen)
    return Outcomes.join(parts).take(np.argsort(np.concatenate(order)))


def _carry_over(before: Outcomes, now: Outcomes) -> None:
    """An unchanged answer keeps its verdict. An error is stored as NaN, but is not the same as one."""
    kept, agreed = _same_answers(before, now), now.verdicts == Verdict.AGREED
    now.verdicts[agreed] = np.where(np.isin(before.verdicts, _TROUBLES), Verdict.NAN, before.verdicts)[agreed]
    now.digits[kept], now.faulty[kept] = before.digits[kept], before.faulty[kept]
    for name, right in now.right.items():
        right[kept] = before.right[name][kept]


def _same_answers(before: Outcomes, now: Outcomes) -> Mask:
    return np.all([same(column, now.got[name]) for name, column in before.got.items()], axis=0)


def _failed(outcomes: Outcomes) -> Mask:
    return outcomes.verdicts >= Verdict.UNDECIDED


def _table_rows(workers: JobWorkers, request: ReplayRequest, before: Outcomes) -> np.ndarray:
    """The row that now holds each recorded case, or 0. Rows with the same inputs pair by answer first."""
    assert request.table is not None
    quantity = request.subject.quantity
    asked = hashes(inputs(quantity, before))
    offered = hashes({name: request.table[name] for name in quantity.names})
    table = take(request.table, shared := np.isin(offered, asked))
    answers = workers.answer(request.subject.engine, quantity, table).values
    numbers = np.zeros(len(before))
    for ours, theirs in (
        (asked ^ hashes(before.got), offered[shared] ^ hashes(answers)),
        (asked, offered[shared]),
    ):
        free = defaultdict(list)
        for at in np.flatnonzero(~np.isin(table["row"], numbers))[::-1].tolist():
            free[int(theirs[at])].append(table["row"][at])
        for at in np.flatnonzero(numbers == 0).tolist():
            numbers[at] = rows.pop() if (rows := free[int(ours[at])]) else 0
    return numbers
