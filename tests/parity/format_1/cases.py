"""The tests behind the snapshots in this folder, which version 0.1.0 wrote by running this file."""

import math
from pathlib import Path

import numpy as np
import pandas as pd
from hypothesis import strategies as st

import crosscheck

GAPPY = pd.DataFrame({"x": [1.5, math.nan, 4.0], "g": pd.Categorical(["a", "b", "a"]), "s": ["u", None, "v"]})
TENTHS = st.integers(-30, 30).map(lambda k: k / 10)


def r(code, **options):
    return crosscheck.r_function("f", code=f"f <- {code}", **options)


def root(k):
    return {"root": math.sqrt(k), "odd": k % 2 == 1}


CASES = {
    "errors": (
        root,
        r("function(k) { stopifnot(k >= 0); list(root = sqrt(k), odd = k %% 2 == 1) }"),
        {"k": st.integers(-2, 5)},
        {"always": [{"k": 9}], "digits": 12, "seed": 3},
    ),
    "rounding": (
        lambda x: sum(x) / len(x),
        crosscheck.r_function("mean"),
        {"x": st.lists(TENTHS, min_size=2, max_size=4)},
        {"always": [{"x": [0.1, 0.2, -0.3]}]},
    ),
    "fields": (
        lambda x, mu: {"df": len(x) - 1, "mean": np.mean(x)},
        crosscheck.r_function(
            "t.test", fixed={"conf_level": 0.9}, fields={"df": "parameter", "mean": "estimate"}
        ),
        {"x": st.lists(st.integers(1, 99), min_size=2, max_size=4, unique=True).map(np.array), "mu": TENTHS},
        {},
    ),
    "missing_in_a_frame": (
        lambda data, by: {"scaled": data.x * by, "mean": data.x.mean(skipna=False), "n": data.s.count()},
        r("function(data, by) list(scaled = data$x * by, mean = mean(data$x), n = sum(!is.na(data$s)))"),
        {"data": st.sampled_from([GAPPY, GAPPY.dropna()]), "by": st.integers(1, 3)},
        {},
    ),
    "missing_in_fixed": (
        lambda k: 5.5 * k,
        r("function(k, data) k * sum(data$x, na.rm = TRUE)", fixed={"data": GAPPY}),
        {"k": st.integers(1, 4)},
        {},
    ),
    "formula_as_text": (
        lambda data: np.polyfit(data.x, data.y, 1)[::-1],
        crosscheck.r_function("lm", fixed={"formula": "y ~ x"}, fields="coefficients"),
        {"data": st.integers(5, 9).map(lambda k: pd.DataFrame({"x": [0, 1, 2], "y": [1, 2, k]}))},
        {},
    ),
}

# These passed, though they should not have.
MISTAKES = {
    "nan_as_a_group": (
        lambda data: data.x.nunique(dropna=False),
        r("function(data) nlevels(factor(data$x))"),
        {"data": st.just(GAPPY)},
        {},
    ),
    "both_broken": (
        lambda k: k or eval("undefined"),
        r("function(k) if (k) k else absent::f()"),
        {"k": st.integers(0, 3)},
        {},
    ),
}


def run(name, folder, port=None):
    python, original, inputs, options = (CASES | MISTAKES)[name]
    snapshot = folder / f"{name}.json"
    return crosscheck.assert_parity(
        port or python, original, inputs, examples=8, snapshot=snapshot, **options
    )


if __name__ == "__main__":
    for name in CASES | MISTAKES:
        print(name, run(name, Path(__file__).parent))
