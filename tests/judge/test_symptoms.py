import numpy as np
import pytest

from crosscheck.families import lookup
from crosscheck.judge import symptoms
from crosscheck.judge.outcomes import Outcomes
from crosscheck.judge.verdicts import Verdict
from crosscheck.model.dtypes import FLOAT64, Dtype


@pytest.mark.parametrize(
    ("quantity", "got", "right", "mechanism", "infinite"),
    [
        ("norm_logcdf", -np.inf, -970, symptoms.LOG_OF_ZERO, True),
        ("norm_logcdf", -743.7, -743.9, symptoms.LOG_OF_ZERO, True),
        ("norm_logcdf", -800, -900, None, False),
        ("norm_logcdf", 0, -4e-25, symptoms.LOG_NEAR_ZERO, False),
        ("norm_logcdf", -4.1e-25, -4e-25, None, False),
        ("norm_quantile", -743.7, -743.9, None, False),
        ("norm_quantile", -np.inf, -3, None, True),
        ("norm_sf", 2.0**-52, 2e-16, symptoms.SUBTRACTED, False),
        ("norm_sf", 0, 1e-40, symptoms.UNDERFLOW, False),
        ("norm_sf", 1 + 2.0**-52, 1, symptoms.PAST_THE_END, False),
        ("norm_sf", -(2.0**-52), 1e-20, symptoms.SUBTRACTED, False),
        ("norm_sf", 0.25, 0.5, None, False),
    ],
)
def test_a_mechanism_is_named_only_where_the_answer_shows_it(quantity, got, right, mechanism, infinite):
    verdict = Verdict.OUT_OF_RANGE if quantity == "norm_sf" and not 0 <= got <= 1 else Verdict.WRONG_VALUE
    got, right = ({"value": np.array([value], dtype=float)} for value in (got, right))
    failure = Outcomes({}, got, right, np.array([verdict]), np.zeros(1), np.ones(1, dtype=np.int8))
    assert symptoms.mechanism(lookup(quantity), failure, FLOAT64) == mechanism
    assert symptoms.is_infinite(lookup(quantity), failure)[0] == infinite


def test_logs_rounded_near_one_in_float32_are_one_cause():
    right = -np.geomspace(1e-25, 1e-5, 100)
    got = np.log(np.exp(right).astype(np.float32)).astype(float)
    verdicts, faulty = np.full(100, Verdict.WRONG_VALUE), np.ones(100, dtype=np.int8)
    failures = Outcomes({}, {"value": got}, {"value": right}, verdicts, np.zeros(100), faulty)
    judged = lookup("norm_logcdf"), failures, Dtype("float32")
    assert (len(symptoms.by_error(*judged)), symptoms.mechanism(*judged)) == (1, symptoms.LOG_NEAR_ZERO)
