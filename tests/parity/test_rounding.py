"""Rounding error is no alarm, and nothing else hides behind it."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import strategies as st
from scipy import special

import crosscheck
from crosscheck.parity.comparing.rounding import is_erratic

TENTHS = st.integers(-30, 30).map(lambda k: k / 10)
DATA = st.lists(TENTHS, min_size=2, max_size=6)


def wilson_lower(n):
    z = 1.959963984540054
    return (z * z / (2 * n) - z * math.sqrt(z * z / (4 * n * n))) / (1 + z * z / n)


def slope(x):
    return np.polyfit(np.arange(len(x)), x, 1)[0]


ROUNDING = {
    "mean": (lambda x: sum(x) / len(x), "mean(x)", DATA),
    "constant data": (lambda x: np.std(x, ddof=1), "sd(x)", TENTHS.map(lambda x: [x] * 3)),
    "centred sum": (lambda x: np.sum(x - np.mean(x)), "sum(x - mean(x))", DATA.map(np.array)),
    "data frame": (lambda x: x.a - x.a.mean(), "x$a - mean(x$a)", DATA.map(lambda a: pd.DataFrame({"a": a}))),
    "slope": (slope, "coef(lm(x ~ seq_along(x)))[[2]]", st.lists(st.integers(0, 2), min_size=3, max_size=5)),
    "flat slope": (slope, "coef(lm(x ~ seq_along(x)))[[2]]", st.just([1.1, 26.55, 1.1])),
    "small residual": (
        lambda x: x[2] - np.polyval(np.polyfit(np.arange(5), x, 1), 2),
        "resid(lm(x ~ seq_along(x)))[[3]]",
        st.integers(1, 99).map(lambda k: [-900.1, -400.3, k / 1e5, 400.3, 900.1]),
    ),
    "sine": (lambda x: math.sin(math.pi * x), "sinpi(x)", st.integers(0, 20)),
    "large data that cancel": (
        lambda x: sum(x) / len(x),
        "mean(x)",
        DATA.map(lambda x: [1e9, *x, -1e9]),
    ),
    "small beside large": (lambda x: np.mean(x), "mean(x)", st.just(np.array([1e9, 1e-8, -1e9]))),
    "large data, centred": (lambda x: x - np.mean(x), "x - mean(x)", DATA.map(lambda x: np.add(x, 1e9))),
    "zero in R": (lambda x: wilson_lower(x), "0", st.integers(1, 500)),
    "zero in Python": (lambda x: 0.0, "sqrt(x)^2 / x - 1", st.floats(1, 100)),
}

REAL = {
    "lost tail": (lambda x: 1 - special.ndtr(x), "pnorm(-x)", st.floats(9, 30)),
    "lost tail in R": (lambda x: special.ndtr(-x), "1 - pnorm(x)", st.floats(9, 30)),
    "tiny beside large": (lambda x: np.log(np.add(x, 1)), "log1p(x)", st.just([1e-20, 1.0])),
    "small beside large": (lambda x: np.log(np.add(x, 1)), "log1p(x)", st.just([2e-8, 0.01])),
    "halves": (lambda x: float(math.floor(x + 0.5)), "round(x)", st.just(2.5)),
    "threshold": (lambda x: float(x > 0.5), "as.numeric(x >= 0.5)", st.just(0.5)),
    "small bias at a jump": (lambda x: 1e-3 + 1e-11, "1e-3 * (x >= 0.5)", st.just(0.5)),
    "ties": (lambda x: [1.0, 2.0], "rank(x)", st.just([0.3, 0.3])),
    "special case at a pole": (lambda x: 1.0, "if (sd(x) == 0) 0 else 1 / sd(x)", st.just([2.0, 2.0])),
    "tiny and whole only": (lambda x: 0.0, "if (x == floor(x)) 0.1^x else 0", st.just(20)),
    "one-pass variance": (
        lambda x: np.mean(np.square(x)) - np.mean(x) ** 2,
        "var(x) / 2",
        st.just([1e6, 1e6 + 0.1]),
    ),
    "near overflow": (lambda x: x / 2, "x", st.just(1e308)),
    "small bias on a flat slope": (lambda x: 1e-12, "(x[3] - x[1]) / 2", st.just([1.1, 26.55, 1.1])),
    "small bias": (lambda x: sum(x) + 1e-12, "sum(x)", st.just([0.1, 0.2, -0.3])),
    "sign of a small difference": (lambda x: x[0] - x[1], "x[2] - x[1]", st.just([1e-6, 1e-6 + 1e-15])),
    "zero beside a large number": (lambda x: x[0] + 1e-8, "x[1]", st.just([0.0, 1e9])),
}

MICROSECONDS = st.lists(st.integers(17 * 10**14, 17 * 10**14 + 9), min_size=3, max_size=5, unique=True)
# A right port, a wrong one, and R.
ILL_CONDITIONED = {
    "off by one": (lambda x: float(x[1] - x[0]), lambda x: x[1] - x[0] + 1.0, "x[2] - x[1]"),
    "wrong sign": (lambda x: float(x[1] - x[0]), lambda x: float(x[0] - x[1]), "x[2] - x[1]"),
    "wrong divisor": (lambda x: np.std(np.subtract(x, x[0]), ddof=1), np.std, "sd(x - x[1])"),
}


@pytest.mark.parametrize("name", ROUNDING)
def test_a_true_zero_computed_as_a_tiny_number_passes_live_and_replayed(r, name, tmp_path, without_r):
    python, body, strategy = ROUNDING[name]
    pair = python, r(f"function(x) {body}"), {"x": strategy}
    assert not crosscheck.assert_parity(*pair, examples=40, snapshot=tmp_path / "s.json").replayed
    without_r()
    assert crosscheck.assert_parity(*pair, examples=40, snapshot=tmp_path / "s.json").replayed


@pytest.mark.parametrize("name", REAL)
def test_a_real_difference_is_not_taken_for_rounding(r, name):
    python, body, strategy = REAL[name]
    with pytest.raises(AssertionError, match="agree"):
        crosscheck.assert_parity(python, r(f"function(x) {body}"), {"x": strategy})


@pytest.mark.parametrize("name", ILL_CONDITIONED)
def test_large_inputs_that_cancel_excuse_no_mistake_live_or_replayed(r, name, tmp_path, without_r):
    right, wrong, body = ILL_CONDITIONED[name]
    rest = r(f"function(x) {body}"), {"x": MICROSECONDS}
    with pytest.raises(AssertionError, match="agree"):
        crosscheck.assert_parity(wrong, *rest, examples=10)
    crosscheck.assert_parity(right, *rest, examples=10, snapshot=tmp_path / "s.json")
    without_r()
    with pytest.raises(AssertionError, match="10 of 10 inputs"):
        crosscheck.assert_parity(wrong, *rest, examples=10, snapshot=tmp_path / "s.json")


def test_a_gap_that_mostly_outgrows_its_allowance_is_no_rounding():
    assert is_erratic(1.0, [-1.0, 1.0, 9.0], allowed=2)
    assert not is_erratic(1.0, [-1.0, 9.0, 9.0], allowed=2)


def test_a_loop_that_never_ends_on_a_nudged_count_still_gives_the_failure(r):
    countdown = r("function(n) { while (n != 0) n <- n - 1; 0.5 }", timeout=1.5)
    with pytest.raises(AssertionError, match=r"0\.25"):
        crosscheck.assert_parity(lambda n: 0.25, countdown, {"n": st.integers(1, 9)})


def test_a_snapshot_made_with_fewer_digits_raises_no_false_alarm(r, tmp_path, without_r):
    pair = lambda x: sum(x) / 3, r("function(x) mean(x)"), {"x": st.just([0.1, 0.2, -0.3 + 1e-8])}
    crosscheck.assert_parity(*pair, digits=4, snapshot=tmp_path / "s.json")
    without_r()
    assert crosscheck.assert_parity(*pair, snapshot=tmp_path / "s.json").replayed
    with pytest.raises(crosscheck.CrosscheckError, match="stale: digits"):
        crosscheck.assert_parity(*pair, digits=13, snapshot=tmp_path / "s.json")
