"""Turns groups of failures into findings: where they lie, cases to show, and whether they matter."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from crosscheck.judge import causes
from crosscheck.judge.baseline import Entry
from crosscheck.judge.extent import by_cause, extent
from crosscheck.judge.origins import case_at, hashes, identities, inputs, is_table, regime_of
from crosscheck.judge.outcomes import Outcomes
from crosscheck.judge.regions import Region
from crosscheck.judge.symptoms import DEAR, NUMBERS, by_symptom, mechanism, symptoms
from crosscheck.judge.verdicts import Verdict
from crosscheck.model import Mask
from crosscheck.model.columns import from_rows, row
from crosscheck.model.regimes import PRODUCTION, Regime
from crosscheck.model.tolerance import Tolerance
from crosscheck.pipeline import examples
from crosscheck.pipeline.consequences import known_cause
from crosscheck.pipeline.job_workers import JobWorkers
from crosscheck.pipeline.probing import Prober, Test
from crosscheck.pipeline.report import Answer, Example, Finding
from crosscheck.pipeline.reproducers import library_call, replay_command
from crosscheck.pipeline.single import answer_at
from crosscheck.pipeline.totals import FailureGroup

_ROUNDS, _ROUNDS_TO_ACCEPT = 4, 7
_WELL_SAMPLED = 300  # failures: they need no probing to be described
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
    tolerances: Mapping[Regime, Tolerance]
    entries: Sequence[Entry]
    """The entries in force; for an invariant, those of its engine's other subjects too."""
    engines: Sequence[str]
    gate: bool
    replay_options: str
    like_scipy: str
    effort: float
    accepting: bool
    listed: Entry | None = None
    """The entry that covers the group, if one does."""
    regressed: Outcomes | None = None
    """The recorded outcomes of the subject's cases that have regressed."""


@dataclass
class Explanation:
    findings: list[Finding] = field(default_factory=list)
    guarded: list[Entry] = field(default_factory=list)
    """What is to stand for a listed entry that had no record."""
    seen: list[Outcomes] = field(default_factory=list)
    """The further cases that were asked, for the record."""
    strays: list[Outcomes] = field(default_factory=list)
    """Failures with other symptoms that turned up among them."""


def explain(workers: JobWorkers | None, request: ExplainRequest) -> Explanation:
    """With no workers, as after an interruption, it asks nothing further."""
    investigation = _Investigation(workers, request)
    investigation.known(request.listed) if request.listed else investigation.new()
    return investigation.result if request.accepting else Explanation(investigation.result.findings)


