"""A lone engine's answers are passed on fewer proved digits. That must not change what is reported."""

import numpy as np
import pytest

from crosscheck.cases import sweep
from crosscheck.families import lookup
from crosscheck.judge import verdicts
from crosscheck.judge.verdicts import Verdict, judge, rule
from crosscheck.model.randomness import stream
from crosscheck.model.regimes import PRODUCTION
from crosscheck.model.tolerance import Tolerance

SIX = Tolerance(6, 1e-100)


def batch(name):
    quantity = lookup(name)
    cases = sweep(quantity, PRODUCTION, stream(0, name), 60)
    return quantity, cases, rule(quantity, cases, SIX, [])


@pytest.mark.parametrize("name", ["beta_quantile", "norm_quantile", "gamma_logcdf", "poisson_quantile"])
@pytest.mark.parametrize("share", [0, 1e-5, 1, 1 + 1e-8, 3, np.nan])
def test_verdicts_and_the_fewest_digits_are_those_of_twenty_digits(name, share):
    quantity, cases, full = batch(name)
    right = full.right["value"]
    with np.errstate(invalid="ignore"):
        got = {"value": right + share * np.nan_to_num(full.high["value"] - right)}
    quick, slow = (judge(quantity, got, rule(quantity, cases, SIX, [got] * n), SIX) for n in (1, 2))
    assert list(quick[0]) == list(slow[0])
    assert quick[1].min() == pytest.approx(slow[1].min(), abs=0.01)


@pytest.mark.parametrize(("shift", "error"), [(1e-5, 1e-5), (3e-7, 1.2e-6)])
def test_a_wide_ball_passes_no_answer_that_the_right_value_would_fail(monkeypatch, shift, error):
    quantity, cases, full = batch("t_cdf")
    right, exact = full.right["value"], verdicts.doubles

    def blurred(quantity, cases, digits=20):
        if digits == 20:
            return exact(quantity, cases)
        return {"value": right * (1 - shift)}, {"value": right * 1.1 * shift}

    monkeypatch.setattr(verdicts, "doubles", blurred)
    got = {"value": right * (1 - error)}
    found = judge(quantity, got, rule(quantity, cases, SIX, [got]), SIX)[0]
    assert set(found[right > SIX.zero]) == {Verdict.WRONG_VALUE}
