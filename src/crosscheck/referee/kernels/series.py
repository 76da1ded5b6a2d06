"""The one kind of series that Beta and Gamma tails need: 1 + r(0) + r(0) r(1) + ..., with
r(j) = (top + j step) / (bottom + j rise), bottom >= 1 and rise >= 0.
"""

from collections.abc import Iterator
from itertools import accumulate, count, islice, repeat
from operator import mul, truediv
from typing import Any

from flint import arb

from crosscheck.referee.kernels.balls import ONE, ZERO, Imprecise, unit, up_to

BLOCK = 8  # terms between two looks at a series' progress
MOST_TERMS = 8000
DOUBLE_BITS = 40  # what a sum of some hundred doubles can be proved to

PartialSum = tuple[arb, arb, int]  # the sum of the first n terms, the next term, and n


def ratio_series(top: arb, step: arb, bottom: arb, rise: arb, bits: int) -> arb:
    """The caller must know that, from any term j on, the rest over that term lies between 0 and
    1 / (1 - max(0, (top + j step) / (bottom + (j - 1) rise))).
    """
    partial = in_doubles(top, step, bottom, rise, bits) if bits <= DOUBLE_BITS else None
    total, term, taken = partial or in_balls(top, step, bottom, rise, bits)
    ratio = ((top + step * taken) / (bottom + rise * (taken - 1))).max(ZERO)
    if not ratio < ONE:
        raise Imprecise
    return total + up_to(term / (ONE - ratio))


def widest(bits: int) -> float:
    """The variance up to which a series from the mean is quicker than quadrature."""
    return 1500 if bits <= DOUBLE_BITS else 3 * bits


def in_balls(top: arb, step: arb, bottom: arb, rise: arb, bits: int) -> PartialSum:
    terms = accumulate(map(truediv, _progression(top, step), _progression(bottom, rise)), mul)
    term, total, taken, small = ONE, ZERO, 0, unit(bits + 2)
    while taken < MOST_TERMS and term.abs_lower() > small * total:
        total = sum(islice(terms, BLOCK - 1), total + term)
        term, taken = next(terms), taken + BLOCK
    return total, term, taken


def in_doubles(top: arb, step: arb, bottom: arb, rise: arb, bits: int) -> PartialSum | None:
    """The same with a bound on the rounding, or None unless every |r(j)| is at most 1.

    With u = 2^-53, each argument is read to 2u, so a ratio and its product err by under 11u M, where
    M = max(1, (|top| + j |step|) / (bottom + j rise)). Later ratios do not magnify that, so each of the n
    terms errs by under 12u M A, for the sum A of their sizes. Each addition errs by under u A.
    """
    if min(map(arb.rel_accuracy_bits, (top, step, bottom, rise))) < 55:
        return None
    t, s, b, r = float(top), float(step), float(bottom), float(rise)
    term, total, sizes, j, small = 1.0, 0.0, 0.0, 0.0, 2.0 ** -(bits + 2)
    while (size := abs(term)) > small * total and j < MOST_TERMS:
        total += term
        sizes += size
        term *= (t + j * s) / (b + j * r)
        j += 1.0
    # The ratios are monotone, and so is M's fraction: the two ends bound them.
    last = b + (j - 1) * r
    if not (abs(t) <= b and abs(t + (j - 1) * s) <= last):
        return None
    error = 2.0**-53 * sizes * 12 * max(1.0, (abs(t) + (j - 1) * abs(s)) / last)
    return arb(total, j * (error + 2.0**-52 * sizes)), arb(term, error), int(j)


def _progression(first: arb, step: arb) -> Iterator[Any]:
    return repeat(first) if step.is_zero() else count(first, step)
