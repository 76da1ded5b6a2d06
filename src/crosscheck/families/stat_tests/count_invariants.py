"""Invariants of the tests on counts."""

from functools import partial

import numpy as np

from crosscheck.families.stat_tests.reading import each_case
from crosscheck.model import Cases
from crosscheck.model.claims import AcceptedInterval, Relation, at_most
from crosscheck.model.invariant import Ask, Invariant
from crosscheck.model.sample import Sample, sample_column


def _exchanged_arms(ask: Ask, c: Cases) -> list[Relation]:
    got, other = ask("fisher_test", **c), ask("fisher_test", k1=c["k2"], n1=c["n2"], k2=c["k1"], n2=c["n1"])
    pairs = (("two_sided", "two_sided"), ("less", "greater"), ("greater", "less"))
    return [Relation(got[ours], other[theirs]) for ours, theirs in pairs]


def _excludes_one(ask: Ask, c: Cases) -> list[Relation]:
    lower, one = ask("odds_ratio", **c)["lower"], AcceptedInterval.exact(np.ones_like(c["level"]))
    greater = ask("fisher_test", **{name: c[name] for name in c if name != "level"})["greater"]
    tail = (1 - c["level"]) / 2
    return [at_most(one, lower.where(greater.high < tail)), at_most(lower.where(greater.low > tail), one)]


def _as_a_table(ask: Ask, c: Cases) -> list[Relation]:
    cells = sample_column(np.column_stack([c["k1"], c["n1"] - c["k1"], c["k2"], c["n2"] - c["k2"]]))
    got, table = ask("chisq_test_2x2", **c), ask("chisq_test", counts=cells, rows=np.full(len(cells), 2.0))
    return [
        Relation(got["statistic"], table["statistic"]),
        Relation(got["p_value"], table["p_value"]),
        at_most(got["yates_statistic"], got["statistic"]),
    ]


def _transposed(ask: Ask, c: Cases) -> list[Relation]:
    turned = each_case(lambda counts, rows: Sample(counts.values.reshape(int(rows), -1).T.ravel()), object)
    columns = each_case(lambda counts, rows: counts.size / rows)
    got, other = ask("chisq_test", **c), ask("chisq_test", counts=turned(c), rows=columns(c))
    return [Relation(got[name], other[name]) for name in got]


def _exchanged_pairs(ask: Ask, c: Cases) -> list[Relation]:
    got, other = ask("mcnemar_test", **c), ask("mcnemar_test", b=c["c"], c=c["b"])
    return [Relation(got[name], other[name]) for name in got]


def _as_a_posterior(ask: Ask, c: Cases) -> list[Relation]:
    posterior = ask("poisson_posterior", **c, shape=np.ones_like(c["k"]), rate=c["exposure"])["upper"]
    return [Relation(ask("poisson_interval", **c)["upper"], posterior + posterior)]


def _power_grows(ask: Ask, c: Cases) -> list[Relation]:
    power, half = ask("t_test_power", **c)["value"], ask("t_test_power", **c | {"effect": -c["effect"] / 2})
    return [at_most(AcceptedInterval.exact(c["alpha"]), half["value"]), at_most(half["value"], power)]


_invariant = partial(Invariant, share=0.5)

INVARIANTS = (
    _invariant("exchange", "fisher_test", "exchanging the arms exchanges less and greater", _exchanged_arms),
    _invariant(
        "interval_and_test",
        "odds_ratio",
        "the interval lies above 1 exactly when Fisher's greater is under (1 - level) / 2",
        _excludes_one,
    ),
    _invariant(
        "as_a_table",
        "chisq_test_2x2",
        "uncorrected it is chisq_test, and the correction only lowers the statistic",
        _as_a_table,
    ),
    _invariant("transpose", "chisq_test", "exchanging rows and columns changes nothing", _transposed),
    _invariant("exchange", "mcnemar_test", "exchanging b and c changes nothing", _exchanged_pairs),
    _invariant(
        "as_a_posterior",
        "poisson_interval",
        "the upper end is twice the posterior's, for a prior of shape 1 with the exposure as its rate",
        _as_a_posterior,
    ),
    _invariant(
        "grows", "t_test_power", "power grows from alpha with the effect, of either sign", _power_grows
    ),
)
