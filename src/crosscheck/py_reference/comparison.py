"""Two arms, A ~ Beta(a1, b1) and B ~ Beta(a2, b2)."""

from fractions import Fraction

from crosscheck.py_reference.numerics.logit_beta import LogitBeta
from crosscheck.py_reference.numerics.rows import per_case
from crosscheck.py_reference.numerics.two_betas import order_probabilities, shortfall


@per_case()
def prob_b_beats_a(a1: float, b1: float, a2: float, b2: float) -> float:
    return order_probabilities(LogitBeta(a1, b1), LogitBeta(a2, b2))[1]


@per_case(outputs=2)
def expected_loss(a1: float, b1: float, a2: float, b2: float) -> tuple[float, float]:
    """The two losses differ by E[B - A]. The smaller is integrated, so that nothing is subtracted."""
    arm_a, arm_b = LogitBeta(a1, b1), LogitBeta(a2, b2)
    lift = float(_mean(a2, b2) - _mean(a1, b1))
    least = shortfall(arm_b, arm_a) if lift > 0 else shortfall(arm_a, arm_b)
    return least + max(lift, 0), least + max(-lift, 0)


def _mean(a: float, b: float) -> Fraction:
    return Fraction(a) / (Fraction(a) + Fraction(b))
