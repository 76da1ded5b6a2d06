"""The parameters that distributions share, with their ranges in each regime."""

import numpy as np

from crosscheck.model import Cost, Parameter
from crosscheck.model.distribution_quantities import QUANTILES
from crosscheck.model.domains import LARGEST_COUNT, Positive, RealLine, UnitInterval
from crosscheck.model.library_calls import FUNCTIONS
from crosscheck.model.regimes import Ranges
from crosscheck.model.support import Tail

_SIZES = Ranges((0.01, 1e3), (1e-6, 1e9), (1e-100, 1e100))


def location(name: str = "location", ranges: Ranges = _SIZES) -> Parameter:
    most = ranges.extreme[1]
    return Parameter(
        name, RealLine(low=-most, high=most, ranges=ranges, usual=(0, 1, -1, 10, 100), neutral=0)
    )


def scale(name: str = "scale") -> Parameter:
    return positive(name, _SIZES, usual=(1, 2, 0.5, 10, 0.1), neutral=1)


def degrees(name: str = "df") -> Parameter:
    """Degrees of freedom, and whatever else grows with the amount of data."""
    ranges = Ranges((0.5, 1e3), (0.01, 1e9), (1e-6, 1e12))
    return Parameter(name, Positive(low=1e-6, high=LARGEST_COUNT, ranges=ranges, usual=_FEW))


def noncentral_degrees(name: str = "df") -> Parameter:
    return positive(name, Ranges((0.5, 1e3), (0.1, 1e5), (1e-3, 1e6)), usual=_FEW)


def positive(name: str, ranges: Ranges, usual: tuple[float, ...], neutral: float | None = None) -> Parameter:
    """One whose limits are the extreme regime's range."""
    low, high = ranges.extreme
    return Parameter(name, Positive(low=low, high=high, ranges=ranges, usual=usual, neutral=neutral))


_FEW = (1, 2, 10, 3, 5, 4, 20, 30, 100, 0.5)
SQUARED_NCP = Parameter(
    "ncp",
    Positive(
        low=0,
        high=1e6,
        ranges=Ranges((0.01, 100), (1e-6, 1e4), (1e-100, 1e6)),
        ends=(0,),
        usual=(1, 0, 10, 2, 5),
    ),
)
NONCENTRAL_COSTS = dict.fromkeys(FUNCTIONS, Cost.LOOP) | dict.fromkeys(QUANTILES, Cost.HEAVY)
WAITING_RATE = Parameter(
    "p", UnitInterval(low=1e-13, ranges=Ranges((1e-3, 1), (1e-9, 1), (1e-13, 1)), ends=())
)
"""The chance of the success that is waited for."""
WAITING_TAIL = Tail(scale=lambda c: -1 / np.log1p(-np.minimum(c["p"], 1 - 1e-9)))