class _Investigation:
    def __init__(self, workers: JobWorkers | None, request: ExplainRequest) -> None:
        self.request, self.subject = request, request.failure_group.subject
        self.quantity, self.result = self.subject.quantity, Explanation()
        self.failures, self.passes = request.failure_group.outcomes(), request.passes
        self.entries = [entry for entry in request.entries if entry.subject == self.subject]
        self.others = workers and Prober(workers, self.subject, request.tolerances, request.effort)
        # A table answers only its own rows.
        self.prober = None if is_table(self.failures) or self.failures.verdicts[0] in DEAR else self.others

    def known(self, entry: Entry) -> None:
        group = self.failures
        rows = examples.candidates(self.quantity, group)
        witness = group.take(np.array([examples.simplest(self.quantity, group, rows)]))
        if self.prober:
            listed = from_rows(self.quantity.names, [entry.witness])
            theirs = self.prober.examine(listed, entry.regime, entry.digits)
            as_telling = examples.decisive(self.quantity, theirs) >= examples.decisive(self.quantity, witness)
            witness = theirs if (entry.covers(theirs) & as_telling)[0] else witness
        if self.request.failure_group.count:
            finding = self.finding(self.at(entry, witness), witness, group, rows)
            self.result.findings.append(replace(finding, known=True, count=self.request.failure_group.count))
        if self.request.accepting and not entry.recorded:
            self.guard(entry, witness)

    def guard(self, entry: Entry, witness: Outcomes) -> None:
        """Keep what the entry says, and add what its cases show."""
        self.result.seen.append(witness)
        self.probe(lambda bred: replace(entry, region=Region({})).covers(bred))
        failures = Outcomes.join([witness, self.failures])
        for rows in sorted(by_symptom(failures).values(), key=lambda rows: not rows[0]):
            part = failures.take(rows)
            fitted = self.at(entry, part).fitted(part)
            region = Region.union([entry.region, extent(self.subject, part, self.passes, wide=True)])
            loosest = min(entry.worst_digits, fitted.worst_digits)
            kept = {"outputs": entry.outputs, "failed": None, "out_of": None, "recorded": True}
            self.result.guarded.append(replace(fitted, region=region, worst_digits=loosest, **kept))  # type: ignore[arg-type]

    def new(self) -> None:
        if self.follows_from_known_fault():
            return
        met, symptom = len(self.failures), symptoms(self.failures)[0]

        def alike(outcomes: Outcomes) -> Mask:
            return (symptoms(outcomes) == symptom) & ~self.listed(outcomes)

        if self.request.accepting or met < _WELL_SAMPLED:
            self.probe(alike)
        causes_met = by_cause(self.subject, self.failures, met, self.request.passes)
        # The group may hold only a sample of its failures.
        held = np.cumsum([0, *((rows < met).sum() for rows in causes_met)])
        counts = np.diff(held * self.request.failure_group.count // met).tolist()
        for rows, count in zip(causes_met, counts, strict=True):
            self.result.findings.append(replace(self.one_cause(self.failures.take(rows), alike), count=count))

    def follows_from_known_fault(self) -> bool:
        """Another seed may break an invariant with answers that are known to be wrong."""
        if not (self.subject.invariant and self.prober) or (self.recorded_rows(self.failures) >= 0).any():
            return False
        recorded = [entry for entry in self.request.entries if entry.recorded]
        if not (cause := known_cause(self.prober, self.failures, recorded)):
            return False
        self.prober = None  # there is nothing to narrow down
        finding = self.one_cause(self.failures, self.listed)
        entry = replace(finding.entry, reason=cause.reason)
        self.result.findings.append(replace(finding, entry=entry, known=True, count=len(self.failures)))
        return True

    def one_cause(self, group: Outcomes, alike: Test) -> Finding:
        region, shown = extent(self.subject, group, self.passes), group
        if (regressed := self.recorded_rows(group) >= 0).any():  # only these have an answer from before
            shown = group.take(regressed)
        rows = examples.candidates(self.quantity, shown)
        witness = shown.take(np.array([examples.simplest(self.quantity, shown, rows)]))
        if self.prober and shown is group:
            bar, matters = np.nan_to_num(group.digits[rows]).max(), examples.decisive(self.quantity, witness)

            def as_bad(tried: Outcomes) -> Mask:
                return (
                    alike(tried)
                    & (tried.digits <= bar)
                    & (examples.decisive(self.quantity, tried) >= matters)
                )

            witness = self.prober.simplified(witness, region, as_bad)
            self.result.seen.append(witness)
        blank = Entry(self.subject, Verdict(witness.verdicts[0]), (), region, 0, {}, PRODUCTION, 0, "")
        every = Outcomes.join([witness, group])
        entry = self.at(blank, witness).fitted(every)
        if self.request.accepting:
            entry = replace(entry, region=extent(self.subject, every, self.passes, wide=True), recorded=True)
        finding = self.finding(entry, witness, shown, rows)
        finding = replace(finding, seen_in=region, cause=finding.cause or self.cause(shown, entry))
        if self.prober and self.prober.again(witness).verdicts[0] < Verdict.SKIPPED:
            return replace(finding, erratic=True, cause=_ERRATIC)
        return finding

    def probe(self, alike: Test) -> None:
        if self.prober:
            rounds = (
                _ROUNDS_TO_ACCEPT if self.request.accepting else _ROUNDS if self.request.effort > 0.3 else 2
            )
            failures, others = self.prober.probe(self.failures, alike, rounds)
            passes = others.take(others.verdicts < Verdict.SKIPPED)
            self.result.strays.append(
                others.take((others.verdicts > Verdict.UNDECIDED) & ~self.listed(others))
            )
            self.failures = Outcomes.join([self.failures, failures])
            self.passes = Outcomes.join([self.passes, passes])
            self.result.seen += [failures, passes]

    def listed(self, outcomes: Outcomes) -> Mask:
        none = np.zeros(len(outcomes), dtype=bool)
        return np.any([none, *(entry.covers(outcomes) for entry in self.entries)], axis=0)

    def at(self, entry: Entry, witness: Outcomes) -> Entry:
        """The entry with the first of these cases as its witness."""
        case, digits = case_at(self.quantity, witness, 0), int(witness.cases["demanded"][0])
        return replace(entry, witness=case, regime=regime_of(witness, 0), digits=digits)

    def recorded_rows(self, outcomes: Outcomes) -> np.ndarray:
        """Each case's place among those that have regressed, or -1."""
        if (regressed := self.request.regressed) is None:
            return np.full(len(outcomes), -1)
        places = {key: at for at, key in enumerate(identities(self.quantity, regressed).tolist())}
        return np.array([places.get(key, -1) for key in identities(self.quantity, outcomes).tolist()])

    def before(self, outcome: Outcomes) -> Answer | None:
        if self.request.regressed is None or (at := int(self.recorded_rows(outcome)[0])) < 0:
            return None
        return answer_at(self.quantity, self.request.regressed, at)

    def example(self, outcome: Outcomes) -> Example:
        return Example(
            case_at(self.quantity, outcome, 0),
            answer_at(self.quantity, outcome, 0),
            examples.right_texts(self.subject, outcome),
            bool(examples.decisive(self.quantity, outcome)[0]),
            self.before(outcome),
        )

    def finding(self, entry: Entry, witness: Outcomes, group: Outcomes, rows: np.ndarray) -> Finding:
        shown = Outcomes.join([witness, group.take(rows)])
        worst = shown.take(np.array([examples.worst(self.quantity, shown, np.arange(len(shown)))]))
        distinct = hashes(inputs(self.quantity, worst)) != hashes(inputs(self.quantity, witness))
        others = {
            engine: answer_at(self.quantity, self.others.again(witness, engine), 0)
            for engine in self.request.engines
            if self.others and engine != self.subject.engine
        }
        simplest = self.example(witness)
        ours = "this function is crosscheck's own, so the fault is probably ours: please report it"
        return Finding(
            entry,
            known=False,
            count=0,
            answer=simplest.answer,
            right=simplest.right,
            others=others,
            reproduce=replay_command(entry, self.request.replay_options),
            call=library_call(entry, self.request.like_scipy),
            decisive=simplest.decisive,
            failing=examples.sample(self.subject, group, witness),
            passing=examples.sample(self.subject, self.passes),
            cause=ours if self.subject.engine in self.quantity.recipes else None,
            rows=tuple(np.sort(group.cases.get("row", np.zeros(0)))[:20].astype(int).tolist()),
            worst=self.example(worst) if distinct[0] and examples.tells_more(worst, witness) else None,
            before=simplest.before,
            mechanism=mechanism(self.quantity, group),
        )

    def cause(self, group: Outcomes, entry: Entry) -> str | None:
        if any(e.failed is not None and e.covers(group).any() for e in self.entries):
            return _SPREAD
        if not self.request.gate or entry.kind not in NUMBERS or entry.infinite:
            return None
        rows = examples.spaced(len(group), 200).tolist()
        some = [(case_at(self.quantity, group, index), row(group.got, index)) for index in rows]
        return causes.rounding(self.quantity, group, self.passes, entry.digits) or causes.swapped(
            self.quantity, some
        )
