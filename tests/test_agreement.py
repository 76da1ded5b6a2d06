"""Hypothesis draws priors and counts; Python and R must agree, and the invariants must hold in both."""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from crosscheck import strategies
from crosscheck.families import INVARIANTS, QUANTITIES, lookup
from crosscheck.families.bayes.generator import BayesGenerator
from crosscheck.judge import baseline
from crosscheck.judge.outcomes import Subject
from crosscheck.judge.verdicts import Verdict
from crosscheck.model.columns import from_rows
from crosscheck.model.regimes import CLASSROOM, REGIMES
from crosscheck.model.tolerance import Tolerance
from crosscheck.pipeline.examine import compare, examine

ENGINES = ("python", "r")
HOME = [name for name, quantity in QUANTITIES.items() if isinstance(quantity.generator, BayesGenerator)]


@pytest.fixture(scope="module")
def known(root):
    return baseline.read(root / "crosscheck-baseline.toml").entries


def assert_sound(subject, outcomes, known):
    """Upstream faults are real, so a failure is let through only if the repository's baseline lists it."""
    failed = outcomes.verdicts >= Verdict.UNANSWERED
    for entry in known:
        failed &= ~entry.covers(outcomes) if entry.subject == subject else True
    assert not failed.any(), (subject, outcomes)


@given(prior=strategies.priors(), counts=strategies.counts(), level=st.sampled_from([0.5, 0.8, 0.95, 0.99]))
@example(prior=(1, 1), counts=(6, 15), level=0.95)
def test_python_and_r_agree_on_the_posterior(workers, prior, counts, level):
    case = dict(zip(("k", "n", "a", "b", "level"), (*counts, *prior, level), strict=True))
    cases = from_rows(case, [case])
    python, r = (workers.answer(engine, lookup("posterior"), cases).values for engine in ENGINES)
    for name in python:
        # scipy's median of a symmetric Beta can have only 8 digits; the baseline lists that.
        assert python[name] == pytest.approx(r[name], rel=1e-7 if name == "median" else 1e-10, abs=0)


@pytest.mark.parametrize("engine", ENGINES)
@given(counts=strategies.counts())
@example(counts=(6, 15))
def test_the_flat_prior_predictive_is_uniform(workers, engine, counts):
    case = {"k": counts[0], "n": counts[1], "a": 1, "b": 1}
    (mass,) = workers.answer(engine, lookup("betabinom_pmf"), from_rows(case, [case])).values["value"]
    assert mass == pytest.approx(1 / (counts[1] + 1), rel=1e-10, abs=0)


@pytest.mark.parametrize("regime", ["classroom", "production"])
@pytest.mark.parametrize("name", HOME)
@settings(max_examples=15)
@given(data=st.data())
def test_python_and_r_agree_or_the_fault_is_known(workers, known, name, regime, data):
    case = data.draw(strategies.cases(name, regime))
    tolerance = Tolerance(REGIMES[regime].run_digits, REGIMES[regime].zero)
    results = compare(workers, ENGINES, lookup(name), from_rows(case, [case]), tolerance, audit=1)
    for engine, outcomes in results.items():
        assert_sound(Subject(name, engine), outcomes, known)
    assert min(outcomes.verdicts[0] for outcomes in results.values()) == Verdict.CERTIFIED


@pytest.mark.parametrize(
    "invariant",
    [each for each in INVARIANTS if each.quantity in HOME],
    ids=lambda each: f"{each.quantity}-{each.name}",
)
@settings(max_examples=10)
@given(data=st.data())
def test_invariants_hold_in_both_languages(workers, known, invariant, data):
    case = data.draw(strategies.cases(invariant.quantity))
    cases = invariant.suit(from_rows(case, [case]))
    assert np.all(lookup(invariant.quantity).admits(cases))
    for engine in ENGINES:
        subject = Subject(invariant.quantity, engine, invariant.name)
        assert_sound(subject, examine(workers, subject, cases, Tolerance(10, CLASSROOM.zero)), known)
