"""Adds up the tasks' results, in memory that does not grow with the number of cases."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from crosscheck.judge.baseline import Entry
from crosscheck.judge.features import outermost
from crosscheck.judge.origins import by_tolerance, identities, is_table
from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.judge.symptoms import Symptom, absolute_errors, by_symptom
from crosscheck.judge.verdicts import Verdict
from crosscheck.model import Mask
from crosscheck.model.regimes import Regime
from crosscheck.pipeline.replay import Replay
from crosscheck.pipeline.work import TaskResult

_FAILURES_KEPT = 30_000
_KNOWN_KEPT = 1000
_PASSES_KEPT = 5000
_PASSES_TO_RECORD = 16_000


@dataclass
class FailureGroup:
    """One subject's failures. Past `limit` it keeps an even sample, and those that mark their bounds."""

    subject: Subject
    limit: int
    count: int = 0
    fixed: int = 0
    """The part of `count` that is at fixed cases."""
    parts: list[Outcomes] = field(default_factory=list)

    def add(self, failures: Outcomes) -> None:
        self.parts.append(failures)
        self.count += len(failures)
        self.fixed += int(failures.cases["fixed"].sum())
        if sum(map(len, self.parts)) > self.limit and not is_table(failures):  # a table's are all recorded
            held = self.outcomes()
            marks = [*outermost(self.subject, held), int(absolute_errors(held).argmax())]
            marks += np.unique(held.faulty.astype(int) * len(Verdict) + held.verdicts, return_index=True)[
                1
            ].tolist()
            sample = np.argsort(identities(self.subject.quantity, held), kind="stable")[: self.limit // 2]
            self.parts = [held.take(np.union1d(sample, marks))]

    def outcomes(self) -> Outcomes:
        return Outcomes.join(self.parts)


class Totals:
    def __init__(
        self,
        entries: Sequence[Entry],
        replays: Sequence[Replay],
        fixed_cases: Mapping[str, int],
        *,
        accepting: bool = False,
    ) -> None:
        """`entries` are those in force. `fixed_cases` is the number planned, by quantity."""
        self.replays = {replay.subject: replay for replay in replays}
        self.counts: dict[tuple[Subject, Regime], np.ndarray] = {}
        self.worst_digits: dict[tuple[Subject, Regime], float] = {}
        self.unanswered: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self.absolute: defaultdict[str, Counter[str]] = defaultdict(Counter)  # by quantity
        self.known: defaultdict[Subject, list[tuple[Entry, FailureGroup]]] = defaultdict(list)
        for entry in entries:
            limit = _FAILURES_KEPT if accepting else _KNOWN_KEPT
            self.known[entry.subject].append((entry, FailureGroup(entry.subject, limit)))
        self.new: dict[tuple[Subject, Symptom], FailureGroup] = {}
        self._fixed_cases = fixed_cases
        self._most_passes = _PASSES_TO_RECORD if accepting else _PASSES_KEPT
        self._passes: defaultdict[Subject, defaultdict[Regime, list[Outcomes]]]
        self._passes = defaultdict(lambda: defaultdict(list))
        self._faulty = set(self.replays)
        self._met = {replay.subject: np.zeros_like(replay.asked) for replay in replays}

    def add(self, result: TaskResult) -> None:
        subject = result.subject
        self._count(subject, result.regime, result.counts, result.worst_digits)
        self._note_unanswered(subject, result.unanswered)
        self.absolute[subject.quantity_name] += result.absolute
        self._keep_passes(result)
        failures = result.failures
        if not len(failures):
            return
        self._faulty.add(subject)
        barred, unrecorded = self._against_record(subject, failures)
        left = np.ones(len(failures), dtype=bool)
        for entry, group in self.known.get(subject, ()):
            covered = left & ~barred & ~(unrecorded & entry.recorded) & entry.covers(failures)
            at_fixed = covered & (failures.cases["fixed"] == 1)
            room = entry.room(self._fixed_cases.get(subject.quantity_name, 0))
            covered &= ~at_fixed | (group.fixed + np.cumsum(at_fixed) <= room)
            if covered.any():
                group.add(failures.take(covered))
                left &= ~covered
        self._add_new(subject, failures.take(left))

    def finish(self) -> None:
        """Count the replayed failures that no task met: regressions, and those of faults not met at all."""
        for subject, replay in self.replays.items():
            self._note_unanswered(subject, Counter(replay.unanswered))
            if (now := replay.now) is None:
                continue
            left = replay.asked & ~self._met[subject]
            counted = left & replay.regressed
            self._add_new(subject, now.take(counted))
            for entry, group in self.known.get(subject, ()):
                if not group.count and (rows := left & ~counted & entry.covers(now)).any():
                    group.add(now.take(rows))
                    counted |= rows
            self._count_failures(subject, now.take(counted))

    def add_strays(self, strays: Sequence[tuple[Subject, Outcomes]]) -> list[FailureGroup]:
        """The groups that these failures make, where their subject had none with their symptom."""
        met = set(self.new)
        for subject, failures in strays:
            for symptom, rows in by_symptom(subject.quantity, failures).items():
                if (subject, symptom) not in met:
                    self._add_new(subject, failures.take(rows))
                    self._count_failures(subject, failures.take(rows))
        return [group for key, group in self.new.items() if key not in met]

    def to_explain(self, *, accepting: bool) -> Iterator[tuple[FailureGroup, Entry]]:
        """The known faults that were met. An entry with no record is guarded from its witness, if need be."""
        for subject, known in self.known.items():
            for entry, group in known:
                witness = next((found for e, found in self.replays[subject].unguarded if e == entry), None)
                if witness is not None:
                    entry = replace(entry, recorded=False)
                    if (
                        accepting
                        and not group.parts
                        and entry.covers(witness)[0]
                        and subject.engine != "table"
                    ):
                        group.parts.append(witness)
                if group.parts:
                    yield group, entry

    def regressed(self, subject: Subject) -> Outcomes | None:
        """What was recorded for the cases that have regressed."""
        replay = self.replays.get(subject)
        if replay is None or replay.before is None or replay.now is None:
            return None
        # A passing case has no right value in the record.
        return replace(replay.before, right=replay.now.right).take(replay.regressed)

    def passes(self, subject: Subject) -> Outcomes:
        """A sample of the passing cases of a subject with a fault."""
        parts = [part for parts in self._passes[subject].values() for part in parts]
        if not parts:  # only a replay, or a witness, was judged
            replay = self.replays[subject]
            judged = replay.now if replay.now is not None else replay.unguarded[0][1]
            return judged.take(judged.verdicts < Verdict.SKIPPED)
        return Outcomes.join(parts)

    def _count(self, subject: Subject, regime: Regime, counts: np.ndarray, worst_digits: float) -> None:
        key = subject, regime
        self.counts[key] = self.counts.get(key, 0) + counts
        self.worst_digits[key] = min(self.worst_digits.get(key, np.inf), worst_digits)

    def _count_failures(self, subject: Subject, failures: Outcomes) -> None:
        for rows, regime, _ in by_tolerance(failures):
            counts = np.bincount(failures.verdicts[rows], minlength=len(Verdict))
            self._count(subject, regime, counts, float(np.fmin.reduce(failures.digits[rows], initial=np.inf)))

    def _note_unanswered(self, subject: Subject, causes: Counter[str]) -> None:
        for reason, count in causes.items():
            reasons = self.unanswered[subject.engine, subject.quantity_name]
            reasons[reason if reason in reasons or len(reasons) < 3 else "other causes"] += count

    def _keep_passes(self, result: TaskResult) -> None:
        """Tasks come quantity by quantity, and the passes of one that ends with no fault are of no use."""
        name = result.subject.quantity_name
        for done in [s for s in self._passes if s.quantity_name != name and s not in self._faulty]:
            del self._passes[done]
        kept = self._passes[result.subject][result.regime]
        if sum(map(len, kept)) < self._most_passes:
            kept.append(result.passes)

    def _against_record(self, subject: Subject, failures: Outcomes) -> tuple[Mask, Mask]:
        """Which failures are regressions, and which are rows of a table that were not recorded."""
        replay, none = self.replays.get(subject), np.zeros(len(failures), dtype=bool)
        if replay is None or replay.now is None:
            return none, none
        recorded, met = identities(subject.quantity, replay.now), identities(subject.quantity, failures)
        self._met[subject] |= np.isin(recorded, met)
        return np.isin(met, recorded[replay.regressed]), ~np.isin(met, recorded) & is_table(failures)

    def _add_new(self, subject: Subject, failures: Outcomes) -> None:
        for symptom, rows in by_symptom(subject.quantity, failures).items():
            group = self.new.setdefault((subject, symptom), FailureGroup(subject, _FAILURES_KEPT))
            group.add(failures.take(rows))
