"""R's t.test against scipy's ttest_ind. R defaults to Welch's test; scipy assumes equal variances."""

import pytest
from hypothesis import strategies as st
from scipy import stats

import crosscheck

# Constant data is left out: R refuses it, and scipy answers NaN or infinity.
SAMPLE = st.lists(st.floats(-100, 100).map(lambda x: round(x, 2)), min_size=2, max_size=20, unique=True)
INPUTS = {"x": SAMPLE, "y": SAMPLE}
FIELDS = {"statistic": "statistic", "df": "parameter", "pvalue": "p.value"}


def ttest_ind(x, y):
    return stats.ttest_ind(x, y)


def welch(x, y):
    return stats.ttest_ind(x, y, equal_var=False)


def test_the_defaults_differ():
    with pytest.raises(AssertionError, match="df") as failure:
        crosscheck.assert_parity(ttest_ind, crosscheck.r_function("t.test", fields=FIELDS), INPUTS)
    print(failure.value)
    assert len(failure.value.inputs["x"]) == len(failure.value.inputs["y"]) == 2


def test_welch_matches_the_default_of_r():
    crosscheck.assert_parity(welch, crosscheck.r_function("t.test", fields=FIELDS), INPUTS)


def test_equal_variances_match_the_default_of_scipy():
    pooled = crosscheck.r_function("t.test", fixed={"var.equal": True}, fields=FIELDS)
    crosscheck.assert_parity(ttest_ind, pooled, INPUTS)
