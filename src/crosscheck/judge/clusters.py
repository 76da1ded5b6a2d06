"""Splits failing cases into a few groups, and draws a narrow region around each.

Passing cases are the measure of narrowness: a split or a bound is worth stating if it shuts some out.
"""

import math
from collections.abc import Iterator, Mapping
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from typing import NamedTuple

import numpy as np

from crosscheck.judge.regions import Region
from crosscheck.model import Column, Mask

_GROSS = 3.0
_MOST_MAGIC = 6
_MOST_SPLITS = 2
_ENOUGH_PASSES = 100
_NARROW = 0.01  # of the passing cases


class _Bound(NamedTuple):
    name: str
    ends: tuple[float, float]
    excludes: Mask


def is_gross(digits: Column) -> Mask:
    """These errors get regions of their own, so that a mild fault's wide one cannot excuse them."""
    return ~(digits >= _GROSS)


def cluster(
    failing: Mapping[str, Column], digits: Column, passing: Mapping[str, Column], *, complete: bool = True
) -> list[tuple[np.ndarray, Region]]:
    """Each group's rows and region. Failures that are not `complete` part only into gross and mild."""
    names = list(failing)
    bad, good = (np.column_stack([table[name] for name in names]) for table in (failing, passing))
    rows = np.arange(len(bad))
    groups: list[tuple[np.ndarray, np.ndarray]] = []
    while complete and len(groups) < _MOST_MAGIC and (shared := _magic(bad[rows], good)):
        magic = bad[rows, shared[0]] == shared[1]
        groups.append((rows[magic], good))
        rows = rows[~magic]
    gross, mild = rows[is_gross(digits[rows])], rows[~is_gross(digits[rows])]
    if complete and len(gross) and len(mild) and _inside(bad[mild], bad[gross]).mean() > 0.9:
        gross, mild = rows, rows[:0]
    for members, others in ((gross, np.vstack([good, bad[mild]])), (mild, good)):
        if len(members):
            groups += [(part, others) for part in _split(bad, members, others, _MOST_SPLITS * complete)]
    return [(members, _region(names, bad[members], others)) for members, others in groups]


def _inside(points: np.ndarray, members: np.ndarray) -> Mask:
    """Which points lie in the members' bounding box. A NaN coordinate shuts nothing out."""
    return ~((points < members.min(axis=0)) | (points > members.max(axis=0))).any(axis=1)


def _magic(bad: np.ndarray, good: np.ndarray) -> tuple[int, float] | None:
    """A feature and an exact value of it that many failures share, while those beside it seldom fail."""
    best, most = None, 3
    for feature, (failed, passed) in enumerate(zip(bad.T, good.T, strict=True)):
        values, counts = np.unique(failed[np.isfinite(failed)], return_counts=True)
        for place in np.argsort(-counts, kind="stable")[:3]:
            value, count = float(values[place]), int(counts[place])
            if count <= most or not _round(value):
                continue
            here = count / (count + (passed == value).sum())
            if here > 0.05 and all(_nearby_rate(failed, passed, value, side) < here / 8 for side in (-1, 1)):
                best, most = (feature, value), count
    return best


def _round(value: float) -> bool:
    """Cases bred from one parent share its values too, but those are seldom round."""
    near = (value, value - 1, value + 1, value - 0.5)
    small = value <= 2000 and value % 0.5 == 0
    return small or any(each == float(f"{each:.2g}") or math.frexp(each)[0] == 0.5 for each in near)


def _nearby_rate(failed: Column, passed: Column, value: float, side: int) -> float:
    """The share of failures among the 40 cases nearest to a value, on one side of it."""
    distances = side * (np.concatenate([failed, passed]) - value)
    beside = np.flatnonzero(distances > 0)
    nearest = beside[np.argsort(distances[beside], kind="stable")[:40]]
    return float((nearest < len(failed)).mean()) if len(nearest) else 0.0


def _split(bad: np.ndarray, members: np.ndarray, good: np.ndarray, depth: int) -> list[np.ndarray]:
    points = bad[members]
    covered = good[_inside(good, points)]
    if depth == 0 or len(covered) < max(20, 0.02 * len(good)):
        return [members]
    scored = [
        (int((_inside(covered, points[cut]) | _inside(covered, points[~cut])).sum()), index, cut)
        for index, cut in enumerate(_cuts(points))
    ]
    if not scored or min(scored)[0] > 0.6 * len(covered):
        return [members]
    cut = min(scored)[2]
    return [*_split(bad, members[cut], good, depth - 1), *_split(bad, members[~cut], good, depth - 1)]


def _cuts(points: np.ndarray) -> Iterator[Mask]:
    for column in points.T:
        values = np.unique(column[np.isfinite(column)])
        if len(values) > 1:
            widest_gap = np.argmax(np.diff(np.log(np.abs(values) + 1e-300)))
            places = {
                int(widest_gap),
                *(int(share * (len(values) - 1)) for share in (0.1, 0.3, 0.5, 0.7, 0.9)),
            }
            yield from (column <= values[place] for place in sorted(places))


def _region(names: list[str], members: np.ndarray, good: np.ndarray) -> Region:
    """The bounds that matter; all of them if there are too few passing cases to tell."""
    bounds = [
        _Bound(name, ends, (passed < ends[0]) | (passed > ends[1]))
        for name, column, passed in zip(names, members.T, good.T, strict=True)
        for ends in _bounds(column)
    ]
    chosen = _telling(bounds, len(members), len(good)) if len(good) >= _ENOUGH_PASSES else bounds
    ranges: dict[str, tuple[float, float]] = {}
    for name, (low, high), _ in sorted(chosen, key=lambda bound: names.index(bound.name)):
        was_low, was_high = ranges.get(name, (low, high))
        ranges[name] = max(low, was_low), min(high, was_high)
    return Region(ranges)


def _telling(bounds: list[_Bound], failures: int, passes: int) -> list[_Bound]:
    """Greedily, the bound that shuts out the most passing cases.

    Once the region is narrow, a further bound must shut out more than chance would: the box around
    any m points leaves out about 1/m of the others on each side.
    """
    chosen: list[_Bound] = []
    left = np.ones(passes, dtype=bool)
    while bounds and left.any():
        # Of two bounds that do as well, the one on an earlier feature is easier to read.
        gains = [(bound.excludes & left).sum() * (1 - 0.003 * rank) for rank, bound in enumerate(bounds)]
        best = bounds[int(np.argmax(gains))]
        share = (best.excludes & left).sum() / left.sum()
        narrow = left.mean() <= _NARROW
        if share < 0.03 or (narrow and share * failures * left.sum() / (left.sum() + failures) < 6):
            break
        chosen.append(best)
        left &= ~best.excludes
    return chosen


def _bounds(column: Column) -> Iterator[tuple[float, float]]:
    if not np.isfinite(column).all():
        return
    least, most = float(column.min()), float(column.max())
    if least == most and _round(least):
        yield least, most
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
