"""What every method shares: working precision, error goals and comparisons of balls.

Floats only steer: they choose a method, a step or a starting point. Whatever they choose, the ball
that comes out holds the true value.
"""

import math
import sys
from functools import cache, lru_cache
from typing import ClassVar

from flint import arb, ctx

ZERO, HALF, ONE = arb(0), arb(0.5), arb(1)
INFINITY = arb.pos_inf()
LN2 = math.log(2)
TIE_BITS = 100
TABLED_FACTORIALS = 2048

Tails = tuple[arb, arb]  # P(X <= x) and P(X > x), each to relative accuracy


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


class Goal:
    """Lowers `goal()` for a block, when fewer digits are needed than the precision could give."""

    __slots__ = ("before", "bits")
    most: ClassVar[list[int]] = [sys.maxsize]

    def __init__(self, bits: int) -> None:
        self.bits = bits

    def __enter__(self) -> None:
        self.before, self.most[0] = self.most[0], self.bits

    def __exit__(self, *_: object) -> None:
        self.most[0] = self.before


def goal() -> int:
    """The relative accuracy, in bits, at which sums and integrals are cut off.

    The rest of the working precision absorbs rounding: log-gamma of 1e13 alone costs 48 bits.
    """
    return min(ctx.prec * 5 // 8, Goal.most[0])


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


def bits_lost(tail: arb) -> int:
    """What it costs to find a tail of about this size as one minus the other."""
    if not tail > unit(64 + 16 * ctx.prec):
        raise Imprecise
    return max(0, 2 - int(float(tail.log()) / LN2))


def log_beta(a: arb, b: arb) -> arb:
    return a.lgamma() + b.lgamma() - (a + b).lgamma()


def log_choose(n: int, k: int) -> arb:
    """Exactly 0 at either end, so that the log of a mass next to 1 keeps its digits."""
    if k in (0, n):
        return ZERO
    return log_factorial(n) - log_factorial(k) - log_factorial(n - k)


def log_factorial(n: int) -> arb:
    return _tabled_log_factorial(n, ctx.prec) if n < TABLED_FACTORIALS else arb(n + 1).lgamma()


@lru_cache(maxsize=4 * TABLED_FACTORIALS)
def _tabled_log_factorial(n: int, bits: int) -> arb:
    return arb(n + 1).lgamma()


def log_chance(chance: arb, complement: arb) -> arb:
    """The log of a probability, to relative accuracy next to 0 too. The two add up to 1."""
    if float(chance) > 0.5:
        return (-complement).log1p()
    return -INFINITY if chance.is_zero() else chance.log()


def log_power(log_base: arb, exponent: arb | int) -> arb:
    """log(base^exponent), where 0^0 = 1."""
    return ZERO if exponent == 0 else log_base * exponent


def log_or_minus_infinity(x: arb) -> arb:
    return -INFINITY if x.is_zero() else x.log()


def level_tails(level: float) -> Tails:
    """What lies below and above the lower end of an equal-tailed interval."""
    return (ONE - level) / 2, (ONE + level) / 2


def about_as_likely(chance: arb) -> arb:
    """The greatest chance that a two-sided exact test counts with this one: 1 + 1e-7 times it, as in R."""
    return chance * (10**7 + 1) / 10**7
