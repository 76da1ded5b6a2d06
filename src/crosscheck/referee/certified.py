"""A right value, as the rest of crosscheck sees it."""

from typing import Self


class Certified(float):
    """A right value as a double, with its proved decimal digits in `text`.

    `text` is within one unit of its last, twentieth digit; it is "0" for zero, plain digits for a
    count and "inf" or "-inf" for an infinity. Beyond the double range the float is 0.0 or infinite.
    """

    __slots__ = ("text",)
    text: str

    def __new__(cls, text: str, value: float | None = None) -> Self:
        self = float.__new__(cls, text if value is None else value)
        self.text = text
        return self

    def __reduce__(self) -> tuple[type[Self], tuple[str, float]]:
        return type(self), (self.text, float(self))

    def __repr__(self) -> str:
        return self.text
