import math

import numpy as np
import pytest

from crosscheck.judge.guard import improved, regressed


def verdict(before, after, right, **options):
    before, after, right = (np.atleast_1d(np.array(each, dtype=float)) for each in (before, after, right))
    return regressed(before, after, right, np.maximum(1e-6 * np.abs(right), 1e-100), **options)


@pytest.mark.parametrize(
    ("before", "after", "right", "worse"),
    [
        (0.45, 0.45, 0.5, False),
        (0.45, 0.4500001, 0.5, False),
        (0.45, 0.49, 0.5, False),
        (0.45, 0.99, 0.5, True),
        (0.45, 0.4, 0.5, True),
        (0.50001, 0.50003, 0.5, False),
        (0.50001, 0.5002, 0.5, True),
        (0.0, 1.0, 1e-40, True),
        (0.0, 1e-40, 1e-40, False),
        (0.9e-40, 0.0, 1e-40, True),
        (1e-41, 0.0, 1e-40, True),
        (math.nan, math.nan, 0.5, False),
        (math.nan, 0.49, 0.5, True),
        (math.nan, 0.5, 0.5, False),
        (math.inf, 1.0, 0.5, True),
        (math.inf, -math.inf, 0.5, True),
        (0.1, math.nan, 0.5, True),
        (-math.inf, -math.inf, -970, False),
        (-900, -math.inf, -970, True),
        (1e300, math.inf, math.inf, False),
    ],
)
def test_one_answer_against_its_record(before, after, right, worse):
    assert verdict(before, after, right).tolist() == [worse]


def test_a_rounding_is_noise_only_where_the_accepted_errors_are_roundings():
    cancelling = verdict([1.1e-16, 0], [1.1e-16, 2.2e-16], [2e-16, 1e-20])
    underflowing = verdict([0, 1e-20], [0, 0], [1e-40, 1e-20])
    newly_cancelling = verdict([1.1e-16, 1e-20], [1.1e-16, 0], [2e-16, 1e-20])
    assert [found.tolist() for found in (cancelling, underflowing, newly_cancelling)] == [
        [False, False],
        [False, True],
        [False, True],
    ]


@pytest.fixture
def noisy():
    rng = np.random.default_rng(0)
    before, after = 1 + 1e-4 * rng.normal(size=(2, 3000))
    return before, after, np.ones(3000), rng.random((3000, 2))


def test_noise_is_neither_a_regression_nor_an_improvement(noisy):
    before, after, right, places = noisy
    assert not verdict(before, after, right, places=places).any()
    assert not improved(before, after, right, 1e-6 * right).any()


def test_errors_that_all_double_have_regressed_and_the_reverse_is_an_improvement(noisy):
    before, _, right, places = noisy
    assert verdict(before, 2 * before - 1, right, places=places).mean() > 0.9
    assert improved(2 * before - 1, before, right, 1e-6 * right).mean() > 0.9


def test_a_fix_elsewhere_does_not_hide_a_regression(noisy):
    _, _, right, places = noisy
    fixed, broken = places[:, 0] < 0.5, places[:, 0] > 0.98
    found = verdict(1 + 1e-3 * fixed, 1 + 1e-3 * broken, right, places=places)
    assert found.any()
    assert not found[~broken].any()


def test_a_lucky_improvement_does_not_make_noise_of_a_few_regressions():
    found = verdict([0.5, 0.5, 0.25, 0.5], [0.49, 0.49, 0.49, 0.5], [0.5] * 4)
    assert found.tolist() == [True, True, False, False]


def test_an_error_that_grows_by_less_than_half_is_no_proof_alone():
    assert not verdict(0.4, 0.37, 0.5).any()


def test_unchanged_answers_are_no_sign_of_noise():
    found = verdict([0.5, 0.5, 0.25, *[0.5] * 9], [0.49, 0.49, 0.49, *[0.5] * 9], [0.5] * 12)
    assert np.flatnonzero(found).tolist() == [0, 1]


def test_many_errors_that_double_have_regressed_amid_slight_changes():
    growth = np.where(np.arange(200) < 20, 2, 1.01)
    assert verdict(np.full(200, 1.001), 1 + 1e-3 * growth, np.ones(200)).tolist() == (growth == 2).tolist()


@pytest.mark.parametrize(
    ("other", "before", "after", "right", "worse"),
    [
        ((1.1e-16, 2e-16), 0, 1.1e-16, 1e-120, False),  # 0 was right by luck
        ((1.1e-16, 2e-16), 1.1e-16, 2.2e-16, 1.11e-16, False),
        ((1e6 + 0.5, 1e6), 1.1e-16, 2.2e-15, 2e-16, False),  # the other answer is right, so no accepted error
        ((0.45, 0.5), 1.1e-16, 2.2e-15, 2e-16, True),
    ],
)
def test_the_accepted_errors_say_whether_a_tiny_change_is_rounding(other, before, after, right, worse):
    assert verdict([other[0], before], [other[0], after], [other[1], right]).tolist() == [False, worse]


@pytest.mark.parametrize(
    ("growths", "worse"),
    [([20], True), ([1.5], False), ([20, 1.5], False), ([20] * 7 + [1 / 20], False)],
    ids=["all far worse", "all a little worse", "half far worse", "some better"],
)
def test_amid_noise_a_patch_has_regressed_only_if_it_moves_far_and_one_way(noisy, growths, worse):
    before, after, right, places = noisy
    patch = places.sum(axis=1) > 1.7
    before[patch], after[patch] = 1 + 3e-5, 1 + 3e-5 * np.resize(growths, patch.sum())
    found = verdict(before, after, right, places=places)
    assert (found[patch].mean() > 0.5 if worse else not found.any()) and not found[~patch].any()


def test_only_the_answers_that_are_nearer_have_improved():
    before, after = np.array([0.4, 0.4, 0.5]), np.array([0.5, 0.4, 0.5])
    assert improved(before, after, np.full(3, 0.5), np.full(3, 1e-6)).tolist() == [True, False, False]
