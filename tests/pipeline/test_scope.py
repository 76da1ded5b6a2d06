import numpy as np
import pytest

from crosscheck.errors import InputError
from crosscheck.families import QUANTITIES, lookup, lookup_all
from crosscheck.model.columns import holds_samples, size
from crosscheck.model.dtypes import FLOAT32, FLOAT64
from crosscheck.model.randomness import stream
from crosscheck.model.regimes import CLASSROOM, EXTREME, PRODUCTION
from crosscheck.pipeline.scope import Scope


def swept(name, where, dtype=FLOAT64, regime=PRODUCTION, count=200):
    quantity = lookup(name)
    return Scope.of([quantity], dtype, where).sweep(quantity, regime, stream(0), count)


@pytest.mark.parametrize("regime", [CLASSROOM, EXTREME], ids=lambda regime: regime.name)
def test_every_quantity_has_float32_cases(regime):
    for name, quantity in QUANTITIES.items():
        cases = swept(name, None, FLOAT32, regime, 10)
        assert size(cases) == 10 and quantity.admits(cases).all(), name
        for column in cases.values():
            values = np.concatenate([s.values for s in column]) if holds_samples(column) else column
            assert (values == values.astype(np.float32)).all() and np.isfinite(values).all(), name


def test_a_uniform_s_width_is_exact_in_float32():
    cases = swept("uniform_cdf", None, FLOAT32)
    low, high = (cases[name].astype(np.float32) for name in ("low", "high"))
    assert (low + (high - low) == high).all()


@pytest.mark.parametrize(
    ("name", "where", "holds"),
    [
        (
            "binom_cdf",
            "n = 137, 0.31 <= p <= 0.32",
            lambda c: (c["n"] == 137) & (abs(c["p"] - 0.315) < 0.006),
        ),
        ("beta_cdf", "a = 3.25; or b = 7.25", lambda c: (c["a"] == 3.25) | (c["b"] == 7.25)),
        ("norm_cdf", "mean = 0, sd = 1, -6 <= x <= 6", lambda c: (c["sd"] == 1) & (abs(c["x"]) <= 6)),
        ("beta_cdf", "a+b <= 20", lambda c: c["a"] + c["b"] <= 20),
    ],
)
def test_a_narrow_domain_gets_a_whole_sweep(name, where, holds):
    cases = swept(name, where)
    assert size(cases) == 200 and holds(cases).all()


@pytest.mark.parametrize("dtype", [FLOAT64, FLOAT32], ids=lambda dtype: dtype.name)
def test_an_open_end_leaves_out_just_that_value(dtype):
    cases = swept("binom_cdf", "0 < p < 1, k > 0, n<4", dtype)
    assert (set(cases["k"]), set(cases["n"])) == ({1, 2, 3}, {1, 2, 3})
    assert 0 < cases["p"].min() < 1e-6 and 1 - 1e-6 < cases["p"].max() < 1


def test_a_bound_is_rounded_like_the_cases():
    assert set(swept("binom_cdf", "p = 0.1", FLOAT32)["p"]) == {float(np.float32(0.1))}


def test_a_condition_binds_only_the_quantities_that_have_its_parameter():
    scope, quantile = Scope.of(lookup_all(["norm"]), FLOAT64, "x >= 0, sd = 1"), lookup("norm_quantile")
    cases = {"p": np.array([0.1, 0.1]), "mean": np.zeros(2), "sd": np.array([1.0, 2.0])}
    assert scope.claims(quantile, cases).tolist() == [True, False]


@pytest.mark.parametrize("where", ["m <= 3", "n < k", "n < 1.2.3", 5, "", "n >= 5, n <= 4", "right >= 1e-9"])
def test_what_is_no_region_of_the_inputs_is_refused(where):
    with pytest.raises(InputError, match="where: "):
        Scope.of([lookup("binom_cdf")], FLOAT64, where)
