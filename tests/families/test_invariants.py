import numpy as np
import pytest

from crosscheck.cases import sweep
from crosscheck.engines.answers import Answers
from crosscheck.families import DISTRIBUTIONS, INVARIANTS, lookup
from crosscheck.judge.outcomes import Subject
from crosscheck.judge.verdicts import Verdict
from crosscheck.model.randomness import stream
from crosscheck.model.regimes import CLASSROOM
from crosscheck.model.tolerance import Tolerance
from crosscheck.pipeline.examine import examine

# The general invariants are written once, so one distribution of each sort of support stands for the rest.
LEFT_OUT = set(DISTRIBUTIONS) - {"beta", "binom", "betabinom", "norm", "gamma", "uniform", "poisson"}
CHOSEN = [invariant for invariant in INVARIANTS if lookup(invariant.quantity).family not in LEFT_OUT]
each_invariant = pytest.mark.parametrize("invariant", CHOSEN, ids=lambda i: f"{i.quantity}-{i.name}")


class Tampered:
    """R's answers, altered on their way."""

    def __init__(self, workers, alter):
        self.workers, self.alter, self.rng = workers, alter, np.random.default_rng(0)

    def answer(self, engine, quantity, cases):
        answers = self.workers.answer(engine, quantity, cases)
        outputs = quantity.outputs_at(cases, answers.values)
        for name, values in answers.values.items():
            values[:] = self.alter(quantity, outputs[name], values, self.rng)
        return answers


def verdicts(workers, invariant, alter):
    cases = invariant.suit(sweep(lookup(invariant.quantity), CLASSROOM, stream(3), 24))
    subject = Subject(invariant.quantity, "r", invariant.name)
    return examine(Tampered(workers, alter), subject, cases, Tolerance(6, CLASSROOM.zero)).verdicts


@each_invariant
def test_it_holds_for_any_answers_within_the_tolerance(workers, invariant):
    def within(quantity, output, values, rng):
        allowance = output.allowance(Tolerance(6, 0), values)
        return values + 0.99 * allowance * rng.choice([-1, 1], len(values))

    found = verdicts(workers, invariant, within)
    assert Verdict.INVARIANT not in found
    assert Verdict.HELD in found


@each_invariant
def test_it_can_fail(workers, invariant):
    def scrambled(quantity, output, values, rng):
        return values * rng.uniform(0.2, 1.8, len(values)) if quantity.name == invariant.quantity else values

    assert Verdict.INVARIANT in verdicts(workers, invariant, scrambled)


@each_invariant
def test_nan_does_not_satisfy_it(workers, invariant):
    def lost(quantity, output, values, rng):
        return np.nan if quantity.name == invariant.quantity else values

    assert Verdict.HELD not in verdicts(workers, invariant, lost)


@each_invariant
def test_an_engine_that_gave_up_does_not_break_it(workers, invariant):
    class GaveUp:
        def answer(self, engine, quantity, cases):
            answers = workers.answer(engine, quantity, cases)
            if quantity.name == invariant.quantity:
                answers = Answers.blank(quantity, len(answers.skipped))
                answers.unanswered = dict.fromkeys(range(len(answers.skipped)), "gave up")
            return answers

    assert set(verdicts(GaveUp(), invariant, lambda q, n, values, rng: values)) == {Verdict.UNANSWERED}


def test_an_error_of_a_few_tolerances_breaks_the_flat_prior_predictive(workers):
    (flat,) = (invariant for invariant in INVARIANTS if invariant.name == "flat_prior_predictive")
    assert set(verdicts(workers, flat, lambda q, n, values, rng: values * (1 + 2e-6))) == {Verdict.INVARIANT}
