"""Turns groups of failures into findings: where they lie, cases to show, and whether they matter."""

from dataclasses import dataclass, field, replace

import numpy as np

from crosscheck.judge.baseline import Entry
from crosscheck.judge.extent import by_cause, extent
from crosscheck.judge.features import features
from crosscheck.judge.origins import is_table
from crosscheck.judge.outcomes import Outcomes
from crosscheck.judge.regions import Region
from crosscheck.judge.symptoms import COSTLY, by_symptom, symptoms
from crosscheck.judge.verdicts import Verdict
from crosscheck.model import Mask
from crosscheck.model.columns import from_rows
from crosscheck.model.regimes import PRODUCTION
from crosscheck.model.sample_domain import RealSample
from crosscheck.pipeline import examples
from crosscheck.pipeline.consequences import known_cause
from crosscheck.pipeline.describe import Describer, ExplainRequest
from crosscheck.pipeline.job_workers import JobWorkers
from crosscheck.pipeline.probing import Test
from crosscheck.pipeline.report import Finding

_ROUNDS, _ROUNDS_TO_ACCEPT = 4, 7
_WELL_SAMPLED = 300  # failures: they need no probing to be described
_ERRATIC = (
    "this input passed when it was asked again: the answer depends on earlier calls, on other cases of its"
    " batch or on chance. A baseline cannot list such a fault"
)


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


class _Investigation(Describer):
    def __init__(self, workers: JobWorkers | None, request: ExplainRequest) -> None:
        super().__init__(workers, request)
        self.failures, self.result = request.failure_group.outcomes(), Explanation()
        # A table answers only its own rows.
        self.prober = None if is_table(self.failures) or self.failures.verdicts[0] in COSTLY else self.asker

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
        for rows in sorted(by_symptom(self.quantity, failures).values(), key=lambda rows: not rows[0]):
            part = failures.take(rows)
            fitted = self.at(entry, part).fitted(part)
            region = Region.union([entry.region, extent(self.subject, part, self.passes, wide=True)])
            fitted = replace(
                fitted, outputs=entry.outputs, worst_digits=min(entry.worst_digits, fitted.worst_digits)
            )
            self.result.guarded.append(
                replace(fitted, region=region, failed=None, out_of=None, recorded=True)
            )

    def new(self) -> None:
        if self.follows_from_known_fault():
            return
        met, symptom = len(self.failures), symptoms(self.quantity, self.failures)[0]

        def alike(outcomes: Outcomes) -> Mask:
            return (symptoms(self.quantity, outcomes) == symptom) & ~self.listed(outcomes)

        if self.request.accepting or met < _WELL_SAMPLED:
            self.probe(alike)
        causes_met = [np.arange(len(self.failures))]
        if not (self.recorded_rows(self.failures) >= 0).any():  # the record is no fair sample to part by
            causes_met = by_cause(self.subject, self.failures, met, self.request.passes, self.dtype)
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

            # A few failing samples share sizes and scales by chance, which must not stop their shrinking.
            loose = bool(self.quantity.having(RealSample))
            witness = self.prober.simplified(witness, Region({}) if loose else region, as_bad)
            if loose and not region.contains(features(self.subject, witness))[0]:
                region = extent(self.subject, Outcomes.join([witness, group]), self.passes)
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
