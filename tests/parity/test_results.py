"""Which results count as the same."""

import collections
import dataclasses
import math
from datetime import date, datetime, timedelta
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from crosscheck.errors import CrosscheckError, InputError

NAN, INF = math.nan, math.inf
Fit = collections.namedtuple("Fit", "p_value df")
Point = dataclasses.make_dataclass("Point", ["x", "y"])
FRAME = pd.DataFrame({"a": [1, 2], "b": ["x", "y"]})

SAME = [
    (1, "1"),
    (3.0000000000000004, "3L"),
    (np.float32(0.5), "0.5"),
    (Fraction(1, 3), "1/3"),
    (2**40 + 1, "2^40 + 1"),
    (2**70, "2^70"),
    ([2.0], "2"),
    (2.0, "c(t = 2)"),
    (np.True_, "TRUE"),
    ([1, None], "list(1, NA_character_)"),
    ([1, pd.NA], "list(1, NA)"),
    ([1, None, NAN, INF, -INF], "c(1, NA, NaN, Inf, -Inf)"),
    (np.ma.array([1.0, 2.0], mask=[0, 1]), "c(1, NA)"),
    ([1, None], "c(0, NA) + 1"),
    (["NA", None, 'é"\\'], 'c("NA", NA, "\\u00e9\\"\\\\")'),
    ("é", 'iconv("\\u00e9", "UTF-8", "latin1")'),
    (range(3), "0:2"),
    (np.append(np.arange(99) / 7, [INF, 5e-324]), "c(0:98 * (1 / 7), Inf, 0)"),
    (np.ma.array(np.append(np.zeros(99), [NAN, 0]), mask=[0] * 100 + [1]), "c(rep(0, 99), NaN, NA)"),
    (pd.DataFrame({"a": np.ones(99), "b": np.zeros(99)}), "cbind(b = rep(0, 99), a = 1)"),
    ((0.25, 0.75), "list(lower = 0.25, upper = 0.75)"),
    ({"b": 2, "a": 1}, "c(a = 1, b = 2)"),
    ({"a": {"b": [1, 2]}, "c": None}, "list(a = list(b = 1:2), c = NULL)"),
    (Fit(0.5, 3), "list(df = 3, p.value = 0.5)"),
    (Fit(0.5, 3), "c(0.5, 3)"),
    ([date(2024, 3, 1), None], 'as.Date(c("2024-02-28", NA)) + 2'),
    (pd.Series(pd.to_datetime(["2024-03-01", None])), 'as.Date(c("2024-03-01", NA))'),
    (pd.Timestamp("2024-07-01 12:00+02:00"), 'as.POSIXlt("2024-07-01 10:00", "UTC")'),
    (datetime(9999, 1, 1, 0, 0, 0, 1), 'as.POSIXct("9999-01-01", "UTC") + 1e-6'),
    (timedelta(hours=36), 'as.difftime(1.5, units = "days")'),
    (2, 'as.Date("2024-03-01") - as.Date("2024-02-28")'),
    ({"interval": {"low": 1, "high": 2}}, "list(interval = c(1, 2))"),
    (pd.Series([1, NAN, NAN]), "c(1, NA, NaN)"),
    (
        pd.Series([1, 2, 3], ["Intercept", "C(g)[T.b]", "C(g)[T.b]:x"]),
        'c("(Intercept)" = 1, "x:gb" = 3, gb = 2)',
    ),
    (
        pd.DataFrame({"df": [2, 1, 9]}, ["C(g)", "x", "Residual"]),
        'data.frame(df = c(1, 2, 9), row.names = c("x", "g", "Residuals"))',
    ),
    (Point(1, "a"), 'list(x = 1, y = "a")'),
    (collections.Counter([2, 1, 2]), "table(c(1, 2, 2))"),
    (pd.Series([2, 1, 2]).value_counts(), "table(c(1, 2, 2))"),
    (np.array([[1, 3, 5], [2, 4, 6]]), "matrix(1:6, 2)"),
    ([[1, 3, 5], [2, 4, 6]], "matrix(1:6, 2)"),
    (np.arange(8).reshape(2, 2, 2, order="F"), "array(0:7, c(2, 2, 2))"),
    (np.arange(8).reshape(2, 2, 2, order="F").tolist(), "array(0:7, c(2, 2, 2))"),
    (np.array([1.0, 2.0]), "matrix(1:2)"),
    (["b", "a"], 'factor(c("b", "a"))'),
    (pd.Categorical(["b", None, "a"]), 'factor(c("b", NA, "a"))'),
    (pd.Index([1, 2]), "1:2"),
    (pd.array([1, None]), "c(1, NA)"),
    (FRAME, 'data.frame(b = c("x", "y"), a = 1:2)'),
    ({"a": [1, 2], "b": ["x", "y"]}, 'data.frame(a = 1:2, b = c("x", "y"))'),
    (pd.DataFrame({"s": ["x", None], "k": pd.array([None, 1])}), 'data.frame(s = c("x", NA), k = c(NA, 1))'),
    (pd.DataFrame({"b": [3, 4], "a": [1, 2]}), "cbind(a = 1:2, b = 3:4)"),
]

