"""The hypergeometric distribution.

Give each ball a uniform number, and draw those with the smallest. K <= k exactly when the (k + 1)th
white number lies above the (draws - k)th black one, and both of those are Beta variables.
"""

from flint import arb

from crosscheck.referee.kernels.balls import ONE, ZERO, Tails, log_choose
from crosscheck.referee.kernels.exceedance import exceedances


def log_density(k: int, white: int, black: int, draws: int) -> arb:
    if white == 0 or black == 0:
        return ZERO
    return log_choose(white, k) + log_choose(black, draws - k) - log_choose(white + black, draws)


def tails(k: int, white: int, black: int, draws: int) -> Tails:
    """For any whole k."""
    if k < max(0, draws - black):
        return ZERO, ONE
    if k >= min(white, draws):
        return ONE, ZERO
    return exceedances(arb(draws - k), arb(black - draws + k + 1), arb(k + 1), arb(white - k))
