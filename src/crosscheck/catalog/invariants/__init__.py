"""Facts that each engine's answers must satisfy among themselves, with no second voice."""

from crosscheck.catalog.invariants import distributions, inference
from crosscheck.catalog.invariants.invariant import Ask, Invariant
from crosscheck.errors import InputError

__all__ = ["INVARIANTS", "Ask", "Invariant", "invariants_of", "lookup_invariant"]

INVARIANTS = (*distributions.INVARIANTS, *inference.INVARIANTS)


def invariants_of(quantity: str) -> list[Invariant]:
    return [invariant for invariant in INVARIANTS if invariant.quantity == quantity]


def lookup_invariant(quantity: str, name: str) -> Invariant:
    known = {invariant.name: invariant for invariant in invariants_of(quantity)}
    if name not in known:
        raise InputError(f"{quantity} has no invariant {name!r}; it has: {', '.join(known) or 'none'}")
    return known[name]
