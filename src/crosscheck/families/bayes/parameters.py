"""The Beta-Binomial model's parameters. Its generator relates them by their domains and names."""

from dataclasses import dataclass

from crosscheck.model import Parameter
from crosscheck.model.domains import (
    COUNTS,
    LARGEST_COUNT,
    Level,
    Positive,
    TailProbability,
    UnitInterval,
    Whole,
)
from crosscheck.model.regimes import Ranges

SMALLEST_SHAPE = 1e-6
PRIORS = Ranges((0.5, 200), (0.01, 1e4), (SMALLEST_SHAPE, 1e9))


def shape_ranges(priors: Ranges, counts: Ranges) -> Ranges:
    return Ranges(*((least, most + count) for (least, most), (_, count) in zip(priors, counts, strict=True)))


_SHAPES = shape_ranges(PRIORS, COUNTS)


class RatePoint(UnitInterval):
    """Where a Beta distribution is evaluated."""


class Rate(UnitInterval):
    """A success probability."""


@dataclass(frozen=True, kw_only=True)
class Prior(Positive):
    low: float = SMALLEST_SHAPE
    high: float = LARGEST_COUNT
    ranges: Ranges = PRIORS
    usual: tuple[float, ...] = (1, 0.5, 2, 10)


@dataclass(frozen=True, kw_only=True)
class Shape(Positive):
    """A distribution's own shape: a prior plus counts."""

    low: float = SMALLEST_SHAPE
    high: float = LARGEST_COUNT
    ranges: Ranges = _SHAPES
    usual: tuple[float, ...] = (1, 2, 0.5, 5, 10, 100)


class Trials(Whole):
    pass


class Successes(Whole):
    pass


class RunLength(Whole):
    """The length of a run of successes."""


class GridSize(Whole):
    pass


def shapes(*names: str) -> tuple[Parameter, ...]:
    return tuple(Parameter(name, Shape()) for name in names)


def prior(least: float = SMALLEST_SHAPE, *, exact: bool = False) -> tuple[Parameter, ...]:
    return tuple(Parameter(name, Prior(low=least, exact=exact)) for name in "ab")


def trials(name: str = "n", *, least: int = 0, most: float = LARGEST_COUNT) -> Parameter:
    return Parameter(name, Trials(low=least, high=most))


X = Parameter("x", RatePoint())
P = Parameter("p", Rate())
TAIL = Parameter("p", TailProbability())
LEVEL = Parameter("level", Level())
K = Parameter("k", Successes(part_of="n"))
N = trials()
RUN = Parameter("run", RunLength(high=1000, part_of="n"))
POINTS = Parameter(
    "points",
    GridSize(
        low=3,
        high=100_001,
        ranges=Ranges((0, 2001), (0, 10_001), (0, 100_001)),
        usual=(101, 11, 1001, 2001, 100, 1000, 20),
    ),
)
SHAPES = shapes("a", "b")
ARMS = shapes("a1", "b1", "a2", "b2")
