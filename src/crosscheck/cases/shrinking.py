"""Turns a failing case into one that a person would have typed."""

from collections.abc import Callable, Iterator
from itertools import compress

from crosscheck.model import Case, Cases, Mask, Quantity
from crosscheck.model.columns import from_rows

_AT_ONCE = 6


def complexity(quantity: Quantity, case: Case) -> float:
    """Mostly the digits that it takes to write a case, then how far its values are from everyday ones."""
    return sum(parameter.domain.complexity(case[parameter.name]) for parameter in quantity.parameters)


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


def _candidates(quantity: Quantity, case: Case) -> Iterator[Case]:
    yield from quantity.generator.simpler(case)
    for simpler in _plain_candidates(quantity, case):
        yield simpler
        yield from quantity.generator.carried_along(case, simpler)


def _plain_candidates(quantity: Quantity, case: Case) -> Iterator[Case]:
    sizes = [parameter for parameter in quantity.parameters if parameter.domain.is_size]
    for digits in (1, 2, 3, 5, 8):
        yield {p.name: p.domain.rounded(case[p.name], digits) for p in quantity.parameters}
    for factor in (1e-3, 0.1, 0.5):
        for digits in (1, 3):
            yield case | {p.name: p.domain.rounded(case[p.name] * factor, digits) for p in sizes}
    for p in quantity.parameters:
        yield from (case | {p.name: option} for option in p.domain.simpler(case[p.name]))
