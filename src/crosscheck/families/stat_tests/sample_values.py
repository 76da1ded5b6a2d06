"""The values of a drawn sample: a shape, put at some place and scale, and written with some digits."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from crosscheck.model import Column
from crosscheck.model.regimes import CLASSROOM, Ranges, Regime
from crosscheck.model.sample import Sample

SCALES = Ranges((0.3, 100), (1e-6, 1e9), (1e-100, 1e100))
FARTHEST = 1e8  # standard deviations from zero

Shape = Callable[[np.random.Generator, int], Column]
_SMOOTH: list[Shape] = [
    *[lambda rng, n: rng.standard_normal(n)] * 5,
    lambda rng, n: rng.uniform(-1.7, 1.7, n),
    lambda rng, n: rng.lognormal(0, 1, n) / 2 - 0.8,
    lambda rng, n: rng.standard_t(2, n) / 2,
    lambda rng, n: np.sort(rng.standard_normal(n)),
    lambda rng, n: (np.arange(n) - n // 2) * 4 / n,
]
_TIED: list[Shape] = [
    lambda rng, n: rng.integers(-2, 3, n) * 1.0,
    lambda rng, n: rng.choice([-1.0, 1.0], n),
    lambda rng, n: (np.arange(n) == rng.integers(n)) * math.ceil(n**0.5) * 1.0,  # constant but for one
]


def shape(rng: np.random.Generator, size: int, *, ties: bool = True) -> Column:
    """Values around 0, with a standard deviation of about 1."""
    return (_SMOOTH + _TIED)[rng.integers(len(_SMOOTH) + ties * len(_TIED))](rng, size)


@dataclass(frozen=True)
class Frame:
    """A place, a scale, and the decimals kept, if not all."""

    centre: float
    scale: float
    decimals: int | None = None

    @classmethod
    def drawn(cls, rng: np.random.Generator, regime: Regime, *, ties: bool = True) -> Self:
        everyday, place, rounding, share, side, far = rng.random(6).tolist()
        low, high = (CLASSROOM if everyday < 0.5 else regime).span(SCALES)
        scale = low * (high / low) ** share
        if regime == CLASSROOM or place < 0.6:
            distance = 0 if place < 0.2 else 30**far
        else:
            distance = FARTHEST ** (1 if place > 0.93 else far)
        decimals = 3 if not ties else int(rng.integers(3))
        rounded = rounding < 0.5 or regime == CLASSROOM
        centre = distance * scale * (1 if side < 0.8 else -1)
        return cls(centre, scale, decimals - math.floor(math.log10(scale)) if rounded else None)

    @classmethod
    def of(cls, sample: Sample) -> Self:
        return cls(sample.mean, sample.sd or abs(sample.mean) or 1.0)

    def __call__(self, standard: Column) -> Column:
        values = self.centre + self.scale * standard
        return values if self.decimals is None else values.round(self.decimals)
