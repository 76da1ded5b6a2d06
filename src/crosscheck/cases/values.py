"""The values that people type and that libraries branch on."""

from functools import cache

import numpy as np

from crosscheck.model import Column, Parameter, Role
from crosscheck.model.regimes import Regime

_SMALL = [0.5, 0.025, 0.05, 0.1, 0.01, 0.005, 0.25, 0.2, 0.001, 0.3, 0.4, 0.125, 1 / 3, 0.15, 0.02, 0.03]
_PROBABILITIES = [*_SMALL, *(round(1 - value, 15) for value in _SMALL[1:])]

USUAL: dict[Role, list[float]] = {
    Role.POINT: _PROBABILITIES,
    Role.RATE: _PROBABILITIES,
    Role.TAIL: [0.5, 0.975, 0.025, 0.95, 0.05, 0.995, 0.005, 0.9, 0.1, 0.99, 0.01, 0.75, 0.25],
    Role.LEVEL: [0.95, 0.9, 0.99, 0.8, 0.5, 0.89, 0.94, 0.998, 0.68, 0.999],
    Role.SHAPE: [1, 2, 0.5, 5, 10, 100],
    Role.PRIOR: [1, 0.5, 2, 10],
    Role.STEPS: [101, 11, 1001, 2001, 100, 1000, 20],
}
PROBABILITY_ROLES = (Role.POINT, Role.RATE, Role.TAIL, Role.LEVEL)


def _round_sizes() -> list[float]:
    tens = [10.0**power for power in range(14)]
    others = [step * ten for ten in tens for step in (2, 5)] + [2.0**power for power in range(2, 44)]
    fractions = [0.5, 0.1, 0.01, 0.25, 0.2, 0.05, 1e-3, 1e-4, 1e-5, 1e-6]
    beside = [[size + offset for size in sizes for offset in (-1, 1, 0.5)] for sizes in (tens, others)]
    limits = [step * ten for ten in tens[1:] for step in (3, 1.5, 2.5, 4, 6, 7, 8, 9)]
    return [0, *tens, *fractions, *beside[0], *others, *beside[1], *limits]


def _round_probabilities() -> list[float]:
    powers = [*range(1, 21), 25, 30, 38, 40, 46, 50, 75, 100, 150, 200, 300]
    small = [float(f"1e-{power}") for power in powers] + [2.0**-power for power in (4, 10, 24, 32, 52, 53)]
    hundredths = [step / 100 for step in range(1, 100)]
    return [0, 1, *small, *(1 - value for value in small), *hundredths]


@cache
def notable(parameter: Parameter, regime: Regime) -> Column:
    """A parameter's usual and round values within a regime, the roundest first."""
    probability = parameter.role in PROBABILITY_ROLES
    listed = USUAL.get(parameter.role, []) + (_round_probabilities() if probability else _round_sizes())
    values = np.array(list(dict.fromkeys(listed)), dtype=np.float64)
    return values[regime.sends(parameter, values)]


@cache
def usual(parameter: Parameter, regime: Regime) -> Column:
    values = np.array(USUAL.get(parameter.role, [1, 2, 10, 100]), dtype=np.float64)
    return values[regime.sends(parameter, values)]


def favouring_first(choices: Column, rng: np.random.Generator, size: int) -> Column:
    return choices[(rng.random(size) ** 2 * len(choices)).astype(int)]


def confine(parameter: Parameter, regime: Regime, values: Column) -> Column:
    """Bring values into the regime's span, keeping an exact 0 or 1 where the regime sends it."""
    low, high = regime.span(parameter)
    inside = np.clip(np.rint(values) if parameter.whole else values, low, high)
    if parameter.role in (Role.POINT, Role.RATE, Role.TAIL) and not parameter.open:
        np.copyto(inside, values, where=(values == 0) | (values == 1))
    return inside + 0.0  # no negative zero
