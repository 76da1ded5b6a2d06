import math

import numpy as np
import pytest

from crosscheck.model.outputs import (
    ClippedPoint,
    GridPoint,
    LogMass,
    LogProbability,
    Magnitude,
    Output,
    Probability,
    UnitPoint,
)
from crosscheck.model.tolerance import Tolerance

SIX = Tolerance(6, 1e-100)
NEAR_ONE = 1 - 2.0**-40


@pytest.mark.parametrize(
    ("output", "got", "right", "digits"),
    [
        (Probability(), 0.999 * (1 - 1e-5), 0.999, 5),
        (UnitPoint(), 0.999 - 1e-5, 0.999, 2),
        (UnitPoint(), NEAR_ONE - 16 * 2.0**-53, NEAR_ONE, 15),
        (UnitPoint(), 1 - 2.0**-53, 1.0, 15),
        (Magnitude(), math.inf, math.inf, 15),
        (Magnitude(), 1001.0, 1000.0, 3),
        (Probability(), 0.5, 1e-9, 0),
        (Probability(), math.nan, 0.5, 0),
    ],
)
def test_correct_digits_are_counted_as_the_output_is_judged(output, got, right, digits):
    assert output.correct_digits(SIX, np.array([got]), np.array([right]))[0] == pytest.approx(
        digits, abs=1e-6
    )


@pytest.mark.parametrize(
    ("first", "second", "agree"),
    [(0.3, 0.3, True), (1.0, 1.0, True), (1.5, 1.5, False), (0.0, 1e-15, True), (-0.1, -0.1, False)],
)
def test_clipped_ends_agree_only_inside_their_range(first, second, agree):
    assert ClippedPoint().agree(SIX, np.array([first]), np.array([second]))[0] == agree


def test_the_regime_s_zero_is_itself_not_zero():
    low, _ = Probability().accepted(SIX, np.array([1e-100]))
    assert low[0] > 0
    assert not Probability().agree(SIX, np.array([0.0]), np.array([1e-100]))[0]


def test_the_next_point_of_the_finest_grid_is_not_accepted():
    _, high = GridPoint().accepted(Tolerance(1, 1e-100), np.array([0.5]))
    assert high[0] < 0.5 + 0.5e-5


def test_a_range_s_slack_includes_its_ends():
    assert UnitPoint().possible(SIX, np.array([-1e-6, 1 + 1e-6])).all()


@pytest.mark.parametrize(
    ("output", "outside", "right"),
    [
        (Probability(), 1 + 2**-52, 1.0),
        (Probability(), -1e-300, 0.0),
        (LogProbability(), 1e-300, -1e-200),
        (LogMass(), 1e-17, 0.0),
    ],
)
def test_a_probability_or_its_log_has_no_slack(output, outside, right):
    outside = np.array([outside])
    low, high = output.accepted(SIX, np.array([right]))
    assert not output.possible(SIX, outside)[0]
    assert not low[0] <= outside[0] <= high[0]
    assert not output.agree(SIX, outside, outside)[0]


def test_no_correct_digit_is_not_written_as_minus_zero():
    assert str(Probability().correct_digits(SIX, np.zeros(1), np.ones(1))[0]) == "0.0"


def test_an_absolute_error_is_allowed_around_any_value_and_around_one_that_counts_as_zero():
    low, high = Output().accepted(Tolerance(6, 1e-100, absolute=1e-3), np.array([0.5, 1e-200]))
    assert (low.tolist(), high.tolist()) == ([0.499, -1e-3], [0.501, 1e-3])


@pytest.mark.parametrize(
    ("output", "first", "second"), [(Output(), -5.0, -1.0), (Output(), -5.0, 0.0), (Magnitude(), -1.0, -1.0)]
)
def test_negative_answers_are_not_taken_for_zero_or_for_magnitudes(output, first, second):
    assert not output.agree(SIX, np.array([first]), np.array([second]))[0]


def test_a_tiny_negative_answer_does_not_agree_with_a_probability_of_zero():
    assert not Probability().agree(SIX, np.array([-1e-200]), np.array([0.0]))[0]


def test_a_small_grid_point_is_held_to_its_digits():
    assert GridPoint().accepted(SIX, np.array([1e-3]))[1][0] == pytest.approx(1e-3 + 1e-9, rel=1e-12)


@pytest.mark.parametrize(
    ("output", "got", "right", "changes"),
    [
        (Probability(), 0.0499, 0.0501, True),
        (Probability(), 0.0399, 0.0401, False),
        (Probability(), 0.3, 0.31, True),
        (LogProbability(), -800, -900, True),
        (LogProbability(), -899, -900, False),
    ],
)
def test_a_decision_changes_across_a_usual_threshold_or_with_a_large_error(output, got, right, changes):
    assert output.changes_decision(got, right) == changes
