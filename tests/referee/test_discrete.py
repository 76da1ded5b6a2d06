"""Every quantity that is a finite sum, against its definition in exact fractions."""

import math
from fractions import Fraction
from itertools import accumulate, compress, product

import mpmath
import pytest
from scipy import stats

from crosscheck import right
from crosscheck.referee.kernels.balls import ONE
from crosscheck.referee.posterior import grid_weights

RATES = [0, 1e-30, 0.1, 0.2, 0.25, 0.5, 0.7, 1 - 2**-53, 1]
PRIORS = [(1, 1), (0.5, 0.5), (1, 4), (0.1, 7.3), (1e-6, 1e-6), (1e13, 3), (1e13, 1e13)]
TAILS = [5e-324, 1e-9, 0.0625, 0.25, 0.5, math.nextafter(0.5, 1), math.nextafter(0.5, 0), 0.75, 1 - 2**-53]


def binomial(n, p):
    p = Fraction(p)
    return [math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)]


def rising(x, count):
    return math.prod((x + i for i in range(count)), start=Fraction(1))


def betabinomial(n, a, b):
    a, b = Fraction(a), Fraction(b)
    return [math.comb(n, k) * rising(a, k) * rising(b, n - k) / rising(a + b, n) for k in range(n + 1)]


def first_reaching(masses, q):
    return next(k for k, total in enumerate(accumulate(masses)) if total >= q)


def equal_tailed(masses, level):
    return [first_reaching(masses, (1 + side * Fraction(level)) / 2) for side in (-1, 1)]


def check_values(masses, seen):
    upper, lower = sum(masses[seen:]), sum(masses[: seen + 1])
    return upper, lower, min(1, 2 * min(upper, lower)), 2 * min(upper, 1 - upper)


@pytest.mark.parametrize("n", [0, 1, 4, 15])
@pytest.mark.parametrize(
    ("family", "law", "parameters"),
    [*(("binom", binomial, (p,)) for p in RATES), *(("betabinom", betabinomial, prior) for prior in PRIORS)],
)
def test_masses_tails_and_quantiles(check, family, law, parameters, n):
    masses = law(n, *parameters)
    for k in range(n + 1):
        check(f"{family}_pmf", (k, n, *parameters), masses[k])
        check(f"{family}_cdf", (k, n, *parameters), sum(masses[: k + 1]))
        check(f"{family}_sf", (k, n, *parameters), sum(masses[k + 1 :]))
    for q in TAILS:
        check(f"{family}_quantile", (q, n, *parameters), first_reaching(masses, q))


