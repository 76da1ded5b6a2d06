"""What a quantity is, in terms that name no family: domains, outputs, regimes, tolerances, invariants."""

from crosscheck.model.columns import Case, Cases, Column, Mask
from crosscheck.model.domain import Domain, Parameter
from crosscheck.model.outputs import Output
from crosscheck.model.quantity import Cost, Quantity

__all__ = ["Case", "Cases", "Column", "Cost", "Domain", "Mask", "Output", "Parameter", "Quantity"]
