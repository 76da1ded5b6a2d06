"""The tests' right values against textbook formulas in mpmath and fractions, and against counting."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, count, product
from math import comb

import pytest
from mpmath import mp, mpf

from crosscheck import right
from crosscheck.cases import sweep
from crosscheck.cases.fixtures import records
from crosscheck.families import lookup
from crosscheck.families.stat_tests import QUANTITIES
from crosscheck.model.columns import row, sizes, take
from crosscheck.model.randomness import stream
from crosscheck.model.regimes import CLASSROOM


def real(value):
    return mpf(value.numerator) / value.denominator


def root(function, low, high):
    """Of a monotone function, by halving and then by secants."""
    low, high, rising = mpf(low), mpf(high), function(mpf(high)) > 0
    for _ in range(10):
        middle = (low + high) / 2
        low, high = (low, middle) if (function(middle) > 0) == rising else (middle, high)
    return mp.findroot(function, (low, high), verify=False)


def f_tail(explained, df1, residual, df2):
    share = real(Fraction(residual) / (explained + residual))
    return mp.betainc(real(Fraction(df2)) / 2, mpf(df1) / 2, 0, share, regularized=True)


def chi_square_tail(statistic, df):
    return mp.gammainc(mpf(df) / 2, real(statistic) / 2, regularized=True)


def critical_t(df, alpha):
    def excess(log):
        return mp.log(mp.betainc(df / 2, 0.5, 0, df / (df + mp.exp(2 * log)), regularized=True) / alpha)

    return mp.exp(root(excess, -9, 3 + (40 - mp.log(alpha)) / df))


def gamma_quantile(chance, shape):
    def excess(log):
        x = mp.exp(log)
        series = mp.hyp1f1(1, shape + 1, x, maxterms=10**6)
        return shape * log - x - mp.loggamma(shape + 1) + mp.log(series / chance)

    reach = 7 / mp.sqrt(shape) + 20 / shape
    return mp.exp(root(excess, mp.log(shape) - reach, mp.log(shape + 7 * mp.sqrt(shape) + 20)))


def tables(k1, n1, k2, n2):
    return {k: comb(n1, k) * comb(n2, k1 + k2 - k) for k in range(max(0, k1 + k2 - n2), min(n1, k1 + k2) + 1)}


def fisher_test(k1, n1, k2, n2):
    ways = tables(k1, n1, k2, n2)
    sides = (lambda k: ways[k] * 10**7 <= ways[k1] * (10**7 + 1), lambda k: k <= k1, lambda k: k >= k1)
    return [Fraction(sum(ways[k] for k in filter(side, ways)), sum(ways.values())) for side in sides]


def odds_ratio(k1, n1, k2, n2, level):
    ways, tail = tables(k1, n1, k2, n2), (1 - mpf(level)) / 2

    def solve(value, target):
        def excess(log):
            weights = {k: count * mp.exp(log * (k - k1)) for k, count in ways.items()}
            return (
                mp.fsum(value(k) * weight for k, weight in weights.items()) / mp.fsum(weights.values())
                - target
            )

        return mp.exp(root(excess, -50, 50))

    lower = 0 if k1 == min(ways) else solve(lambda k: k >= k1, tail)
    upper = mp.inf if k1 == max(ways) else solve(lambda k: k <= k1, tail)
    return [0 if not lower else mp.inf if upper == mp.inf else solve(lambda k: k, k1), lower, upper]


def chisq_test(counts, rows, correction=0):
    width = len(counts) // rows
    statistic = 0
    for i, j in product(range(rows), range(width)):
        expected = Fraction(sum(counts[i * width : (i + 1) * width]) * sum(counts[j::width]), sum(counts))
        statistic += max(0, abs(counts[i * width + j] - expected) - correction) ** 2 / expected
    return [statistic, (rows - 1) * (width - 1), chi_square_tail(statistic, (rows - 1) * (width - 1))]


def chisq_test_2x2(k1, n1, k2, n2):
    plain, yates = (chisq_test([k1, n1 - k1, k2, n2 - k2], 2, half) for half in (0, Fraction(1, 2)))
    return plain[::2] + yates[::2]


def mcnemar_test(b, c):
    statistic = Fraction(max(0, abs(b - c) - 1) ** 2, b + c)
    as_far = sum(comb(b + c, k) for k in range(b + c + 1) if abs(2 * k - b - c) >= abs(b - c))
    return [statistic, chi_square_tail(statistic, 1), Fraction(as_far, 2 ** (b + c))]


def poisson_interval(k, exposure, level):
    tail = (1 - mpf(level)) / 2
    return [gamma_quantile(tail, k) / exposure if k else 0, gamma_quantile(1 - tail, k + 1) / exposure]


def poisson_posterior(k, exposure, shape, rate, level):
    shape, rate, tail = mpf(shape) + k, mpf(rate) + exposure, (1 - mpf(level)) / 2
    return [
        shape / rate,
        mp.sqrt(shape) / rate,
        *(gamma_quantile(p, shape) / rate for p in (0.5, tail, 1 - tail)),
    ]


def t_test_power(n, effect, alpha):
    """The normal tails, averaged over the log of the sample's standard deviation by the trapezoid rule."""
    if n == 2:  # the variance is exponential, which gives a closed form
        return [-mp.expm1(mp.log1p(-alpha) - mpf(effect) ** 2 / 2 * alpha * (2 - mpf(alpha)))]
    df, ncp = mpf(2 * n - 2), abs(effect) * mp.sqrt(mpf(n) / 2)
    critical, scale = critical_t(df, alpha), mp.log(2) + df / 2 * mp.log(df / 2) - mp.loggamma(df / 2)
    start, step = mp.log(min(1, (ncp + 1) / critical)), 0.35 / mp.sqrt(2 * df + ncp**2 + 100)
    total = 0
    for indices in count(), count(-1, -1):
        for index in indices:
            s = mp.exp(start + index * step)
            term = s**df * mp.exp(scale - df * s * s / 2)
            term *= mp.ncdf(ncp - critical * s) + mp.ncdf(-ncp - critical * s)
            total += term
            if term < total * 1e-56:
                break
    return [total * step]


