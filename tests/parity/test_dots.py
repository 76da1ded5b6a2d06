"""No argument vanishes into R's `...`."""

import numpy as np
import pytest
from hypothesis import strategies as st
from scipy import stats

import crosscheck
from crosscheck.errors import InputError

INPUTS = {"x": st.just([1, 2, 4]), "conf_level": st.sampled_from([0.8, 0.9])}


def interval(x, conf_level):
    return stats.ttest_1samp(x, 0).confidence_interval(conf_level)


@pytest.mark.parametrize(
    "code",
    [
        "function(x, ...) t.test(x, ...)$conf.int",
        "function(x, ...) stats::t.test(x, ...)$conf.int",
        "function(x, ...) do.call(t.test, list(x, ...))$conf.int",
        "function(x, ...) lapply(list(x), t.test, ...)[[1]]$conf.int",
        "function(...) g(...)$conf.int; g <- function(...) t.test(...)",
        'function(x, ...) UseMethod("f"); f.numeric <- function(x, ...) t.test(x, ...)$conf.int',
    ],
)
def test_a_name_is_spelt_as_the_function_behind_the_dots_has_it(r, code):
    crosscheck.assert_parity(interval, r(code), INPUTS)
    with pytest.raises(AssertionError, match="digit"):
        crosscheck.assert_parity(lambda x, conf_level: interval(x, 0.95), r(code), INPUTS)


def test_a_name_that_nothing_takes_is_refused(r):
    hidden = r('function(x, ...) get("t.test")(x, ...)$conf.int')
    with pytest.raises(InputError, match=r"conf_level goes into the `...` .*should it be 'conf\.level'"):
        crosscheck.assert_parity(lambda x, conf_level: interval(x, 0.95), hidden, INPUTS)
    with pytest.raises(AssertionError, match=r"should it be 'conf\.level'"):
        crosscheck.assert_parity(interval, hidden, INPUTS)
    with pytest.raises(InputError, match="weights goes into"):
        crosscheck.assert_parity(
            np.mean, crosscheck.r_function("mean", fixed={"weights": 2}), {"x": INPUTS["x"]}
        )


def test_dots_that_are_read_as_data_take_any_name(r):
    crosscheck.assert_parity(lambda a_b: a_b, r("function(...) list(...)$a_b"), {"a_b": st.integers(0, 3)})


def test_an_argument_that_is_taken_need_not_matter(r):
    total = r("function(x, ...) mean(x, ...)")
    crosscheck.assert_parity(lambda x, na_rm: 2, total, {"x": st.just([1, 3]), "na_rm": st.booleans()})
