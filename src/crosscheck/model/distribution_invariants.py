"""The invariants that hold for every distribution."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from crosscheck.model.claims import EPSILON, AcceptedInterval, Relation, at_most
from crosscheck.model.columns import Cases, Column
from crosscheck.model.distribution import Distribution
from crosscheck.model.distribution_quantities import LOGS, QUANTILES
from crosscheck.model.domains import UnitInterval
from crosscheck.model.invariant import Ask, Invariant, one
from crosscheck.model.library_calls import Function
from crosscheck.model.tolerance import ULPS

_STEP = 2.0**-10
_FARTHEST = 1e300  # a quantile beyond this may have overflowed, and says nothing about its tail


def invariants_of_distribution(declared: Distribution) -> Iterator[Invariant]:
    name = declared.quantity_name
    yield Invariant("cdf_plus_sf", name("cdf"), "cdf + sf = 1", partial(_tails, declared))
    for function in (*QUANTILES.values(), *QUANTILES):
        statement = "tails and quantiles move one way"
        yield Invariant("monotonicity", name(function), statement, partial(_monotone, declared, function))
    for function in QUANTILES:
        statement = "the distribution function at a quantile gives back its probability"
        claims = partial(_count_inverse if declared.discrete else _inverse, declared, function)
        yield Invariant("quantile_against_cdf", name(function), statement, claims)
    for function in LOGS:
        statement = "a log form is the log of its plain form"
        yield Invariant("log_of_plain", name(function), statement, partial(_log, declared, function))
    if declared.discrete:
        statement = "each mass is the step that the cdf takes there"
        yield Invariant("mass_is_a_step", name("log_density"), statement, partial(_step, declared))


def _value(
    declared: Distribution, function: Function, ask: Ask, c: Cases, **first: Column
) -> AcceptedInterval:
    """At the cases, or with their first parameter replaced."""
    rest = {p.name: c[p.name] for p in declared.parameters}
    return ask(declared.quantity_name(function), **(first | rest if first else c))["value"]


def _tails(declared: Distribution, ask: Ask, c: Cases) -> list[Relation]:
    return [Relation(_value(declared, "cdf", ask, c) + _value(declared, "sf", ask, c), one(c))]


def _monotone(declared: Distribution, function: Function, ask: Ask, c: Cases) -> list[Relation]:
    name, now = next(iter(c.items()))
    if function in QUANTILES or isinstance(declared.support.points, UnitInterval):
        later = now + now * (1 - now) * _STEP
    else:
        later = np.minimum(now + (1 if declared.discrete else np.abs(now) * _STEP), declared.support(c)[1])
    first, second = _value(declared, function, ask, c), _value(declared, function, ask, c, **{name: later})
    return [at_most(first, second) if function in ("cdf", "quantile") else at_most(second, first)]


def _movable(p: Column) -> AcceptedInterval:
    return AcceptedInterval(p, p * (1 - ULPS * EPSILON), p * (1 + ULPS * EPSILON))


def _inverse(declared: Distribution, function: Function, ask: Ask, c: Cases) -> list[Relation]:
    x = _value(declared, function, ask, c)
    low, high = (end + np.zeros_like(x.value) for end in declared.support(c))
    ends = [
        np.clip(np.nan_to_num(end), np.maximum(low, -_FARTHEST), np.minimum(high, _FARTHEST))
        for end in (x.low, x.high)
    ]
    masses = [_value(declared, QUANTILES[function], ask, c, x=end) for end in ends]
    less, more = masses if function == "quantile" else masses[::-1]
    p = _movable(c["p"]).where(~np.isnan(x.low) & ~(np.maximum(-x.low, x.high) >= _FARTHEST))
    inside = [at_most(x, AcceptedInterval.exact(high)), at_most(AcceptedInterval.exact(low), x)]
    return [*inside, at_most(less, p), at_most(p, more)]


def _count_inverse(declared: Distribution, function: Function, ask: Ask, c: Cases) -> list[Relation]:
    k, (low, high) = _value(declared, function, ask, c), declared.support(c)
    at = np.clip(np.nan_to_num(k.value), low, np.minimum(high, declared.support.points.high)).round()
    before, reached = (
        _value(declared, QUANTILES[function], ask, c, k=j) for j in (np.maximum(at - 1, low), at)
    )
    q = _movable(c["q"]).where(~np.isnan(k.low))
    before = before.where(at > low)
    less, more = (before, reached) if function == "quantile" else (reached, before)
    return [Relation(k, AcceptedInterval.exact(at)), at_most(less, q), at_most(q, more)]


def _log(declared: Distribution, function: Function, ask: Ask, c: Cases) -> list[Relation]:
    return [Relation(_value(declared, function, ask, c).exp(), _value(declared, LOGS[function], ask, c))]


def _step(declared: Distribution, ask: Ask, c: Cases) -> list[Relation]:
    low = declared.support(c)[0]
    before = _value(declared, "cdf", ask, c, k=np.maximum(c["k"] - 1, low)).where(c["k"] > low)
    return [Relation(before + _value(declared, "log_density", ask, c).exp(), _value(declared, "cdf", ask, c))]
