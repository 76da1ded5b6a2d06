"""What each quantity is: parameters, domain, outputs, tolerances and invariants."""

from crosscheck.catalog.columns import Case, Cases, Column, Mask
from crosscheck.catalog.parameters import Parameter, Role
from crosscheck.catalog.quantities import QUANTITIES, lookup
from crosscheck.catalog.quantity import Cost, Quantity, Scale

__all__ = [
    "QUANTITIES",
    "Case",
    "Cases",
    "Column",
    "Cost",
    "Mask",
    "Parameter",
    "Quantity",
    "Role",
    "Scale",
    "lookup",
]
