import re
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import special, stats

import crosscheck
from crosscheck.families import lookup
from crosscheck.py_reference import intervals

QUICK = {"regime": "classroom", "cases": 50}


def test_a_sound_function_conforms_and_gets_ints_for_counts():
    seen = set()

    def cdf(k, n, p):
        seen.add((type(k), type(n), type(p)))
        return 1.0 if k == n else special.betaincc(k + 1, n - k, p)

    crosscheck.assert_conforms(cdf, "binom_cdf", **QUICK)
    assert seen == {(int, int, float)}


def test_a_fault_at_one_value_fails_with_its_region_and_a_witness():
    def cdf(x, a, b):
        return special.betainc(a, b, x) * (0.99 if b == 171 else 1)

    with pytest.raises(AssertionError, match=r"(?s)b = 171.*simplest .* b=171.*certified"):
        crosscheck.assert_conforms(cdf, "beta_cdf", regime="classroom", cases=0)


@pytest.mark.parametrize(
    ("function", "message"),
    [(lambda x, a, b: 1 / 0, "ZeroDivisionError"), (lambda x, a, b: None, "expected 1 number")],
)
def test_a_function_that_gives_no_number_fails(function, message):
    with pytest.raises(AssertionError, match=message):
        crosscheck.assert_conforms(function, "beta_cdf", **QUICK)


@pytest.mark.parametrize(
    "options",
    [
        {"regime": []},
        {"digits": 0},
        {"cases": 1e3},
        {"baseline": "absent.toml"},
        {"dtype": "float16"},
        {"absolute": -1},
        {"absolute": np.nan},
        {"like": "R"},
        {"quick": True, "cases": 5},
    ],
)
def test_bad_options_are_errors_rather_than_passes(options):
    with pytest.raises(crosscheck.CrosscheckError):
        crosscheck.assert_conforms(lambda x, a, b: 0.5, "beta_cdf", **options)


def rounded(quantity, error=0.0):
    def function(*case):
        right = crosscheck.right(quantity, **dict(zip(lookup(quantity).names, case, strict=True)))
        with np.errstate(over="ignore"):
            return [float(np.float32(float(value) * (1 - error))) for value in right.values()]

    return function


@pytest.mark.parametrize("quantity", ["beta_cdf", "norm_quantile", "t_logpdf", "wilson"])
def test_float32_passes_correct_rounding_and_fails_a_thousandth(quantity):
    crosscheck.assert_conforms(rounded(quantity), quantity, dtype=np.float32, cases=10)
    with pytest.raises(AssertionError, match="--dtype float32"):
        crosscheck.assert_conforms(rounded(quantity, 1e-3), quantity, dtype="float32", cases=10)


@pytest.mark.parametrize("quantity", ["lognorm_quantile", "geom_quantile"])
def test_what_float32_cannot_hold_is_right_when_rounded(quantity):
    crosscheck.assert_conforms(rounded(quantity), quantity, dtype="float32", regime="production", cases=40)


def test_float32_arithmetic_is_forgiven_its_ill_conditioning():
    def cdf(x, mean, sd):
        assert x.dtype == mean.dtype == np.float32
        return special.ndtr(x / sd - mean / sd)

    crosscheck.assert_conforms(cdf, "norm_cdf", dtype="float32", batch=True, cases=200)


def test_a_batch_has_one_shape_and_a_bad_case_fails_alone():
    shapes = set()

    def cdf(k, n, p):
        shapes.add((k.shape, k.dtype.name, p.dtype.name))
        if (n == 100).any():
            raise ValueError("a hundred")
        return stats.binom.cdf(k, n, p)

    with pytest.raises(AssertionError, match=r"(?s)error in \d+ cases, all with n = 100.*a hundred"):
        crosscheck.assert_conforms(cdf, "binom_cdf", batch=True, **QUICK)
    assert shapes == {((256,), "int64", "float64")}


@pytest.mark.parametrize("result", [lambda x: 0.5, lambda x: x[1:], lambda x: x + 0j, lambda x: None])
def test_a_batch_must_give_a_real_number_for_each_case(result):
    with pytest.raises(AssertionError, match="of 256 real numbers"):
        crosscheck.assert_conforms(lambda x, df: result(x), "t_cdf", batch=True, cases=1)


@pytest.mark.parametrize("shape", [tuple, np.column_stack, lambda ends: {"upper": ends[1], "lower": ends[0]}])
def test_a_batch_may_give_its_outputs_in_any_usual_shape(shape):
    def interval(k, n, level):
        return shape(intervals.clopper_pearson(k, n, level))

    crosscheck.assert_conforms(interval, "clopper_pearson", batch=True, regime="classroom", cases=5)


def test_a_module_is_checked_by_a_distribution_s_name(capsys):
    partial = SimpleNamespace(expon=SimpleNamespace(cdf=stats.expon.cdf, ppf=stats.expon.ppf))
    crosscheck.assert_conforms(partial, "expon", like="scipy", quick=True, batch=True)
    assert "Not offered, so not checked: expon_pdf, expon_logpdf, expon_logcdf" in capsys.readouterr().out
    with pytest.raises(AssertionError, match=r"expon_sf · ours 2\.0 · wrong value"):
        wrong = SimpleNamespace(expon_sf=lambda x, rate: np.exp(-x / rate))
        crosscheck.assert_conforms(wrong, "expon", quick=True, name="ours 2.0")
    for code, name in ((partial, "gamma"), (partial, "expon_sf"), (np.exp, "expon"), (partial, "wilson")):
        with pytest.raises(crosscheck.CrosscheckError):
            crosscheck.assert_conforms(code, name, like="scipy")


def test_nothing_outside_the_claimed_domain_is_sent_even_to_narrow_a_fault_down():
    seen = []

    def pmf(k, n, p):
        seen.append(n)
        return stats.binom.pmf(k, n, p) * (0.9 if n > 100 else 1)

    with pytest.raises(AssertionError, match="Only cases with 20 <= n <= 170"):
        crosscheck.assert_conforms(pmf, "binom_pmf", where="20 <= n <= 170", cases=30)
    assert (min(seen), max(seen)) == (20, 170)


def test_an_absolute_error_excuses_that_much_and_no_more(capsys):
    def sf(x, rate):
        return 1 - -np.expm1(-x * rate)

    crosscheck.assert_conforms(sf, "expon_sf", absolute=1e-15, quick=True)
    assert re.search(r"1e-15 is allowed: [1-9]\d* of \d+ passing answers needed it", capsys.readouterr().out)
    with pytest.raises(AssertionError, match="--absolute 1e-18"):
        crosscheck.assert_conforms(sf, "expon_sf", absolute=1e-18, quick=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"absolute": 0.5}, "excuses nearly any answer"),
        ({"where": "a >= 1e12"}, "no case of classroom or production has a >= 1e12"),
        ({"where": "a+b <= 0.001"}, "no case"),
    ],
)
def test_no_option_gives_a_pass_on_nothing(options, message):
    with pytest.raises(crosscheck.CrosscheckError, match=message):
        crosscheck.assert_conforms(lambda x, a, b: 0.5, "beta_cdf", quick=True, **options)


@pytest.mark.parametrize(("options", "most"), [({"cases": 10}, 300), ({"quick": True}, 700)])
def test_a_small_check_sends_few_cases(options, most):
    sent = []
    crosscheck.assert_conforms(
        lambda x, a, b: sent.append(x) or special.betainc(a, b, x), "beta_cdf", **options
    )
    assert most / 4 < len(sent) < most
