"""What a simulation can estimate as a share or a mean of its draws, and the cases on which to try it."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import zip_longest

import numpy as np

from crosscheck.cases import fixed, sweep
from crosscheck.cases.fixtures import fixtures
from crosscheck.errors import InputError
from crosscheck.families import QUANTITIES, lookup
from crosscheck.families.bayes.generator import BayesGenerator
from crosscheck.families.bayes.parameters import LEVEL, PRIORS, prior, trials
from crosscheck.families.bayes.quantities import bayes, with_ranges
from crosscheck.model import Case, Cases, Parameter, Quantity
from crosscheck.model.columns import row, size, take
from crosscheck.model.domains import TailProbability
from crosscheck.model.outputs import Probability
from crosscheck.model.randomness import stream
from crosscheck.model.regimes import CLASSROOM, DEFAULT_REGIMES, Ranges, Regime
from crosscheck.referee import Certified, certify

# Over prior and data jointly, each of these equals its last parameter. So only a simulation can get one
# wrong, and they are not among the quantities.
_CALIBRATIONS = {
    name: bayes(name, "calibration", summary, parameters, {"value": Probability()})
    for name, summary, parameters in (
        ("credible_calibration", "how often the credible interval holds p", (trials(), *prior(), LEVEL)),
        (
            "forecast_calibration",
            "how often an event that is forecast with this chance happens",
            (
                trials(most=300),
                trials("m", most=300),
                *prior(),
                Parameter("chance", TailProbability(open=True)),
            ),
        ),
    )
}
SIMULATED = {
    name: quantity
    for name, quantity in QUANTITIES.items()
    if set(quantity.outputs.values()) == {Probability()}
} | _CALIBRATIONS

# Below this shape, draws round to exactly 0 or 1 so often that a perfect sampler is biased.
_LEAST_SHAPE = 0.5
_SHAPES = ("shape", "df", "df1", "df2")
_TRIES_PER_CASE = 5
_TELLING = 0.01

CertifiedCase = tuple[Case, dict[str, Certified]]


def lookup_simulated(name: str) -> Quantity:
    if name not in SIMULATED:
        others = ", ".join(other for other, quantity in SIMULATED.items() if quantity.distribution is None)
        raise InputError(
            f"{lookup(name).name} is no share of draws; --simulated takes each distribution's cdf, sf "
            f"and pmf, and {others}"
        )
    return SIMULATED[name]


def tested_outputs(quantity: Quantity) -> list[str]:
    """The other two are functions of `right` and `left`."""
    return [name for name in quantity.outputs if name not in ("two_sided", "doubled")]


def is_mean(quantity: Quantity) -> bool:
    return quantity.name == "expected_loss"


def is_nominal(quantity: Quantity) -> bool:
    return quantity.name in _CALIBRATIONS


def right_values(quantity: Quantity, case: Case) -> dict[str, Certified] | None:
    if is_nominal(quantity):
        nominal = case[quantity.names[-1]]
        return {"value": Certified(f"{Decimal(nominal):.20g}", nominal)}
    return certify(quantity, case)


def usual_regimes(quantity: Quantity) -> tuple[Regime, ...]:
    """A simulation of whole data sets cannot afford a billion trials a draw."""
    return (CLASSROOM,) if quantity.family in ("predictive", "calibration") else DEFAULT_REGIMES


def choose(
    quantity: Quantity, regime: Regime, seed: int, count: int, *, with_fixtures: bool
) -> list[CertifiedCase]:
    """The fixtures, and up to `count` more cases that the referee can decide.

    A chance near 0 or 1 says little about a sampler, so only a fifth of those cases may have one.
    """
    quantity = _within(quantity, Ranges(*((max(low, _LEAST_SHAPE), high) for low, high in PRIORS)))
    known = _rows(fixtures(quantity, regime)) if with_fixtures else []
    chosen = [(case, right) for case in known if (right := right_values(quantity, case))]
    seen, wanted, dull = {tuple(case.values()) for case in known}, len(chosen) + count, 0
    for case in _candidates(quantity, regime, seed, count * _TRIES_PER_CASE):
        if len(chosen) == wanted:
            break
        if (values := tuple(case.values())) in seen or not (right := right_values(quantity, case)):
            continue
        seen.add(values)
        telling = is_telling(quantity, right)
        dull += not telling
        if telling or dull <= count // 5:
            chosen.append((case, right))
    return chosen


def is_telling(quantity: Quantity, right: Mapping[str, float]) -> bool:
    """Losses may all be small, so each counts as its part of their sum."""
    values = [right[name] for name in tested_outputs(quantity)]
    whole = sum(values) if is_mean(quantity) else 1
    return any(_TELLING * whole <= value <= (1 - _TELLING) * whole for value in values)


def _within(quantity: Quantity, *ranges: Ranges) -> Quantity:
    """Only the Beta-Binomial family has priors and counts to narrow."""
    return with_ranges(quantity, *ranges) if isinstance(quantity.generator, BayesGenerator) else quantity


def _candidates(quantity: Quantity, regime: Regime, seed: int, count: int) -> Iterator[Case]:
    """In turn: small data, which shows faults that large data hides; a sweep; the fixed patterns."""
    rng = stream(seed, quantity.name, regime.name, "simulated")
    small = _within(quantity, Ranges(*[(_LEAST_SHAPE, 5)] * 3), Ranges(*[(0, 20)] * 3))
    first = small if regime.name == CLASSROOM.name else quantity
    sources = [sweep(source, regime, rng, count // 2 + 10) for source in (first, quantity)]
    sources.append(take(fixed(quantity, regime, with_fixtures=False), np.s_[: count // 2]))
    for turn in zip_longest(*map(_rows, sources)):
        yield from filter(None, turn)


def _rows(cases: Cases) -> list[Case]:
    """Those that can be drawn from in doubles."""
    fit = np.all([cases[name] >= _LEAST_SHAPE for name in _SHAPES if name in cases], axis=0)
    return [row(cases, index) for index in np.flatnonzero(fit & np.ones(size(cases), dtype=bool)).tolist()]
