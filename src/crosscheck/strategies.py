"""Hypothesis strategies for priors, counts and whole cases. They shrink towards everyday values."""

import math

from hypothesis import strategies as st

from crosscheck.cases import generator
from crosscheck.cases.sweeps import around
from crosscheck.cases.values import PROBABILITY_ROLES, notable
from crosscheck.families import lookup
from crosscheck.model import Parameter, Role
from crosscheck.model.columns import from_rows, row
from crosscheck.model.parameters import N, prior
from crosscheck.model.regimes import Regime, lookup_regime

__all__ = ["cases", "counts", "priors"]


def priors(regime: str = "classroom") -> st.SearchStrategy[tuple[float, float]]:
    """The shapes (a, b) of a Beta prior."""
    chosen = lookup_regime(regime)
    a, b = prior()
    return st.tuples(_values(a, chosen), _values(b, chosen))


def counts(regime: str = "classroom") -> st.SearchStrategy[tuple[int, int]]:
    """Successes and trials (k, n), with 0 <= k <= n."""
    return _values(N, lookup_regime(regime)).map(int).flatmap(lambda n: st.tuples(_part_of(n), st.just(n)))


def cases(quantity: str, regime: str = "classroom") -> st.SearchStrategy[dict[str, float]]:
    """A quantity's arguments by name, in order, with counts as ints.

    Hypothesis chooses each value, or leaves it to the sweep, which puts it near the distribution's mass.
    """
    asked, chosen = lookup(quantity), lookup_regime(regime)

    @st.composite
    def drawn(draw: st.DrawFn) -> dict[str, float]:
        pins: dict[str, float] = {}
        for parameter in sorted(asked.parameters, key=lambda p: p.role is not Role.TRIALS):
            if parameter.role in (Role.SUCCESSES, Role.RUN):
                values: st.SearchStrategy[float] = _part_of(int(pins["n"]))
            else:
                values = _values(parameter, chosen)
            follows = parameter.role in (Role.POINT, Role.RATE, Role.SUCCESSES, Role.RUN, Role.SHAPE)
            if not (follows and draw(st.booleans())):
                pins[parameter.name] = draw(values)
        case = pins
        if len(pins) < len(asked.names):
            rng = generator(draw(st.integers(0, 2**32)))
            case = row(around(asked, chosen, rng, 1, from_rows(pins, [pins])), 0)
        return dict(zip(asked.names, asked.arguments(case), strict=True))

    return drawn().filter(lambda case: asked.complaint(case) is None)


def _values(parameter: Parameter, regime: Regime) -> st.SearchStrategy[float]:
    low, high = regime.span(parameter)
    round_ones = st.sampled_from(notable(parameter, regime).tolist())
    logs = st.floats(math.log(low or 1), math.log(high)).map(
        lambda power: min(max(math.exp(power), low), high)
    )
    if parameter.whole:
        return st.one_of(st.integers(int(low), min(int(high), 100)), round_ones, logs.map(round))
    if parameter.role in PROBABILITY_ROLES:
        return st.one_of(round_ones, st.floats(low, high), logs)
    return st.one_of(round_ones, logs)


def _part_of(n: int) -> st.SearchStrategy[int]:
    few = st.integers(0, min(n, 20))
    return st.one_of(st.integers(0, n), few, few.map(lambda failures: n - failures))
