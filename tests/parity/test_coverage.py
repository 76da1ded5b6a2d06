"""A test that compared little, or only broken programs, does not pass."""

import math

import pandas as pd
import pytest
from hypothesis import assume
from hypothesis import strategies as st

import crosscheck
from crosscheck.errors import CrosscheckError, UnavailableError

K = {"k": st.integers(0, 199)}


def refuse(k):
    raise ValueError("refused")


@pytest.mark.parametrize(
    ("result", "expression"),
    [(math.nan, "NaN"), (None, "NA"), ([math.nan, None], "c(NaN, NA)"), ({"p": math.nan}, "list(p = NaN)")],
)
def test_nan_on_every_input_is_no_pass_whatever_is_allowed(check, result, expression):
    with pytest.raises(CrosscheckError, match=r"nothing was compared: .*NA or NaN"):
        check(result, expression, min_compared=0)


@pytest.mark.parametrize("maker", ["list", "c"])
def test_a_field_that_is_always_nan_is_not_covered_by_the_others(r, maker):
    pair = (lambda k: {"df": k, "p": math.nan}), r(f"function(k) {maker}(df = k, p = NaN)"), K
    with pytest.raises(CrosscheckError, match=r"result\['p'\] was compared on only 0 of 20"):
        crosscheck.assert_parity(*pair, examples=20)
    crosscheck.assert_parity(*pair, examples=20, min_compared=0)


def test_a_column_may_be_as_empty_as_it_came(r):
    inputs = {"data": st.just(pd.DataFrame({"x": [1.0], "unused": [math.nan]}))}
    crosscheck.assert_parity(lambda data: data, r("function(data) data"), inputs)
    with pytest.raises(CrosscheckError, match=r"result\['p'\]"):
        crosscheck.assert_parity(
            lambda data: data.assign(p=math.nan), r("function(data) cbind(data, p = NaN)"), inputs
        )


def test_a_placeholder_or_a_gap_in_a_column_is_no_alarm(check):
    check({"f": [2.5, None], "note": None}, "list(f = c(2.5, NA), note = NA)")


@pytest.mark.parametrize(
    ("python", "body", "words"),
    [
        (lambda k: 1 if k == 7 else refuse(k), "if (k == 7) 1 else stop('no')", "raised an error on 199"),
        (lambda k: 1 if k == 7 else math.nan, "if (k == 7) 1 else NaN", "NaN on 199"),
        (lambda k: [1] * (k == 7), "rep(1, k == 7)", "empty, NA or NaN on 199"),
        (lambda k: assume(k == 7) and 1, "1", "turned down 199"),
    ],
)
def test_one_input_in_200_fails_unless_that_is_allowed(r, tmp_path, python, body, words):
    pair = python, r(f"function(k) {body}"), K
    with pytest.raises(CrosscheckError, match=f"only 1 of 200 inputs were compared: .*{words}.*min_compared"):
        crosscheck.assert_parity(*pair, snapshot=tmp_path / "s.json")
    assert not (tmp_path / "s.json").exists()
    assert crosscheck.assert_parity(*pair, min_compared=0.005).compared == 1


def test_a_filter_that_lets_few_through_is_no_pass(r):
    chances = iter(range(3))
    rare = st.floats(1, 2).filter(lambda x: next(chances, None) is not None)
    with pytest.raises(CrosscheckError, match=r"only \d of 40 inputs"):
        crosscheck.assert_parity(lambda k: k, r("function(k) k"), {"k": rare}, examples=40)


def test_a_replay_must_compare_enough_too(r, tmp_path, without_r):
    pair = (lambda k: refuse(k) if k else 1), r("function(k) if (k) stop() else 1"), {"k": st.integers(0, 9)}
    crosscheck.assert_parity(*pair, min_compared=0, snapshot=tmp_path / "s.json")
    without_r()
    with pytest.raises(CrosscheckError, match="only 1 of 10"):
        crosscheck.assert_parity(*pair, snapshot=tmp_path / "s.json")


@pytest.mark.parametrize("broken", ["undefined", "__import__('absent')", "math.sqroot(k)", "refuse(k, 2)"])
def test_a_broken_port_does_not_agree_with_an_error_in_r(r, broken):
    port = eval(f"lambda k: k if k < 150 else {broken}")
    with pytest.raises(AssertionError, match=r"(?s)k = 150.*Python's shows a broken program"):
        crosscheck.assert_parity(port, r("function(k) if (k < 150) k else stop('too many')"), K)


@pytest.mark.parametrize("broken", ["undefined", "undefined(k)", "sd(k, level = 2)", "stats::absent(k)", "n"])
def test_broken_r_does_not_agree_with_an_error_in_the_port(r, broken):
    original = r(f"function(k, n) if (k < 150) k else {broken}")
    with pytest.raises(AssertionError, match=r"(?s)k = 150.*R's shows a broken program"):
        crosscheck.assert_parity(lambda k: k if k < 150 else refuse(k), original, K)


def test_a_name_error_and_an_absent_package_go_into_no_snapshot(r, tmp_path):
    pair = eval("lambda k: k if k < 150 else undefined"), r("function(k) if (k < 150) k else absent::f(k)"), K
    with pytest.raises(UnavailableError, match="no package called"):
        crosscheck.assert_parity(*pair)
    with pytest.raises(CrosscheckError, match="no package called"):
        crosscheck.assert_parity(*pair, snapshot=tmp_path / "s.json")
    assert not (tmp_path / "s.json").exists()


def test_a_matrix_column_that_is_always_nan_was_not_compared(check):
    with pytest.raises(CrosscheckError, match=r"result\['p'\] was compared on only 0"):
        check([[1.0, math.nan], [2.0, math.nan]], "cbind(estimate = 1:2, p = NaN)")
