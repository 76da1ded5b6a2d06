"""Whether answers could be the right values of a file of vectors, after a program opened and saved it."""

import math
import re
from collections.abc import Mapping
from decimal import Decimal
from functools import reduce

import numpy as np

from crosscheck.model import Cases, Column, Mask, Quantity
from crosscheck.model.columns import row
from crosscheck.model.sample import Sample
from crosscheck.referee import Certified, certify

_WRITTEN_DIGITS = 20
_DOUBLE_DIGITS = 17
_ROUND_DIGITS = 5
_ROWS_COMPARED = 200
_MISREAD = 1e-12  # of a number: the most that a careless parser moves it


def _digits(text: str) -> str:
    return re.sub(r"[eE].*|\D", "", text).lstrip("0")


def as_written(texts: list[str], values: Column) -> Mask:
    """The cells of twenty digits, unless they come from a program that prints its doubles so."""
    long, double, padded = np.zeros((3, len(texts)), dtype=bool)
    for index, digits in enumerate(map(_digits, texts)):
        if len(digits) == _WRITTEN_DIGITS:
            long[index], padded[index] = True, digits.endswith("00")
            double[index] = digits == _digits(f"{values[index]:.{_WRITTEN_DIGITS - 1}e}")
    return long & ~double if (double & ~padded).any() else long


def shows_own_work(
    quantity: Quantity, cases: Cases, answers: Mapping[str, Column], bounds: Mapping[str, Column]
) -> bool:
    """Whether some answer is further from the right value than saving could have moved it.

    The `bounds`, by column name, show how many digits were kept. Saving may also move an input, and with
    it the right value; the middle of the row's range then shows how far.
    """
    ends = [end for column in bounds.values() for end in column[:1000].tolist() if math.isfinite(end)]
    written = [Decimal(repr(end)).normalize().as_tuple() for end in ends or [0.0]]
    digits, decimals = max(len(each.digits) for each in written), max(-int(each.exponent) for each in written)

    def is_unmoved(index: int) -> bool:
        numbers = [value for value in row(cases, index).values() if not isinstance(value, Sample)]
        return all(value == float(f"{value:.{_ROUND_DIGITS}g}") for value in numbers)

    def room(name: str, index: int, right: Certified) -> float:
        if min(digits, decimals) >= _DOUBLE_DIGITS and is_unmoved(index):
            return 0.0
        middle = sum(
            float(bounds[end][index]) / 2 if end in bounds else math.nan
            for end in (f"{name}_min", f"{name}_max")
        )
        last_place = max(10.0**-decimals, 10.0 ** (1 - max(digits, 6)) * abs(right))
        return last_place + 2 * abs(middle - right) + _MISREAD * abs(right) * (not is_unmoved(index))

    rows = range(min(len(next(iter(answers.values()))), 50 * _ROWS_COMPARED))
    for index in sorted(rows, key=is_unmoved, reverse=True)[:_ROWS_COMPARED]:
        for name, right in (certify(quantity, row(cases, index)) or {}).items():
            off = min(abs(float(answers[name][index]) - each) for each in _readings(right.text))
            if off > room(name, index, right):
                return True
    return False


def _readings(text: str) -> list[float]:
    """The nearest double, and what pandas 2 makes of the text each time that it opens the file."""
    readings = [float(text)]
    for _ in range(4):
        readings.append(_as_pandas_2_reads(text))
        text = repr(readings[-1])
    return readings


def _as_pandas_2_reads(text: str) -> float:
    """Not the nearest double: it adds up 17 digits, leading zeros among them. The user's may not be ours."""
    mantissa, _, exponent = text.lstrip("-").partition("e")
    digits = mantissa.replace(".", "")[:17]
    power = int(exponent or 0) + len(mantissa.partition(".")[0]) - len(digits)
    if not digits.isdigit() or not -616 <= power <= 308:
        return float(text)
    number = reduce(lambda number, digit: 10 * number + int(digit), digits, 0.0)
    for step in (max(-308 - power, 0), min(max(-power, 0), 308)):
        number /= float(f"1e{step}")
    return math.copysign(number * float(f"1e{max(power, 0)}"), float(text))
