"""The one kind of series that Beta and Gamma tails need."""

from flint import arb

from crosscheck.referee.kernels.balls import ONE, ZERO, Imprecise, unit, up_to

BLOCK = range(8)  # terms between two looks at a series' progress
MOST_BLOCKS = 1000


def ratio_series(top: arb, step: arb, bottom: arb, rise: arb, bits: int) -> arb:
    """1 + r(0) + r(0) r(1) + ... with r(j) = (top + j step) / (bottom + j rise).

    The caller must know that, from any term j on, the rest over that term lies between 0 and
    1 / (1 - max(0, (top + j step) / (bottom + (j - 1) rise))).
    """
    term, total = ONE, ZERO
    small = unit(bits + 2)
    for _ in range(MOST_BLOCKS):
        for _ in BLOCK:
            total += term
            term *= top / bottom
            top += step
            bottom += rise
        if not term.abs_lower() > small * total:
            break
    ratio = (top / (bottom - rise)).max(ZERO)
    if not ratio < ONE:
        raise Imprecise
    return total + up_to(term / (ONE - ratio))
