"""The three regimes: how far their inputs reach, and how many digits they ask for."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from crosscheck.errors import InputError
from crosscheck.model.columns import Cases, Mask

if TYPE_CHECKING:
    from crosscheck.model.quantity import Quantity

LEAST_NORMAL = float(np.finfo(np.float64).tiny)

Span = tuple[float, float]


class Ranges(NamedTuple):
    """The least and the greatest value that each regime sends for a parameter."""

    classroom: Span
    production: Span
    extreme: Span


@dataclass(frozen=True)
class Regime:
    name: str
    tail: float  # the smallest tail probability asked for
    zero: float  # results below this count as zero, and no point or probability lies between it and 0
    run_digits: int
    gate_digits: int

    def span(self, ranges: Ranges) -> Span:
        return getattr(ranges, self.name)

    def contains(self, quantity: "Quantity", cases: Cases) -> Mask:
        """Which cases are in the quantity's domain and in this regime."""
        inside = quantity.may_send(cases)
        for parameter in quantity.parameters:
            inside &= parameter.domain.sends(self, cases[parameter.name])
        return inside


CLASSROOM = Regime("classroom", tail=1e-3, zero=1e-100, run_digits=10, gate_digits=6)
PRODUCTION = Regime("production", tail=1e-6, zero=1e-100, run_digits=6, gate_digits=6)
EXTREME = Regime("extreme", tail=1e-300, zero=LEAST_NORMAL, run_digits=6, gate_digits=6)

REGIMES = {regime.name: regime for regime in (CLASSROOM, PRODUCTION, EXTREME)}
DEFAULT_REGIMES = (CLASSROOM, PRODUCTION)


def lookup_regime(name: str) -> Regime:
    if name not in REGIMES:
        raise InputError(f"unknown regime {name!r}; choose from {', '.join(REGIMES)}")
    return REGIMES[name]


def lookup_regimes(names: Iterable[str] | None) -> tuple[Regime, ...]:
    """Each named regime once, in the order given."""
    return tuple(map(lookup_regime, dict.fromkeys(names or ())))
