"""Densities, quantiles and intervals against mpmath."""

import random
from fractions import Fraction

import mpmath
import pytest
from flint import arb
from mpmath import mpf

from crosscheck import right
from crosscheck.referee.kernels.balls import Imprecise
from crosscheck.referee.kernels.shortest import Density


def expit(u):
    return 1 / (1 + mpmath.exp(-u))


def below(u, a, b):
    """P(logit X <= u)."""
    if u > 0:
        return 1 - below(-u, b, a)
    return mpmath.betainc(a, b, 0, expit(u), regularized=True)


def logit_quantile(p, a, b):
    if p > 0.5:
        return -logit_quantile(1 - mpf(p), b, a)
    a, b = mpf(a), mpf(b)
    u = mpmath.log(a / b)
    for _ in range(200):
        mass = below(u, a, b)
        step = mpmath.log(p / mass) * mass * mpmath.beta(a, b) / (expit(u) ** a * expit(-u) ** b)
        u += step
        if abs(step) < 1e-55:
            return u
    raise AssertionError("the oracle did not converge")


def quantile(p, a, b):
    return expit(logit_quantile(p, a, b))


def ends(level, a, b):
    return quantile((1 - mpf(level)) / 2, a, b), quantile((1 + mpf(level)) / 2, a, b)


@pytest.mark.parametrize(("x", "a", "b"), [(0.3, 7, 10), (1e-300, 1e-6, 2.5), (0.25, 1e13, 3e13 / 4)])
def test_density(check, x, a, b):
    check("beta_pdf", (x, a, b), mpf(x) ** (mpf(a) - 1) * (1 - mpf(x)) ** (mpf(b) - 1) / mpmath.beta(a, b))


@pytest.mark.parametrize(("near", "text"), [(0.5, "inf"), (1, "7.0000000000000000000"), (1.5, "0")])
def test_density_at_the_ends(near, text):
    assert right("beta_pdf", x=0, a=near, b=7)["value"].text == text
    assert right("beta_pdf", x=1, a=7, b=near)["value"].text == text


@pytest.mark.parametrize("end", [0, 1])
def test_tails_and_quantiles_at_the_ends(check, end):
    for name in ("beta_cdf", "beta_quantile"):
        check(name, (end, 0.5, 3), end)
    for name in ("beta_sf", "beta_upper_quantile"):
        check(name, (end, 0.5, 3), 1 - end)


def test_quantiles_match_mpmath(check):
    rng = random.Random(3)
    for _ in range(40):
        a, b = (10 ** rng.choice([rng.uniform(-6, 2), rng.uniform(-1, 2.7)]) for _ in "ab")
        p = rng.choice([rng.random(), 10 ** rng.uniform(-9, 0)])
        check("beta_quantile", (p, a, b), quantile(p, a, b))
        check("beta_upper_quantile", (p, b, a), expit(-logit_quantile(p, a, b)))


@pytest.mark.parametrize("p", [5e-324, 1e-20, 0.3, 1 - 2**-53])
@pytest.mark.parametrize("shape", [1e-6, 0.7, 1e13])
def test_quantiles_far_outside_the_double_range(check, p, shape):
    check("beta_quantile", (p, shape, 1), mpf(p) ** (1 / mpf(shape)))
    check("beta_upper_quantile", (p, 1, shape), -mpmath.expm1(mpmath.log(p) / shape))


@pytest.mark.parametrize("level", [1e-9, 0.5, 0.95, 1 - 2**-53])
@pytest.mark.parametrize(("k", "n"), [(0, 1), (1, 1), (0, 18), (1, 30), (18, 120), (29, 30), (30, 30)])
def test_confidence_intervals(check, k, n, level):
    z, share = mpmath.erfinv(level) * mpmath.sqrt(2), mpf(k) / n
    margin = z * mpmath.sqrt(share * (1 - share) / n)
    check("wald", (k, n, level), max(share - margin, 0), min(share + margin, 1))
    centre, half = share + z * z / (2 * n), z * mpmath.sqrt(share * (1 - share) / n + (z / (2 * n)) ** 2)
    shrink = 1 + z * z / n
    check("wilson", (k, n, level), (centre - half) / shrink if k else 0, (centre + half) / shrink)
    check("jeffreys", (k, n, level), *ends(level, k + 0.5, n - k + 0.5))
    lower = ends(level, k, n - k + 1)[0] if k else 0
    check("clopper_pearson", (k, n, level), lower, ends(level, k + 1, n - k)[1] if k < n else 1)


@pytest.mark.parametrize(
    ("k", "n", "a", "b"),
    [(0, 0, 0.5, 0.5), (6, 15, 0.1, 4.3), (6, 6, 1 - 2**-53, 1.2e7), (3, 40, 1e-6, 1e-6)],
)
def test_posterior_adds_counts_to_the_prior_exactly(check, k, n, a, b):
    ones, zeros = mpf(a) + k, mpf(b) + n - k
    mean = ones / (ones + zeros)
    sd = mpmath.sqrt(mean * (1 - mean) / (ones + zeros + 1))
    check("posterior", (k, n, a, b, 0.9), mean, sd, quantile(0.5, ones, zeros), *ends(0.9, ones, zeros))


@pytest.mark.parametrize("level", [1e-12, 0.01, 0.5, 0.95, 1 - 1e-12])
@pytest.mark.parametrize(
    ("a", "b"), [(7, 10), (1.001, 3.5), (1 + 2**-30, 1 + 2**-29), (2.5, 400), (60, 60.5)]
)
def test_the_shortest_interval_has_equal_densities_and_the_mass_asked_for(check, a, b, level):
    def height(u):
        return (a - 1) * mpmath.log(expit(u)) + (b - 1) * mpmath.log(expit(-u))

    def conditions(lower, upper):
        return height(lower) - height(upper), below(upper, a, b) - below(lower, a, b) - level

    # The start is the referee's own answer; Newton's method then finds the true one next to it.
    start = mpf(right("hpd_interval", a=a, b=b, level=level)["lower"].text)
    end = mpf(right("hpd_interval", a=b, b=a, level=level)["lower"].text)
    with mpmath.workdps(110):
        lower, upper = mpmath.findroot(conditions, (mpmath.log(start / (1 - start)), mpmath.log(1 / end - 1)))
    check("hpd_interval", (a, b, level), expit(lower), expit(upper))
    check("hpd_interval", (b, a, level), expit(-upper), expit(-lower))


@pytest.mark.parametrize(("a", "b"), [(0.5, 30), (1, 2), (0.5, 1), (0.3, 0.6)])
def test_without_a_mode_inside_the_shortest_interval_touches_an_end(check, a, b):
    check("hpd_interval", (a, b, 0.8), 0, quantile(0.8, a, b))
    check("hpd_interval", (b, a, 0.8), 1 - quantile(0.8, a, b), 1)


def test_an_upper_end_below_the_mode_has_no_partner():
    with pytest.raises(Imprecise):
        Density(arb(7), arb(10)).partner(arb(-2))


def test_a_symmetric_shortest_interval_has_equal_tails(check):
    check("hpd_interval", (4.5, 4.5, 0.8), *ends(0.8, 4.5, 4.5))


def test_the_shortest_interval_shrinks_to_the_mode():
    found = right("hpd_interval", a=7, b=10, level=5e-324)
    assert Fraction(found["lower"].text) == Fraction(found["upper"].text) == Fraction(2, 5)
