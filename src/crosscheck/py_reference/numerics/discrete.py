"""Small tables of masses, and the equal-tailed intervals read from them."""

import numpy as np
from numpy.typing import NDArray

from crosscheck.py_reference.numerics.rows import Column


def tail_range(level: float) -> tuple[float, float]:
    """The least and the greatest probability that equals (1 - level) / 2 within rounding.

    Flat priors and usual levels tie exactly (1/40 at 95%), and rounding must not break the tie.
    """
    tail = (1 - level) / 2
    slack = 1e-13 * tail + min(2.0**-53, 1e-10 * tail)
    return tail - slack, tail + slack


def equal_tails(weights: Column, level: float) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Along the last axis, the first index whose cumulative share reaches each tail."""
    least, most = tail_range(level)
    total = weights.sum(axis=-1, keepdims=True)
    up_to = weights.cumsum(axis=-1)
    beyond = weights[..., :0:-1].cumsum(axis=-1)
    return (up_to < least * total).sum(axis=-1), (beyond > most * total).sum(axis=-1)


def betabinom_masses(n: int, a: float, b: float) -> Column:
    """P(K = 0), ..., P(K = n), from the ratios of neighbours. scipy's betaln would cost digits."""
    k = np.arange(n)
    steps = np.log((n - k) * (a + k) / ((k + 1) * (b + (n - 1 - k))))
    # Summing outwards from the mode keeps the logarithms small where the mass is.
    mode = int(np.argmax(np.append(0, steps.cumsum())))
    masses = np.exp(np.concatenate([-steps[:mode][::-1].cumsum()[::-1], [0], steps[mode:].cumsum()]))
    return masses / masses.sum()


def binomial_coefficients(n: int) -> Column:
    """Row n of Pascal's triangle; it fits in doubles up to n = 1020."""
    k = np.arange(n)
    return np.append(1, ((n - k) / (k + 1)).cumprod())
