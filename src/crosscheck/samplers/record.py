"""The record of a sampler gate: the usual Report, and what the test promises."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from crosscheck.judge.baseline import Entry
from crosscheck.judge.outcomes import Subject
from crosscheck.judge.regions import Region
from crosscheck.model import Case, Quantity
from crosscheck.model.columns import from_rows
from crosscheck.model.regimes import Regime
from crosscheck.pipeline.report import Answer, Check, Finding, Report, Sample
from crosscheck.referee import Certified
from crosscheck.samplers.subjects import SIMULATED


class Simulation(Subject):
    """A subject that may be outside the catalog."""

    @property
    def quantity(self) -> Quantity:
        return SIMULATED.get(self.quantity_name) or super().quantity


@dataclass(frozen=True)
class Share:
    """One test: an observed share, and the range that would pass."""

    event: str
    got: float
    right: float
    low: float
    high: float
    passed: bool


@dataclass(frozen=True)
class SamplerReport:
    report: Report
    subject: str
    """What was tested, in a phrase."""
    alpha: float
    """The chance that a perfect sampler fails the whole gate."""
    draws: int
    tests: int
    visible_bias: float | None
    """A shift this large in any one share is caught with probability shares.POWER."""
    shares: list[Share]
    """The single tests, where they are few enough to show."""
    effective_draws: float | None = None


def tally(subject: Subject, regime: Regime, *, passed: int, failed: int, unanswered: int) -> Check:
    return Check(
        subject,
        regime.name,
        digits=0,
        cases=passed + failed + unanswered,
        certified=passed,
        agreed=0,
        held=0,
        undecided=0,
        skipped=unanswered,
        failed=failed,
        unanswered=unanswered,
        worst_digits=None,
    )


def finding(
    subject: Subject,
    regime: Regime,
    case: Case,
    answer: Answer,
    right: Mapping[str, Certified],
    *,
    count: int,
    reproduce: str,
    cause: str | None = None,
) -> Finding:
    """A sampler's failures are random, so they have no region, no digits and no place in a baseline."""
    outputs = tuple(subject.quantity.outputs)
    entry = Entry(subject, answer.verdict, outputs, Region({}), 0.0, case, regime, digits=0, reason="")
    texts = {name: value.text for name, value in right.items()}
    none = Sample(from_rows(case, []), np.empty(0))
    return Finding(entry, False, count, answer, texts, {}, reproduce, False, none, none, cause)