DIFFERENT = [
    (1 + 1e-9, "1", "9 digits agree|8 digits agree"),
    (1e-20, "2e-20", "0 digits"),
    (0.0, "1e-20", "zero="),
    (1e-20, "0", "zero="),
    (10**12 + 1, "1e12", "integers must be equal"),
    (2**53 + 1, "2^53", "past 2\\*\\*53"),
    (10**400, "1e308", "integers must be equal"),
    (True, "1", "logical value and R has a number"),
    (0, "FALSE", "a number and R has a logical"),
    ([1.0, True], "c(1, 1)", r"result\[1\]"),
    ("1", "1", "a string"),
    ("NA", "NA_character_", "r       NA"),
    (NAN, "NA_real_", "NA is not NaN"),
    (None, "NaN", "NA is not NaN"),
    (0.0, "NA", "r       NA"),
    (NAN, "1", "python  NaN"),
    (INF, "-Inf", "-inf"),
    (1e308, "Inf", "inf"),
    (np.append(np.ones(99), 1e308), "c(rep(1, 99), Inf)", r"result\[99\]"),
    (np.append(np.ones(99), 1 + 1e-9), "rep(1, 100)", r"result\[99\]"),
    (np.append(np.ones(99), NAN), "c(rep(1, 99), NA)", "NA is not NaN"),
    (INF, "1e308", "inf"),
    (1.0, "NULL", "R returned NULL"),
    (None, "1", "python  NA"),
    (None, "numeric(0)", "length 1 and R has length 0"),
    (2.0, "c(2, 2)", "length 1 and R has length 2"),
    ([], "1", "length 0"),
    ({}, "list(a = 1)", "length 0"),
    ({"a": 1}, "list(a = 1, b = 2)", "only R has 'b'"),
    ({"a": 1, "c": None}, "list(a = 1)", "only Python has 'c'"),
    ({"a": 1, "b": 2}, "c(b = 1, a = 2)", r"result\['b'\]"),
    ({"a": 1}, "c(a = 1, a = 1)", "repeated"),
    ({"low": 2, "high": 1}, "c(1, 2)", r"result\['low'\]"),
    ({"low": 1}, "c(1, 2)", "length 1 and R has length 2"),
    (date(2024, 3, 1), 'as.Date("2024-03-02")', "r       2024-03-02"),
    (datetime(2024, 3, 1, 0, 0, 0, 2), 'as.POSIXct("2024-03-01", "UTC")', "000002 UTC"),
    (0, 'as.Date("1970-01-01")', "a number and R has a date"),
    (timedelta(0), 'as.Date("1970-01-01")', "a duration and R has a date"),
    (48, 'as.difftime(2, units = "days")', "r       2 days"),
    ([1, NAN], "c(1, NA)", "NA is not NaN"),
    (pd.Series([1, NAN]), "c(1, 2)", "python  NaN"),
    (pd.Series([1, 2], ["Intercept", "g[T.b]"]), 'c("(Intercept)" = 1, gc = 2)', "only R has 'gc'"),
    (pd.Series([5, 7, 7]).value_counts().sort_index(), "table(c(1, 2, 2))", "only R has '1', '2'"),
    (np.array([[1, 2], [3, 4]]), "matrix(1:4, 2)", r"result\[1, 0\]"),
    (np.arange(1, 7).reshape(3, 2, order="F"), "matrix(1:6, 2)", "shapes differ"),
    (np.array([[1, 2]]), "matrix(1:2)", "shapes differ"),
    ([1, 2, 3, 4], "matrix(1:4, 2)", "shapes differ"),
    ([2, 1], 'factor(c("b", "a"))', "a string"),
    (pd.Categorical(["a", "b"]), 'factor(c("a", "b"), c("b", "a"))', "levels"),
    (FRAME, 'data.frame(a = 1:2, b = c("x", "z"))', r"result\['b'\]\[1\]"),
    (FRAME, 'data.frame(a = 1, b = "x")', "2 rows and R has 1"),
    (FRAME, "data.frame(a = 1:2)", "only Python has 'b'"),
    (
        FRAME.set_axis(["p", "q"]),
        'data.frame(a = 1:2, b = c("x", "y"), row.names = c("q", "p"))',
        "row names",
    ),
    ([[1, 2], [3, 4]], "data.frame(a = 1:2, b = 3:4)", r"result\['a'\]\[1\]"),
]