def mean(x):
    return sum(map(Fraction, x)) / len(x)


def products(x, y):
    centres = mean(x), mean(y)
    return sum((Fraction(a) - centres[0]) * (Fraction(b) - centres[1]) for a, b in zip(x, y, strict=True))


def t_test(estimate, null, variance, df, level):
    error = mp.sqrt(real(variance))
    margin = error * critical_t(real(Fraction(df)), 1 - mpf(level))
    p_value = f_tail((estimate - null) ** 2 / variance, 1, df, df)
    return [real(estimate - null) / error, df, p_value, real(estimate) - margin, real(estimate) + margin]


def t_test_one_sample(x, mu, level):
    return t_test(mean(x), Fraction(mu), products(x, x) / len(x) / (len(x) - 1), len(x) - 1, level)


def t_test_welch(x, y, level):
    u, v = (products(s, s) / len(s) / (len(s) - 1) for s in (x, y))
    return t_test(
        mean(x) - mean(y), 0, u + v, (u + v) ** 2 / (u**2 / (len(x) - 1) + v**2 / (len(y) - 1)), level
    )


def t_test_pooled(x, y, level):
    df = len(x) + len(y) - 2
    return t_test(
        mean(x) - mean(y), 0, (products(x, x) + products(y, y)) / df * (df + 2) / len(x) / len(y), df, level
    )


def anova_oneway(y, group):
    parts = [[value for value, own in zip(y, group, strict=True) if own == label] for label in set(group)]
    between = sum(len(part) * (mean(part) - mean(y)) ** 2 for part in parts)
    within, df1, df2 = sum(products(part, part) for part in parts), len(parts) - 1, len(y) - len(parts)
    return [between / df1 / (within / df2), f_tail(between, df1, within, df2)]


def linear_fit(x, y):
    slope = products(x, y) / products(x, x)
    intercept = mean(y) - slope * mean(x)
    residual = sum((Fraction(b) - intercept - slope * Fraction(a)) ** 2 for a, b in zip(x, y, strict=True))
    variance, explained = residual / (len(x) - 2) / products(x, x), products(y, y) - residual
    errors = [mp.sqrt(real(variance * mean([Fraction(a) ** 2 for a in x]))), mp.sqrt(real(variance))]
    return [intercept, slope, *errors, explained / products(y, y), f_tail(explained, 1, residual, len(x) - 2)]


def pearson_test(x, y, level):
    _, slope, _, _, square, p_value = linear_fit(x, y)
    r, margin = (
        mp.sign(real(slope)) * mp.sqrt(real(square)),
        mp.erfinv(level) * mp.sqrt(mpf(2) / (len(x) - 3)),
    )
    return [r, p_value, mp.tanh(mp.atanh(r) - margin), mp.tanh(mp.atanh(r) + margin)]


def ranks(values):
    return [sum(v < value for v in values) + Fraction(values.count(value) + 1, 2) for value in values]


def splits(values, size):
    for chosen in combinations(range(len(values)), size):
        yield [values[i] for i in chosen], [v for i, v in enumerate(values) if i not in chosen]


def wins(x, y):
    return sum(Fraction((a > b) + (a >= b), 2) for a, b in product(x, y))


def rank_sum_test(x, y):
    distances = [abs(2 * wins(*split) - len(x) * len(y)) for split in splits(x + y, len(x))]
    return [wins(x, y), mean([distance >= distances[0] for distance in distances])]


def ks_test(x, y):
    def gap(a, b):
        return max(abs(mean([v <= at for v in a]) - mean([v <= at for v in b])) for at in a + b)

    gaps = [gap(*split) for split in splits(x + y, len(x))]
    return [gaps[0], mean([other >= gaps[0] for other in gaps])]


