import numpy as np

from crosscheck.families import lookup
from crosscheck.judge.outcomes import Outcomes
from crosscheck.judge.verdicts import Verdict
from crosscheck.pipeline.examples import decisive


def test_an_answer_that_the_referee_could_not_judge_changes_no_decision():
    quantity = lookup("norm_quantile")
    cases = {"p": np.full(2, 0.5), "mean": np.ones(2), "sd": np.ones(2)}
    got, right = {"value": np.full(2, np.inf)}, {"value": np.array([1, np.nan])}
    verdicts = np.array([Verdict.WRONG_VALUE, Verdict.UNDECIDED])
    outcomes = Outcomes(cases, got, right, verdicts, np.zeros(2), np.ones(2, dtype=np.int8))
    assert decisive(quantity, outcomes).tolist() == [True, False]
