"""The recipes against their definitions, spelled out in fractions on small cases.

Levels are decimal here, so exact ties count: the judge would accept either side of one.
"""

from fractions import Fraction
from itertools import accumulate, product
from math import comb, prod

import pytest
from scipy.stats import binom

LEVELS = ("0.5", "0.8", "0.9", "0.95")

both = pytest.mark.parametrize("engine", ["python", "r"])


def sequence_chance(ones, n, a, b):
    return Fraction(prod(range(a, a + ones)) * prod(range(b, b + n - ones)), prod(range(a + b, a + b + n)))


def masses(n, a, b):
    return [comb(n, k) * sequence_chance(k, n, a, b) for k in range(n + 1)]


def quantile(chances, q):
    return next(k for k, total in enumerate(accumulate(chances)) if total >= q)


def ends(chances, level):
    tail = (1 - Fraction(level)) / 2
    return quantile(chances, tail), quantile(chances, 1 - tail)


def longest_run(sequence):
    return max(map(len, sequence.split("0")))


def close(*values):
    return pytest.approx([float(value) for value in values], rel=1e-12, abs=0)


@both
@pytest.mark.parametrize(("k", "n"), [(0, 0), (0, 1), (0, 8), (3, 8), (8, 8)])
def test_check_values_are_sums_over_all_replicates(ask, engine, k, n):
    replicates = {
        text: sequence_chance(text.count("1"), n, 2 + k, 3 + n - k)
        for text in map("".join, product("01", repeat=n))
    }

    def check_values(statistic, seen):
        right = sum(chance for text, chance in replicates.items() if statistic(text) >= seen)
        left = sum(chance for text, chance in replicates.items() if statistic(text) <= seen)
        return close(right, left, min(1, 2 * min(right, left)), 2 * min(right, 1 - right))

    assert ask(engine, "ppc_sum", k, n, 2, 3) == check_values(lambda text: text.count("1"), k)
    for run in range(n + 1):
        assert ask(engine, "ppc_longest_run", run, k, n, 2, 3) == check_values(longest_run, run)


@both
@pytest.mark.parametrize(("n", "m"), [(0, 0), (5, 0), (0, 19), (0, 39), (0, 279), (1, 14), (18, 2), (38, 1)])
def test_predictive_calibration_keeps_ties_under_a_flat_prior(ask, engine, n, m):
    for level in LEVELS:
        held = 0
        for k in range(n + 1):
            future = masses(m, 1 + k, 1 + n - k)
            lower, upper = ends(future, level)
            held += sum(future[lower : upper + 1]) / (n + 1)
        assert ask(engine, "predictive_calibration", n, m, 1, 1, level) == close(held)


@both
@pytest.mark.parametrize(
    ("k", "n", "points"), [(0, 0, 40), (0, 0, 2000), (1, 1, 16), (6, 15, 101), (0, 4, 3)]
)
def test_a_grid_end_is_the_first_point_to_reach_its_tail(ask, engine, k, n, points):
    grid = [Fraction(i, points - 1) for i in range(points)]
    weights = [x**k * (1 - x) ** (n - k) for x in grid]
    total = sum(weights)
    chances = [weight / total for weight in weights]
    mean = sum(x * chance for x, chance in zip(grid, chances, strict=True))
    for level in LEVELS:
        lower, upper = ends(chances, level)
        assert ask(engine, "grid_posterior", k, n, 1, 1, points, level) == close(
            mean, grid[lower], grid[upper]
        )


@pytest.mark.parametrize("n", [39, 999, 3999, 999_999])
@pytest.mark.parametrize("q", ["0.025", "0.1", "0.5", "0.9", "0.975"])
def test_a_quantile_at_a_tie_is_the_least_k(ask, q, n):
    assert ask("r", "betabinom_quantile", q, n, 1, 1) == [Fraction(q) * (n + 1) - 1]


@both
@pytest.mark.parametrize("p", [0, 0.003, 0.3, 0.5, 0.93, 1])
def test_coverage_is_the_chance_of_the_intervals_that_hold_p(ask, engine, p):
    n, level = 12, 0.9

    def chance(name, *prior):
        intervals = [ask("r", name, k, n, *prior, level)[-2:] for k in range(n + 1)]
        return sum(binom.pmf(k, n, p) for k, (lower, upper) in enumerate(intervals) if lower <= p <= upper)

    chances = chance("posterior", 2, 0.5), chance("wald"), chance("wilson"), chance("clopper_pearson")
    assert ask(engine, "coverage", p, n, 2, 0.5, level) == close(*chances)


@both
def test_an_interval_holds_its_own_end(ask, engine):
    # With n = 1 and k = 1, the 95% Clopper-Pearson interval starts at 0.025.
    assert ask(engine, "coverage", 0.025, 1, 1, 1, 0.95)[3] == pytest.approx(1)
    assert ask(engine, "coverage", 0.975, 1, 1, 1, 0.95)[3] == pytest.approx(1)
