"""The one kind of series that Beta and Gamma tails need."""

from collections.abc import Iterator
from itertools import accumulate, count, islice, repeat
from operator import mul, truediv

from flint import arb

from crosscheck.referee.kernels.balls import ONE, ZERO, Imprecise, unit, up_to

BLOCK = 8  # terms between two looks at a series' progress
MOST_TERMS = 8000


def ratio_series(top: arb, step: arb, bottom: arb, rise: arb, bits: int) -> arb:
    """1 + r(0) + r(0) r(1) + ... with r(j) = (top + j step) / (bottom + j rise).

    The caller must know that, from any term j on, the rest over that term lies between 0 and
    1 / (1 - max(0, (top + j step) / (bottom + (j - 1) rise))).
    """
    terms = accumulate(map(truediv, _progression(top, step), _progression(bottom, rise)), mul)
    term, total, taken, small = ONE, ZERO, 0, unit(bits + 2)
    while taken < MOST_TERMS and term.abs_lower() > small * total:
        total = sum(islice(terms, BLOCK - 1), total + term)
        term, taken = next(terms), taken + BLOCK
    ratio = ((top + step * taken) / (bottom + rise * (taken - 1))).max(ZERO)
    if not ratio < ONE:
        raise Imprecise
    return total + up_to(term / (ONE - ratio))


def _progression(first: arb, step: arb) -> Iterator[arb]:
    return repeat(first) if step.is_zero() else count(first, step)
