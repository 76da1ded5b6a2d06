"""How far the mean of N draws of max(B - A, 0) can stray, for independent Beta variables A and B.

It is Chernoff's bound. With u = s (X - mean), E exp(u) = 1 + E[exp(u) - 1 - u], and the last term is convex
in X. So on a grid over A and B it is at most its larger value at the two ends of each cell. A coarse grid
thus only widens the range a little, and never moves it off the certified mean, however large N is.
"""

import math

import numpy as np
from scipy.special import betainc, betaincc

from crosscheck.model import Column

_EDGES = np.sinh(np.linspace(-6, 6, 121))
"""In standard deviations: a tenth of one apart in the middle, and out to 200."""
_SLOPES = 2.0 ** np.array([-9, -7, -5, -4, -3, -2, -1.4, -0.9, -0.5, -0.2, 0, 0.5, 1.5, 3])
"""Multiples of the s that is best for a normal variable. Any s gives a valid bound."""
_FAR_SHARE = 0.01
"""The part of a bound's chance that goes to a draw's falling in the far tails, which the grid leaves out."""


def deviations(
    shapes_a: tuple[float, float], shapes_b: tuple[float, float], mean: float, draws: int, chance: float
) -> tuple[float, float]:
    """The distances below and above `mean` that the mean of the draws passes with at most `chance` each."""
    far = _FAR_SHARE * chance / draws
    (edges_a, masses_a), (edges_b, masses_b) = _bins(*shapes_a, far / 4), _bins(*shapes_b, far / 4)
    least = np.maximum(edges_b[:-1, None] - edges_a[None, 1:], 0).ravel() - mean
    most = np.maximum(edges_b[1:, None] - edges_a[None, :-1], 0).ravel() - mean
    masses = np.outer(masses_b, masses_a).ravel()
    spread = math.sqrt(masses @ np.maximum(least**2, most**2))
    if spread == 0:
        return far, far
    surprise = -math.log((1 - _FAR_SHARE) * chance) / draws
    slopes = np.append(_SLOPES * math.sqrt(2 * surprise) / spread, np.array([1, 4, 16]) / np.abs(most).max())
    distances = []
    for sign in (-1, 1):
        with np.errstate(over="ignore", invalid="ignore"):
            ends = [np.outer(sign * slopes, end) for end in (least, most)]
            excess = np.maximum(*(np.expm1(u) - u for u in ends)) @ masses
        # The cells that are left out could have added `slopes * far` to E[u].
        distances.append(float(np.nanmin((np.log1p(excess + slopes * far) + surprise) / slopes)))
    return distances[0], distances[1]


def _bins(a: float, b: float, tail: float) -> tuple[Column, Column]:
    """Edges and the masses between them, which leave out at most `tail` on each side."""
    centre, spread = a / (a + b), math.sqrt(a * b / (a + b + 1)) / (a + b)
    edges = np.unique(np.clip([0, *(centre + spread * _EDGES), 1], 0, 1))
    below, above = betainc(a, b, edges), betaincc(a, b, edges)
    kept = slice(np.flatnonzero(below <= tail)[-1], np.flatnonzero(above <= tail)[0] + 1)
    edges, below, above = edges[kept], below[kept], above[kept]
    return edges, np.where(edges[1:] <= centre, np.diff(below), -np.diff(above))
