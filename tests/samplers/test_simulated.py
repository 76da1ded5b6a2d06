from functools import partial

import numpy as np
import pytest

from crosscheck.engines.python import FunctionEngine
from crosscheck.errors import InputError
from crosscheck.model.regimes import CLASSROOM
from crosscheck.referee import right
from crosscheck.samplers.simulated import gate_simulated
from crosscheck.samplers.subjects import SIMULATED, choose, is_telling, lookup_simulated
from crosscheck.samplers.suite import plan

DRAWS = 1000
COMPARISON = lookup_simulated("prob_b_beats_a")


@pytest.fixture(scope="module")
def suite():
    return plan([COMPARISON], DRAWS, cases=30)


def sampler(seed=1, draws=DRAWS):
    rng = np.random.default_rng(seed)
    return lambda a1, b1, a2, b2: np.mean(rng.beta(a2, b2, draws) > rng.beta(a1, b1, draws))


def gate(suite, function):
    return gate_simulated(suite, partial(FunctionEngine, function))


def test_a_perfect_sampler_passes_in_both_regimes(suite):
    report = gate(suite, sampler())
    assert report.status == 0
    assert [(check.regime, check.certified >= 30) for check in report.checks] == [
        ("classroom", True),
        ("production", True),
    ]


def test_a_perfect_sampler_fails_about_as_often_as_a_large_alpha_allows():
    loose = plan([COMPARISON], DRAWS, regimes=[CLASSROOM], cases=5, alpha=0.2, fixtures=False)
    assert 10 <= sum(gate(loose, sampler(seed)).status for seed in range(200)) <= 40


def test_the_stated_bias_is_caught_and_a_third_of_it_is_not(suite):
    def shifted(bias):
        def answer(**case):
            return min(right("prob_b_beats_a", **case)["value"] + bias, 1)

        return lambda *shapes: answer(**dict(zip(COMPARISON.names, shapes, strict=True)))

    even = plan([COMPARISON], DRAWS, at=dict.fromkeys(COMPARISON.names, 2.0))
    assert gate(suite, shifted(suite.visible_bias())).status == 1
    assert [gate(even, shifted(even.visible_bias() / part)).status for part in (1, 3)] == [1, 0]


def test_a_prior_added_twice_is_caught_by_the_small_cases(suite):
    draw = sampler()
    assert gate(suite, lambda *shapes: draw(*(shape + 1 for shape in shapes))).status == 1


def test_swapped_arms_are_named(suite):
    draw = sampler()
    assert "swapped" in gate(suite, lambda a1, b1, a2, b2: draw(a2, b2, a1, b1)).findings[0].cause


def test_fewer_draws_than_stated_are_named(suite):
    assert "1/20" in gate(suite, sampler(draws=20)).findings[0].cause


@pytest.mark.parametrize(
    ("function", "kind"),
    [
        (lambda *_: np.nan, "nan"),
        (lambda *_: np.inf, "out_of_range"),
        (lambda *_: 1.0001, "out_of_range"),
        (lambda *_: 1 / 0, "error"),
        (lambda *_: 0.5, "wrong_value"),
    ],
)
def test_each_kind_of_failure_is_a_finding(suite, function, kind):
    assert {finding.kind.word for finding in gate(suite, function).findings} == {kind}


@pytest.mark.parametrize(("two_sided", "doubled", "status"), [(1, 0.373, 0), (0.373, 0.373, 1), (1, 1, 1)])
def test_functions_of_shares_must_fit_the_shares(two_sided, doubled, status):
    case = {"run": 2, "k": 6, "n": 15, "a": 1, "b": 1}
    exact = right("ppc_longest_run", **case)
    lesson = plan([lookup_simulated("ppc_longest_run")], 5000, at=case)
    assert gate(lesson, lambda *_: (exact["right"], exact["left"], two_sided, doubled)).status == status
    assert lesson.tests == 2


@pytest.mark.parametrize("held", [2, 4])
def test_either_side_of_a_tie_passes(held):
    # With no data the sum of 3 trials is uniform, so the tails of a 50% interval end exactly on a step.
    case = {"n": 0, "m": 3, "a": 1, "b": 1, "level": 0.5}
    tie = plan([lookup_simulated("predictive_calibration")], DRAWS, at=case)
    assert gate(tie, lambda *_: held / 4).status == 0


@pytest.mark.parametrize("name", SIMULATED)
def test_every_quantity_gets_cases_that_can_show_a_bias(name):
    quantity = SIMULATED[name]
    chosen = choose(quantity, CLASSROOM, 0, 10, with_fixtures=False)
    assert len(chosen) == 10
    assert sum(is_telling(quantity, exact) for _, exact in chosen) >= 8


@pytest.mark.parametrize(
    "options", [{"draws": 0}, {"draws": 20}, {"alpha": 0}, {"alpha": np.nan}, {"cases": 0, "fixtures": False}]
)
def test_a_gate_that_could_not_work_is_refused(options):
    with pytest.raises(InputError):
        plan([COMPARISON], **{"draws": DRAWS, "cases": 5} | options)


@pytest.mark.parametrize("name", ["beta_quantile", "norm_logcdf", "posterior"])
def test_what_is_no_share_is_refused(name):
    with pytest.raises(InputError, match="no share"):
        lookup_simulated(name)


def test_a_perfect_sampler_is_not_blamed_for_draws_that_underflow():
    rng = np.random.default_rng(0)
    cases = plan([lookup_simulated("chisq_cdf")], 5000, cases=60)
    assert gate(cases, lambda x, df: np.mean(rng.chisquare(df, 5000) <= x)).status == 0
