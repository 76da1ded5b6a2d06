"""A distribution's eight functions, from the `log_density` and `tails` in its file.

Those take real arguments as exact balls and counts as ints. They are asked only inside the support, and
the density at its ends too. For speed, a file may add `inverse(below, above, *parameters)`, the
quantile with those two tails, or for counts `guess(z, *parameters)`, which takes a z-score and floats.
"""

import math
from collections.abc import Callable, Sequence
from types import ModuleType

from flint import arb

from crosscheck.model.distribution import Distribution
from crosscheck.referee.kernels import quantiles
from crosscheck.referee.kernels.balls import INFINITY, ONE, ZERO, Tails, log_chance
from crosscheck.referee.kernels.steering import SupportMap


class Family:
    """What a distribution's cases share. Looking it up for each would cost a normal tail a tenth more."""

    def __init__(self, declared: Distribution, formulas: ModuleType) -> None:
        self.declared, self.formulas, self.discrete = declared, formulas, declared.discrete
        self.names = [parameter.name for parameter in declared.parameters]
        low, high = declared.support.low, declared.support.high
        self.fixed_ends = (low, high) if isinstance(low, float) and isinstance(high, float) else None

    def case(self, parameters: Sequence[float]) -> dict[str, float]:
        return dict(zip(self.names, parameters, strict=True))


class AtParameters:
    """A distribution at given parameters. Each public method is one of the eight functions."""

    __slots__ = ("balls", "discrete", "family", "formulas", "high", "low", "parameters")

    def __init__(self, family: Family, parameters: Sequence[float]) -> None:
        self.family, self.parameters = family, parameters
        self.formulas, self.discrete = family.formulas, family.discrete
        self.balls = [value if type(value) is int else arb(value) for value in parameters]
        self.low, self.high = family.fixed_ends or map(
            float, family.declared.support(family.case(parameters))
        )

    def density(self, x: float) -> arb:
        return self.log_density(x).exp()

    def log_density(self, x: float) -> arb:
        if not self.low <= x <= self.high or math.isinf(x):
            return -INFINITY
        return self._log_density(x if self.discrete else arb(x))

    def cdf(self, x: float) -> arb:
        return self._tails(x)[0]

    def sf(self, x: float) -> arb:
        return self._tails(x)[1]

    def logcdf(self, x: float) -> arb:
        return log_chance(*self._tails(x))

    def logsf(self, x: float) -> arb:
        return log_chance(*self._tails(x)[::-1])

    def quantile(self, p: float) -> arb | int:
        return self._quantile(arb(p), ONE - p)

    def upper_quantile(self, p: float) -> arb | int:
        return self._quantile(ONE - p, arb(p))

    def _log_density(self, x: arb | float) -> arb:
        return self.formulas.log_density(x, *self.balls)

    def _tails(self, x: arb | float) -> Tails:
        if x >= self.high:
            return ONE, ZERO
        if x < self.low or (x == self.low and not self.discrete):
            return ZERO, ONE
        return self.formulas.tails(x if self.discrete else arb(x), *self.balls)

    def _quantile(self, below: arb, above: arb) -> arb | int:
        if self.discrete:
            return self._count(below, above)
        if below.is_zero() or above.is_zero():
            return arb(self.low if below.is_zero() else self.high)
        if hasattr(self.formulas, "inverse"):
            return self.formulas.inverse(below, above, *self.balls)
        return quantiles.continuous(
            quantiles.Target(below, above), self._tails, self._log_density, self._line(0)
        )

    def _count(self, below: arb, above: arb) -> arb | int:
        low = int(self.low)
        if below.is_zero():
            return low
        if above.is_zero():
            if self._tails(low)[1].is_zero():  # all of the mass is there
                return low
            return INFINITY if math.isinf(self.high) else int(self.high)
        target = quantiles.Target(below, above)
        guess = (
            self.formulas.guess(target.score, *self.parameters) if hasattr(self.formulas, "guess") else None
        )
        ends = low, self.high if math.isinf(self.high) else int(self.high)
        return quantiles.discrete(target, self._tails, self._log_density, ends, self._line(0.5), guess)

    def _line(self, margin: float) -> SupportMap:
        declared, case = self.family.declared, self.family.case(self.parameters)
        centre, spread = declared.centre(case), declared.spread(case)
        return SupportMap(self.low - margin, self.high + margin, float(centre), float(spread))


def derive(declared: Distribution, formulas: ModuleType, function: str) -> Callable[..., arb | int]:
    """One of the eight functions. It takes the point or the probability, and then the parameters."""
    method, family = getattr(AtParameters, function), Family(declared, formulas)

    def derived(first: float, *parameters: float) -> arb | int:
        return method(AtParameters(family, parameters), first)

    return derived
