"""What each quantity is: parameters, domain, outputs, tolerances and invariants."""

from crosscheck.model.columns import Case, Cases, Column, Mask
from crosscheck.model.parameters import Parameter, Role
from crosscheck.model.quantity import Cost, Quantity, Scale

__all__ = [
    "Case",
    "Cases",
    "Column",
    "Cost",
    "Mask",
    "Parameter",
    "Quantity",
    "Role",
    "Scale",
]
