"""Expands a distribution's declaration into its eight quantities."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from crosscheck.model.columns import Case, Cases, Column, size
from crosscheck.model.distribution import Distribution
from crosscheck.model.distribution_generator import ParameterGenerator, PointGenerator
from crosscheck.model.domain import Parameter
from crosscheck.model.domains import TailProbability
from crosscheck.model.library_calls import FUNCTIONS, Function, r_call, scipy_call, spelling
from crosscheck.model.outputs import (
    LogDensity,
    LogMass,
    LogProbability,
    Magnitude,
    Output,
    Point,
    Probability,
)
from crosscheck.model.quantity import Cost, Quantity
from crosscheck.model.support import value_of

_CONTINUOUS: dict[Function, str] = {
    "density": "density",
    "cdf": "P(X <= x)",
    "sf": "P(X > x)",
    "quantile": "the x with P(X <= x) = p",
    "upper_quantile": "the x with P(X > x) = p",
}
_DISCRETE: dict[Function, str] = {
    "density": "P(K = k)",
    "cdf": "P(K <= k)",
    "sf": "P(K > k)",
    "quantile": "the least k with P(K <= k) >= q",
    "upper_quantile": "the least k with P(K > k) <= q",
}
LOGS: dict[Function, Function] = {"log_density": "density", "logcdf": "cdf", "logsf": "sf"}
QUANTILES: dict[Function, Function] = {"quantile": "cdf", "upper_quantile": "sf"}
"""Each with the function that it is the log or the inverse of."""

_FARTHEST_SPREADS = 50
# There are many of these quantities, and a default run should stay near a minute.
_RUN_SHARES = {Cost.CALL: 0.1, Cost.LOOP: 0.2, Cost.HEAVY: 0.3}


def quantities_of(distribution: Distribution) -> tuple[Quantity, ...]:
    return tuple(_quantity(distribution, function) for function in FUNCTIONS)


def _quantity(declared: Distribution, function: Function) -> Quantity:
    if function in QUANTILES:
        first = Parameter("q" if declared.discrete else "p", TailProbability(open=declared.discrete))
        generator = ParameterGenerator(declared)
    else:
        first = Parameter(declared.point_name, declared.support.points)
        generator = PointGenerator(declared, logs=function in LOGS)
    spelt, writers = spelling(function, discrete=declared.discrete), {"python": scipy_call, "r": r_call}
    meaning = (_DISCRETE if declared.discrete else _CONTINUOUS)[LOGS.get(function, function)]
    cost = declared.costs.get(function, Cost.CALL)
    return Quantity(
        declared.quantity_name(function),
        declared.name,
        f"{declared.title}: {'log ' * (function in LOGS)}{meaning}",
        (first, *declared.parameters),
        {"value": _output(declared, function)},
        generator,
        declared.rules,
        cost,
        recipes=tuple(engine for engine in writers if engine not in declared.libraries),
        engine_limits=declared.engine_limits.get(function, {}),
        calls={
            engine: writers[engine](name, spelt, first.name) for engine, name in declared.libraries.items()
        },
        distribution=declared,
        function=function,
        run_share=_RUN_SHARES[cost],
        combinations=lambda _, cases: {n: value_of(f, cases) for n, f in declared.combinations.items()},
        spread=_spread,
        condition=_condition,
    )


def _output(declared: Distribution, function: Function) -> Output:
    if function in QUANTILES:
        output = declared.support.quantiles
        if declared.location and isinstance(output, Point):
            return replace(output, location=lambda cases, _: cases[declared.location])
        return output
    if function == "density":
        return Probability() if declared.discrete else Magnitude()
    if function == "log_density":
        return LogMass() if declared.discrete else LogDensity()
    return LogProbability() if function in LOGS else Probability()


def _spread(quantity: Quantity, case: Case, right: Mapping[str, float]) -> float:
    """0 far out in a heavy tail, where the width of the bulk is no measure of an error."""
    assert quantity.distribution
    with np.errstate(all="ignore"):
        columns = {name: np.float64(value) for name, value in case.items()}
        distance = abs(right["value"] - quantity.distribution.centre(columns))
        spread = float(quantity.distribution.spread(columns))
    return spread if distance <= _FARTHEST_SPREADS * spread else 0.0


def _condition(quantity: Quantity, cases: Cases, output: Output, answers: Column) -> Column:
    """A tail's log moves by under 1000 for each spread, or each distance to an end, that its point moves."""
    declared = quantity.distribution
    assert declared
    points = answers if output.is_point else cases[declared.point_name]
    with np.errstate(all="ignore"):
        reach = np.abs(points) + np.abs(declared.centre(cases))
        if output.is_point:
            chance = cases[quantity.names[0]]
            gap = np.where(chance < 1, 1 - chance, 1)
            return np.nan_to_num(1000 * (1 + (reach + declared.spread(cases)) / np.abs(points)) / gap)
        width = declared.spread(cases) + np.zeros(size(cases))
        for end in () if declared.discrete else declared.support(cases):
            width = np.where((end != 0) & (points != end), np.minimum(width, np.abs(points - end)), width)
        return np.nan_to_num(1000 * (1 + reach / width), nan=1000, posinf=1000)
