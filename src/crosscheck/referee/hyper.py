"""The hypergeometric distribution.

Give each ball a uniform number, and draw those with the smallest. K <= k exactly when the (k + 1)th
white number lies above the (draws - k)th black one, and both of those are Beta variables.
"""

from flint import arb

from crosscheck.referee.kernels.balls import ONE, ZERO, Imprecise, Tails, goal, log_choose, unit, up_to
from crosscheck.referee.kernels.exceedance import exceedances

SUMMED_VARIANCE = 2500  # up to here, adding masses is quicker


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
    share = white / (white + black)
    if draws * share * (1 - share) * (white + black - draws) < SUMMED_VARIANCE * (white + black):
        if k + 0.5 < draws * share:
            lower = by_masses(k, white, black, draws, goal())
            return lower, ONE - lower
        upper = by_masses(draws - k - 1, black, white, draws, goal())
        return ONE - upper, upper
    return exceedances(arb(draws - k), arb(black - draws + k + 1), arb(k + 1), arb(white - k))


def by_masses(k: int, white: int, black: int, draws: int, bits: int) -> arb:
    """P(K <= k), from k down. The masses are log-concave, so their ratios fall."""
    term, total, small = ONE, ZERO, unit(bits + 2)
    j, spare = k, black - draws
    while term.abs_lower() > small * total:
        for _ in range(8):
            total += term
            term = term * (j * (spare + j)) / ((white - j + 1) * (draws - j + 1))
            j -= 1
    if not term.is_zero():
        ratio = arb(j * (spare + j)) / ((white - j + 1) * (draws - j + 1))
        if not ratio < ONE:
            raise Imprecise
        total += up_to(term / (ONE - ratio))
    return total * log_density(k, white, black, draws).exp()
