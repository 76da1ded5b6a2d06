"""Whether answers have got worse, or better, than recorded ones. docs/baseline.md gives the reasons.

It sees only columns of numbers, so anything that records answers can use it. NaN stands for no answer too.
"""

import numpy as np

from crosscheck.model import Column, Mask

MARGIN = 10.0
"""An error must grow this many times for one case to prove a regression."""

_MOVED = 1.25
_MANY = 12  # cases whose errors have all grown a little
_NOTICEABLE = 0.01  # of the right value: an error that grows by this much need only grow by half
_GRAIN = 4e-15  # a few roundings of a number near 1
_ONLY_ROUNDING = 1e-13
_LOPSIDED = 1 / 5  # noise moves errors both ways more evenly than this
_NEIGHBOURS = 32
_TOWERING = 100.0
_MOST_SUSPECTS = 1000
_SAME, _CHANGED, _BETTER, _WORSE = range(4)


def regressed(
    before: Column,
    after: Column,
    right: Column,
    allowed: Column,
    *,
    worst: Column | None = None,
    places: np.ndarray | None = None,
) -> Mask:
    """Which answers are wrong in a way that the recorded ones do not excuse.

    Pass all the recorded answers of one function at once, as noise shows only in many. `allowed` is the
    error that counts as right. `worst` is the largest accepted error of each case's fault: 0 where it has
    none, and by default the largest recorded one. `places` has a row of coordinates for each case, with
    which a regression is told from noise or from a fix elsewhere.
    """
    was, now = errors(before, right), errors(after, right)
    numbers = np.isfinite(was) & np.isfinite(now)
    if worst is None:
        worst = np.full(len(was), np.max(was[np.isfinite(was) & (was > allowed)], initial=0))
    strange = ~numbers & ~same(before, after) & (now > allowed)
    with np.errstate(all="ignore"):
        # An answer that was right to many digits of a tiny value was not right by luck.
        lucky = (was > allowed) | (before == 0) | (np.abs(right) > _ONLY_ROUNDING)
        grainy = (worst >= _GRAIN / 100) & (worst <= _ONLY_ROUNDING)
        rounding = lucky & grainy & (np.abs(after - before) <= _GRAIN)
        growth = _growth(before, after, right, allowed)
        worse = numbers & (growth >= _MOVED) & ~rounding
        better = numbers & (_growth(after, before, right, allowed) >= _MOVED) & ~rounding
        far = (growth >= MARGIN * 0.999) | ((growth >= 1.5) & (now - was >= _NOTICEABLE * np.abs(right)))
        beyond = worse & (now > MARGIN * worst)
    few, many = sorted((int(worse.sum()), int(better.sum())))
    lopsided = few <= _LOPSIDED * (many - 1) or few == 0
    # A few improvements may be luck. Noise would also have changed other answers a little.
    slight = int((numbers & (before != after) & ~worse & ~better).sum())
    if (lopsided and many == worse.sum()) or (better.sum() < _MANY and slight < worse.sum()):
        found = worse if worse.sum() >= _MANY else worse & far
    elif places is None:
        found = beyond
    else:
        # Amid noise only the errors that moved are evidence. Beside a fix, so is an answer that stayed.
        among = numbers if lopsided else worse | better
        trend = np.select([worse & far, better, before != after], [_WORSE, _BETTER, _CHANGED], _SAME)
        found = np.zeros_like(worse)
        found[among] = _apart_from_noise(trend[among], was[among], now[among], right[among], places[among])
    return strange | beyond | found


def improved(before: Column, after: Column, right: Column, allowed: Column) -> Mask:
    """Which wrong answers are now right, or much nearer. None are if as many have got worse."""
    was, now = errors(before, right), errors(after, right)
    with np.errstate(all="ignore"):
        gain = np.where(np.isfinite(now), _growth(after, before, right, allowed), 0)
        gain[~np.isfinite(was)] = np.where(now <= allowed, np.inf, 0)[~np.isfinite(was)]
        worse = int((_growth(before, after, right, allowed) >= _MOVED).sum())
    better = gain >= _MOVED
    return better & (better.sum() > 2 * worse + 3 * worse**0.5)


def same(before: Column, after: Column) -> Mask:
    return (before == after) | (np.isnan(before) & np.isnan(after))


def errors(got: Column, right: Column) -> Column:
    """Absolute errors; infinite for NaN."""
    with np.errstate(all="ignore"):
        return np.where(got == right, 0, np.nan_to_num(np.abs(got - right), nan=np.inf, posinf=np.inf))


def _growth(first: Column, second: Column, right: Column, allowed: Column) -> Column:
    """How many times as far off the second answer is; 0 if it is right.

    An answer that is too small is never off by more than the right value, so ratios are compared too.
    """
    was, now = errors(first, right), errors(second, right)
    ratios = [np.abs(np.log(np.clip(got / right, 1e-300, None))) for got in (first, second)]
    by_ratio = np.where(now > 0.5 * np.abs(right), ratios[1] / np.maximum(ratios[0], 0.1), 0)
    by_ratio[(second / right > 1) | (right == 0)] = 0
    return np.where(now > allowed, np.fmax(now / np.maximum(was, allowed), by_ratio), 0)


def _apart_from_noise(trend: np.ndarray, was: Column, now: Column, right: Column, places: np.ndarray) -> Mask:
    """The worse answers around which errors move only one way, or that tower over the old errors there."""
    ranks = np.column_stack([np.searchsorted(np.sort(column), column) for column in places.T])
    with np.errstate(all="ignore"):
        sizes = [(was, now), (was / np.abs(right), now / np.abs(right))]
    found = np.zeros(len(trend), dtype=bool)
    suspects = np.flatnonzero(trend == _WORSE)
    for spot in suspects[:: len(suspects) // _MOST_SUSPECTS + 1].tolist():
        distances = np.abs(ranks - ranks[spot]).sum(axis=1)
        near = np.argpartition(distances, min(_NEIGHBOURS, len(trend)) - 1)[:_NEIGHBOURS]
        _, changed, better, worse = np.bincount(trend[near], minlength=4)
        towering = all(new[spot] > _TOWERING * old[near].max() for old, new in sizes)
        found[spot] = towering or (not better and worse >= 3 * changed)
    return found
