"""New cases close to given ones, for the guided search and for tracing a fault's borders."""

import numpy as np

from crosscheck.model import Cases, Quantity
from crosscheck.model.columns import distinct, join, size, take
from crosscheck.model.generator import CaseSource
from crosscheck.model.regimes import Regime


def mutate(quantity: Quantity, regime: Regime, rng: np.random.Generator, parents: Cases, count: int) -> Cases:
    """Up to about `count` cases of the regime. Each keeps or nudges part of a parent and redraws the rest."""
    moves = min(24, max(1, count // quantity.generator.least_batch))
    source, children = CaseSource(quantity, regime, rng), []
    for _ in range(moves):
        chosen = take(parents, rng.integers(size(parents), size=-(-count // moves)))
        keeping = rng.choice([0.4, 0.8, 1.0])
        pins = {p.name: chosen[p.name] for p in quantity.parameters if rng.random() < keeping}
        for parameter in quantity.parameters:
            if parameter.name in pins and rng.random() < 0.4:
                pins[parameter.name] = parameter.domain.nudge(regime, rng, pins[parameter.name])
        children.append(source.around(size(chosen), pins))
    cases = join(children)
    return distinct(take(cases, quantity.may_send(cases)))


def beside(quantity: Quantity, regime: Regime, rng: np.random.Generator, cases: Cases) -> Cases:
    """The same cases with every parameter a little off. They tell a magic value from a coincidence."""
    moved = {p.name: p.domain.beside(regime, rng, cases[p.name]) for p in quantity.parameters}
    return take(moved, quantity.may_send(moved))


def between(quantity: Quantity, regime: Regime, first: Cases, second: Cases) -> Cases:
    """The cases halfway between pairs of cases."""
    cases = {p.name: p.domain.halfway(regime, first[p.name], second[p.name]) for p in quantity.parameters}
    return take(cases, quantity.may_send(cases))


def coordinates(quantity: Quantity, cases: Cases) -> np.ndarray:
    """Cases as points, on the scales on which `between` halves."""
    return np.column_stack([p.domain.to_line(cases[p.name]) for p in quantity.parameters])
