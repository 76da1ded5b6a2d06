"""A number of the analysis, and how it is rounded: once, in decimal, never through a float."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction
from typing import Literal, Self

Absence = Literal["undefined", "undecided", "past limit"]

KEPT_DIGITS = 20
MOST_SHOWN = 16
NEAR_ONE = Decimal("1e-12")
"""Closer to 1 than this, a number is written as 1 less its distance."""


def context(digits: int) -> Context:
    return Context(prec=digits, rounding=ROUND_HALF_EVEN, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])


WIDE = context(60)


@dataclass(frozen=True)
class Figure:
    value: Decimal
    """NaN if the figure is absent."""
    gap: Decimal | None = None
    """1 - value, where the value's own digits are too few to show it. NaN: above 0, but too small to know."""
    absence: Absence | None = None
    reason: str = ""

    @classmethod
    def absent(cls, absence: Absence, reason: str) -> Self:
        return cls(Decimal("NaN"), None, absence, reason)

    @classmethod
    def exact(cls, value: Fraction) -> Self:
        return cls(WIDE.divide(value.numerator, value.denominator))

    def __float__(self) -> float:
        return float(self.value)

    def root(self) -> "Figure":
        return self if self.absence else Figure(WIDE.sqrt(self.value))

    @property
    def text(self) -> str | None:
        """As JSON carries it."""
        return None if self.absence else _spelled(self.value, KEPT_DIGITS)

    def show(self, digits: int) -> str:
        """A rate or a probability, to this many significant digits, or more if it would read as 1."""
        if self.absence:
            return self.absence
        gap = WIDE.subtract(1, self.value) if self.gap is None else self.gap
        # A distance taken from the value's own digits has only those that are left, less the doubtful last.
        known = 4 if self.gap is not None or not gap else min(4, KEPT_DIGITS + gap.adjusted())
        if gap.is_nan() or known < 1:
            return f"> 0.{'9' * (KEPT_DIGITS - 1)}"
        if gap == 0 or self.value == 0:
            return str(int(self.value))
        if 0 < gap < NEAR_ONE:
            return f"1 - {_spelled(gap, known)}"
        while abs(self.value) < 1 and abs(context(digits).plus(self.value)) == 1 and digits < KEPT_DIGITS:
            digits += 1
        return _spelled(self.value, digits)

    def show_amount(self, digits: int) -> str:
        """A figure that has no bound at 1."""
        return self.absence or _spelled(self.value, digits, ",")

    def show_count(self) -> str:
        return self.absence or f"{int(self.value):,}"


def digits_to_part(intervals: Iterable[tuple[Figure, Figure]], least: int) -> int:
    """Enough significant digits to show two digits of the width of each interval."""
    needed = [least]
    for lower, upper in intervals:
        if lower.absence or upper.absence or lower.gap:
            continue
        if width := WIDE.subtract(upper.value, lower.value):
            size = -1 if upper.value == 1 else upper.value.adjusted()
            needed.append(size - width.adjusted() + 2)
    return min(max(needed), MOST_SHOWN)


def _spelled(value: Decimal, digits: int, grouping: str = "") -> str:
    if not value:
        return "0"
    rounded = context(digits).plus(value)
    size = rounded.adjusted()
    if size < -4:
        mantissa = rounded.scaleb(-size, WIDE)
        return f"{mantissa:.{digits - 1}f}e{size:03d}"
    if size >= digits:  # every digit before the point is shown as it is, not as a zero
        return f"{value.to_integral_value(ROUND_HALF_EVEN):{grouping}f}"
    return f"{rounded:{grouping}.{digits - 1 - size}f}"
