import contextlib
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from crosscheck.errors import InputError
from crosscheck.judge.clusters import region_of
from crosscheck.judge.regions import Region

NAMES = ["a", "b", "n-k", "a/b", "right.lower"]
finite = st.floats(allow_nan=False, allow_infinity=False)
ranges = st.one_of(
    st.tuples(finite, finite).map(lambda ends: tuple(sorted(ends))),
    finite.map(lambda end: (end, math.inf)),
    finite.map(lambda end: (-math.inf, end)),
)


@given(st.dictionaries(st.sampled_from(NAMES), ranges))
def test_a_region_reads_back_exactly(bounds):
    assert Region.parse(str(Region(bounds)), NAMES) == Region(bounds)


@given(
    st.lists(st.sampled_from([*NAMES, "<=", ">=", "=", "<", ",", " ", "1", "e", "9999", "-", ".", "٣"])).map(
        "".join
    )
    | st.text()
)
def test_any_text_is_a_region_or_a_clear_error(text):
    with contextlib.suppress(InputError):
        region = Region.parse(text, NAMES)
        assert Region.parse(str(region), NAMES) == region


@pytest.mark.parametrize(
    "text", ["", "a", "a < 3", "c = 1", "1 <= a = 2", "a >= 2, a <= 1", "a = 1,", "a = 1e999"]
)
def test_a_doubtful_region_is_refused(text):
    with pytest.raises(InputError):
        Region.parse(text, NAMES)


def test_ends_are_inside_and_nan_is_not():
    region = Region.parse("1 <= a <= 2, b >= 5", NAMES)
    points = {"a": np.array([1, 2, 0.9, 2.1, np.nan, 1]), "b": np.array([5, 9, 5, 5, 5, 4.9])}
    assert region.contains(points).tolist() == [True, True, False, False, False, False]


def sample(fails, seed):
    rng = np.random.default_rng(seed)
    points = {"a": np.ceil(np.exp(rng.uniform(0, 7, 6000))), "b": np.exp(rng.uniform(0, 14, 6000))}
    bad = fails(points)
    return [{name: column[rows] for name, column in points.items()} for rows in (bad, ~bad)]


def regions(fails):
    failing, passing = sample(fails, 0)
    region = region_of(failing, passing)
    assert region.contains(failing).all()
    return sorted(map(str, region.boxes))


def test_boxes_are_joined_by_or():
    region = Region.parse("a = 1, b >= 5; or b <= 2", NAMES)
    points = {"a": np.array([1, 2, 2.0]), "b": np.array([5, 5, 2.0])}
    assert (str(region), region.contains(points).tolist()) == (
        "a = 1, b >= 5; or b <= 2",
        [True, False, True],
    )
    assert Region.union([Region.parse("a = 3, b = 1", NAMES), region]) == region


def test_a_threshold_is_stated_alone():
    assert regions(lambda p: p["b"] > 5000) == ["b >= 5000"]


def test_magic_values_are_told_apart():
    assert regions(lambda p: (p["a"] == 37) | (p["a"] == 10) | (p["b"] > 6e5)) == [
        "a = 10",
        "a = 37",
        "b >= 600000",
    ]


def test_two_corners_do_not_become_one_box():
    assert len(regions(lambda p: ((p["a"] > 500) & (p["b"] < 10)) | ((p["a"] < 5) & (p["b"] > 1e5)))) == 2


def test_a_wide_region_holds_other_seeds_failures_but_not_everything():
    def thinning_out(points):
        return np.log(points["b"]) > 11 + 2 * np.sin(1e6 * points["b"]) ** 2

    wide = region_of(*sample(thinning_out, 0), wide=True)
    for seed in range(1, 20):
        failing, passing = sample(thinning_out, seed)
        assert wide.contains(failing).all()
    assert wide.contains(passing).mean() < 0.3


def test_with_few_passing_cases_every_bound_is_kept():
    failing = {"a": np.array([12.0, 17.0]), "b": np.array([3.0, 3.0])}
    region = region_of(failing, {"a": np.array([1.0]), "b": np.array([1.0])})
    assert str(region) == "12 <= a <= 17, b = 3"


def test_numbers_are_written_plainly_up_to_six_characters():
    assert str(Region({"a": (1e5, 1e6), "b": (2e-7, 2e-7)})) == "100000 <= a <= 1e6, b = 2e-7"
