"""A region is a range for each of some features, written as `a = 1000, 3e3 <= b <= 1e9`.

Several such boxes are joined by `; or`.
"""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from crosscheck.errors import InputError
from crosscheck.model import Column, Mask

EVERYWHERE = "all inputs"

_NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_CONDITION = re.compile(
    rf"(?:(?P<low>{_NUMBER}) *<= *)?(?P<name>[A-Za-z][\w.+/-]*) *(?:(?P<sign><=|>=|=) *(?P<end>{_NUMBER}))?"
)


@dataclass(frozen=True)
class Region:
    ranges: Mapping[str, tuple[float, float]]
    others: tuple["Region", ...] = ()
    """Further boxes that belong to it."""

    @staticmethod
    def union(regions: Sequence["Region"]) -> "Region":
        """Without the boxes that lie within another."""
        boxes: list[Region] = []
        for box in (box for region in regions for box in region.boxes):
            if not any(kept._holds(box) for kept in boxes):
                boxes = [*(kept for kept in boxes if not box._holds(kept)), box]
        return Region(boxes[0].ranges, tuple(boxes[1:]))

    @property
    def boxes(self) -> list["Region"]:
        return [Region(self.ranges), *self.others]

    def contains(self, features: Mapping[str, Column]) -> Mask:
        """A feature that is NaN lies in no range."""
        inside = np.ones(len(next(iter(features.values()))), dtype=bool)
        for name, (low, high) in self.ranges.items():
            inside &= (features[name] >= low) & (features[name] <= high)
        for other in self.others:
            inside |= other.contains(features)
        return inside

    def __str__(self) -> str:
        first = ", ".join(_condition(name, *ends) for name, ends in self.ranges.items()) or EVERYWHERE
        return "; or ".join([first, *map(str, self.others)])

    @staticmethod
    def parse(text: str, names: Sequence[str]) -> "Region":
        """Raises InputError unless `text` is a region over these features."""
        first, *others = (_box(part, names) for part in re.split(r";\s*or\s", text))
        return Region(first.ranges, tuple(others))

    def _holds(self, box: "Region") -> bool:
        return all(
            name in box.ranges and low <= box.ranges[name][0] and box.ranges[name][1] <= high
            for name, (low, high) in self.ranges.items()
        )


def _box(text: str, names: Sequence[str]) -> Region:
    ranges: dict[str, tuple[float, float]] = {}
    for part in [] if text.strip() == EVERYWHERE else text.split(","):
        name, low, high = _range(part.strip())
        if name not in names:
            raise InputError(f"the region names {name!r}, which is none of {', '.join(names)}")
        was_low, was_high = ranges.get(name, (low, high))
        ranges[name] = max(low, was_low), min(high, was_high)
        if ranges[name][0] > ranges[name][1]:
            raise InputError(f"the region leaves no value for {name}")
    return Region(ranges)


def _range(text: str) -> tuple[str, float, float]:
    match = _CONDITION.fullmatch(text)
    if not match or not (match["low"] or match["sign"]) or (match["low"] and match["sign"] in ("=", ">=")):
        raise InputError(f"{text!r} is not a condition such as `a = 1000`, `n >= 50` or `0.1 <= p <= 0.2`")
    low = match["low"] or (match["end"] if match["sign"] in ("=", ">=") else "-inf")
    high = match["end"] if match["sign"] in ("=", "<=") else "inf"
    if any(end and math.isinf(float(end)) for end in (match["low"], match["end"])):
        raise InputError(f"{text!r} has a number that is too large")
    return match["name"], float(low), float(high)


def _condition(name: str, low: float, high: float) -> str:
    if low == high:
        return f"{name} = {_short(low)}"
    if math.isinf(low):
        return f"{name} <= {_short(high)}"
    if math.isinf(high):
        return f"{name} >= {_short(low)}"
    return f"{_short(low)} <= {name} <= {_short(high)}"


def _short(value: float) -> str:
    plain = np.format_float_positional(value, trim="-")
    scientific = np.format_float_scientific(value, trim="-", exp_digits=1).replace("+", "")
    return plain if len(plain) <= max(6, len(scientific)) else scientific
