"""R's quantile against numpy's: the same default, and the same six interpolating definitions."""

import numpy as np
from hypothesis import strategies as st

import crosscheck

DATA = st.lists(st.floats(-1e6, 1e6).map(lambda x: round(x, 3)), min_size=1, max_size=40)
PROBS = st.lists(st.integers(0, 1000).map(lambda k: k / 1000), min_size=1, max_size=5)
TYPES = {
    4: "interpolated_inverted_cdf",
    5: "hazen",
    6: "weibull",
    7: "linear",
    8: "median_unbiased",
    9: "normal_unbiased",
}
quantile = crosscheck.r_function("quantile")


def test_the_defaults_match():
    crosscheck.assert_parity(lambda x, probs: np.quantile(x, probs), quantile, {"x": DATA, "probs": PROBS})


def test_each_interpolating_type_matches():
    crosscheck.assert_parity(
        lambda x, probs, type: np.quantile(x, probs, method=TYPES[type]),
        quantile,
        {"x": DATA, "probs": PROBS, "type": st.sampled_from(list(TYPES))},
    )
