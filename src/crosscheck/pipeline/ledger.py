"""Adds up the tasks' digests, in memory that does not grow with the number of cases."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from crosscheck.catalog.regimes import REGIMES, Regime
from crosscheck.judge.baseline import Entry
from crosscheck.judge.features import outermost
from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.judge.verdicts import Verdict
from crosscheck.pipeline.work import Digest

_NEW_KEPT = 50_000
_KNOWN_KEPT = 1000
_PASSES_KEPT = 5000


def with_regime(outcomes: Outcomes, regime: Regime) -> Outcomes:
    """Note the regime in each case, so that failures from several can be piled together."""
    number = float(list(REGIMES).index(regime.name))
    return replace(outcomes, cases=outcomes.cases | {"regime": np.full(len(outcomes), number)})


def regime_of(outcomes: Outcomes, index: int) -> Regime:
    return list(REGIMES.values())[int(outcomes.cases["regime"][index])]


@dataclass
class Pile:
    """Failures of one kind. Past `limit` it keeps the first ones and those that mark the others' bounds."""

    subject: Subject
    limit: int
    count: int = 0
    parts: list[Outcomes] = field(default_factory=list)
    _held: int = 0

    @property
    def complete(self) -> bool:
        return self._held == self.count

    def add(self, failures: Outcomes) -> None:
        self.parts.append(failures)
        self.count += len(failures)
        self._held += len(failures)
        if self._held > self.limit:
            everything = self.outcomes()
            marks = outermost(self.subject, everything)
            marks += list(np.unique(everything.faulty, return_index=True)[1])
            self.parts = [everything.take(np.union1d(np.arange(self.limit // 2), marks))]
            self._held = len(self.parts[0])

    def outcomes(self) -> Outcomes:
        return Outcomes.join(self.parts)


class Ledger:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self.counts: dict[tuple[Subject, Regime], np.ndarray] = {}
        self.worst_digits: dict[tuple[Subject, Regime], float] = {}
        self.unanswered: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self.known = [Pile(entry.subject, _KNOWN_KEPT) for entry in entries]
        self.new: dict[tuple[Subject, Verdict], Pile] = {}
        self._passes: defaultdict[tuple[Subject, Regime], list[Outcomes]] = defaultdict(list)

    def add(self, digest: Digest) -> None:
        subject, key = digest.subject, (digest.subject, digest.regime)
        self.counts[key] = self.counts.get(key, 0) + digest.counts
        self.worst_digits[key] = min(self.worst_digits.get(key, np.inf), digest.worst_digits)
        for reason, count in digest.unanswered.items():
            reasons = self.unanswered[subject.engine, subject.quantity_name]
            reasons[reason if reason in reasons or len(reasons) < 3 else "other causes"] += count
        if sum(map(len, self._passes[key])) < _PASSES_KEPT:
            self._passes[key].append(with_regime(digest.passes, digest.regime))
        failures = with_regime(digest.failures, digest.regime)
        for entry, pile in zip(self.entries, self.known, strict=True):
            if len(failures) and entry.subject == subject and (covered := entry.covers(failures)).any():
                pile.add(failures.take(covered))
                failures = failures.take(~covered)
        for kind in np.unique(failures.verdicts):
            pile = self.new.setdefault((subject, Verdict(kind)), Pile(subject, _NEW_KEPT))
            pile.add(failures.take(failures.verdicts == kind))

    def passes(self, subject: Subject) -> Outcomes:
        """A sample of a checked subject's passing cases."""
        return Outcomes.join(
            [part for key, parts in self._passes.items() if key[0] == subject for part in parts]
        )
