"""Invariants of posteriors, intervals, tests, comparisons and predictive checks."""

from functools import partial

import numpy as np

from crosscheck.model.claims import AcceptedInterval, Relation, at_most
from crosscheck.model.columns import Cases
from crosscheck.model.invariant import Ask, Invariant, one


def _two_steps(ask: Ask, c: Cases) -> list[Relation]:
    k1, failures1 = np.floor(c["k"] / 3), np.floor((c["n"] - c["k"]) / 2)
    second = c | {"k": c["k"] - k1, "n": c["n"] - k1 - failures1, "a": c["a"] + k1, "b": c["b"] + failures1}
    at_once, stepwise = ask("posterior", **c), ask("posterior", **second)
    return [Relation(stepwise[name], at_once[name]) for name in at_once]


def _mean_between(ask: Ask, c: Cases) -> list[Relation]:
    mean, before = ask("posterior", **c)["mean"], c["a"] / (c["a"] + c["b"])
    share = np.where(c["n"] > 0, c["k"] / np.maximum(c["n"], 1), before)
    return [
        at_most(AcceptedInterval.exact(np.minimum(before, share)), mean),
        at_most(mean, AcceptedInterval.exact(np.maximum(before, share))),
    ]


def _ordered(quantity: str, ask: Ask, c: Cases) -> list[Relation]:
    got = ask(quantity, **c)
    chain = [
        AcceptedInterval.exact(0 * c["level"]),
        *(got[n] for n in ("lower", "median", "upper") if n in got),
        one(c),
    ]
    return list(map(at_most, chain, chain[1:]))


def _nested(quantity: str, ask: Ask, c: Cases) -> list[Relation]:
    wide, narrow = ask(quantity, **c), ask(quantity, **c | {"level": 0.9 * c["level"]})
    return [at_most(wide["lower"], narrow["lower"]), at_most(narrow["upper"], wide["upper"])]


def _swapped(c: Cases) -> Cases:
    return {"a1": c["a2"], "b1": c["b2"], "a2": c["a1"], "b2": c["b1"]}


def _one_wins(ask: Ask, c: Cases) -> list[Relation]:
    return [
        Relation(ask("prob_b_beats_a", **c)["value"] + ask("prob_b_beats_a", **_swapped(c))["value"], one(c))
    ]


def _loss_difference(ask: Ask, c: Cases) -> list[Relation]:
    got = ask("expected_loss", **c)
    mean_a, mean_b = (AcceptedInterval.exact(c[a] / (c[a] + c[b])) for a, b in (("a1", "b1"), ("a2", "b2")))
    return [Relation(got["choose_a"] + mean_a, got["choose_b"] + mean_b)]


def _one_sided_tests(ask: Ask, c: Cases) -> list[Relation]:
    greater = ask("binom_test_greater", **c | {"k": np.minimum(c["k"] + 1, c["n"])})["value"]
    return [Relation(ask("binom_test_less", **c)["value"] + greater.where(c["k"] < c["n"]), one(c))]


def _grid(ask: Ask, c: Cases) -> list[Relation]:
    """An exact end is within a step of a grid end if the tail is reached between the neighbouring points."""
    a, b, step = c["a"] + c["k"], c["b"] + c["n"] - c["k"], 1 / (c["points"] - 1)
    resolved = (np.minimum(a, b) >= 2) & (np.sqrt(a * b / (a + b + 1)) / (a + b) >= 3 * step)
    got, tail = ask("grid_posterior", **c), AcceptedInterval.exact((1 - c["level"]) / 2).where(resolved)
    claims = [at_most(got["lower"], got["upper"])]
    for end, mass, inward in (("lower", "beta_cdf", step), ("upper", "beta_sf", -step)):
        points = (np.clip(np.nan_to_num(got[end].value) + move, 0, 1) for move in (-inward, inward))
        outer, inner = (ask(mass, x=x, a=a, b=b)["value"] for x in points)
        claims += [at_most(outer, tail), at_most(tail, inner)]
    return claims


def _shortest(ask: Ask, c: Cases) -> list[Relation]:
    """Any interval that holds the level will do as the rival, so a faulty quantile cannot raise an alarm."""
    shapes, tail = {"a": c["a"], "b": c["b"]}, (1 - c["level"]) / 2
    lower, upper = (ask(name, p=tail, **shapes)["value"] for name in ("beta_quantile", "beta_upper_quantile"))
    left, right = (np.clip(np.nan_to_num(end, nan=0.5), 0, 1) for end in (lower.low, upper.high))
    outside = ask("beta_cdf", x=left, **shapes)["value"] + ask("beta_sf", x=right, **shapes)["value"]
    rival = (AcceptedInterval.exact(right) - AcceptedInterval.exact(left)).where(outside.value <= 2 * tail)
    got = ask("hpd_interval", **c)
    return [at_most(got["upper"] - got["lower"], rival)]


def _holds_level(quantity: str, output: str, ask: Ask, c: Cases) -> list[Relation]:
    return [at_most(AcceptedInterval.exact(c["level"]), ask(quantity, **c)[output])]


def _check_tails(quantity: str, ask: Ask, c: Cases) -> list[Relation]:
    got = ask(quantity, **c)
    claims = [at_most(one(c), got["left"] + got["right"])]
    if "run" in c:
        longer = ask(quantity, **c | {"run": np.minimum(c["run"] + 1, c["n"])})["right"]
        claims.append(Relation(got["left"] + longer.where(c["run"] < c["n"]), one(c)))
    return claims


_INTERVALS = ("wald", "wilson", "jeffreys", "clopper_pearson", "posterior", "hpd_interval")

# fmt: off
INVARIANTS = (
    Invariant("two_step_update", "posterior", "updating in two steps equals updating at once", _two_steps),
    Invariant("mean_between_prior_and_data", "posterior",
              "the posterior mean lies between the prior mean and the observed share", _mean_between),
    *(Invariant("interval_ordered", name, "0 <= lower <= upper <= 1", partial(_ordered, name))
      for name in _INTERVALS),
    *(Invariant("intervals_nest", name, "an interval holds the one of a lower level", partial(_nested, name))
      for name in _INTERVALS),
    Invariant("one_arm_wins", "prob_b_beats_a", "P(B > A) + P(A > B) = 1", _one_wins),
    Invariant("losses_differ_by_means", "expected_loss",
              "the two expected losses differ as the two means do", _loss_difference),
    Invariant("one_sided_tests_complement", "binom_test_less", "P(K <= k) + P(K >= k + 1) = 1",
              _one_sided_tests),
    Invariant("grid_within_a_step", "grid_posterior",
              "where the grid resolves the posterior, its interval is within a step of the exact one", _grid),
    Invariant("hpd_is_shortest", "hpd_interval",
              "the HPD interval is no longer than the equal-tailed one", _shortest),
    Invariant("predictive_holds_level", "predictive_calibration",
              "over prior and data, the predictive interval holds at least its level",
              partial(_holds_level, "predictive_calibration", "value")),
    Invariant("clopper_pearson_holds_level", "coverage", "Clopper-Pearson's coverage is at least its level",
              partial(_holds_level, "coverage", "clopper_pearson")),
    *(Invariant("check_tails_cover", name, "the left and right tails cover every replicate",
                partial(_check_tails, name))
      for name in ("ppc_sum", "ppc_longest_run")),
)
# fmt: on
