"""Every quantity and invariant that crosscheck knows."""

from difflib import get_close_matches

from crosscheck.errors import InputError
from crosscheck.families.bayes import distribution_invariants, inference_invariants, quantities
from crosscheck.model import Quantity
from crosscheck.model.invariant import Invariant

QUANTITIES = {entry.name: entry for entry in quantities.QUANTITIES}
INVARIANTS = (*distribution_invariants.INVARIANTS, *inference_invariants.INVARIANTS)


def lookup(name: str) -> Quantity:
    """The quantity of that name. Raises InputError if there is none."""
    if name in QUANTITIES:
        return QUANTITIES[name]
    near = get_close_matches(str(name).lower(), QUANTITIES, n=1)
    hint = f"did you mean {near[0]}?" if near else "`crosscheck list` shows them all"
    raise InputError(f"unknown quantity {name!r}; {hint}")


def invariants_of(quantity: str) -> list[Invariant]:
    return [invariant for invariant in INVARIANTS if invariant.quantity == quantity]


def lookup_invariant(quantity: str, name: str) -> Invariant:
    known = {invariant.name: invariant for invariant in invariants_of(quantity)}
    if name not in known:
        raise InputError(f"{quantity} has no invariant {name!r}; it has: {', '.join(known) or 'none'}")
    return known[name]
