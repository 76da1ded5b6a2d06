"""Every quantity that crosscheck knows.

Each module or package here may have a `DISTRIBUTION`, which stands for its eight quantities and the general
invariants; `QUANTITIES`, which take the place of those eight; and further `INVARIANTS`.
"""

import pkgutil
from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module

from crosscheck.errors import InputError
from crosscheck.model import Quantity
from crosscheck.model.distribution import Distribution
from crosscheck.model.distribution_invariants import invariants_of_distribution
from crosscheck.model.distribution_quantities import quantities_of
from crosscheck.model.invariant import Invariant

DISTRIBUTIONS: dict[str, Distribution] = {}
QUANTITIES: dict[str, Quantity] = {}
INVARIANTS: list[Invariant] = []

for _found in sorted(pkgutil.iter_modules(__path__), key=lambda found: (found.ispkg, found.name)):
    _module = import_module(f"{__name__}.{_found.name}")
    _listed = getattr(_module, "QUANTITIES", ())
    if _declared := getattr(_module, "DISTRIBUTION", None):
        DISTRIBUTIONS[_declared.name] = _declared
        INVARIANTS += invariants_of_distribution(_declared)
        _listed = _listed or quantities_of(_declared)
    QUANTITIES |= {quantity.name: quantity for quantity in _listed}
    INVARIANTS += getattr(_module, "INVARIANTS", ())

_BY_QUANTITY = defaultdict[str, list[Invariant]](list)
for _invariant in INVARIANTS:
    _BY_QUANTITY[_invariant.quantity].append(_invariant)


def lookup(name: str) -> Quantity:
    """The quantity of that name. Raises InputError if there is none."""
    if name in QUANTITIES:
        return QUANTITIES[name]
    if name in DISTRIBUTIONS:
        names = ", ".join(quantity.name for quantity in lookup_all([name]))
        raise InputError(f"{name} is a distribution; name one of its functions: {names}")
    near = get_close_matches(str(name).lower(), [*QUANTITIES, *DISTRIBUTIONS], n=1)
    hint = f"did you mean {near[0]}?" if near else "`crosscheck list` shows them all"
    raise InputError(f"unknown quantity {name!r}; {hint}")


def lookup_all(names: Iterable[str]) -> tuple[Quantity, ...]:
    """Each named quantity once, in the order given. A distribution's name stands for its eight functions."""
    found: list[Quantity] = []
    for name in names:
        declared = DISTRIBUTIONS.get(name)
        found += (
            [q for q in QUANTITIES.values() if q.distribution is declared] if declared else [lookup(name)]
        )
    return tuple(dict.fromkeys(found))


def invariants_of(quantity: str) -> list[Invariant]:
    return _BY_QUANTITY.get(quantity, [])


def lookup_invariant(quantity: str, name: str) -> Invariant:
    known = {invariant.name: invariant for invariant in invariants_of(quantity)}
    if name not in known:
        raise InputError(f"{quantity} has no invariant {name!r}; it has: {', '.join(known) or 'none'}")
    return known[name]
