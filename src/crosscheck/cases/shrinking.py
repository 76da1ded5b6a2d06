"""Turns a failing case into one that a person would have typed."""

import math
from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import compress

from crosscheck.cases.values import PROBABILITY_ROLES, USUAL
from crosscheck.model import Case, Cases, Mask, Parameter, Quantity
from crosscheck.model.columns import from_rows

_AT_ONCE = 6


def complexity(quantity: Quantity, case: Case) -> float:
    """Mostly the digits that it takes to write a case, then how far its values are from everyday ones."""
    return sum(_cost(parameter, case[parameter.name]) for parameter in quantity.parameters)


def shrink(
    quantity: Quantity,
    case: Case,
    eligible: Callable[[Cases], Mask],
    fails: Callable[[Cases], Mask],
    budget: int,
) -> Case:
    """Greedy descent. `eligible` is cheap and sifts candidates; `fails` is asked about `budget` at most."""
    tried = {tuple(case.values())}
    while budget > 0:
        now = complexity(quantity, case)
        fresh = {tuple(c.values()): c for c in _candidates(quantity, case) if tuple(c.values()) not in tried}
        sifted = compress(fresh, eligible(from_rows(quantity.names, list(fresh.values()))))
        ranked = sorted((complexity(quantity, fresh[key]), key) for key in sifted)
        queue = [fresh[key] for cost, key in ranked if cost < now]
        while queue and budget > 0:
            some, queue = queue[:_AT_ONCE], queue[_AT_ONCE:]
            budget -= len(some)
            failed = fails(from_rows(quantity.names, some))
            tried.update(tuple(c.values()) for c in some)
            if failed.any():
                case = some[int(failed.argmax())]
                break
        else:
            break
    return case


def _cost(parameter: Parameter, value: float) -> float:
    usual = USUAL.get(parameter.role, [])
    if parameter.role in PROBABILITY_ROLES:
        if value in usual[:3]:
            return 0.5 + usual.index(value) / 10
        distance = min(value, 1 - value) or 1e-3
        return _digits(value) + math.log1p(-math.log10(distance))
    return _digits(value) + abs(math.log10(value + parameter.whole)) / 2 + (value != int(value)) / 2


def _digits(value: float) -> int:
    return len(Decimal(repr(value)).normalize().as_tuple().digits)


def _candidates(quantity: Quantity, case: Case) -> Iterator[Case]:
    sizes = [p for p in quantity.parameters if p.role not in PROBABILITY_ROLES]
    for digits in (1, 2, 3, 5, 8):
        yield {p.name: _rounded(p, case[p.name], digits) for p in quantity.parameters}
    for factor in (1e-3, 0.1, 0.5):
        for digits in (1, 3):
            yield case | {p.name: _rounded(p, case[p.name] * factor, digits) for p in sizes}
    for parameter in quantity.parameters:
        value = case[parameter.name]
        options = [_rounded(parameter, value, digits) for digits in (1, 2, 3, 4, 6, 9)]
        options += [_rounded(parameter, value * factor, 1) for factor in (1e-3, 0.1, 0.5, 2, 1e3)]
        options += USUAL.get(parameter.role, [0, 1])[:3]
        yield from (case | {parameter.name: float(option)} for option in options)


def _rounded(parameter: Parameter, value: float, digits: int) -> float:
    if parameter.role in PROBABILITY_ROLES and 0.9 < value < 1:
        digits += int(-math.log10(1 - value))
    rounded = float(f"{value:.{digits}g}")
    return float(round(rounded)) if parameter.whole else rounded
