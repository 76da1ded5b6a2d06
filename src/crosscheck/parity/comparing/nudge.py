"""Moving the numbers in some inputs a little."""

import math
from random import Random
from typing import Any

import numpy as np

from crosscheck.parity.values.from_python import is_pandas


class Nudge:
    """Moves each number by a random share of `step`, always the same way.

    Floats go towards zero, which keeps a probability in range, and integers away from it, which keeps
    what they truncate to. A zero among other numbers moves outwards on their scale, as does a number
    whose share of the largest lies within `small`.
    """

    def __init__(
        self, step: float, integers: bool, seed: int, small: tuple[float, float] = (0.0, 0.0)
    ) -> None:
        self.small = small
        self.step, self.integers, self.random, self.count = step, integers, Random(seed), 0

    def __call__(self, thing: Any, scale: float = 0.0) -> Any:
        whole = isinstance(thing, int | np.integer) and not isinstance(thing, bool | np.timedelta64)
        if isinstance(thing, float | np.floating) or (whole and self.integers):
            self.count += 1
            share = self.step * self.random.random()
            if self._is_small(abs(thing), scale):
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

    def _is_small(self, size: Any, scale: float) -> Any:
        return (size == 0) | ((scale * self.small[0] <= size) & (size <= scale * self.small[1]))

    def _moves(self, array: Any, kind: str) -> Any:
        self.count += 1
        plain = array.to_numpy(float, na_value=0.0) if is_pandas(array, "Series") else array
        sizes = np.nan_to_num(np.asarray(plain, dtype=float), posinf=0.0, neginf=0.0)
        scale = np.abs(sizes).max(initial=0.0)
        outwards = np.where(sizes < 0, -scale, scale)
        sizes = np.where(self._is_small(np.abs(sizes), scale), outwards, -sizes if kind == "f" else sizes)
        return sizes * self.step * np.random.default_rng(self.random.getrandbits(32)).random(sizes.shape)
