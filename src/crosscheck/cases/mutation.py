"""New cases close to given ones, for the guided search and for tracing a fault's borders."""

import numpy as np

from crosscheck.cases.sweeps import around
from crosscheck.cases.values import PROBABILITY_ROLES, confine, notable
from crosscheck.model import Cases, Column, Parameter, Quantity, Role
from crosscheck.model.columns import distinct, join, size, take
from crosscheck.model.regimes import Regime

_LEAST_PER_MOVE = 2


def mutate(quantity: Quantity, regime: Regime, rng: np.random.Generator, parents: Cases, count: int) -> Cases:
    """Up to about `count` cases of the regime. Each keeps or nudges part of a parent and redraws the rest."""
    moves = min(24, max(1, count // _LEAST_PER_MOVE))
    children = []
    for _ in range(moves):
        chosen = take(parents, rng.integers(size(parents), size=-(-count // moves)))
        keeping = rng.choice([0.4, 0.8, 1.0])
        pins = {p.name: chosen[p.name] for p in quantity.parameters if rng.random() < keeping}
        for parameter in quantity.parameters:
            if parameter.name in pins and rng.random() < 0.4:
                pins[parameter.name] = _nudge(parameter, regime, rng, pins[parameter.name])
        children.append(around(quantity, regime, rng, size(chosen), pins))
    cases = join(children)
    return distinct(take(cases, quantity.admits(cases)))


def beside(quantity: Quantity, regime: Regime, rng: np.random.Generator, cases: Cases) -> Cases:
    """The same cases with every parameter a little off. They tell a magic value from a coincidence."""
    moved = {}
    for parameter in quantity.parameters:
        values = cases[parameter.name]
        steps = rng.choice([-3, -2, -1, 1, 2, 3], len(values))
        near = _back(parameter, _line(parameter, values) + steps * 1e-4)
        moved[parameter.name] = confine(parameter, regime, values + steps if parameter.whole else near)
    return take(moved, quantity.admits(moved))


def between(quantity: Quantity, regime: Regime, first: Cases, second: Cases) -> Cases:
    """The cases halfway between pairs of cases, in logarithms and logits."""
    cases = {
        p.name: confine(p, regime, _back(p, (_line(p, first[p.name]) + _line(p, second[p.name])) / 2))
        for p in quantity.parameters
    }
    return take(cases, quantity.admits(cases))


def coordinates(quantity: Quantity, cases: Cases) -> np.ndarray:
    """Cases as points, on the scales on which `between` halves."""
    return np.column_stack([_line(parameter, cases[parameter.name]) for parameter in quantity.parameters])


def _nudge(parameter: Parameter, regime: Regime, rng: np.random.Generator, values: Column) -> Column:
    steps = rng.standard_normal(len(values)) * 10 ** rng.uniform(-2.5, 0.7, len(values))
    moved = _back(parameter, _line(parameter, values) + steps)
    if parameter.role not in PROBABILITY_ROLES:
        moved = np.where(rng.random(len(values)) < 0.2, values + rng.choice([-1, 1], len(values)), moved)
    rounds = np.sort(notable(parameter, regime))
    snapped = rounds[np.minimum(np.searchsorted(rounds, moved), len(rounds) - 1)]
    if parameter.role in (Role.SHAPE, Role.PRIOR):
        moved = np.where(rng.random(len(values)) < 0.3, np.ceil(moved), moved)
    return np.where(rng.random(len(values)) < 0.15, snapped, moved)


def _line(parameter: Parameter, values: Column) -> Column:
    if parameter.role in PROBABILITY_ROLES:
        return np.log(np.maximum(values, 1e-300)) - np.log(np.maximum(1 - values, 1e-17))
    return np.log(values + parameter.whole)


def _back(parameter: Parameter, line: Column) -> Column:
    grown = np.exp(np.clip(line, -700, 700))
    return grown / (1 + grown) if parameter.role in PROBABILITY_ROLES else grown - parameter.whole
