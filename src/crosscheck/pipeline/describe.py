"""Fills in a finding, once its failures and its witness are settled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from crosscheck.judge import causes
from crosscheck.judge.baseline import Entry
from crosscheck.judge.origins import case_at, hashes, identities, inputs, regime_of
from crosscheck.judge.outcomes import Outcomes
from crosscheck.judge.symptoms import NUMBERS, mechanism
from crosscheck.model.columns import row
from crosscheck.model.regimes import Regime
from crosscheck.model.tolerance import Tolerance
from crosscheck.pipeline import examples
from crosscheck.pipeline.job_workers import JobWorkers
from crosscheck.pipeline.probing import Prober
from crosscheck.pipeline.report import Answer, Example, Finding
from crosscheck.pipeline.reproducers import library_call, replay_command
from crosscheck.pipeline.single import answer_at
from crosscheck.pipeline.totals import FailureGroup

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


class Describer:
    def __init__(self, workers: JobWorkers | None, request: ExplainRequest) -> None:
        self.request, self.subject = request, request.failure_group.subject
        self.quantity, self.passes = self.subject.quantity, request.passes
        self.entries = [entry for entry in request.entries if entry.subject == self.subject]
        self.dtype = next(iter(request.tolerances.values())).dtype
        self.asker = workers and Prober(workers, self.subject, request.tolerances, request.effort)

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
            engine: answer_at(self.quantity, self.asker.again(witness, engine), 0)
            for engine in self.request.engines
            if self.asker and engine != self.subject.engine
        }
        simplest, tolerance = self.example(witness), self.request.tolerances[entry.regime]
        ours = "this function is crosscheck's own, so the fault is probably ours: please report it"
        return Finding(
            entry,
            known=False,
            count=0,
            answer=simplest.answer,
            right=simplest.right,
            others=others,
            reproduce=replay_command(entry, self.request.replay_options, tolerance),
            call=library_call(entry, self.request.like_scipy, tolerance.dtype),
            decisive=simplest.decisive,
            failing=examples.to_plot(self.subject, group, witness),
            passing=examples.to_plot(self.subject, self.passes),
            cause=ours if self.subject.engine in self.quantity.recipes else None,
            rows=tuple(np.sort(group.cases.get("row", np.zeros(0)))[:20].astype(int).tolist()),
            worst=self.example(worst) if distinct[0] and examples.tells_more(worst, witness) else None,
            before=simplest.before,
            mechanism=mechanism(self.quantity, group, self.dtype),
        )

    def cause(self, group: Outcomes, entry: Entry) -> str | None:
        if any(e.failed is not None and e.covers(group).any() for e in self.entries):
            return _SPREAD
        if not self.request.gate or entry.kind not in NUMBERS or entry.infinite:
            return None
        rows = examples.spaced(len(group), 200).tolist()
        some = [(case_at(self.quantity, group, index), row(group.got, index)) for index in rows]
        dtype = self.request.tolerances[entry.regime].dtype
        return causes.rounding(self.quantity, group, self.passes, entry.digits, dtype) or causes.swapped(
            self.quantity, some
        )
