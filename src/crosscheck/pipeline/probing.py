"""Asks an engine further questions about a fault: where its borders are, and what a simple case of it is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from crosscheck.cases.mutation import beside, mutate
from crosscheck.cases.shrinking import shrink
from crosscheck.judge.features import features, outermost
from crosscheck.judge.origins import by_tolerance, case_at, inputs, noted, regime_of
from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.judge.regions import Region
from crosscheck.judge.symptoms import absolute_errors
from crosscheck.judge.verdicts import Verdict
from crosscheck.model import Cases, Cost, Mask
from crosscheck.model.columns import take
from crosscheck.model.randomness import stream
from crosscheck.model.regimes import Regime
from crosscheck.model.sample_domain import RealSample
from crosscheck.model.tolerance import Tolerance
from crosscheck.pipeline.examine import examine
from crosscheck.pipeline.job_workers import JobWorkers

Test = Callable[[Outcomes], Mask]

_PROBES = {Cost.CALL: 200, Cost.LOOP: 50, Cost.HEAVY: 10}
_SHRINK_STEPS = {Cost.CALL: 240, Cost.LOOP: 60, Cost.HEAVY: 24}
_LEAST_STEPS = 18
_CRASH_PROBES = 8


@dataclass(frozen=True)
class Prober:
    workers: JobWorkers
    subject: Subject
    tolerances: Mapping[Regime, Tolerance]
    effort: float = 1
    """The share of the usual number of questions to ask. It is less when a check has many faults."""

    def examine(self, cases: Cases, regime: Regime, digits: int, engine: str = "") -> Outcomes:
        subject = replace(self.subject, engine=engine or self.subject.engine)
        tolerance = replace(self.tolerances[regime], digits=digits)
        cases = tolerance.dtype.rounded_cases(cases)
        return noted(examine(self.workers, subject, cases, tolerance), regime, digits)

    def again(self, outcome: Outcomes, engine: str = "") -> Outcomes:
        """The first case once more, in this engine or another."""
        cases = take(inputs(self.subject.quantity, outcome), slice(1))
        return self.examine(cases, regime_of(outcome, 0), int(outcome.cases["demanded"][0]), engine)

    def probe(self, failures: Outcomes, alike: Test, rounds: int) -> tuple[Outcomes, Outcomes]:
        """Of cases bred mostly from the outermost failures: those that fail alike, and all the others."""
        quantity, invariant = self.subject.quantity, self.subject.invariant
        kind = Verdict(failures.verdicts[0])
        rng = stream(0, self.subject, kind.word)
        count = int(_PROBES[quantity.cost] * self.effort * (invariant.share if invariant else 1)) + 2
        count, rounds = (_CRASH_PROBES, 2) if kind is Verdict.CRASH else (count, rounds)
        met, others = len(failures), []
        for rounds_left in reversed(range(rounds)):
            for rows, regime, digits in by_tolerance(failures):
                local = failures.take(rows)
                cases = inputs(quantity, local)
                if rounds_left:
                    parents = [*outermost(self.subject, local), *np.argsort(-absolute_errors(local))[:2]]
                    parents += rng.integers(len(local), size=8).tolist()
                    children = mutate(quantity, regime, rng, take(cases, np.array(parents)), count)
                else:
                    some = rng.integers(len(local), size=min(count, 4 * len(local)))
                    children = beside(quantity, regime, rng, take(cases, some))
                bred = self.examine(self._suit(children), regime, digits)
                same_fault = alike(bred)
                failures = Outcomes.join([failures, bred.take(same_fault)])
                others.append(bred.take(~same_fault))
        return failures.take(np.arange(met, len(failures))), Outcomes.join(others)

    def simplified(self, start: Outcomes, region: Region, as_bad: Test) -> Outcomes:
        """A case in the region that a person would have typed, and that fails as badly."""
        quantity, best = self.subject.quantity, start
        regime, digits = regime_of(start, 0), int(start.cases["demanded"][0])
        box = next(box for box in region.boxes if box.contains(features(self.subject, start))[0])

        def eligible(cases: Cases) -> Mask:
            known = quantity.features(cases)
            fits = Region({n: r for n, r in box.ranges.items() if n in known}).contains(known)
            suited = [column == cases[name] for name, column in self._suit(cases).items()]
            return fits & regime.contains(quantity, cases) & np.all(suited, axis=0)

        def fails(cases: Cases) -> Mask:
            nonlocal best
            tried = self.examine(cases, regime, digits)
            failed = as_bad(tried) & box.contains(features(self.subject, tried))
            if failed.any():
                best = tried.take(np.flatnonzero(failed)[:1])
            return failed

        steps = 0 if start.verdicts[0] == Verdict.CRASH else int(_SHRINK_STEPS[quantity.cost] * self.effort)
        steps *= 3 if quantity.having(RealSample) else 1  # each value may take a step, and they get cheap
        with np.errstate(all="ignore"):
            shrink(quantity, case_at(quantity, start, 0), eligible, fails, max(steps, _LEAST_STEPS))
        return best

    def _suit(self, cases: Cases) -> Cases:
        return self.subject.invariant.suit(cases) if self.subject.invariant else cases
