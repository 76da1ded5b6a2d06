"""P(B > A) and P(A > B) for A ~ Beta(a1, b1) and B ~ Beta(a2, b2), each to relative accuracy.

B > A exactly when G(a2) G(b1) > G(a1) G(b2) for independent Gamma variables, so a1 and b2 play the
same part, as do a2 and b1.
"""

import math

from flint import arb, ctx

from crosscheck.referee.kernels.balls import LN2, ONE, ZERO, Precision, goal, log_beta, unit
from crosscheck.referee.kernels.log_odds_ratio import LogOddsRatio

BLOCK = range(16)  # steps between two looks at the series' progress


def overlap(a1: arb, b1: arb, a2: arb, b2: arb) -> arb:
    """h = B(a1 + a2, b1 + b2) / (B(a1, b1) B(a2, b2)), the density of logit B - logit A at 0."""
    return (log_beta(a1 + a2, b1 + b2) - log_beta(a1, b1) - log_beta(a2, b2)).exp()


def exceedances(a1: arb, b1: arb, a2: arb, b2: arb) -> tuple[arb, arb]:
    """P(B > A) and P(A > B)."""
    if float(a1) * float(b2) >= float(a2) * float(b1):
        return _with_b_behind(a1, b1, a2, b2)
    ahead, behind = _with_b_behind(a2, b2, a1, b1)
    return behind, ahead


def _with_b_behind(a1: arb, b1: arb, a2: arb, b2: arb) -> tuple[arb, arb]:
    bits = goal()
    h = overlap(a1, b1, a2, b2)
    ours, theirs = (float(a1), float(b2)), (float(a2), float(b1))
    if _steps(theirs, ours, bits) < min(_steps(ours, theirs, bits) / 2, 15 * bits):
        # The other probability's series is much the shorter: take it, with the bits that 1 - it loses.
        lost = 2 - float((h / (1 + math.sqrt(min(theirs)))).log()) / LN2
        if lost < 2 * bits:
            extra = max(0, int(lost))
            with Precision(ctx.prec + extra):
                other = by_raising(a2, b2, a1, b1, overlap(a1, b1, a2, b2), bits + extra)
                return ONE - other, other
    chance = by_raising(a1, b1, a2, b2, h, bits)
    return chance, ONE - chance


def by_raising(a1: arb, b1: arb, a2: arb, b2: arb, h: arb, bits: int) -> arb:
    """P(B > A), given the overlap h.

    Raising a1 by 1 takes exactly h / a1 off the probability, and raising b2 takes h / b2. The smaller
    of the two is raised for as long as that pays; `LogOddsRatio` encloses what is left.
    """
    taken, one = ZERO, ONE
    small = unit(bits + 12)
    total = a1 + b1 + a2 + b2
    for _ in range(bits):
        if float(b2) < float(a1):
            a1, b2 = b2, a1
        row, column = a1 + b1, a1 + a2
        if h < small * taken * a1 or not _pays(float(a1), float(row * column / (total * a1)), bits):
            break
        for _ in BLOCK:
            h /= a1
            taken += h
            h *= row * column / total
            a1 += one
            row += one
            column += one
            total += one
    rest = LogOddsRatio(a1, b1, a2, b2)
    return taken + rest.positive(unit(bits) * (taken + h / rest.rate()))


def _steps(raised: tuple[float, float], fixed: tuple[float, float], bits: int) -> float:
    """About how many steps make the product of the raised pair's Gammas all but surely the greater."""
    small, large = sorted(raised)
    target = math.prod(shape + math.sqrt(shape * bits) + bits / 4 for shape in fixed)
    gap = target / large - small if target < large * large else 2 * math.sqrt(target) - small - large
    return max(gap, 0) + math.sqrt(small * bits) + bits / 4


def _pays(shape: float, ratio: float, bits: int) -> bool:
    """Whether the series is quicker than the contour integral, which also needs a large shape."""
    return shape < 20 * bits or ratio < 0.9
