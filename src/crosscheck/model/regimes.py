"""The three regimes: which inputs each sends, and how many digits it asks for."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from crosscheck.errors import InputError
from crosscheck.model.columns import Cases, Column, Mask
from crosscheck.model.parameters import Parameter, Role
from crosscheck.model.quantity import Quantity

LEAST_NORMAL = float(np.finfo(np.float64).tiny)


@dataclass(frozen=True)
class Regime:
    name: str
    count: float  # the largest count
    priors: tuple[float, float]
    tail: float  # the smallest tail probability asked for
    zero: float  # results below this count as zero, and no x or p lies between it and 0
    grid: float  # the most points on a grid
    run_digits: int
    gate_digits: int

    def span(self, parameter: Parameter) -> tuple[float, float]:
        """The least and the greatest value sent for a parameter, apart from an exact 0 or 1."""
        low, high = {
            Role.POINT: (self.zero, 1.0),
            Role.RATE: (self.zero, 1.0),
            Role.TAIL: (self.tail, 1 - max(self.tail, 2.0**-53)),
            Role.LEVEL: (0.01, 1 - 2 * max(self.tail, 2.0**-53)),
            Role.SHAPE: (self.priors[0], self.priors[1] + self.count),
            Role.PRIOR: self.priors,
            Role.STEPS: (0.0, self.grid),
        }.get(parameter.role, (0.0, self.count))
        return max(low, parameter.low), min(high, parameter.high)

    def sends(self, parameter: Parameter, values: Column) -> Mask:
        low, high = self.span(parameter)
        fits = (values >= low) & (values <= high)
        if parameter.role in (Role.POINT, Role.RATE, Role.TAIL):
            fits |= (values == 0) | (values == 1)
        return fits & parameter.admits(values)

    def contains(self, quantity: Quantity, cases: Cases) -> Mask:
        """Which cases are in the quantity's domain and in this regime."""
        inside = quantity.admits(cases)
        for parameter in quantity.parameters:
            inside &= self.sends(parameter, cases[parameter.name])
        return inside


CLASSROOM = Regime("classroom", 1e3, (0.5, 200), 1e-3, 1e-100, 2001, run_digits=10, gate_digits=6)
PRODUCTION = Regime("production", 1e9, (0.01, 1e4), 1e-6, 1e-100, 10_001, run_digits=6, gate_digits=6)
EXTREME = Regime("extreme", 1e12, (1e-6, 1e9), 1e-300, LEAST_NORMAL, 100_001, run_digits=6, gate_digits=6)

REGIMES = {regime.name: regime for regime in (CLASSROOM, PRODUCTION, EXTREME)}
DEFAULT_REGIMES = (CLASSROOM, PRODUCTION)


def lookup_regime(name: str) -> Regime:
    if name not in REGIMES:
        raise InputError(f"unknown regime {name!r}; choose from {', '.join(REGIMES)}")
    return REGIMES[name]


def lookup_regimes(names: Iterable[str] | None) -> tuple[Regime, ...]:
    """Each named regime once, in the order given."""
    return tuple(map(lookup_regime, dict.fromkeys(names or ())))
