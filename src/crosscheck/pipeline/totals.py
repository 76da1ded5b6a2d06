"""Adds up the tasks' results, in memory that does not grow with the number of cases."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from crosscheck.judge.baseline import Entry
from crosscheck.judge.clusters import is_gross
from crosscheck.judge.features import outermost
from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.judge.verdicts import Verdict
from crosscheck.model.regimes import REGIMES, Regime
from crosscheck.pipeline.work import TaskResult

_NEW_KEPT = 50_000
_KNOWN_KEPT = 1000
_PASSES_KEPT = 5000


def with_regime(outcomes: Outcomes, regime: Regime, *, fixed: bool = False) -> Outcomes:
    """Note where each case came from, so that failures from several tasks can be piled together."""
    notes = {"regime": list(REGIMES).index(regime.name), "fixed": fixed}
    columns = {name: np.full(len(outcomes), float(note)) for name, note in notes.items()}
    return replace(outcomes, cases=outcomes.cases | columns)


def regime_of(outcomes: Outcomes, index: int) -> Regime:
    return list(REGIMES.values())[int(outcomes.cases["regime"][index])]


@dataclass
class FailureGroup:
    """Failures of one kind. Past `limit` it keeps the first ones and those that mark the others' bounds."""

    subject: Subject
    limit: int
    count: int = 0
    gross: int = 0
    fixed: int = 0
    """Parts of `count`: the gross errors, and the failures at fixed cases."""
    parts: list[Outcomes] = field(default_factory=list)
    _held: int = 0

    @property
    def complete(self) -> bool:
        return self._held == self.count

    def add(self, failures: Outcomes) -> None:
        self.parts.append(failures)
        self.count += len(failures)
        self.gross += int(is_gross(failures.digits).sum())
        self.fixed += int(failures.cases["fixed"].sum())
        self._held += len(failures)
        if self._held > self.limit:
            everything = self.outcomes()
            kept, gross = np.arange(self.limit // 2), is_gross(everything.digits)
            for rows in (np.flatnonzero(part) for part in (gross, ~gross) if part.any()):
                alike = everything.take(rows)
                marks = [*outermost(self.subject, alike), *np.unique(alike.faulty, return_index=True)[1]]
                kept = np.union1d(kept, rows[marks])
            self.parts = [everything.take(kept)]
            self._held = len(self.parts[0])

    def outcomes(self) -> Outcomes:
        return Outcomes.join(self.parts)


class Totals:
    def __init__(self, entries: Sequence[Entry], fixed_cases: Mapping[str, int]) -> None:
        """`fixed_cases` is the number planned, by quantity."""
        self.entries, self._fixed_cases = entries, fixed_cases
        self.counts: dict[tuple[Subject, Regime], np.ndarray] = {}
        self.worst_digits: dict[tuple[Subject, Regime], float] = {}
        self.unanswered: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self.known = [FailureGroup(entry.subject, _KNOWN_KEPT) for entry in entries]
        self.new: dict[tuple[Subject, Verdict], FailureGroup] = {}
        self._passes: defaultdict[tuple[Subject, Regime], list[Outcomes]] = defaultdict(list)

    def add(self, result: TaskResult) -> None:
        subject, key = result.subject, (result.subject, result.regime)
        self.counts[key] = self.counts.get(key, 0) + result.counts
        self.worst_digits[key] = min(self.worst_digits.get(key, np.inf), result.worst_digits)
        for reason, count in result.unanswered.items():
            reasons = self.unanswered[subject.engine, subject.quantity_name]
            reasons[reason if reason in reasons or len(reasons) < 3 else "other causes"] += count
        if sum(map(len, self._passes[key])) < _PASSES_KEPT:
            self._passes[key].append(with_regime(result.passes, result.regime))
        failures = with_regime(result.failures, result.regime, fixed=result.fixed)
        for entry, failure_group in zip(self.entries, self.known, strict=True):
            if len(failures) and entry.subject == subject and (covered := entry.covers(failures)).any():
                if result.fixed:
                    room = entry.room(self._fixed_cases[subject.quantity_name])
                    covered &= failure_group.fixed + np.cumsum(covered) <= room
                failure_group.add(failures.take(covered))
                failures = failures.take(~covered)
        for kind in np.unique(failures.verdicts):
            failure_group = self.new.setdefault((subject, Verdict(kind)), FailureGroup(subject, _NEW_KEPT))
            failure_group.add(failures.take(failures.verdicts == kind))

    def counted(self, entry: Entry, earlier: Sequence[Entry]) -> Entry:
        """A new entry, with the number of fixed cases that the `earlier` new ones leave to it."""
        if entry.subject.invariant_name:  # their cases are partly swept
            return entry
        failure_group = self.new[entry.subject, entry.kind]
        failures = failure_group.outcomes()
        left = entry.covers(failures) & (failures.cases["fixed"] == 1)
        for other in (other for other in earlier if other.subject == entry.subject):
            left &= ~other.covers(failures)
        failed = int(left.sum()) if failure_group.complete else failure_group.fixed
        return replace(entry, failed=failed, out_of=self._fixed_cases[entry.subject.quantity_name])

    def passes(self, subject: Subject) -> Outcomes:
        """A sample of a checked subject's passing cases."""
        return Outcomes.join(
            [part for key, parts in self._passes.items() if key[0] == subject for part in parts]
        )
