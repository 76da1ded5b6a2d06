"""Tests on tables of counts."""

from collections.abc import Sequence

from flint import arb, fmpq

from crosscheck.referee import binom, hyper
from crosscheck.referee.kernels import conditional_odds, incomplete_gamma
from crosscheck.referee.kernels.balls import HALF, INFINITY, ONE, ZERO, about_as_likely, at_least
from crosscheck.referee.kernels.roots import least


def fisher_test(k1: int, n1: int, k2: int, n2: int) -> tuple[arb, arb, arb]:
    """Masses fall from the mode outwards, so the tables that are rare enough are two tails."""
    successes = k1 + k2
    low, high = max(0, successes - n2), min(n1, successes)
    mode = (successes + 1) * (n1 + 1) // (n1 + n2 + 2)

    def tails(k: int) -> tuple[arb, arb]:
        return hyper.tails(k, n1, n2, successes)

    def weight(k: int) -> arb:
        return hyper.log_density(k, n1, n2, successes).exp()

    limit = about_as_likely(weight(k1))

    def rare(k: int) -> bool:
        return at_least(limit, weight(k))

    less, greater = tails(k1)[0], tails(k1 - 1)[1]
    if rare(mode):
        return ONE, less, greater
    reach = abs(k1 - mode)
    left = least(lambda k: not rare(k), low, mode, mode - reach) - 1
    right = least(rare, mode + 1, high + 1, mode + reach)
    both = (less if left == k1 else tails(left)[0]) + (greater if right == k1 else tails(right - 1)[1])
    return both, less, greater


def odds_ratio(k1: int, n1: int, k2: int, n2: int, level: float) -> tuple[arb, arb, arb]:
    """Exchanging the arms inverts the ratio, so the upper end is found as a lower one."""
    table, tail = (k1, n1 - k1, k2, n2 - k2), (ONE - level) / 2
    least_possible, most_possible = k1 == 0 or k2 == n2, k2 == 0 or k1 == n1
    lower = ZERO if least_possible else conditional_odds.lower_end(table, tail)
    upper = INFINITY if most_possible else ONE / conditional_odds.lower_end((k2, n2 - k2, k1, n1 - k1), tail)
    estimate = lower if least_possible else upper if most_possible else conditional_odds.most_likely(table)
    return estimate, lower, upper


def chisq_test_2x2(k1: int, n1: int, k2: int, n2: int) -> tuple[arb, arb, arb, arb]:
    total, successes = n1 + n2, k1 + k2
    gap, margins = abs(k1 * n2 - k2 * n1), n1 * n2 * successes * (total - successes)
    plain = fmpq(total * gap**2, margins)
    yates = fmpq(total * max(0, 2 * gap - total) ** 2, 4 * margins)
    return arb(plain), _chi_square_tail(plain, 1), arb(yates), _chi_square_tail(yates, 1)


def mcnemar_test(b: int, c: int) -> tuple[arb, arb, arb]:
    excess = max(0, abs(b - c) - 1)
    statistic = fmpq(excess**2, b + c)
    exact = 2 * binom.tails(min(b, c), b + c, HALF)[0] if excess else ONE
    return arb(statistic), _chi_square_tail(statistic, 1), exact


def chisq_test(counts: Sequence[int], rows: int) -> tuple[arb, int, arb]:
    """Each cell's term has an exact numerator, and none is negative, so their sum does not cancel."""
    width = len(counts) // rows
    table = [counts[start : start + width] for start in range(0, len(counts), width)]
    columns, total = [sum(counts[start::width]) for start in range(width)], sum(counts)
    statistic = ZERO
    for cells in table:
        margin = sum(cells)
        for cell, column in zip(cells, columns, strict=True):
            statistic += arb(cell * total - margin * column) ** 2 / (margin * column)
    statistic, df = statistic / total, (rows - 1) * (width - 1)
    return statistic, df, _chi_square_tail(statistic, df)


def _chi_square_tail(statistic: fmpq | arb, df: int) -> arb:
    return incomplete_gamma.tails(arb(statistic) / 2, arb(df) / 2)[1]
