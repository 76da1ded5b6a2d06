"""What the search reaches, and that it keeps within the strategies."""

import math
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import crosscheck
from crosscheck.parity.search.constants import Constants, constants_of
from crosscheck.parity.search.drawing import Drawing

LIMIT = 731


def drawn(strategy, limits=(30.0, 0.05), seed=0, examples=100):
    found = []
    constants = Constants(list(limits), [], ["NA"])
    drawing = Drawing({"x": strategy}, constants, examples, seed, lambda inputs: repr(inputs).encode())
    drawing.each(lambda inputs, *_: found.append(inputs["x"]))
    return found


def simplest(python, original, inputs, **options):
    with pytest.raises(AssertionError) as failure:
        crosscheck.assert_parity(python, original, inputs, **options)
    return failure.value.inputs


@pytest.mark.parametrize("seed", range(10))
def test_thresholds_and_halves_are_found_on_every_seed(r, seed):
    large = r("function(n) n > 30")
    assert simplest(lambda n: n >= 30, large, {"n": st.integers(1, 10**6)}, seed=seed) == {"n": 30}
    assert any(x % 2 == 0.5 for x in drawn(st.floats(0, 1000), limits=(), seed=seed, examples=200))


def test_a_threshold_on_two_arguments_is_found(r):
    inputs = {"a": st.integers(1, 9000), "b": st.integers(1, 9000)}
    assert sum(simplest(lambda a, b: a + b > 777, r("function(a, b) a + b >= 777"), inputs).values()) == 777


@pytest.mark.parametrize("measure", ["sum(x) == 1234", "mean(x) == 2^7", "length(x) * length(y) == 391"])
def test_a_threshold_on_whole_lists_is_found(r, measure):
    data = st.lists(st.integers(0, 900), min_size=3)
    simplest(lambda x, y: False, r(f"function(x, y) {measure}"), {"x": data, "y": data})


def test_a_length_that_only_r_names_is_found_and_shrunk(r):
    switch = r("function(x) length(x) == 43")
    assert simplest(lambda x: False, switch, {"x": st.lists(st.integers(0, 9))}) == {"x": [0] * 43}


@st.composite
def two_lists(draw, most=70):
    return draw(st.lists(st.booleans(), max_size=5)), draw(st.lists(st.booleans(), max_size=most))


@pytest.mark.parametrize(
    ("strategy", "longest"),
    [
        (st.lists(st.floats(0, 1), max_size=60), 60),
        (st.lists(st.floats(0, 1), min_size=2, max_size=60, unique=True), 60),
        (st.lists(st.floats(0, 1), max_size=1500), 1500),
        (st.lists(st.lists(st.booleans(), max_size=40), min_size=1, max_size=3).map(lambda x: x[0]), 40),
        (st.text(max_size=50), 50),
        (two_lists().map(lambda pair: pair[1]), 70),
        (arrays(np.int8, st.integers(1, 120)), 120),
    ],
)
def test_the_declared_size_is_reached(strategy, longest):
    assert max(map(len, drawn(strategy))) == longest


@pytest.mark.parametrize(
    ("strategy", "holds"),
    [
        (st.floats(0, 0.05, exclude_min=True, exclude_max=True), lambda x: 0 < x < 0.05),
        (st.floats(min_value=0), lambda x: x >= 0 and math.copysign(1, x) == 1),
        (st.floats(allow_nan=False, allow_infinity=False), math.isfinite),
        (st.floats(-1e-300, 1e-300, allow_subnormal=False), lambda x: x == 0 or 2e-308 < abs(x) <= 1e-300),
        (st.floats(0, 1, width=32), lambda x: float(np.float32(x)) == x),
        (st.integers(31, 10**400), lambda x: 31 <= x <= 10**400),
        (st.integers(2**60 + 1, 2**60 + 999), lambda x: 2**60 < x < 2**60 + 1000),
        (st.integers(max_value=-(2**70)), lambda x: x <= -(2**70)),
        (st.integers(0, 999).filter(lambda k: k % 3), lambda x: x % 3),
        (st.decimals(0, 9, places=2), lambda x: x == x.quantize(Decimal("0.01"))),
        (st.text("xyN", min_size=2), lambda x: len(x) >= 2 and set(x) <= set("xyN")),
        (st.lists(st.integers(0, 99), min_size=20, unique=True), lambda x: len(set(x)) == len(x) >= 20),
        (st.recursive(st.booleans(), st.lists, max_leaves=5), lambda x: str(x).count("e") <= 5),
    ],
)
def test_every_input_is_new_and_one_that_the_strategy_gives(strategy, holds):
    found = drawn(strategy)
    assert len(set(map(repr, found))) == 100
    assert all(map(holds, found))


def test_a_small_strategy_is_tried_in_full():
    assert sorted(drawn(st.integers(1, 90))) == list(range(1, 91))


def test_constants_come_from_helpers_settings_defaults_and_packages(r):
    def helper(x):
        return x < -2.75

    def port(x, cut=0.125):
        return helper(x) or x in (LIMIT, "none") or 17 * x

    original = r("function(x, by = 41) g(x) + wilcox.test(x)$p.value; g <- function(x) x > MOST; MOST <- 88")
    original.load()
    constants = constants_of(port, original)
    assert {2.75, 0.125, 731, 88, 50} <= set(constants.limits)
    assert {17, 41} <= set(constants.others)
    assert "none" in constants.texts
