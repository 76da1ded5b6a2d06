"""A failure gives the right value, where the referee knows R's function."""

import re

import pandas as pd
import pytest
from hypothesis import strategies as st
from scipy import stats

import crosscheck


def message(python, original, snapshot=None, **inputs):
    with pytest.raises(AssertionError) as failure:
        crosscheck.assert_parity(python, original, st.just(inputs), snapshot=snapshot)
    return str(failure.value)


def right_in(text):
    return [float(number) for number in re.findall(r"right +(\S+)  certified", text)]


def test_it_says_that_r_is_the_one_that_is_wrong():
    qf = crosscheck.r_function("qf")
    text = message(lambda p, df1, df2: stats.f.ppf(p, df1, df2), qf, p=0.037, df1=610, df2=430000)
    assert right_in(text) == pytest.approx([stats.f.ppf(0.037, 610, 430000)], rel=1e-12)
    assert re.search(r"certified; correct digits: python 1\d, r 4", text)


def test_a_replay_has_it_for_each_item_of_a_vector(tmp_path, without_r):
    upper = crosscheck.r_function("stats::pnorm", fixed={"lower_tail": False})
    crosscheck.assert_parity(
        lambda q: stats.norm.sf(q), upper, st.just({"q": [0, 10]}), snapshot=tmp_path / "s"
    )
    without_r()
    text = message(lambda q: 1 - stats.norm.cdf(q), upper, tmp_path / "s", q=[0, 10])
    assert "result[1]" in text and right_in(text) == pytest.approx([7.619853024160526e-24], rel=1e-15, abs=0)


def test_it_is_given_where_python_has_no_number():
    for port in (lambda q: 1 / 0, lambda q: [0.5, 0.5]):
        assert right_in(message(port, crosscheck.r_function("pnorm"), q=0)) == [0.5]


def test_each_field_of_a_test_has_its_own():
    original = crosscheck.r_function("binom.test", fields={"p": "p.value", "ends": "conf.int"})
    text = message(lambda x, n: {"p": 0.5, "ends": [0.5, 0.5]}, original, x=10, n=10)
    assert right_in(text) == pytest.approx([2**-9, 0.025**0.1, 1], rel=1e-14)


def test_a_test_by_formula_has_it():
    data = pd.DataFrame({"y": [1, 2, 4, 3, 7, 9], "g": list("aaabbb")})
    original = crosscheck.r_function("t.test", fixed={"formula": "y ~ g"}, fields="p.value")
    welch = stats.ttest_ind(data.y[:3], data.y[3:], equal_var=False).pvalue
    assert right_in(message(lambda data: 0.5, original, data=data)) == pytest.approx([welch], rel=1e-12)


def test_a_call_inside_the_users_function_is_named_and_what_is_made_of_it_is_not_certified(r):
    original = r("function(z) list(half = pnorm(z), p = 2 * pnorm(z), one = 1, far = pnorm(99) / 2)")
    text = message(lambda z: (0.25, 0.25, 0.25, 0.25), original, z=-1)
    assert right_in(text) == pytest.approx([stats.norm.cdf(-1)], rel=1e-14)
    assert "certified for R's call of pnorm" in text


def test_the_users_own_function_of_a_known_name_is_not_certified():
    own = crosscheck.r_function("pnorm", code="pnorm <- function(q) 0.3")
    assert "certified" not in message(lambda q: 0.5, own, q=1)
