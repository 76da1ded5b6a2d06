import math

import numpy as np
import pytest

from crosscheck.model import Scale
from crosscheck.model.tolerance import Tolerance, correct_digits

SIX = Tolerance(6, 1e-100)
NEAR_ONE = 1 - 2.0**-40


@pytest.mark.parametrize(
    ("scale", "got", "right", "digits"),
    [
        (Scale.PROBABILITY, 0.999 * (1 - 1e-5), 0.999, 5),
        (Scale.POSITION, 0.999 - 1e-5, 0.999, 2),
        (Scale.POSITION, NEAR_ONE - 16 * 2.0**-53, NEAR_ONE, 15),
        (Scale.POSITION, 1 - 2.0**-53, 1.0, 15),
        (Scale.MAGNITUDE, math.inf, math.inf, 15),
        (Scale.MAGNITUDE, 1001.0, 1000.0, 3),
        (Scale.PROBABILITY, 0.5, 1e-9, 0),
        (Scale.PROBABILITY, math.nan, 0.5, 0),
    ],
)
def test_correct_digits_are_counted_as_the_output_is_judged(scale, got, right, digits):
    assert correct_digits(scale, np.array([got]), np.array([right]))[0] == pytest.approx(digits, abs=1e-6)


@pytest.mark.parametrize(
    ("first", "second", "agree"),
    [(0.3, 0.3, True), (1.0, 1.0, True), (1.5, 1.5, False), (0.0, 1e-15, True), (-0.1, -0.1, False)],
)
def test_clipped_ends_agree_only_inside_their_range(first, second, agree):
    assert SIX.agree(Scale.CLIPPED, np.array([first]), np.array([second]))[0] == agree


def test_the_regime_s_zero_is_itself_not_zero():
    low, _ = SIX.accepted(Scale.PROBABILITY, np.array([1e-100]))
    assert low[0] > 0
    assert not SIX.agree(Scale.PROBABILITY, np.array([0.0]), np.array([1e-100]))[0]


def test_the_next_point_of_the_finest_grid_is_not_accepted():
    _, high = Tolerance(1, 1e-100).accepted(Scale.GRID, np.array([0.5]))
    assert high[0] < 0.5 + 0.5e-5


def test_a_range_s_slack_includes_its_ends():
    assert SIX.possible(Scale.PROBABILITY, np.array([-1e-6, 1 + 1e-6])).all()


def test_no_correct_digit_is_not_written_as_minus_zero():
    assert str(correct_digits(Scale.PROBABILITY, np.zeros(1), np.ones(1))[0]) == "0.0"
