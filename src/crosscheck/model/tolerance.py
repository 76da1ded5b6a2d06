"""How strictly answers are judged. `outputs.py` has the rule for each kind of output."""

import math
from dataclasses import dataclass

import numpy as np

from crosscheck.model.columns import Column
from crosscheck.model.dtypes import FLOAT64, Dtype

ULPS = 16
MOST_DIGITS = 15


@dataclass(frozen=True)
class Tolerance:
    digits: int
    zero: float
    """An answer and a right value that are both smaller than this are equal."""
    dtype: Dtype = FLOAT64
    absolute: float = 0.0
    """An error that is allowed however small the right value is."""

    @property
    def relative(self) -> float:
        return 10.0**-self.digits

    def last_places(self, values: Column) -> Column:
        """What rounding alone may cost a value. Nothing at an infinity."""
        return ULPS * self.dtype.spacing(finite_or_zero(values))


def finite_or_zero(values: Column) -> Column:
    return np.where(np.isfinite(values), values, 0.0)


def stated_digits(digits: float) -> float:
    """Correct digits as reports and baselines give them: rounded down to a tenth."""
    return math.floor(10 * digits) / 10
