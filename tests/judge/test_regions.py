import contextlib
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from crosscheck.errors import InputError
from crosscheck.judge.clusters import cluster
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


def regions(fails, digits=lambda points: 0 * points["a"], count=6000):
    rng = np.random.default_rng(0)
    points = {"a": np.ceil(np.exp(rng.uniform(0, 7, count))), "b": np.exp(rng.uniform(0, 14, count))}
    bad = fails(points)
    failing, passing = ({name: column[rows] for name, column in points.items()} for rows in (bad, ~bad))
    groups = cluster(failing, digits(failing), passing)
    assert sorted(np.concatenate([rows for rows, _ in groups])) == list(range(bad.sum()))
    assert all(region.contains(failing)[rows].all() for rows, region in groups)
    return sorted(str(region) for _, region in groups)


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


def test_gross_errors_get_a_narrower_region_than_mild_ones():
    found = regions(lambda p: p["b"] > 100, digits=lambda p: np.where(p["b"] > 1e5, 0, 5))
    assert found == ["b >= 100", "b >= 100000"]


def test_with_few_passing_cases_every_bound_is_kept():
    failing = {"a": np.array([12.0, 17.0]), "b": np.array([3.0, 3.0])}
    ((_, region),) = cluster(failing, np.zeros(2), {"a": np.array([1.0]), "b": np.array([1.0])})
    assert str(region) == "12 <= a <= 17, b = 3"


def test_numbers_are_written_plainly_up_to_six_characters():
    assert str(Region({"a": (1e5, 1e6), "b": (2e-7, 2e-7)})) == "100000 <= a <= 1e6, b = 2e-7"
