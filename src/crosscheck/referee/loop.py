"""The precision loop: evaluate a quantity in balls until every output has its digits."""

import math
from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from threading import RLock

from flint import arb

from crosscheck.errors import UndecidedError
from crosscheck.families import lookup
from crosscheck.model import Quantity
from crosscheck.model.columns import spell
from crosscheck.referee.certified import Certified
from crosscheck.referee.kernels.balls import Imprecise, Precision

PRECISIONS = (128, 192, 320, 640)
DIGITS = 20
# 2^-70 is under a tenth of a unit in the 20th digit, so a short decimal rounds to itself.
ACCURACY = 70

Output = arb | int

_LOCK = RLock()  # flint's precision is global to the process


def certify(quantity: Quantity, case: Mapping[str, float]) -> dict[str, Certified] | None:
    """The right outputs of a case in the quantity's domain, or None if they could not be proved."""
    for bits in PRECISIONS:
        try:
            return dict(zip(quantity.outputs, map(rounded, enclose(quantity, case, bits)), strict=True))
        except Imprecise:
            continue
    return None


def right(name: str, /, **arguments: object) -> dict[str, Certified]:
    """The right outputs of a quantity, by name: `right("beta_quantile", p=0.975, a=7, b=10)["value"]`.

    Raises InputError for arguments outside the domain, and UndecidedError past the work limit.
    """
    quantity = lookup(name)
    case = quantity.case(arguments)
    outputs = certify(quantity, case)
    if outputs is None:
        raise UndecidedError(f"the referee could not prove {name} at {spell(case)} within its work limit")
    return outputs


def enclose(quantity: Quantity, case: Mapping[str, float], bits: int) -> tuple[Output, ...]:
    """A ball around each output, at one working precision. Raises Imprecise if that is too low."""
    function = _function(quantity.family, quantity.name)
    with _LOCK, Precision(bits):
        outputs = function(*quantity.arguments(case))
    return outputs if isinstance(outputs, tuple) else (outputs,)


def rounded(output: Output) -> Certified:
    """The digits of a count or a ball. Raises Imprecise if the ball is too wide to have them."""
    if isinstance(output, int):
        return Certified(str(output))
    if output.is_zero():
        return Certified("0")
    if not output.is_finite():
        if output == math.inf:
            return Certified("inf")
        raise Imprecise
    if output.rel_accuracy_bits() < ACCURACY:
        raise Imprecise
    return Certified(output.mid().str(DIGITS, radius=False), float(output))


@cache
def _function(family: str, name: str) -> Callable[..., Output | tuple[Output, ...]]:
    return getattr(import_module(f"crosscheck.referee.{family}"), name)
