"""Exact sums over samples. Doubles are whole multiples of a power of two, so nothing is rounded."""

from collections.abc import Sequence
from operator import lshift, mul

import numpy as np
from flint import arb, fmpq

from crosscheck.referee.kernels.incomplete_beta import tails


class ExactSample:
    """A sample as `multiples` of one `unit`."""

    def __init__(self, values: Sequence[float] | np.ndarray) -> None:
        fractions, powers = np.frexp(np.asarray(values, dtype=np.float64))
        least = int(powers.min())
        self.multiples: list[int] = list(
            map(lshift, np.ldexp(fractions, 53).astype(np.int64).tolist(), (powers - least).tolist())
        )
        self.unit = fmpq(2) ** (least - 53)
        self.size = len(self.multiples)
        self.mean = sum(self.multiples) * self.unit / self.size

    def squares(self) -> fmpq:
        """The sum of squared distances from the mean."""
        return self.products(self)

    def products(self, other: "ExactSample") -> fmpq:
        """The sum of products of paired distances from the two means."""
        raw = sum(map(mul, self.multiples, other.multiples)) * self.unit * other.unit
        return raw - self.size * self.mean * other.mean


def exact(value: float) -> fmpq:
    return fmpq(*value.as_integer_ratio())


def variance_ratio_tail(explained: fmpq, df1: int, residual: fmpq, df2: int | fmpq) -> arb:
    """The p-value of an F test, from its two sums of squares. With df1 = 1 it is a t test's."""
    total = explained + residual
    return tails(arb(residual / total), arb(explained / total), arb(df2) / 2, arb(df1) / 2)[0]
