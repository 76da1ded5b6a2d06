"""Turns groups of failures into findings: where they lie, a simple witness, and how much they matter."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from crosscheck.cases import generator
from crosscheck.cases.mutation import beside, mutate
from crosscheck.cases.shrinking import complexity, shrink
from crosscheck.judge import causes
from crosscheck.judge.baseline import Entry
from crosscheck.judge.clusters import cluster, is_gross
from crosscheck.judge.features import features, of_inputs, outermost, telling
from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.judge.regions import Region
from crosscheck.judge.verdicts import Verdict
from crosscheck.model import Case, Cases, Cost, Mask, Quantity
from crosscheck.model.columns import from_rows, row, size, spell, take
from crosscheck.model.regimes import PRODUCTION, Regime
from crosscheck.model.tolerance import Tolerance, stated_digits
from crosscheck.pipeline.examine import examine
from crosscheck.pipeline.job_workers import JobWorkers
from crosscheck.pipeline.report import Finding, Sample
from crosscheck.pipeline.single import answer_at
from crosscheck.pipeline.totals import FailureGroup, regime_of, with_regime
from crosscheck.referee import certify

_PROBES = {Cost.CALL: 200, Cost.LOOP: 50, Cost.HEAVY: 10}
_PROBE_ROUNDS = 4
_SHRINK_STEPS = {Cost.CALL: 240, Cost.LOOP: 60, Cost.HEAVY: 24}
_SAMPLE = 400
# Meeting one of these again costs seconds.
_DEAR = (Verdict.HANG, Verdict.MEMORY, Verdict.UNDECIDED)
_ERRATIC = (
    "this input passed when it was asked again: the answer depends on earlier calls, on other cases of its"
    " batch or on chance. A baseline cannot list such a fault"
)
_SPREAD = (
    "more cases fail in a baseline entry's region than it lists. These are the surplus, and need not be the"
    " new ones: take the entry out to see them all"
)


@dataclass(frozen=True)
class ExplainRequest:
    """What it takes to explain one group of failures."""

    failure_group: FailureGroup
    passes: Outcomes
    tolerances: dict[Regime, Tolerance]
    entries: Sequence[Entry]
    """The baseline's entries that are in force."""
    engines: Sequence[str]
    gate: bool
    replay_options: str
    listed: Entry | None = None
    """The entry that covers the group, if one does."""


def explain(workers: JobWorkers, request: ExplainRequest) -> list[Finding]:
    investigation = _Investigation(workers, request)
    return [investigation.known(request.listed)] if request.listed else investigation.new()


