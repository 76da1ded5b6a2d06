"""A sampler gate's subjects and counts, as a Report holds them."""

from crosscheck.judge.outcomes import Subject
from crosscheck.model import Quantity
from crosscheck.model.regimes import Regime
from crosscheck.pipeline.report import Check
from crosscheck.samplers.subjects import SIMULATED


class Simulation(Subject):
    """A subject whose name may be no quantity's."""

    @property
    def quantity(self) -> Quantity:
        return SIMULATED.get(self.quantity_name) or super().quantity


def counted_check(subject: Subject, regime: Regime, *, passed: int, failed: int, unanswered: int) -> Check:
    return Check(
        subject,
        regime.name,
        digits=None,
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
