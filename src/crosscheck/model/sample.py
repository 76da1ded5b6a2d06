"""A sample: the one kind of parameter that is not a single number."""

import math
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


class Sample:
    """Immutable and hashable. It is no sequence, so numpy stores and compares it whole."""

    def __init__(self, values: ArrayLike) -> None:
        self._bytes = (np.asarray(values, dtype=np.float64) + 0.0).tobytes()  # no negative zero
        self.values: NDArray[np.float64] = np.frombuffer(self._bytes)

    @property
    def size(self) -> int:
        return self.values.size

    @cached_property
    def mean(self) -> float:
        """Good enough to steer by, as is `sd`. Neither is an answer."""
        return float(self.values.sum() / self.size)

    @cached_property
    def sd(self) -> float:
        """The root mean square of the distances from the mean: exactly 0 if all values are equal."""
        gaps = self.values - self.values[0]
        gaps -= gaps.sum() / self.size
        return math.sqrt(gaps @ gaps / self.size)

    def moved(self, units: NDArray[np.float64], spacing: Callable[[Any], Any] = np.spacing) -> "Sample":
        """Each value moved by that many units in its last place, or in the last place of the values' mean
        size if that is larger: subtracting the mean rounds a small value so.
        """
        sizes = np.abs(self.values)
        return Sample(self.values + units * spacing(np.maximum(sizes, sizes.mean())))

    def __eq__(self, other: object) -> bool:
        return self._bytes == other._bytes if isinstance(other, Sample) else NotImplemented

    def __lt__(self, other: "Sample") -> bool:
        """Any fixed order: shrinking sorts cases that are equally simple."""
        return (self.size, self._bytes) < (other.size, other._bytes)

    def __hash__(self) -> int:
        return hash(self._bytes)

    def __reduce__(self) -> tuple[type["Sample"], tuple[NDArray[np.float64]]]:
        return Sample, (self.values,)

    def __repr__(self) -> str:
        return f"Sample({self.values.tolist()})"


def sample_column(samples: Iterable[ArrayLike]) -> NDArray[Any]:
    return np.fromiter(map(Sample, samples), dtype=object)
