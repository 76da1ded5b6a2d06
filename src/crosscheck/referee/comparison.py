"""Two arms, A ~ Beta(a1, b1) and B ~ Beta(a2, b2)."""

from flint import arb

from crosscheck.referee.kernels.exceedance import exceedances, overlap


def prob_b_beats_a(a1: float, b1: float, a2: float, b2: float) -> arb:
    return exceedances(arb(a1), arb(b1), arb(a2), arb(b2))[0]


def expected_loss(a1: float, b1: float, a2: float, b2: float) -> tuple[arb, arb]:
    """E max(B - A, 0) = E[B] P(B' > A) - E[A] P(B > A'), where a prime raises the first shape by 1.

    Those probabilities are P(B > A) + h / a2 and P(B > A) - h / a1, for the overlap h.
    """
    shapes = arb(a1), arb(b1), arb(a2), arb(b2)
    size_a, size_b = arb(a1) + b1, arb(a2) + b2
    lead = (arb(a2) * b1 - arb(a1) * b2) / (size_a * size_b)
    spread = overlap(*shapes) * (1 / size_a + 1 / size_b)
    b_wins, a_wins = exceedances(*shapes)
    return spread + lead * b_wins, spread - lead * a_wins
