"""Draws a region of a few boxes around failing cases.

Passing cases are the measure of narrowness: a split or a bound is worth stating if it shuts some out.
"""

from collections.abc import Iterator, Mapping

import numpy as np

from crosscheck.judge.bounds import box, is_round
from crosscheck.judge.regions import Region
from crosscheck.model import Column, Mask

_MOST_MAGIC = 6
_MOST_SPLITS = 2
_MOST_STATED = 4
_SAMPLE = 1500


def region_of(failing: Mapping[str, Column], passing: Mapping[str, Column], *, wide: bool = False) -> Region:
    """It holds every failing case. A `wide` one leaves room for those that other seeds would find."""
    names = list(failing)
    bad, good = (np.column_stack([table[name] for name in names]) for table in (failing, passing))
    # Both are thinned alike, as the share of failures at a value tells a magic one.
    step = max(1, min(len(bad) // _SAMPLE, len(good) // (_SAMPLE // 3)))
    groups = _groups(bad, bad[::step], good[::step])
    region = _union(names, bad, groups, good, wide=wide)
    if not wide and len(region.boxes) > _MOST_STATED:
        return box(names, bad, good, wide=False)
    return region


def at_magic_values(failing: Mapping[str, Column], passing: Mapping[str, Column], met: Mask) -> Mask:
    """The failures at exact values where most cases fail, though those beside them seldom do.

    Only the failures that were `met` are evidence: those bred from them share their values.
    """
    bad, good = (np.column_stack([table[name] for name in failing]) for table in (failing, passing))
    found = np.zeros(len(bad), dtype=bool)
    for _ in range(_MOST_MAGIC):
        if not (shared := _magic(bad[met & ~found], good, least_rate=0.5, least_count=8)):
            break
        found |= bad[:, shared[0]] == shared[1]
    return found


def _groups(bad: np.ndarray, sample: np.ndarray, good: np.ndarray) -> list[np.ndarray]:
    """The rows of `bad` that get a box each: those that share an exact value, then parts of the rest."""
    rows = np.arange(len(bad))
    groups: list[np.ndarray] = []
    while len(groups) < _MOST_MAGIC and (shared := _magic(sample, good)):
        feature, value = shared
        groups.append(rows[bad[rows, feature] == value])
        rows, sample = rows[bad[rows, feature] != value], sample[sample[:, feature] != value]
    few = good[:: len(good) // _SAMPLE + 1]
    return groups + (_split(bad, rows, few, _MOST_SPLITS) if len(rows) else [])


def _union(
    names: list[str], bad: np.ndarray, groups: list[np.ndarray], good: np.ndarray, *, wide: bool
) -> Region:
    """Of the groups' boxes, those that the others do not make needless."""
    boxes = [box(names, bad[rows], good, wide=wide) for rows in groups]
    inside = [each.contains(dict(zip(names, bad.T, strict=True))) for each in boxes]
    kept = list(range(len(boxes)))
    for index in sorted(kept, key=lambda index: inside[index].sum()):
        if np.any([inside[other] for other in kept if other != index], axis=0).all():
            kept.remove(index)
    return Region.union([boxes[index] for index in kept])


def _inside(points: np.ndarray, members: np.ndarray) -> Mask:
    """Which points lie in the members' bounding box. A NaN coordinate shuts nothing out."""
    return ~((points < members.min(axis=0)) | (points > members.max(axis=0))).any(axis=1)


def _magic(
    bad: np.ndarray, good: np.ndarray, least_rate: float = 0.05, least_count: int = 4
) -> tuple[int, float] | None:
    """A feature and an exact value of it that many failures share, while those beside it seldom fail."""
    best, most = None, least_count - 1
    for feature, (failed, passed) in enumerate(zip(bad.T, good.T, strict=True)):
        values, counts = np.unique(failed[np.isfinite(failed)], return_counts=True)
        for place in np.argsort(-counts, kind="stable")[:3]:
            value, count = float(values[place]), int(counts[place])
            if count <= most or not is_round(value):
                continue
            here = count / (count + (passed == value).sum())
            if here > least_rate and all(
                _nearby_rate(failed, passed, value, side) < here / 8 for side in (-1, 1)
            ):
                best, most = (feature, value), count
    return best


def _nearby_rate(failed: Column, passed: Column, value: float, side: int) -> float:
    """The share of failures among the 40 or more cases nearest to a value, on one side of it."""
    distances = side * (np.concatenate([failed, passed]) - value)
    beside = np.flatnonzero(distances > 0)
    reach = np.partition(distances[beside], 39)[39] if len(beside) >= 40 else np.inf
    nearest = beside[distances[beside] <= reach]
    return float((nearest < len(failed)).mean()) if len(nearest) else 0.0


def _split(bad: np.ndarray, members: np.ndarray, good: np.ndarray, depth: int) -> list[np.ndarray]:
    points = bad[members]
    covered = good[_inside(good, points)]
    if depth == 0 or len(covered) < max(20, 0.02 * len(good)):
        return [members]
    some = points[:: len(points) // _SAMPLE + 1]
    scored = []
    for feature, value in _cuts(some):
        cut = some[:, feature] <= value
        scored.append(
            (int((_inside(covered, some[cut]) | _inside(covered, some[~cut])).sum()), feature, value)
        )
    if not scored or min(scored)[0] > 0.6 * len(covered):
        return [members]
    _, feature, value = min(scored)
    cut = points[:, feature] <= value
    return [*_split(bad, members[cut], good, depth - 1), *_split(bad, members[~cut], good, depth - 1)]


def _cuts(points: np.ndarray) -> Iterator[tuple[int, float]]:
    for feature, column in enumerate(points.T):
        values = np.unique(column[np.isfinite(column)])
        if len(values) > 1:
            widest_gap = np.argmax(np.diff(np.log(np.abs(values) + 1e-300)))
            places = {
                int(widest_gap),
                *(int(share * (len(values) - 1)) for share in (0.1, 0.3, 0.5, 0.7, 0.9)),
            }
            yield from ((feature, float(values[place])) for place in sorted(places))
