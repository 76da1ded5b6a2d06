"""A sample: the one kind of parameter that is not a single number."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


class Sample:
    """Immutable and hashable. It is no sequence, so numpy stores and compares it whole."""

    __slots__ = ("_bytes", "values")

    def __init__(self, values: ArrayLike) -> None:
        self._bytes = (np.asarray(values, dtype=np.float64) + 0.0).tobytes()  # no negative zero
        self.values: NDArray[np.float64] = np.frombuffer(self._bytes)

    @property
    def size(self) -> int:
        return self.values.size

    def __eq__(self, other: object) -> bool:
        return self._bytes == other._bytes if isinstance(other, Sample) else NotImplemented

    def __lt__(self, other: "Sample") -> bool:
        return (self.size, self._bytes) < (other.size, other._bytes)

    def __hash__(self) -> int:
        return hash(self._bytes)

    def __reduce__(self) -> tuple[type["Sample"], tuple[NDArray[np.float64]]]:
        return Sample, (self.values,)

    def __repr__(self) -> str:
        return f"Sample({self.values.tolist()})"


def sample_column(samples: Iterable[ArrayLike]) -> NDArray[Any]:
    return np.fromiter(map(Sample, samples), dtype=object)
