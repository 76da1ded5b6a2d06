"""Every distribution's eight functions against mpmath, and their exact and infinite values."""

import math
from decimal import Decimal
from types import SimpleNamespace

import mpmath
import pytest
from mpmath import mpf

from crosscheck import right
from crosscheck.families import DISTRIBUTIONS, lookup
from crosscheck.referee import hyper
from crosscheck.referee.derived import derive
from crosscheck.referee.kernels.balls import Precision
from crosscheck.referee.loop import VANISHED, accuracy, enclose, narrow

PARAMETERS = {
    "norm": [(-3.3, 0.7), (1e9, 1e-3)],
    "lognorm": [(-2.2, 0.15), (90, 8)],
    "logistic": [(2.5, 0.3)],
    "cauchy": [(-1.1, 40)],
    "uniform": [(-0.3, 2.1)],
    "expon": [(0.07,)],
    "weibull": [(0.3, 7.7), (900, 0.5)],
    "gamma": [(0.4, 3.3), (1, 0.1), (7.5, 0.045), (61.3, 1), (420.5, 2.2)],
    "chisq": [(1,), (24,)],
    "t": [(0.6,), (7,), (340.5,)],
    "f": [(0.7, 1.52), (2, 9), (61, 430)],
    "beta": [(0.9, 2.5), (500, 30.5)],
    "binom": [(16, 0.97), (900, 0.3)],
    "betabinom": [(40, 0.6, 3.5), (300, 80, 55.5)],
    "poisson": [(0.02,), (33.3,), (719.13,)],
    "geom": [(0.91,), (1e-9,)],
    "nbinom": [(0.3, 0.01), (269, 0.405)],
    "hyper": [(5, 3, 4), (453, 1500, 840), (40_000, 30_000, 25_000)],
    "ncchisq": [(0.6, 0.3), (2.9, 27.6)],
    "ncf": [(1.3, 0.8, 0.07), (7, 40, 12.5)],
    "nct": [(0.7, 0.4), (19, -3.5)],
}
LAWS = [(name, parameters) for name, sets in PARAMETERS.items() for parameters in sets]
# Which tail, and its size.
PLACES = [(0, 1e-25), (0, 0.31), (1, 0.04), (1, 1e-25)]


def value(name, *arguments):
    return right(name, **dict(zip(lookup(name).names, arguments, strict=True)))["value"]


def log_of(chance, complement):
    return mpmath.log(chance) if chance < 0.5 else mpmath.log1p(-complement)


def test_every_distribution_is_compared():
    assert set(PARAMETERS) == set(DISTRIBUTIONS)


@pytest.mark.parametrize(("name", "parameters"), LAWS)
def test_the_eight_functions_match_mpmath(check, textbook, name, parameters):
    declared, exact = DISTRIBUTIONS[name], list(map(mpf, parameters))
    named = declared.quantity_name
    low, high = declared.support({p.name: v for p, v in zip(declared.parameters, parameters, strict=True)})
    density, tails = textbook.FORMULAS[name]
    for side, p in PLACES:
        inverse = named("upper_quantile" if side else "quantile")
        x = value(inverse, p, *parameters)
        if declared.discrete:
            ends = {low - 1: (0, 1), high: (1, 0)}
            before, at = (ends.get(k) or tails(mpf(k), *exact) for k in (x - 1, x))
            assert before[1] > p >= at[1] if side else before[0] < p <= at[0]
            check(inverse, (p, *parameters), int(x))
        elif low < x < high:
            check(inverse, (p, *parameters), textbook.polished(name, side, p, mpf(x.text), *exact))
        if not (low < x < high or (declared.discrete and x < high)):
            continue
        height, (lower, upper) = density(mpf(float(x)), *exact), tails(mpf(float(x)), *exact)
        truths = {"density": height, "log_density": mpmath.log(height), "cdf": lower, "sf": upper}
        for function, truth in (
            truths | {"logcdf": log_of(lower, upper), "logsf": log_of(upper, lower)}
        ).items():
            check(named(function), (x, *parameters), truth)


