"""The floating-point types in which an implementation may work."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from crosscheck.errors import InputError
from crosscheck.model.columns import Cases, Column, holds_samples
from crosscheck.model.regimes import CLASSROOM, DEFAULT_REGIMES, Regime
from crosscheck.model.sample import sample_column


@dataclass(frozen=True)
class Dtype:
    """Its numbers are held as doubles, which is exact."""

    name: str
    zero: float = 0.0
    """Results below this count as zero, whatever the regime."""
    digits: int | None = None
    """Demanded by default, in place of the regime's."""
    regimes: tuple[Regime, ...] = DEFAULT_REGIMES

    @property
    def largest(self) -> float:
        return float(np.finfo(self.name).max)

    def rounded(self, values: Any) -> Column:
        """Infinite beyond the largest number."""
        return self._own(values).astype(np.float64)

    def spacing(self, values: Any) -> Any:
        """One unit in the last place."""
        sizes = self._own(np.minimum(np.abs(values), self.largest / 2))
        return np.spacing(sizes).astype(np.float64)

    def after(self, value: float, towards: float) -> float:
        return float(np.nextafter(self._own(value), self._own(towards)))

    def rounded_cases(self, cases: Cases) -> Cases:
        if self == FLOAT64:
            return cases
        return {
            name: sample_column(self.rounded(sample.values) for sample in column)
            if holds_samples(column)
            else self.rounded(column) + 0.0
            for name, column in cases.items()
        }

    def _own(self, values: Any) -> np.ndarray:
        with np.errstate(over="ignore"):
            return np.asarray(values, dtype=self.name)


FLOAT64 = Dtype("float64")
FLOAT32 = Dtype("float32", zero=1e-30, digits=4, regimes=(CLASSROOM,))


def lookup_dtype(name: object) -> Dtype:
    """By name, or from numpy's type."""
    for dtype in (FLOAT64, FLOAT32):
        if str(getattr(name, "__name__", name)) == dtype.name:
            return dtype
    raise InputError(f"dtype must be float64 or float32, not {name!r}")