def signed_rank_test(x):
    ways, positive = Counter([0]), signed_rank_test_normal(x)[0]
    for rank in range(1, len(x) + 1):
        ways += Counter({total + rank: number for total, number in ways.items()})
    as_far = [
        number
        for total, number in ways.items()
        if abs(2 * total - max(ways)) >= abs(2 * positive - max(ways))
    ]
    return [positive, Fraction(sum(as_far), 2 ** len(x))]


def corrected(distance, variance):
    return 2 * mp.ncdf(-real(max(Fraction(0), abs(distance) - Fraction(1, 2))) / mp.sqrt(real(variance)))


def rank_sum_test_normal(x, y):
    """The variance is that of a sum of ranks drawn without replacement."""
    order, pairs = ranks(x + y), len(x) * len(y)
    variance = products(order, order) * pairs / len(order) / (len(order) - 1)
    return [wins(x, y), corrected(wins(x, y) - Fraction(pairs, 2), variance)]


def signed_rank_test_normal(x):
    kept = [value for value in x if value]
    order = ranks(list(map(abs, kept)))
    positive = sum(rank for rank, value in zip(order, kept, strict=True) if value > 0)
    return [positive, corrected(positive - sum(order) / 2, sum(rank**2 for rank in order) / 4)]


SMALL = {"rank_sum_test": 4, "ks_test": 4, "odds_ratio": 40}
DEAR = {"odds_ratio": 4, "t_test_power": 3, "poisson_interval": 4, "poisson_posterior": 3}


@pytest.mark.parametrize("quantity", QUANTITIES, ids=lambda quantity: quantity.name)
def test_swept_cases(check, quantity):
    cases = sweep(quantity, CLASSROOM, stream(7, quantity.name), 200)
    for name in quantity.names if quantity.name in SMALL else ():
        cases = take(cases, sizes(cases[name]) <= SMALL[quantity.name])
    for index in range(DEAR.get(quantity.name, 6)):
        arguments = quantity.arguments(row(cases, index))
        check(quantity.name, arguments, *globals()[quantity.name](*arguments))


@pytest.mark.parametrize("effect", [0, 5e-324, 0.3, 14, 100])
@pytest.mark.parametrize("alpha", [5e-324, 1e-5, 0.05, 0.9])
def test_the_power_of_two_against_two(check, effect, alpha):
    check("t_test_power", (2, effect, alpha), *t_test_power(2, effect, alpha))


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize("level", [0.5, 0.5 + 2**-53])
def test_an_interval_ends_at_zero_only_if_it_does_so_exactly(check, side, level):
    margin = 1 if level == 0.5 else mp.tan(mp.pi * level / 2)
    check(
        "t_test_one_sample", ([0, 2 * side], 0, level), side, 1, Fraction(1, 2), side - margin, side + margin
    )


def test_an_end_is_found_though_it_cancels_over_the_whole_range_of_doubles():
    """With s = 5e-324 / 2^1022, df is 1 + 2 s², and the margin 2^1022 (1 + s² / 2 + 2 s² dt/d(df))."""
    found = right("t_test_welch", x=[-5e-324, 5e-324], y=[0, 2.0**1023], level=0.5)["upper"]
    slope = mp.diff(lambda df: critical_t(df, mpf(0.5)), 1, h=mpf(10) ** -15)
    assert abs(mpf(found.text) / (mpf(2) ** (1022 - 2 * 2096) * (0.5 + 2 * slope)) - 1) < 1e-18


@pytest.mark.parametrize(("shift", "likelier"), [(4, ()), (6, range(-3, 4))])
def test_fisher_s_test_forgives_one_part_in_ten_million(shift, likelier):
    """At a shift of j, a table is exp(-4e-9 j²) times as likely as the middle one."""
    n, k = 10**9, 5 * 10**8
    mass = sum(mp.binomial(n, k + j) ** 2 for j in likelier) / mp.binomial(2 * n, n)
    found = right("fisher_test", k1=k + shift, n1=n, k2=k - shift, n2=n)["two_sided"]
    assert found == pytest.approx(float(1 - mass), rel=1e-15)


def test_an_alpha_that_a_low_precision_takes_for_one_gives_no_wrong_power(check):
    check("t_test_power", (2, 1e-3, 1 - 2**-30), *t_test_power(2, 1e-3, 1 - 2**-30))


def test_a_huge_effect_may_still_have_no_power():
    found = right("t_test_power", n=65, effect=100, alpha=5e-324)["value"]
    assert found == pytest.approx(float(t_test_power(65, 100, 5e-324)[0]), rel=1e-15, abs=0)


@pytest.mark.parametrize(
    "record",
    [r for r in records() if "engine" in r and lookup(r["quantity"]) in QUANTITIES],
    ids=lambda record: record["note"],
)
def test_each_upstream_fault_is_confirmed_without_the_referee(record):
    with mp.workdps(40):
        truths = globals()[record["quantity"]](**record["args"])
        for text, truth in zip(record["right"].values(), truths, strict=True):
            value = real(truth) if isinstance(truth, Fraction) else truth
            assert mpf(text) == value or abs(mpf(text) / value - 1) < 1e-18
