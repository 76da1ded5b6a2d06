import numpy as np
import pytest

from crosscheck.families import lookup
from crosscheck.model.claims import EPSILON, AcceptedInterval, Relation, accepted_intervals, at_most
from crosscheck.model.columns import from_rows
from crosscheck.model.tolerance import Tolerance

nan = np.nan


def between(low, high, value=None):
    return AcceptedInterval(
        *(np.array([float(part)]) for part in (low if value is None else value, low, high))
    )


def parts(band):
    return [band.value[0], band.low[0], band.high[0]]


def test_sums_and_differences_widen():
    assert parts(between(10, 14, 11) + between(1, 3, 2)) == [13, 11, 17]
    assert parts(between(10, 14, 11) - between(1, 3, 2)) == [9, 7, 13]
    assert parts(AcceptedInterval.exact(np.ones(1))) == [1, 1 - 4 * EPSILON, 1 + 4 * EPSILON]


@pytest.mark.parametrize(
    ("found", "unequal", "exceeds"),
    [
        (between(3, 4), False, False),
        (between(1, 2), False, False),
        (between(3.1, 4), True, True),
        (between(1, 1.9), True, False),
        (between(2, 3, nan), True, True),
        (between(nan, nan), False, False),
    ],
)
def test_a_claim_is_broken_only_by_a_gap_or_a_lost_answer(found, unequal, exceeds):
    assert Relation(found, between(2, 3)).broken()[0] == unequal
    assert Relation(between(2, 3), found).broken()[0] == unequal
    assert at_most(found, between(2, 3)).broken()[0] == exceeds


def test_a_row_that_is_left_out_counts_as_nothing():
    left_out = between(2, 3, nan).where(np.array([False]))
    assert left_out.value[0] == 0
    assert not Relation(left_out, between(2, 3)).tested()[0]


def around(name, arguments, got, tolerance, asked=True):
    quantity = lookup(name)
    cases = from_rows(quantity.names, [dict(zip(quantity.names, arguments, strict=True))])
    answers = dict.fromkeys(quantity.outputs, np.array([got]))
    return next(iter(accepted_intervals(quantity, cases, answers, np.array([asked]), tolerance).values()))


@pytest.mark.parametrize(
    ("name", "arguments", "got", "digits", "slack"),
    [
        ("beta_cdf", (0.5, 2, 2), 0.45, 1, 0.05),  # 0.45 is right for a true 0.5
        ("beta_cdf", (0.5, 2, 2), 0.0, 6, 2e-100),
        ("beta_cdf", (0.99, 50, 50), 0.5, 20, 0.5 * 16 * EPSILON * 1400 / 0.01),
        ("beta_cdf", (1, 50, 50), 0.5, 20, 0.5 * 16 * EPSILON * 1400),
        ("wald", (0, 5, 0.5), 0.0, 6, 1e-15),
        ("binom_quantile", (0.5, 1e9, 0.5), 5e8, 6, 0),
    ],
)
def test_a_band_is_as_wide_as_the_judge_is_lenient(name, arguments, got, digits, slack):
    found = around(name, arguments, got, Tolerance(digits, 1e-100))
    assert [got - found.low[0], found.high[0] - got] == pytest.approx([slack] * 2, rel=2e-4, abs=0)


def test_a_lost_answer_differs_from_one_that_was_not_asked_for():
    lost, unasked = (around("beta_cdf", (0.5, 2, 2), nan, Tolerance(6, 0), asked) for asked in (True, False))
    assert np.isnan(parts(lost)).tolist() == [True, False, False]
    assert np.isnan(parts(unasked)).tolist() == [False, True, True]
