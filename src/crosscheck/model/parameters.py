"""Parameters and their domains. A parameter's role tells the generators how to draw it."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from crosscheck.model.columns import Column, Mask, plain

LARGEST = 1e13
SMALLEST_SHAPE = 1e-6


class Role(Enum):
    POINT = auto()  # where a Beta distribution is evaluated
    RATE = auto()  # a success probability
    TAIL = auto()  # the probability whose quantile is asked for
    LEVEL = auto()
    SHAPE = auto()  # a distribution's own shape: prior plus counts
    PRIOR = auto()
    TRIALS = auto()
    SUCCESSES = auto()
    RUN = auto()  # the length of a run of successes
    STEPS = auto()  # the size of a grid


@dataclass(frozen=True)
class Parameter:
    name: str
    role: Role
    low: float
    high: float
    open: bool = False

    @property
    def whole(self) -> bool:
        return self.role in (Role.TRIALS, Role.SUCCESSES, Role.RUN, Role.STEPS)

    @property
    def domain(self) -> str:
        low, high = (f"{end:g}" if end > 1e6 else plain(end) for end in (self.low, self.high))
        if self.open:
            return f"strictly between {low} and {high}"
        return f"{'a whole number ' if self.whole else ''}from {low} to {high}"

    def admits(self, values: Column) -> Mask:
        if self.open:
            return (values > self.low) & (values < self.high)
        inside = (values >= self.low) & (values <= self.high)
        return inside & (values == np.floor(values)) if self.whole else inside


def shapes(*names: str) -> tuple[Parameter, ...]:
    return tuple(Parameter(name, Role.SHAPE, SMALLEST_SHAPE, LARGEST) for name in names)


def prior(least: float = SMALLEST_SHAPE) -> tuple[Parameter, ...]:
    return tuple(Parameter(name, Role.PRIOR, least, LARGEST) for name in "ab")


def trials(name: str = "n", *, least: int = 0, most: float = LARGEST) -> Parameter:
    return Parameter(name, Role.TRIALS, least, most)


X = Parameter("x", Role.POINT, 0, 1)
P = Parameter("p", Role.RATE, 0, 1)
TAIL = Parameter("p", Role.TAIL, 0, 1)
Q = Parameter("q", Role.TAIL, 0, 1, open=True)
LEVEL = Parameter("level", Role.LEVEL, 0, 1, open=True)
K = Parameter("k", Role.SUCCESSES, 0, LARGEST)
N = trials()
SHAPES = shapes("a", "b")
ARMS = shapes("a1", "b1", "a2", "b2")