@pytest.mark.parametrize("n", [10**6 + 1, 10**13 - 1])
@pytest.mark.parametrize(("name", "law"), [("binom", {"p": 0.5}), ("betabinom", {"a": 3e7, "b": 3e7})])
def test_an_exact_median_takes_the_least_k_and_a_nudge_moves_it(name, law, n):
    for q, expected in [(0.5 - 2**-54, n // 2), (0.5, n // 2), (0.5 + 2**-53, n // 2 + 1)]:
        assert right(f"{name}_quantile", q=q, n=n, **law)["value"].text == str(expected)


@pytest.mark.parametrize(("n", "p"), list(product([1, 9, 10, 24], RATES)))
def test_binomial_tests(check, n, p):
    masses, mean = binomial(n, p), n * Fraction(p)
    for k in range(n + 1):
        near = masses[: k + 1] if k < mean else masses[k:]
        across = masses[math.ceil(mean) :] if k < mean else masses[: math.floor(mean) + 1]
        rare = [mass for mass in across if mass <= masses[k] * Fraction("1.0000001")]
        check("binom_test", (k, n, p), 1 if k == mean else sum(near + rare))
        check("binom_test_less", (k, n, p), sum(masses[: k + 1]))
        check("binom_test_greater", (k, n, p), sum(masses[k:]))


@pytest.mark.parametrize(("excess", "counted"), [(0.9e-7, True), (1.1e-7, False)])
def test_the_two_sided_test_forgives_one_part_in_ten_million(excess, counted):
    # One success in one trial is 1 + excess times as likely as none.
    assert (right("binom_test", k=0, n=1, p=0.5 + excess / 4)["value"] == 1) == counted


def test_the_two_sided_test_takes_n_p_exactly(check):
    # The double 0.1 is above a tenth, so 1e8 lies on k's own side of n p and is left out.
    n, p = 10**9, mpmath.mpf(0.1)
    left_out = mpmath.binomial(n, 10**8) * p**10**8 * (1 - p) ** (n - 10**8)
    check("binom_test", (10**8 - 1, n, 0.1), 1 - left_out)
    check("binom_test", (10**8 - 1, n, math.nextafter(0.1, 0)), 1)


@pytest.mark.parametrize(("n", "prior"), list(product([0, 1, 15], PRIORS)))
def test_moments(check, n, prior):
    masses = betabinomial(n, *prior)
    mean = sum(k * mass for k, mass in enumerate(masses))
    variance = sum((k - mean) ** 2 * mass for k, mass in enumerate(masses))
    sampling = n * betabinomial(2, *prior)[1] / 2
    check("betabinom_moments", (n, *prior), mean, variance, sampling, variance - sampling)


@pytest.mark.parametrize(("n", "prior"), list(product([0, 1, 7, 10], PRIORS)))
def test_predictive_checks_match_every_sequence_written_out(check, n, prior):
    sequences = ["".join(bits) for bits in product("01", repeat=n)]
    for k in {0, n // 3, n}:
        masses = betabinomial(n, Fraction(prior[0]) + k, Fraction(prior[1]) + n - k)
        check("ppc_sum", (k, n, *prior), *check_values(masses, k))
        runs = [0] * (n + 1)
        for sequence in sequences:
            ones = sequence.count("1")
            runs[max(map(len, sequence.split("0")))] += masses[ones] / math.comb(n, ones)
        for run in range(n + 1):
            check("ppc_longest_run", (run, k, n, *prior), *check_values(runs, run))


@pytest.mark.parametrize("level", [0.25, 0.5, 0.95, 1 - 2**-53])
@pytest.mark.parametrize("points", [3, 4, 8, 101])
@pytest.mark.parametrize(("k", "n"), [(0, 0), (0, 5), (5, 5), (6, 15), (4, 8), (0, 400), (130, 400)])
def test_grid_posterior(check, k, n, points, level):
    grid = [Fraction(index, points - 1) for index in range(points)]
    weights = [x**k * (1 - x) ** (n - k) for x in grid]
    total = sum(weights)
    masses = [weight / total for weight in weights]
    mean = sum(x * mass for x, mass in zip(grid, masses, strict=True))
    check(
        "grid_posterior", (k, n, 1, 1, points, level), mean, *(grid[i] for i in equal_tailed(masses, level))
    )


def test_a_grid_s_far_points_are_bounded_and_not_dropped(holds):
    weights = grid_weights(ONE * 300, ONE * 500, 60)
    assert all(holds(weight, i**300 * (60 - i) ** 500) for i, weight in enumerate(weights))


@pytest.mark.parametrize(("n", "m"), [(0, 0), (0, 3), (0, 7), (3, 0), (1, 1), (5, 9), (12, 4)])
@pytest.mark.parametrize("prior", PRIORS[:5])
@pytest.mark.parametrize("level", [0.5, 0.75, 0.9])
def test_predictive_calibration(check, n, m, prior, level):
    held = 0
    for k, chance in enumerate(betabinomial(n, *prior)):
        masses = betabinomial(m, Fraction(prior[0]) + k, Fraction(prior[1]) + n - k)
        lower, upper = equal_tailed(masses, level)
        held += chance * sum(masses[lower : upper + 1])
    check("predictive_calibration", (n, m, *prior, level), held)


@pytest.mark.parametrize(("n", "level"), [(1, 0.9), (7, 0.01), (30, 0.95), (61, 0.999)])
@pytest.mark.parametrize(("a", "b"), [(1, 1), (0.5, 0.5), (40, 400), (1e6, 1e6)])
def test_coverage_matches_a_sum_over_every_interval(check, n, level, a, b):
    z, tails = stats.norm.ppf((1 + level) / 2), [(1 - level) / 2, (1 + level) / 2]

    def intervals(k):
        yield stats.beta.ppf(tails, a + k, b + n - k)
        yield [(k + side * z * math.sqrt(k * (n - k) / n)) / n for side in (-1, 1)]
        half = z * math.sqrt(k * (n - k) / n + z * z / 4)
        yield [(k + z * z / 2 + side * half) / (n + z * z) for side in (-1, 1)]
        lower = stats.beta.ppf(tails[0], k, n - k + 1) if k else 0
        yield lower, stats.beta.ppf(tails[1], k + 1, n - k) if k < n else 1

    kinds = list(zip(*map(intervals, range(n + 1)), strict=True))
    for p in (1e-5, 0.031, 0.3, 0.4999, 0.83, 0.99999):
        masses = binomial(n, p)
        held = (compress(masses, (lower <= p <= upper for lower, upper in kind)) for kind in kinds)
        check("coverage", (p, n, a, b, level), *map(sum, held))


@pytest.mark.parametrize("p", [0, 1])
def test_only_the_credible_interval_misses_a_rate_at_the_edge(check, p):
    check("coverage", (p, 12, 1, 1, 0.95), 0, 1, 1, 1)


@pytest.mark.parametrize("p", [0.25, 0.75])
def test_an_interval_that_ends_exactly_at_p_covers_it(p):
    # After one trial the 50% Clopper-Pearson intervals are [0, 3/4] and [1/4, 1].
    def covered(rate):
        return right("coverage", p=rate, n=1, a=1, b=1, level=0.5)["clopper_pearson"]

    assert covered(p) == 1
    assert covered(math.nextafter(p, round(p))) == pytest.approx(0.75)


@pytest.mark.parametrize("p", [1e-100, 1 - 2**-53])
def test_a_tiny_coverage_keeps_its_digits(p):
    rare = min(mpmath.mpf(p), 1 - mpmath.mpf(p))
    found = right("coverage", p=p, n=10, a=1, b=1, level=0.95)["wald"]
    assert found == pytest.approx(float(10 * rare), rel=1e-13, abs=0)


def test_credible_intervals_that_meet_at_p_both_cover_it():
    # After one trial under a flat prior, one 50% interval ends at 1/2 and the other starts there.
    assert right("coverage", p=0.5, n=1, a=1, b=1, level=0.5)["credible"] == 1


def test_coverage_far_out_in_either_tail_of_k_is_decided():
    low, high = (
        right("coverage", p=0.5 + side * 2**-9, n=10_000, a=1e6, b=1e6, level=0.95)["credible"].text
        for side in (-1, 1)
    )
    assert low == high
    assert 0 < mpmath.mpf(low) < mpmath.mpf("1e-400")
