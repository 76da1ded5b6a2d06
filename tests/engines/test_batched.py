import numpy as np
import pytest

from crosscheck.engines.batched import WorkerEngine
from crosscheck.engines.failure_budget import FailureBudget
from crosscheck.families import lookup
from crosscheck.workers.worker import Worker

SCRIPT = """
import os, time
def answer(ks):
    if 3 in ks: raise OverflowError("three")
    if 70 in ks: os.abort()
    if 71 in ks: time.sleep(600)
    if 150 in ks: hoard = b"x" * 300_000_000; time.sleep(600)
    return [[k / 1000 for k in ks]]
"""


class Vectorised(WorkerEngine):
    name = "python"

    def __init__(self, script, timeout):
        super().__init__(timeout)
        self.script = script

    def _new_worker(self):
        return Worker("it", memory_limit=200 * 2**20)

    def _call(self, quantity, cases, seconds):
        ks = cases["k"].tolist()
        return self.worker.call(f"{self.script}:answer", ks, seconds=0.2 if 71 in ks else 60)


@pytest.fixture
def answer(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)

    def ask(ks, quantity="binom_pmf", timeout=100):
        engine = Vectorised(tmp_path / "script.py", timeout)
        try:
            return engine.answer(
                lookup(quantity), dict.fromkeys(lookup(quantity).names, np.array(ks, dtype=float))
            )
        finally:
            engine.close()

    return ask


def test_each_bad_row_fails_alone(answer):
    answers = answer(range(200))
    kinds = {row: kind for row, (kind, _) in answers.troubles.items()}
    assert kinds == {3: "error", 70: "crash", 71: "hang", 150: "memory"}
    expected = np.where(np.isin(np.arange(200), list(kinds)), np.nan, np.arange(200) / 1000)
    np.testing.assert_array_equal(answers.values["value"], expected)


def test_an_engine_that_keeps_failing_is_given_up_on_and_the_rest_is_unanswered(answer):
    answers = answer([71] * 500, timeout=0.2)
    assert len(answers.troubles) + len(answers.unanswered) == 500
    assert "gave up" in answers.unanswered[499]


def test_a_case_that_hung_is_not_waited_for_again(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    engine = Vectorised(tmp_path / "script.py", 100)
    try:
        first = engine.answer(lookup("binom_pmf"), {"k": np.array([71.0])})
        (tmp_path / "script.py").write_text(SCRIPT.replace("71", "-1"))
        second = engine.answer(lookup("binom_pmf"), {"k": np.array([1.0, 71.0])})
    finally:
        engine.close()
    assert (second.troubles, second.values["value"][0]) == ({1: first.troubles[0]}, 0.001)


def test_rows_past_an_engine_s_limit_are_skipped(answer):
    answers = answer([1, 1e9], "betabinom_cdf")
    assert answers.skipped.tolist() == [False, True]
    assert answers.values["value"][0] == 0.001


def test_patience_is_kept_per_quantity():
    patience = FailureBudget(10)
    patience.lose("beta_cdf", 61, hang=True)
    assert (patience.seconds("beta_cdf"), patience.seconds("beta_sf")) == (2, 10)
    assert patience.gave_up("beta_cdf")
    assert not patience.gave_up("beta_sf")
