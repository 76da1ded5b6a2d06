"""What every method shares: working precision, error goals and comparisons of balls.

Floats only steer: they choose a method, a step or a starting point. Whatever they choose, the ball
that comes out holds the true value.
"""

import math
from functools import cache

from flint import arb, ctx

ZERO, ONE = arb(0), arb(1)
LN2 = math.log(2)
TIE_BITS = 100


class Imprecise(Exception):
    """The working precision, or the work allowed at it, was not enough."""


class Precision:
    """Sets flint's working precision for a block; cheaper than `ctx.workprec`."""

    __slots__ = ("before", "bits")

    def __init__(self, bits: int) -> None:
        self.bits = bits

    def __enter__(self) -> None:
        self.before = ctx.prec
        ctx.prec = self.bits

    def __exit__(self, *_: object) -> None:
        ctx.prec = self.before


def goal() -> int:
    """The relative accuracy, in bits, at which sums and integrals are cut off.

    The rest of the working precision absorbs rounding: log-gamma of 1e13 alone costs 48 bits.
    """
    return ctx.prec * 5 // 8


@cache
def unit(bits: int) -> arb:
    """2^-bits, exactly."""
    return arb((1, -bits))


def up_to(bound: arb) -> arb:
    """A ball that holds everything between 0 and `bound`."""
    return ZERO.union(bound)


def at_least(left: arb, right: arb) -> bool:
    """Whether left >= right. Balls cannot prove a tie, so a gap under 2^-100 relative counts as one."""
    if left >= right:
        return True
    if left < right:
        return False
    if abs(left - right) < unit(TIE_BITS) * abs(right):
        return True
    raise Imprecise


def log_beta(a: arb, b: arb) -> arb:
    return a.lgamma() + b.lgamma() - (a + b).lgamma()
