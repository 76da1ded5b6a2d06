"""The numbers that one slip of the fingers turns into the number that was written."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from crosscheck.lessons.extracting.numbers import Number

MOVED_POINT = "decimal point misplaced"
SWAPPED = "digits swapped"
CHANGED = "one digit mistyped"
NEAR = "narrowly missed"
MOST_UNITS = 9.5  # of its last place, by which a number narrowly misses a value
_DOUBLED, _DROPPED = "a digit doubled", "a digit dropped"
_HOW_COMMON = {MOVED_POINT: 1.0, SWAPPED: 0.7, CHANGED: 0.5, _DOUBLED: 0.3, _DROPPED: 0.5}
_MOST_DIGITS = 15
_DIGITS = "0123456789"


class Slip(NamedTuple):
    """The number that was meant, without its sign, and the `share` of its slips that come out like this."""

    name: str
    share: float
    size: float
    places: int
    unit: float

    def explains(self, value: float) -> bool:
        return abs(abs(value) - self.size) <= self.unit / 2 + 1e-12 * self.size

    def printed(self, number: Number, value: float) -> str:
        """The value, with the digits that the author meant to give."""
        mark = number.mark or "." * bool(self.places)
        return replace(number, places=max(self.places, 0), mark=mark).printed(value)


def slips(number: Number) -> Iterator[Slip]:
    if number.fraction or not 0 < number.digits <= _MOST_DIGITS or not number.unit:
        return
    places, power = number.places, number.exponent or 0
    typed = str(round(abs(number.value) / number.unit)).zfill(places)
    point, width = len(typed) - places, len(typed)

    def slip(name: str, ways: float, digits: str, more_places: int = 0) -> Slip:
        scale = power - places - more_places
        return Slip(
            name,
            _HOW_COMMON[name] / ways,
            float(f"{digits}e{scale}"),
            places + more_places,
            float(f"1e{scale}"),
        )

    # A hundredfold is a percentage or another unit, unless it is a matter of counting zeros.
    for shift in (1, -1, *[2] * (abs(number.value) < 1), *[-2] * (abs(number.value) < 0.01)):
        yield slip(MOVED_POINT, 2 * abs(shift) ** 2, typed, shift)
    for at in range(width - 1):
        if typed[at] != typed[at + 1]:
            yield slip(SWAPPED, width - 1, typed[:at] + typed[at + 1] + typed[at] + typed[at + 2 :])
    for at in range(width - 2):
        if typed[at] == typed[at + 2] != typed[at + 1]:  # 626 for 262
            yield slip(
                SWAPPED, 2 * width, typed[:at] + typed[at + 1 : at + 3] + typed[at + 1] + typed[at + 3 :]
            )
    for at in range(width):
        for digit in _DIGITS.replace(typed[at], "")[at == 0 and point > 1 :]:
            yield slip(CHANGED, 9 * width, typed[:at] + digit + typed[at + 1 :])
    zero = "0" * (not point and number.text.lstrip("-−").startswith("0"))  # before the decimal point
    for digit in _DIGITS[1:] if zero else "":
        yield slip(CHANGED, 9 * (width + 1), digit + typed)
    for at in range(1, width):
        if typed[at] == typed[at - 1]:
            yield slip(_DOUBLED, width - 1, typed[:at] + typed[at + 1 :], -(at >= point))
    for digit in _DIGITS:
        for at in range(point + 1):
            if at or digit != "0":
                yield slip(_DROPPED, width + 1, typed[:at] + digit + zero + typed[at:])
        for at in range(point, width):  # without its last decimal, a number is only truncated
            yield slip(_DROPPED, width + 1, typed[:at] + digit + typed[at:], 1)


def near_misses(number: Number) -> Iterator[Slip]:
    """A result that was rounded badly, or is out of date, may differ in more digits than the last."""
    typed = round(abs(number.value) / number.unit)
    most = min(int(MOST_UNITS), typed // 10 + 1)
    for units in (*range(-most, 0), *range(1, most + 1)) if number.digits <= _MOST_DIGITS else ():
        yield Slip(NEAR, 0.5 / MOST_UNITS, (typed + units) * number.unit, number.places, number.unit)


def typing_slip(number: Number, right: float) -> Slip | None:
    """The slip that explains the number, if `right` is on its scale and it is not right."""
    if number.shows(right) or number.shows(-right):
        return None
    return next((slip for slip in slips(number) if slip.explains(right)), None)
