"""The exact binomial test of a share, and the smallest bias that it can see."""

from collections.abc import Callable

import numpy as np
from scipy.special import betainc, betaincc

from crosscheck.errors import InputError
from crosscheck.model import Column, Mask

ALPHA = 1e-6
POWER = 0.9


def check_alpha(alpha: float) -> None:
    if not 1e-15 <= alpha <= 0.5:
        raise InputError(f"alpha, the false-alarm rate, must be from 1e-15 to 0.5, not {alpha:g}")


def accepted_counts(low: Column, high: Column, draws: int, alpha: float) -> tuple[Column, Column]:
    """The least and the greatest count that the test accepts.

    With a true chance from `low` to `high`, the count falls on each side with probability at most alpha / 2.
    """
    least = _first(lambda k: _at_most(k, draws, low) > alpha / 2, draws, len(low))
    most = _first(lambda k: _above(k, draws, high) <= alpha / 2, draws, len(high))
    return least, most


def visible_bias(right: Column, least: Column, most: Column, draws: int) -> Column:
    """The smallest shift of each chance that is caught with probability POWER, whichever way it goes.

    A side on which every count is accepted counts with its whole width.
    """
    up = _first(lambda step: _above(most, draws, step / 2**52) >= POWER, 2**52, len(right))
    down = _first(lambda step: _at_most(least - 1, draws, step / 2**52) < POWER, 2**52, len(right))
    return np.maximum(up / 2**52 - right, right - down / 2**52)


def _above(count: Column, draws: int, chance: Column) -> Column:
    return np.where(count < draws, betainc(count + 1, draws - count, chance), 0.0)


def _at_most(count: Column, draws: int, chance: Column) -> Column:
    return np.select([count < 0, count < draws], [0.0, betaincc(count + 1, draws - count, chance)], 1.0)


def _first(holds: Callable[[Column], Mask], top: int, size: int) -> Column:
    """Per row, the least whole number from 0 on at which a rising condition holds; `top` if there is none.

    Bisection, since scipy's own inverses are among the functions in which crosscheck finds faults.
    """
    below, at = np.full(size, -1.0), np.full(size, float(top))
    while (wide := at - below > 1).any():
        middle = below + np.ceil((at - below) / 2)
        found = holds(middle)
        below, at = np.where(wide & ~found, middle, below), np.where(wide & found, middle, at)
    return at
