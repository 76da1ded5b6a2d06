"""A port of the function in stats.R. The snapshot lets this test run where there is no R."""

import math
from pathlib import Path

from hypothesis import strategies as st

import crosscheck

HERE = Path(__file__).parent


def shrunk_rate(k, n, prior_rate, weight=20):
    if k > n:
        raise ValueError("more successes than trials")
    rate = (k + weight * prior_rate) / (n + weight)
    return {
        "rate": rate,
        "per_mille": round(1000 * rate),
        "se": math.sqrt(rate * (1 - rate) / (n + weight + 1)),
    }


def test_the_port_matches_r():
    crosscheck.assert_parity(
        shrunk_rate,
        crosscheck.r_function("shrunk_rate", source=HERE / "stats.R"),
        inputs={"k": st.integers(0, 50), "n": st.integers(0, 500), "prior_rate": st.floats(0.01, 0.99)},
        examples=50,
        snapshot=HERE / "shrunk_rate.snapshot.json",
    )
