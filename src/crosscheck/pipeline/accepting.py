"""What `--accept` changes: it adds and guards faults, locks in improvements and drops what is fixed."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from crosscheck.judge.baseline import Amendment, Entry
from crosscheck.judge.baseline.selection import chosen
from crosscheck.judge.origins import case_at, hashes, identities, inputs, is_table, regime_of
from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.judge.verdicts import Verdict
from crosscheck.model import Cost
from crosscheck.model.columns import from_rows, sizes
from crosscheck.pipeline import examples
from crosscheck.pipeline.describe import ExplainRequest
from crosscheck.pipeline.explain import Explanation
from crosscheck.pipeline.replay import Replay
from crosscheck.pipeline.totals import Totals

Explained = Sequence[tuple[ExplainRequest, Explanation]]

# Recorded cases: in all, and the least and the most for one subject.
_IN_ALL, _LEAST, _MOST_IN_GATE, _MOST_IN_RUN = 80_000, 300, 16_000, 1500
_SHARE_IN_RUN = {Cost.CALL: 1.0, Cost.LOOP: 0.3, Cost.HEAVY: 0.1}


def amendments(totals: Totals, explained: Explained, reason: str, *, gate: bool) -> list[Amendment]:
    subjects = dict.fromkeys([*(request.failure_group.subject for request, _ in explained), *totals.replays])
    share = min(max(_IN_ALL // max(len(subjects), 1), _LEAST), _MOST_IN_GATE if gate else _MOST_IN_RUN)
    found = []
    for subject in subjects:
        own = [pair for pair in explained if pair[0].failure_group.subject == subject]
        budget = share if gate else int(share * _SHARE_IN_RUN[subject.quantity.cost])
        if amendment := _amendment(subject, totals, own, reason, budget):
            found.append(amendment)
    return found


def _amendment(
    subject: Subject, totals: Totals, explained: Explained, reason: str, budget: int
) -> Amendment | None:
    replay = totals.replays.get(subject, Replay(subject))
    added = [f.entry_for(reason) for _, result in explained for f in result.findings if f.acceptable]
    guarded = [(request.listed, result.guarded) for request, result in explained if result.guarded]
    changed, dropped = [], list(replay.fixed)
    kept: list[Entry] = []
    for entry, group in totals.known.get(subject, ()):
        successors = next((new for old, new in guarded if old == replace(entry, recorded=False)), [])
        if any(entry == unguarded for unguarded, _ in replay.unguarded):
            changed += [(entry, successor) for successor in successors[:1]]
            added += successors[1:]
            continue
        assert replay.now is not None
        left = replay.now.take(entry.covers(replay.now))
        if not len(left):  # it now fails in another way, or has been fixed by a hair
            (kept if group.count else dropped).append(entry)
        elif any(improvement.entry == entry for improvement in replay.improved):
            changed.append((entry, _tightened(entry, _joined(subject, [left, *group.parts]), replay)))
        else:
            kept.append(entry)
    if not (added or changed or dropped):
        return None
    entries = [*kept, *(new for _, new in changed), *added]
    fresh = [
        *(part for request, result in explained for part in (*result.seen, *request.failure_group.parts))
    ]
    is_extended = bool(added or guarded)
    answers = _answers(subject, replay.now, [*fresh, totals.passes(subject)] * is_extended, entries, budget)
    return Amendment(subject, answers if entries else None, added, changed, dropped)


def _tightened(entry: Entry, failures: Outcomes, replay: Replay) -> Entry:
    """With the limits of what is left of the fault, and a witness that still fails."""
    quantity, fitted = entry.subject.quantity, entry.fitted(failures)
    if replay.asked.all() or is_table(failures):
        entry = replace(
            entry,
            worst_digits=max(entry.worst_digits, fitted.worst_digits),
            worst_error=min(entry.worst_error, fitted.worst_error),
        )
    if hashes(from_rows(quantity.names, [entry.witness]))[0] in hashes(inputs(quantity, failures)):
        return entry
    at = examples.simplest(quantity, failures, examples.candidates(quantity, failures))
    digits = int(failures.cases["demanded"][at])
    return replace(
        entry, witness=case_at(quantity, failures, at), regime=regime_of(failures, at), digits=digits
    )


def _answers(
    subject: Subject, replayed: Outcomes | None, fresh: list[Outcomes], entries: Sequence[Entry], budget: int
) -> Outcomes | None:
    """The cases that were recorded, with today's answers, and a choice of the fresh ones."""
    parts = [] if replayed is None else [replayed]
    if not entries:
        return None
    if fresh:
        seen = Outcomes.join(fresh) if all(map(is_table, fresh)) else _joined(subject, fresh)
        rows = chosen(subject, seen, entries, budget)
        if is_table(seen):
            rows = np.union1d(rows, np.flatnonzero(seen.verdicts >= Verdict.UNDECIDED))
        parts.append(seen.take(rows))
    table = subject.engine == "table"
    answers = Outcomes.join(parts) if table else _joined(subject, parts)
    listed = np.any([entry.covers(answers) for entry in entries], axis=0)
    answers = answers.take(listed | (answers.verdicts < Verdict.SKIPPED))
    keys = identities(subject.quantity, answers)
    absent = np.flatnonzero(keys == 0) if table else np.zeros(0, dtype=int)  # rows that the table has lost
    answers = answers.take(np.union1d(np.unique(keys, return_index=True)[1], absent))
    if not table and replayed is not None and len(answers) > max(len(replayed), 2 * budget):
        answers = answers.take(chosen(subject, answers, entries, max(len(replayed), 2 * budget)))
    answers = _joined(subject, [answers])
    order = np.lexsort([*map(sizes, inputs(subject.quantity, answers).values()), answers.cases["regime"]])
    return answers.take(order)  # like cases side by side compress well


def _joined(subject: Subject, parts: Sequence[Outcomes]) -> Outcomes:
    """Without a table's row numbers, which not all the parts have."""
    names = (*subject.quantity.names, "regime", "demanded", "fixed")
    return Outcomes.join([replace(part, cases={name: part.cases[name] for name in names}) for part in parts])
