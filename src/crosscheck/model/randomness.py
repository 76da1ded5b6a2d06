"""Random columns, made by mixing a share of one kind of value into another."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from crosscheck.model.columns import Column

_NO_ROWS = np.zeros(0, dtype=np.int64)


def stream(seed: int, *place: object) -> np.random.Generator:
    """An independent stream for each place in a run, so that results do not depend on the order of work."""
    return np.random.default_rng([seed, *(zlib.crc32(str(part).encode()) for part in place)])


def favouring_first(choices: Column, rng: np.random.Generator, size: int) -> Column:
    return choices[(rng.random(size) ** 2 * len(choices)).astype(int)]


@dataclass
class RandomColumns:
    """Columns of one length. The methods that take `values` change them in place."""

    rng: np.random.Generator
    size: int

    def rows(self, share: float) -> np.ndarray:
        count = self.rng.binomial(self.size, share)  # often 0, as mutation draws small batches
        return self.rng.integers(self.size, size=count) if count else _NO_ROWS

    def mix(self, values: Column, share: float, draw: Callable[[int], Column]) -> Column:
        rows = self.rows(share)
        values[rows] = draw(len(rows))
        return values

    def change(self, values: Column, share: float, change: Callable[[Column], Column]) -> Column:
        rows = self.rows(share)
        values[rows] = change(values[rows])
        return values

    def flip(self, values: Column, share: float) -> Column:
        return self.change(values, share, lambda some: 1 - some)

    def pick(self, values: Column, share: float, choices: Column) -> Column:
        return self.mix(values, share, lambda size: favouring_first(choices, self.rng, size))

    def log_uniform(self, low: float, high: float, size: int | None = None) -> Column:
        return np.exp(self.rng.uniform(np.log(low), np.log(high), self.size if size is None else size))
