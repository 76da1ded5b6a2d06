"""Hypothesis strategies for priors, counts, samples and whole cases. They shrink towards everyday values."""

from typing import Any

import numpy as np
from hypothesis import strategies as st

from crosscheck.errors import InputError
from crosscheck.families import lookup
from crosscheck.families.bayes.parameters import N, prior
from crosscheck.model import Parameter
from crosscheck.model.columns import from_rows, row
from crosscheck.model.domains import Whole
from crosscheck.model.generator import CaseSource
from crosscheck.model.randomness import stream
from crosscheck.model.regimes import CLASSROOM, Regime, lookup_regime
from crosscheck.model.sample import Sample
from crosscheck.model.sample_domain import RealSample

__all__ = ["cases", "counts", "priors", "samples"]


def priors(regime: str = "classroom") -> st.SearchStrategy[tuple[float, float]]:
    """The shapes (a, b) of a Beta prior."""
    chosen = lookup_regime(regime)
    a, b = prior()
    return st.tuples(_values(a, chosen), _values(b, chosen))


def counts(regime: str = "classroom") -> st.SearchStrategy[tuple[int, int]]:
    """Successes and trials (k, n), with 0 <= k <= n."""
    return _values(N, lookup_regime(regime)).map(int).flatmap(lambda n: st.tuples(_part_of(n), st.just(n)))


def samples(regime: str = "classroom", *, min_size: int = 2) -> st.SearchStrategy[list[float]]:
    """A list of up to 50 values that are not all equal."""
    if not 2 <= min_size <= 50:
        raise InputError(f"min_size must be from 2 to 50, not {min_size}")
    drawn = _samples(RealSample(low=min_size), lookup_regime(regime))
    return drawn.filter(lambda sample: sample.sd > 0).map(lambda sample: sample.values.tolist())


def cases(quantity: str, regime: str = "classroom") -> st.SearchStrategy[dict[str, Any]]:
    """A quantity's arguments by name, in order, with counts as ints and samples as lists.

    Hypothesis chooses each value, or leaves it to the sweep, which puts it near the distribution's mass.
    """
    asked, chosen = lookup(quantity), lookup_regime(regime)

    @st.composite
    def drawn(draw: st.DrawFn) -> dict[str, Any]:
        pins: dict[str, Any] = {}
        for parameter in sorted(asked.parameters, key=lambda p: bool(_whole_of(p))):
            whole = _whole_of(parameter)
            values = _part_of(int(pins[whole])) if whole in pins else _values(parameter, chosen)
            if not (asked.generator.follows(parameter) and draw(st.booleans())):
                pins[parameter.name] = draw(values)
        case = pins
        if len(pins) < len(asked.names):
            source = CaseSource(asked, chosen, stream(draw(st.integers(0, 2**32))))
            case = row(source.around(1, from_rows(pins, [pins])), 0)
        return dict(zip(asked.names, asked.arguments(case), strict=True))

    return drawn().filter(lambda case: chosen.contains(asked, from_rows(case, [case]))[0])


def _whole_of(parameter: Parameter) -> str:
    return parameter.domain.part_of if isinstance(parameter.domain, Whole) else ""


def _values(parameter: Parameter, regime: Regime) -> st.SearchStrategy[float]:
    domain = parameter.domain
    low, high = domain.span(regime)
    if isinstance(domain, RealSample):
        return _samples(domain, regime)
    round_ones = st.sampled_from(domain.notable(regime).tolist())
    along_line = st.floats(*domain.to_line(np.array([low, high])).tolist()).map(
        lambda place: float(domain.confine(regime, domain.from_line(np.array([place])))[0])
    )
    if domain.whole:
        return st.one_of(st.integers(int(low), min(int(high), 100)), round_ones, along_line.map(round))
    if domain.is_size:
        return st.one_of(round_ones, along_line)
    return st.one_of(round_ones, st.floats(low, high), along_line)


def _samples(domain: RealSample, regime: Regime) -> st.SearchStrategy[Any]:
    least, most = map(int, domain.span(regime))
    values = st.one_of(st.integers(-9, 9), st.integers(-99_999, 99_999).map(lambda units: units / 100))
    offsets = st.sampled_from([0, 100] if regime == CLASSROOM else [0, 100, 1e4, 1e8])
    lists = st.lists(values, min_size=least, max_size=min(most, 50))
    return st.builds(
        lambda drawn, offset: Sample(domain.typed(regime, np.add(drawn, offset))), lists, offsets
    )


def _part_of(n: int) -> st.SearchStrategy[int]:
    few = st.integers(0, min(n, 20))
    return st.one_of(st.integers(0, n), few, few.map(lambda failures: n - failures))