class _Investigation:
    def __init__(self, workers: JobWorkers, request: ExplainRequest) -> None:
        self.workers, self.request = workers, request
        self.subject: Subject = request.failure_group.subject
        self.quantity: Quantity = self.subject.quantity
        self.failures, self.passes = request.failure_group.outcomes(), request.passes
        self.kind = Verdict(self.failures.verdicts[0])
        # A table answers only its own rows.
        self.may_ask = "row" not in self.failures.cases and self.kind not in _DEAR

    def known(self, entry: Entry) -> Finding:
        witness = self.at_witness(entry) if self.may_ask else self.failures
        if witness.verdicts[0] != self.kind:
            witness = self.failures
        entry = replace(entry, witness=self.case(witness, 0))
        return self.finding(entry, witness, self.failures, self.request.failure_group.count)

    def new(self) -> list[Finding]:
        failure_group, met = self.request.failure_group, len(self.failures)
        if self.may_ask:
            self.probe()
        bad, good = features(self.subject, self.failures), features(self.subject, self.passes)
        bad = {name: bad[name] for name in telling(self.subject, self.failures)}
        findings = []
        for rows, region in cluster(bad, self.failures.digits, good, complete=failure_group.complete):
            if count := int((rows < met).sum()):
                group = self.failures.take(rows)
                if self.kind not in _DEAR:
                    region = self.lone_input(group) or region
                witness = self.simplest(group, region)
                entry = self.entry(Outcomes.join([witness, group]), region)
                if not failure_group.complete:
                    count = (
                        failure_group.gross
                        if is_gross(group.digits)[0]
                        else failure_group.count - failure_group.gross
                    )
                finding = self.finding(entry, witness, group, count)
                if self.may_ask and self.at_witness(entry).verdicts[0] < Verdict.SKIPPED:
                    finding = replace(finding, erratic=True, cause=_ERRATIC)
                findings.append(finding)
        return findings

    def lone_input(self, group: Outcomes) -> Region | None:
        """A fault that showed nowhere else, such as a slip in a table, excuses nothing around it."""
        case = self.case(group, 0)
        alone = all((group.cases[name] == value).all() for name, value in case.items())
        return Region({name: (value, value) for name, value in case.items()}) if alone else None

    def at_witness(self, entry: Entry) -> Outcomes:
        return self.examine(from_rows(self.quantity.names, [entry.witness]), entry.regime, entry.tolerance)

    def case(self, outcomes: Outcomes, index: int) -> Case:
        return {name: float(outcomes.cases[name][index]) for name in self.quantity.names}

    def examine(self, cases: Cases, regime: Regime, tolerance: Tolerance | None = None) -> Outcomes:
        judged_at = tolerance or self.request.tolerances[regime]
        return with_regime(examine(self.workers, self.subject, cases, judged_at), regime)

    def alike(self, outcomes: Outcomes) -> Mask:
        """Failures of this kind that the baseline does not list."""
        found = outcomes.verdicts == self.kind
        for entry in self.request.entries:
            found &= ~entry.covers(outcomes) if entry.subject == self.subject else True
        return found

    def suit(self, cases: Cases) -> Cases:
        return self.subject.invariant.suit(cases) if self.subject.invariant else cases

    def probe(self) -> None:
        """Trace the fault's borders with cases bred from the failures, the outermost above all."""
        rng = generator(0, self.subject, self.kind.word)
        invariant, crash = self.subject.invariant, self.kind is Verdict.CRASH
        count = 8 if crash else int(_PROBES[self.quantity.cost] * (invariant.share if invariant else 1)) + 1
        for rounds_left in reversed(range(2 if crash else _PROBE_ROUNDS)):
            for number in np.unique(self.failures.cases["regime"]):
                local = self.failures.take(self.failures.cases["regime"] == number)
                regime = regime_of(local, 0)
                if rounds_left:
                    parents = np.concatenate(
                        [outermost(self.subject, local), rng.integers(len(local), size=8)]
                    )
                    children = mutate(self.quantity, regime, rng, take(local.cases, parents), count)
                else:
                    parents = rng.integers(len(local), size=min(count, 4 * len(local)))
                    children = beside(self.quantity, regime, rng, take(local.cases, parents))
                bred = self.examine(self.suit(children), regime)
                self.failures = Outcomes.join([self.failures, bred.take(self.alike(bred))])
                self.passes = Outcomes.join([self.passes, bred.take(bred.verdicts < Verdict.SKIPPED)])

    def simplest(self, group: Outcomes, region: Region) -> Outcomes:
        """A simple failure from the worse half of the group, so that rounding cannot make it pass."""
        digits = np.nan_to_num(group.digits)
        bar = float(np.median(digits))
        candidates = np.flatnonzero(digits <= bar)[:_SAMPLE].tolist()
        start = min(candidates, key=lambda index: complexity(self.quantity, self.case(group, index)))
        best, regime = group.take(np.array([start])), regime_of(group, start)

        def eligible(cases: Cases) -> Mask:
            inputs = of_inputs(self.quantity, cases)
            fits = Region({n: r for n, r in region.ranges.items() if n in inputs}).contains(inputs)
            suited = [column == cases[name] for name, column in self.suit(cases).items()]
            return fits & regime.contains(self.quantity, cases) & np.all(suited, axis=0)

        def fails(cases: Cases) -> Mask:
            nonlocal best
            tried = self.examine(cases, regime)
            failed = (
                self.alike(tried) & (tried.digits <= bar) & region.contains(features(self.subject, tried))
            )
            if failed.any():
                best = tried.take(np.flatnonzero(failed)[:1])
            return failed

        if self.may_ask:
            steps = 18 if self.kind is Verdict.CRASH else _SHRINK_STEPS[self.quantity.cost]
            with np.errstate(all="ignore"):
                shrink(self.quantity, self.case(group, start), eligible, fails, steps)
        return best

    def entry(self, group: Outcomes, region: Region) -> Entry:
        """The witness is the group's first case."""
        faulty = int(np.bitwise_or.reduce(group.faulty))
        outputs = tuple(name for bit, name in enumerate(self.quantity.outputs) if faulty >> bit & 1)
        worst = stated_digits(float(np.nan_to_num(group.digits).min()))
        regime = regime_of(group, 0)
        digits = self.request.tolerances[regime].digits
        return Entry(self.subject, self.kind, outputs, region, worst, self.case(group, 0), regime, digits, "")

    def finding(self, entry: Entry, witness: Outcomes, group: Outcomes, count: int) -> Finding:
        right = None if self.subject.invariant else certify(self.quantity, entry.witness)
        others = {}
        for engine in (name for name in self.request.engines if name != self.subject.engine):
            cases = from_rows(self.quantity.names, [entry.witness])
            theirs = examine(self.workers, replace(self.subject, engine=engine), cases, entry.tolerance)
            others[engine] = answer_at(self.quantity, theirs, 0)
        some = [
            (self.case(group, i), row(group.got, i), row(group.right, i)) for i in _spaced(len(group), 100)
        ]
        return Finding(
            entry,
            known=self.request.listed is not None,
            count=count,
            answer=answer_at(self.quantity, witness, 0),
            right={name: value.text for name, value in (right or {}).items()},
            others=others,
            reproduce=self.reproduce(entry),
            decisive=any(causes.changes_decision(self.quantity, *failure) for failure in some),
            failing=self.sample(group),
            passing=self.sample(self.passes),
            cause=self.cause(group, entry),
            rows=tuple(np.sort(group.cases.get("row", np.zeros(0)))[:20].astype(int).tolist()),
        )

    def cause(self, group: Outcomes, entry: Entry) -> str | None:
        if not self.request.listed and not self.alike(group).all():
            return _SPREAD
        if self.subject.engine in self.quantity.recipes:
            return "this function is crosscheck's own, so the fault is probably ours: please report it"
        if not self.request.gate or self.kind is not Verdict.WRONG_VALUE:
            return None
        examples = [(self.case(group, index), row(group.got, index)) for index in _spaced(len(group), 200)]
        cut_short = causes.rounding(self.quantity, group, self.passes, entry.digits)
        return cut_short or causes.swapped(self.quantity, examples)

    def reproduce(self, entry: Entry) -> str:
        words = ["crosscheck eval", self.quantity.name, spell(entry.witness), self.request.replay_options]
        words += [f"--invariant {self.subject.invariant_name}"] if self.subject.invariant else []
        words += [f"--regime {entry.regime.name}"] if entry.regime.zero != PRODUCTION.zero else []
        words += [f"--digits {entry.digits}"] if entry.digits != PRODUCTION.run_digits else []
        return " ".join(filter(None, words))

    def sample(self, outcomes: Outcomes) -> Sample:
        rows = np.array(_spaced(size(outcomes.cases), _SAMPLE), dtype=int)
        return Sample(
            {name: outcomes.cases[name][rows] for name in self.quantity.names}, outcomes.digits[rows]
        )


def _spaced(count: int, most: int) -> list[int]:
    return list(range(0, count, count // most + 1))
