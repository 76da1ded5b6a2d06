"""Finds the Beta and F densities that are exactly 1. No ball can prove that their log is 0."""

from collections.abc import Callable

from flint import arb, fmpq

from crosscheck.referee.kernels.balls import ZERO

# Past these, a density of exactly 1 would need a point with more digits than a double has.
MOST_ROOT = 64
MOST_SHAPE = 4096

Powers = list[tuple[fmpq, fmpq]]  # bases and their exponents


def zero_if_one(log: arb, a: arb, b: arb, powers: Callable[[], Powers]) -> arb:
    """`log`, which encloses the log of a product of rational powers over B(a, b), or else an exact 0.

    The product is algebraic, and B(a, b) is only if a shape is whole (Schneider). It is rational then.
    """
    rational = a.is_exact() and b.is_exact() and (a.is_integer() or b.is_integer())
    if not (rational and log.contains(ZERO) and a + b < MOST_SHAPE):
        return log
    factors = powers()
    root = max(exponent.q for _, exponent in factors)  # powers of two, so a multiple of the others
    if root > MOST_ROOT:
        return log
    whole, other = (a.fmpq(), b.fmpq()) if a.is_integer() else (b.fmpq(), a.fmpq())
    product = other
    for index in range(1, int(whole)):
        product *= (other + index) / index
    product **= root
    for base, exponent in factors:
        product *= base ** (exponent * root).p
    return ZERO if product == 1 else log
