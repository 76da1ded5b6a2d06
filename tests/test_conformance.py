import pytest
from scipy import special

import crosscheck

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
        crosscheck.assert_conforms(cdf, "beta_cdf", **QUICK)


@pytest.mark.parametrize(
    ("function", "message"),
    [(lambda x, a, b: 1 / 0, "ZeroDivisionError"), (lambda x, a, b: None, "expected 1 number")],
)
def test_a_function_that_gives_no_number_fails(function, message):
    with pytest.raises(AssertionError, match=message):
        crosscheck.assert_conforms(function, "beta_cdf", **QUICK)


@pytest.mark.parametrize(
    "options", [{"regime": []}, {"digits": 0}, {"cases": 1e3}, {"baseline": "absent.toml"}]
)
def test_bad_options_are_errors_rather_than_passes(options):
    with pytest.raises(crosscheck.CrosscheckError):
        crosscheck.assert_conforms(lambda x, a, b: 0.5, "beta_cdf", **options)