@pytest.mark.parametrize(("name", "parameters"), LAWS)
def test_the_first_precision_is_enough(name, parameters):
    named = DISTRIBUTIONS[name].quantity_name
    for side, p in PLACES:
        inverse = named("upper_quantile" if side else "quantile")
        x = value(inverse, p, *parameters)
        for quantity, first in (inverse, p), *((named(f), x) for f in ("density", "cdf", "sf")):
            case = dict(zip(lookup(quantity).names, map(float, (first, *parameters)), strict=True))
            assert lookup(quantity).complaint(case) or narrow(
                *enclose(lookup(quantity), case, 128), accuracy(20)
            )


@pytest.mark.parametrize(
    ("name", "arguments", "text"),
    [
        # Outside the support, and at its ends
        ("gamma_pdf", (-1, 2, 1), "0"),
        ("gamma_logpdf", (-1e-300, 0.5, 1), "-inf"),
        ("gamma_logpdf", (0, 3, 7), "-inf"),
        ("gamma_logpdf", (0, 0.5, 7), "inf"),
        ("gamma_pdf", (0, 1, 4), "0.25000000000000000000"),
        ("weibull_pdf", (0, 0.3, 7), "inf"),
        ("weibull_logsf", (-2, 3, 1), "0"),
        ("lognorm_pdf", (0, 1, 2), "0"),
        ("lognorm_logcdf", (0, 1, 2), "-inf"),
        ("f_pdf", (0, 1, 5), "inf"),
        ("ncf_logpdf", (0, 2, 5, 3), "-1.5000000000000000000"),
        ("ncchisq_pdf", (0, 3, 1), "0"),
        ("uniform_pdf", (3, 1, 3), "0.50000000000000000000"),
        ("uniform_logsf", (3, 1, 3), "-inf"),
        ("uniform_logcdf", (4, 1, 3), "0"),
        ("poisson_logcdf", (-1, 2), "-inf"),
        ("hyper_pmf", (2, 5, 1, 4), "0"),
        ("hyper_logsf", (2, 5, 1, 4), "0"),
        ("hyper_sf", (4, 5, 1, 4), "0"),
        ("nbinom_logpmf", (2, 0.5, 1), "-inf"),
        ("geom_logsf", (0, 1), "-inf"),
        # Probabilities of 0 and 1
        ("norm_quantile", (0, 3, 2), "-inf"),
        ("nct_upper_quantile", (0, 3, 2), "inf"),
        ("f_quantile", (1, 3, 2), "inf"),
        ("gamma_upper_quantile", (1, 3, 2), "0"),
        ("uniform_quantile", (1, -3, -2), "-2.0000000000000000000"),
        # Exact zeros
        *[(f"{name}_quantile", (0.5, 0, 0.3), "0") for name in ("norm", "logistic", "cauchy")],
        ("t_upper_quantile", (0.5, 3.3), "0"),
        ("nct_quantile", (0.5, 3.3, 0), "0"),
        ("cauchy_quantile", (0.25, 0.3, 0.3), "0"),
        ("cauchy_quantile", (0.75, -0.3, 0.3), "0"),
        ("uniform_quantile", (0.25, -0.1, 0.30000000000000004), "6.9388939039072283776e-18"),
        ("uniform_quantile", (0.25, -1, 3), "0"),
        ("uniform_logpdf", (0.7, 0.5, 1.5), "0"),
        ("logistic_logpdf", (0.3, 0.3, 0.25), "0"),
        ("expon_logpdf", (0, 1), "0"),
        ("gamma_logpdf", (0, 1, 1), "0"),
        ("weibull_logpdf", (0, 1, 1), "0"),
        ("f_logpdf", (0, 2, 3.3), "0"),
        ("beta_logpdf", (0.3, 1, 1), "0"),
        ("beta_logpdf", (0.5, 2, 1), "0"),
        ("beta_logpdf", (0.75, 1, 0.5), "0"),
        ("beta_logpdf", ((7 / 8) ** 8, 7 / 8, 1), "0"),
        ("betabinom_logpmf", (0, 0, 0.3, 0.7), "0"),
        ("hyper_logpmf", (3, 7, 0, 3), "0"),
        ("hyper_logpmf", (7, 7, 2, 9), "0"),
        ("binom_logpmf", (5, 5, 1), "0"),
        ("nbinom_logpmf", (0, 2.5, 1), "0"),
        # Logs next to 0, and the far side of the double range
        ("binom_logpmf", (0, 1, 2.0**-1000), "-9.3326361850321887899e-302"),
        ("gamma_logpdf", (2.0**-1000, 1, 1), "-9.3326361850321887899e-302"),
        ("expon_logsf", (2.0**-1000, 1), "-9.3326361850321887899e-302"),
        ("norm_logcdf", (-(2.0**1000), 0, 2.0**-300), "-2.3820930975753391179e+782"),
        ("weibull_logsf", (1e10, 1e6, 1), "-1.0000000000000000000e+10000000"),
        ("weibull_sf", (1e10, 1e6, 1), VANISHED),
        ("norm_logsf", (-1e100, 0, 1), VANISHED),
        # Ties take the least k
        ("geom_quantile", (0.875, 0.5), "2"),
        ("geom_upper_quantile", (0.125, 0.5), "2"),
        ("nbinom_upper_quantile", (0.5, 1001, 0.5), "1000"),
        ("hyper_quantile", (0.5, 5001, 5001, 5001), "2500"),
        ("binom_upper_quantile", (0.5, 10**12 + 1, 0.5), "500000000000"),
    ],
)
def test_special_values(name, arguments, text):
    found = value(name, *arguments)
    assert (found.text, found) == (text, float(Decimal(text)))


