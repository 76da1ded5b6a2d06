"""Draws one box around some failing cases: a tight one to describe them, or a wide one to excuse them."""

import math
from collections.abc import Iterator
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from typing import NamedTuple

import numpy as np

from crosscheck.judge.regions import Region
from crosscheck.model import Column, Mask

_ENOUGH = 100
_MOST_FEATURES = 4
_NARROW = 0.01  # of the passing cases
_LEAST_GAIN = {
    False: 0.03,
    True: 0.15,
}  # the share of passing cases that a tight or a wide bound must shut out
_MOST_BOUNDS = {False: 5, True: 3}
_LEAST_MARGIN = math.log(3)
_OUTERMOST = 12


class _Bound(NamedTuple):
    name: str
    ends: tuple[float, float]
    excludes: Mask


def box(names: list[str], members: np.ndarray, good: np.ndarray, *, wide: bool) -> Region:
    """The bounds that matter; those of the first features if there are too few cases to tell."""
    bounds = [
        _Bound(name, ends, (passed < ends[0]) | (passed > ends[1]))
        for name, column, passed in zip(names, members.T, good.T, strict=True)
        for ends in _bounds(column, passed, wide=wide)
    ]
    if max(len(good), len(members)) >= _ENOUGH:
        chosen = _telling(bounds, len(members), len(good), wide=wide)
    else:
        chosen = [bound for bound in bounds if bound.name in names[:_MOST_FEATURES]]
    ranges: dict[str, tuple[float, float]] = {}
    for name, (low, high), _ in sorted(chosen, key=lambda bound: names.index(bound.name)):
        was_low, was_high = ranges.get(name, (low, high))
        ranges[name] = max(low, was_low), min(high, was_high)
    return Region(ranges)


def _telling(bounds: list[_Bound], failures: int, passes: int, *, wide: bool) -> list[_Bound]:
    """Greedily, the bound that shuts out the most passing cases.

    Once the region is narrow, a further bound must shut out more than chance would: the box around
    any m points leaves out about 1/m of the others on each side.
    """
    chosen: list[_Bound] = []
    left = np.ones(passes, dtype=bool)
    while bounds and left.any() and len(chosen) < _MOST_BOUNDS[wide]:
        # Of two bounds that do as well, the one on an earlier feature is easier to read.
        gains = [(bound.excludes & left).sum() * (1 - 0.003 * rank) for rank, bound in enumerate(bounds)]
        best = bounds[int(np.argmax(gains))]
        share = (best.excludes & left).sum() / left.sum()
        narrow = left.mean() <= _NARROW
        if share < _LEAST_GAIN[wide] or (
            narrow and share * failures * left.sum() / (left.sum() + failures) < 6
        ):
            break
        chosen.append(best)
        left &= ~best.excludes
    return chosen


def _bounds(column: Column, passed: Column, *, wide: bool) -> Iterator[tuple[float, float]]:
    if not np.isfinite(column).all():
        return
    least, most = float(column.min()), float(column.max())
    if least == most and is_round(least):
        yield least, most
        return
    if wide:
        least, most = _widened(column, passed)
        yield from [(_outward(least, ROUND_FLOOR, 1), math.inf)] if math.isfinite(least) else []
        yield from [(-math.inf, _outward(most, ROUND_CEILING, 1))] if math.isfinite(most) else []
        return
    # A narrow band needs more digits than a wide one.
    width = (most - least) / (1 - least if 0.9 < least <= most <= 1 else max(abs(most), abs(least)))
    digits = 1 if width > 0.7 else 2 if width == 0 else 1 - math.floor(math.log10(width))
    yield _outward(least, ROUND_FLOOR, digits), math.inf
    yield -math.inf, _outward(most, ROUND_CEILING, digits)


def _outward(value: float, rounding: str, digits: int) -> float:
    """Round to a few digits; a probability near 1 keeps as many after its nines."""
    if 0.9 < value < 1:
        digits += math.floor(-math.log10(1 - value))
    rounded = float(Context(prec=digits, rounding=rounding).plus(Decimal(repr(value))))
    return rounded if math.isfinite(rounded) else value


def is_round(value: float) -> bool:
    """Cases bred from one parent share its values too, but those are seldom round."""
    near = (value, value - 1, value + 1, value - 0.5)
    small = value <= 2000 and value % 0.5 == 0
    return small or any(each == float(f"{each:.2g}") or math.frexp(each)[0] == 0.5 for each in near)


def _widened(column: Column, passed: Column) -> tuple[float, float]:
    """The values' range, with room on each side for those that other seeds will find.

    The more thinly the outermost values lie, the more room. An end with no case beyond it is no end.
    """
    every = np.concatenate([column, passed[~np.isnan(passed)]])
    chance = every.min() >= 0 and every.max() <= 1
    sign = 1 if every.min() >= 0 else -1 if every.max() <= 0 else 0

    def stretch(values: Column) -> Column:
        if chance:
            return np.log(values) - np.log1p(-values)
        return sign * np.log(np.abs(values)) if sign else np.arcsinh(values)

    def unstretch(place: float) -> float:
        if chance:
            return float(1 / (1 + np.exp(-place)))
        return float(sign * np.exp(sign * place) if sign else np.sinh(place))

    ends = []
    with np.errstate(all="ignore"):
        line = np.unique(stretch(column))
        for side, ordered in ((-1, line), (1, line[::-1])):
            inner = ordered[: max(_OUTERMOST, len(ordered) // 20)]
            inner = inner[np.isfinite(inner)]
            reach = 2 * abs(inner[0] - inner[-1]) if len(inner) else 0.0
            least = _LEAST_MARGIN * (1 if len(inner) >= _OUTERMOST else 2)
            end = unstretch(ordered[0] + side * max(reach, least))
            end = side * max(side * end, float((side * column).max()))
            ends.append(end if (side * every > side * end).any() else side * math.inf)
    return ends[0], ends[1]
