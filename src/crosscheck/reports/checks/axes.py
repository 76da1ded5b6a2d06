"""Axes for values that span many orders of magnitude, have either sign, and include exact zeros and ones."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from crosscheck.model import Column

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_END_GAP = 0.09  # of the span, between an exact 0 or 1 and the other values
_SQUEEZED_FROM = 30
_FAR_POWERS = (100, 9, 30, 3, 300, 6, 16, 50)
_TAILS = (2, 4, 8, 1, 16, 3, 6, 30, 100, 300, 12)


@dataclass(frozen=True)
class Tick:
    at: int
    label: str


class Axis:
    """Logarithmic on each side of 0; for a probability, in log odds. Runs from pixel to pixel.

    Where values run over dozens of orders of magnitude, those far from 1 are squeezed.
    """

    def __init__(
        self, name: str, values: Column, start: int, end: int, *, probability: bool, gap: int
    ) -> None:
        self.name, self.start, self.end, self._probability = name, start, end, probability
        values = values[np.isfinite(values)]
        powers = np.log10(np.abs(values[values != 0])) if values.any() else np.zeros(1)
        self._powers = float(powers.min()), float(powers.max())
        self._squeezed = np.ptp(powers) > _SQUEEZED_FROM
        least, most = self._squeeze(np.array(self._powers))
        self._zero = least - (_END_GAP * (most - least) or 0.5)
        places = self._stretch(values)
        inner = places[np.isfinite(places)]
        low, high = (float(inner.min()), float(inner.max())) if len(inner) else (0.0, 0.0)
        if high - low < 1e-9:
            low, high = low - 0.5, high + 0.5
        self._inner = low, high
        self._low = low - (high - low) * _END_GAP * bool((places == -np.inf).any())
        self._high = high + (high - low) * _END_GAP * bool((places == np.inf).any())
        self.ticks = self._ticks(float(values.min()), float(values.max()), values, gap)

    def place(self, values: Column) -> np.ndarray:
        shares = (np.clip(self._stretch(values), self._low, self._high) - self._low) / (
            self._high - self._low
        )
        return np.rint(self.start + (0.03 + 0.94 * shares) * (self.end - self.start)).astype(int)

    def _squeeze(self, powers: Column) -> Column:
        return np.arcsinh(powers / 8) if self._squeezed else powers

    def _stretch(self, values: Column) -> Column:
        with np.errstate(divide="ignore"):
            if not self._probability:
                return np.sign(values) * np.maximum(self._squeeze(np.log10(np.abs(values))) - self._zero, 0)
            values = np.clip(values, 0, 1)
            return np.arcsinh((np.log(values) - np.log1p(-values)) / 5)

    def _ticks(self, least: float, most: float, values: Column, gap: int) -> list[Tick]:
        """The roundest values first, each if there is still room for its label."""
        ticks: list[Tick] = []
        for value, label in self._candidates(least, most):
            stretched = self._stretch(np.array([value]))[0]
            inside = self._inner[0] - 1e-9 <= stretched <= self._inner[1] + 1e-9
            at = int(self.place(np.array([value]))[0])
            if (inside or value in values) and all(abs(at - tick.at) >= gap for tick in ticks):
                ticks.append(Tick(at, label))
        return ticks

    def _candidates(self, least: float, most: float) -> Iterator[tuple[float, str]]:
        yield 0.0, "0"
        if self._probability:
            yield from ((1.0, "1"), (0.5, "0.5"))
            for power in _TAILS:
                yield 10.0**-power, _power(-power)
                if power < 16:
                    yield 1 - 10.0**-power, f"{1 - 10.0**-power:g}" if power <= 3 else f"1−{_power(-power)}"
        else:
            first, last = math.ceil(self._powers[0] - 1e-9), min(math.ceil(self._powers[1]), 308)
            step = (last - first) * 50 // abs(self.end - self.start) + 1
            powers = [0, *(sign * power for power in _FAR_POWERS for sign in (1, -1))]
            powers = (
                powers if self._squeezed else [power for power in range(first, last + 1) if power % step == 0]
            )
            sizes = [(10.0**power, _power(power)) for power in powers if first <= power <= last]
            if last - first <= 2:
                rounds = [factor * 10.0**power for factor in (5, 2) for power in range(first - 1, last)]
                sizes += [(size, f"{size:g}") for size in rounds if size >= 10 ** self._powers[0]]
            for size, label in sizes:
                yield from [(size, label)] * (most > 0) + [(-size, f"−{label}")] * (least < 0)
        if self._inner[1] - self._inner[0] <= 1:
            yield from ((value, f"{value:.4g}") for value in (least, most))


def _power(exponent: int) -> str:
    return f"{10.0**exponent:g}" if -2 <= exponent <= 3 else "10" + str(exponent).translate(_SUPERSCRIPTS)