def test_a_density_next_to_one_is_not_taken_for_one(check):
    x = math.nextafter(0.5, 1)
    check("beta_logpdf", (x, 2, 1), mpmath.log(2 * mpf(x)))


def test_a_count_beyond_the_doubles_keeps_every_digit():
    k = int(value("geom_upper_quantile", 5e-324, 1e-13).text)
    assert k + 1 == mpmath.ceil(mpmath.log(5e-324) / mpmath.log1p(-1e-13))
    assert int(value("nbinom_quantile", 0.5, 1e13, 1e-13).text) % 2**20


@pytest.mark.parametrize("bits", [0, 4, 30])
def test_hypergeometric_masses_cut_short_still_hold_the_tail(holds, textbook, bits):
    for k in (930, 990):
        ball = hyper.by_masses(k, 4000, 6000, 2500, bits - 1)
        assert holds(ball, textbook.hyper_tails(*map(mpf, (k, 4000, 6000, 2500)))[0])


def test_a_new_family_needs_only_a_log_density_and_tails(holds):
    def log_density(x, location, scale):
        z = (x - location) / scale
        return -z - (-z).exp() - scale.log()

    def tails(x, location, scale):
        log_lower = -((location - x) / scale).exp()
        return log_lower.exp(), -log_lower.expm1()

    def gumbel(function, first, location):
        formulas = SimpleNamespace(log_density=log_density, tails=tails)
        return derive(DISTRIBUTIONS["logistic"], formulas, function)(first, location, 0.001)

    with Precision(192):
        assert holds(gumbel("logcdf", -0.01, 0), -mpmath.exp(mpf(0.01) / 0.001))
        assert gumbel("upper_quantile", 0, 0) == math.inf
        distance = gumbel("upper_quantile", 1e-200, 1e9) - 1e9
    assert holds(distance, -mpmath.log(-mpmath.log1p(-1e-200)) * 0.001)
    assert distance.rel_accuracy_bits() > 100


@pytest.mark.parametrize(("x", "cdf"), [(-1, 0), (2, 0), (3, 1), (4, 1)])
def test_a_family_s_tails_are_asked_only_inside_the_support(x, cdf):
    assert derive(DISTRIBUTIONS["uniform"], SimpleNamespace(), "cdf")(x, 2.0, 3.0) == cdf
