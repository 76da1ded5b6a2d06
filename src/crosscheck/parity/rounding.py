"""Telling rounding error from a real difference, with no absolute tolerance.

An absolute tolerance that lets 1e-17 pass for 0 also lets 0 pass for a p-value of 1e-17. The two part
ways when the inputs are nudged: a real value keeps its digits, and rounding error does not.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

import numpy as np

from crosscheck.model.tolerance import ULPS
from crosscheck.parity.from_python import is_pandas
from crosscheck.parity.values import Inputs

# One side's results for several inputs, each as a flat list; None where the side gave no result.
Evaluate = Callable[[list[Inputs]], list[Sequence[Any] | None]]

RESIDUE = 1e-10  # the largest number that is ever taken for what is left of a true zero
_STEPS = (2.0**-26, 2.0**-16)
_SLOPE_PROBES = 3
_SIGN_PROBES = 32
_GAP_PROBES = 24
_DWARFED = 2.0**-10  # a sum rounds a number this much smaller alike, whatever its own nudge


@dataclass
class Leeway:
    """What nudging showed about R's result, by place among its items."""

    slack: dict[int, float] = field(default_factory=dict)
    residues: list[int] = field(default_factory=list)


def slack(inputs: Inputs, base: Sequence[Any], places: Iterable[int], evaluate: Evaluate) -> dict[int, float]:
    """How far each item would move if the inputs moved by ULPS units in the last place.

    The move is scaled down from far larger steps, by whichever shows the gentler slope. So a jump, such
    as a tie or a half that rounds either way, earns no slack: those are the differences worth finding.
    """
    found = dict.fromkeys(places, 0.0)
    for integers in _groups(inputs):
        probes = [_probe(inputs, base, evaluate, step, integers, _SLOPE_PROBES) for step in _STEPS]
        for at in found:
            slopes = [
                max((abs(moved - base[at]) for moved in _numbers(results, at)), default=0.0) / step
                for step, results in zip(_STEPS, probes, strict=True)
            ]
            if math.isfinite(slope := min(slopes)):
                found[at] = max(found[at], slope * 2.0**-52 * ULPS)
    return found


def residues(inputs: Inputs, base: Sequence[Any], places: Iterable[int], evaluate: Evaluate) -> list[int]:
    """The items that stay tiny under nudges and cannot keep their sign: what is left of a true zero."""
    tiny, found = [at for at in places if 0 < abs(base[at]) <= RESIDUE], set()
    for integers in _groups(inputs) if tiny else ():
        near = _probe(inputs, base, evaluate, _STEPS[0], integers, _SIGN_PROBES)
        far = _probe(inputs, base, evaluate, _STEPS[1], integers, _SLOPE_PROBES)
        for at in tiny:
            moved = _numbers(near, at)
            signs = {(number > 0) - (number < 0) for number in moved}
            # A real difference of small inputs changes sign too, but it grows with the step.
            largest = max(map(abs, [base[at], *_numbers(far, at)]))
            if len(signs) > 1 and largest / ULPS <= max(map(abs, moved)) <= RESIDUE:
                found.add(at)
    return sorted(found)


def gaps(
    inputs: Inputs, base: Sequence[Any], places: Iterable[int], evaluate: Evaluate
) -> dict[int, list[float]]:
    """Each item's values on nudged inputs, where `evaluate` gives the gap between the two sides."""
    results = [
        result
        for integers in _groups(inputs)
        for result in _probe(inputs, base, evaluate, _STEPS[0], integers, _GAP_PROBES, _DWARFED)
    ]
    return {at: _numbers(results, at) for at in places}


def is_erratic(gap: float, nearby: list[float], allowed: float) -> bool:
    """Whether a gap behaves as rounding does. A mistake keeps its size and sign nearby, or outgrows them."""
    within = [other for other in nearby if abs(other) <= allowed]
    return 2 * len(within) > len(nearby) and any(other / gap < 0.5 for other in within)


def _numbers(results: list[Sequence[Any]], at: int) -> list[float]:
    return [result[at] for result in results if type(result[at]) is float and math.isfinite(result[at])]


def _groups(inputs: Inputs) -> list[bool]:
    """Floats are nudged alone, since a function may refuse a nudged count; then integers with them."""
    floats, everything = _Nudge(1, False, 0), _Nudge(1, True, 0)
    floats(inputs), everything(inputs)
    return [False] * bool(floats.count) + [True] * (everything.count > floats.count)


def _probe(
    inputs: Inputs,
    base: Sequence[Any],
    evaluate: Evaluate,
    step: float,
    integers: bool,
    count: int,
    small: float = 0.0,
) -> list[Sequence[Any]]:
    nudged = [_Nudge(step, integers, seed, small)(inputs) for seed in range(count)]
    return [result for result in evaluate(nudged) if result is not None and len(result) == len(base)]


class _Nudge:
    """Moves each number by a random share of `step`, always the same way.

    Floats go towards zero, which keeps a probability in range, and integers away from it, which keeps
    what they truncate to. A zero among other numbers moves outwards on their scale, as does a number
    that is no more than `small` times the largest.
    """

    def __init__(self, step: float, integers: bool, seed: int, small: float = 0.0) -> None:
        self.small = small
        self.step, self.integers, self.random, self.count = step, integers, Random(seed), 0

    def __call__(self, thing: Any, scale: float = 0.0) -> Any:
        whole = isinstance(thing, int | np.integer) and not isinstance(thing, bool | np.timedelta64)
        if isinstance(thing, float | np.floating) or (whole and self.integers):
            self.count += 1
            share = self.step * self.random.random()
            if abs(thing) <= scale * self.small:
                return float(thing) + (-scale if thing < 0 else scale) * share
            return float(thing) * (1 + share if whole else 1 - share)
        if isinstance(thing, dict):
            return {key: self(item) for key, item in thing.items()}
        if isinstance(thing, list | tuple):
            sizes = [abs(item) for item in thing if isinstance(item, int | float)]
            scale = max((size for size in sizes if size < math.inf), default=0.0)
            return type(thing)(self(item, scale) for item in thing)
        if is_pandas(thing, "DataFrame"):
            copy = thing.copy()
            for at in range(thing.shape[1]):
                copy.isetitem(at, self(thing.iloc[:, at]).array)
            return copy
        kind = getattr(getattr(thing, "dtype", None), "kind", "")
        if kind == "f" or (kind in ("i", "u") and self.integers):
            return thing + self._moves(thing, kind)
        return thing.copy() if hasattr(thing, "copy") else thing

    def _moves(self, array: Any, kind: str) -> Any:
        self.count += 1
        plain = array.to_numpy(float, na_value=0.0) if is_pandas(array, "Series") else array
        sizes = np.nan_to_num(np.asarray(plain, dtype=float), posinf=0.0, neginf=0.0)
        scale = np.abs(sizes).max(initial=0.0)
        outwards = np.where(sizes < 0, -scale, scale)
        sizes = np.where(np.abs(sizes) <= scale * self.small, outwards, -sizes if kind == "f" else sizes)
        return sizes * self.step * np.random.default_rng(self.random.getrandbits(32)).random(sizes.shape)
