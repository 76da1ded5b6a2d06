"""What every distribution owes: cases in each telling place, and a gate that fails a fault in any of them."""

from functools import cache

import numpy as np
import pytest

from crosscheck.cases import fixed
from crosscheck.engines.answers import Answers
from crosscheck.families import DISTRIBUTIONS, lookup, lookup_all
from crosscheck.judge.verdicts import Verdict, rule
from crosscheck.model import Cost
from crosscheck.model.columns import join, size, take
from crosscheck.model.regimes import DEFAULT_REGIMES, PRODUCTION
from crosscheck.model.tolerance import Tolerance
from crosscheck.pipeline import plan
from crosscheck.pipeline.examine import compare
from crosscheck.pipeline.settings import Settings

TOLERANCE = Tolerance(PRODUCTION.gate_digits, PRODUCTION.zero)
FIRST = {Cost.CALL: 150, Cost.LOOP: 150, Cost.HEAVY: 80}
FIRST_QUANTILES = 40
UNDERFLOW = -745

each_distribution = pytest.mark.parametrize("declared", DISTRIBUTIONS.values(), ids=DISTRIBUTIONS)


@cache
def first_of_the_gate(name):
    """Some of the cases that the default gate sends whatever the seed, with their right values."""
    quantity = lookup(name)
    count = FIRST_QUANTILES if quantity.outputs["value"].is_point else FIRST[quantity.cost]
    sent = plan.budget(Settings((quantity,), (), gate=True), quantity, 1).fixed
    parts = []
    for regime in DEFAULT_REGIMES:
        every = take(fixed(quantity, regime, with_fixtures=False), slice(sent))
        ends = np.flatnonzero(quantity.at_support_end(every))[:12]
        parts.append(take(every, np.union1d(np.arange(min(count, sent)), ends)))
    cases = join(parts)
    return cases, rule(quantity, cases, TOLERANCE, []).right["value"]


def places(declared, function, cases, right):
    """Where the cases lie, for each place that this distribution has."""
    low, high = (end + np.zeros(size(cases)) for end in declared.support(cases))
    first = next(iter(cases.values()))
    found = {}
    if function in ("quantile", "upper_quantile"):
        points = right
        found |= {"small chance": (first > 0) & (first < 0.03), "large chance": (first < 1) & (first > 0.97)}
        found |= {} if declared.discrete else {"chance 0": first == 0, "chance 1": first == 1}
    else:
        points = first
        found |= {"lower end": points == low} if np.isfinite(low).all() else {}
        found |= {"upper end": points == high} if np.isfinite(high).all() else {}
    if function in ("cdf", "sf"):
        found |= {"far tail": (right > 1e-100) & (right < 1e-6), "bulk": (right > 0.05) & (right < 0.95)}
    if function in ("logcdf", "logsf"):
        found["next to 0"] = (right < -1e-100) & (right > -1e-6)
    if function in ("log_density", "logcdf", "logsf") and (declared.name, function) not in NEVER_UNDERFLOW:
        found["past underflow"] = np.isfinite(right) & (right < UNDERFLOW)
    if (low < 0).any():
        found |= {
            "negative": np.isfinite(points) & (points < 0),
            "positive": np.isfinite(points) & (points > 0),
        }
    return found


# Their tails fall off as a first or second power, so no point from 1e-100 to 1e100 has so small a value.
NEVER_UNDERFLOW = {
    *((name, function) for name in ("cauchy", "uniform") for function in ("log_density", "logcdf", "logsf")),
    ("expon", "logcdf"),
    ("geom", "logcdf"),
}


class Planted:
    """Workers whose one engine gives these answers."""

    def __init__(self, values):
        self.values = values

    def answer(self, engine, quantity, cases):
        return Answers({"value": self.values}, np.zeros(size(cases), dtype=bool))

    def rule(self, *arguments):
        return rule(*arguments)


def slightly_wrong(output, right):
    """Still possible, and a hundred times the tolerance off."""
    if output.whole:
        return right + 1
    moved = right * (1 - 1e-4) - 1e-4 * (output.unit(right) > np.abs(right) if not output.is_point else 0)
    off_zero = -1e-20 if output.high == 0 else 1e-20
    return np.where(np.isinf(right), np.sign(right) * 1e300, np.where(moved == 0, off_zero, moved))


@each_distribution
def test_it_has_eight_functions_under_its_name(declared):
    mass = "pmf" if declared.discrete else "pdf"
    suffixes = [mass, f"log{mass}", "cdf", "logcdf", "sf", "logsf", "quantile", "upper_quantile"]
    assert [q.name for q in lookup_all([declared.name])] == [f"{declared.name}_{end}" for end in suffixes]


@each_distribution
def test_the_gate_reaches_every_place_and_fails_a_fault_there(declared):
    unreached, passed = [], []
    for quantity in lookup_all([declared.name]):
        cases, right = first_of_the_gate(quantity.name)
        assert not np.isnan(right).any()
        for place, there in places(declared, quantity.function, cases, right).items():
            telling = there & ((np.abs(right) >= TOLERANCE.zero) | (right == 0))
            if not len(rows := np.flatnonzero(telling)[:4]):
                unreached.append((quantity.name, place))
                continue
            wrong = slightly_wrong(quantity.outputs["value"], right[rows])
            workers = Planted(np.concatenate([right[rows], wrong]))
            outcomes = compare(
                workers, ["function"], quantity, take(cases, np.tile(rows, 2)), TOLERANCE, audit=0
            )
            sound, faulty = np.split(outcomes["function"].verdicts, 2)
            assert (sound == Verdict.CERTIFIED).all(), (quantity.name, place)
            if not (faulty == Verdict.WRONG_VALUE).any():
                passed.append((quantity.name, place))
    assert (unreached, passed) == ([], [])