@pytest.mark.parametrize(("result", "expression"), SAME, ids=[row[1] for row in SAME])
def test_the_same_value_in_each_languages_own_form_passes(check, result, expression):
    assert check(result, expression).compared == 1


@pytest.mark.parametrize(("result", "expression", "words"), DIFFERENT, ids=[row[1] for row in DIFFERENT])
def test_a_different_value_fails_and_says_how(check, result, expression, words):
    with pytest.raises(AssertionError, match=words):
        check(result, expression)


@pytest.mark.parametrize(
    ("result", "expression"),
    [(None, "NULL"), ([], "numeric(0)"), ({}, "list()"), ({"a": []}, "list(a = NULL)")],
)
def test_results_that_are_always_empty_are_not_a_pass(check, result, expression):
    with pytest.raises(CrosscheckError, match="nothing was compared"):
        check(result, expression)


@pytest.mark.parametrize(
    ("result", "expression", "what"),
    [
        (object(), "1", "Python object"),
        (1j, "1", "Python complex"),
        (1.0, "sum", "R function"),
        (0.0, "1i", "R complex"),
        ({"call": "a"}, "list(call = quote(a))", "R name"),
    ],
)
def test_what_cannot_be_compared_is_refused(check, result, expression, what):
    with pytest.raises(InputError, match=what):
        check(result, expression)


def test_options_widen_what_is_equal(check):
    check(1 + 1e-7, "1", digits=6)
    check(1e-20, "0", zero=1e-15)
    check([1, NAN, None], "c(1, NA, NaN)", na_is_nan=True)
    for result, options in (
        (1 + 1e-5, {"digits": 6}),
        (1 + 1e-4, {"zero": 1e-3}),
        (NAN, {"na_is_nan": True}),
    ):
        with pytest.raises(AssertionError):
            check(result, "1", **options)


@pytest.mark.parametrize("length", [1, 99])
def test_ten_digits_are_needed_in_short_and_long_vectors(check, length):
    check(np.full(length, 1 + 9e-11), f"rep(1, {length})")
    with pytest.raises(AssertionError):
        check(np.full(length, 1 + 2e-10), f"rep(1, {length})")


def test_one_field_s_few_digits_do_not_hold_for_the_others(check):
    with pytest.raises(AssertionError, match="'b'"):
        check({"a": 1.0, "b": 1 + 1e-7}, "list(a = 1, b = 1)", digits={"a": 4})


def test_pandas_na_is_not_r_s_nan(check):
    with pytest.raises(AssertionError, match="NA is not NaN"):
        check(pd.Series([1.0, None], dtype="Float64"), "c(1, NaN)")
