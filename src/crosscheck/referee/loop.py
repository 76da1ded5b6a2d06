"""The precision loop: evaluate a quantity in balls until every output has its digits."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from threading import RLock
from typing import Any

import numpy as np
from flint import arb, ctx

from crosscheck.errors import UndecidedError
from crosscheck.families import lookup
from crosscheck.model import Cases, Quantity
from crosscheck.model.columns import brief, size
from crosscheck.referee.certified import Certified
from crosscheck.referee.derived import derive
from crosscheck.referee.kernels.balls import INFINITY, Goal, Imprecise, Precision, unit

# The last three serve the limits: a log of -1e816 has 2,711 bits before its point, and with samples that
# span the doubles, the end of a t interval can lose 4,200 bits to cancellation.
PRECISIONS = (128, 192, 320, 640, 1920, 3200, 7680)
DIGITS = 20
# Python's Decimal holds no smaller number, and the exponent alone may have millions of digits.
VANISHED = "0e-100000000000000000"
_VANISHING = unit(332_192_809_488_736_235)
_ONE_WORD_SIZE = 3e7  # past it, a log-gamma leaves 64 bits too few for a verdict

Output = arb | int
Function = Callable[..., Output | tuple[Output, ...]]

_LOCK = RLock()  # flint's precision is global to the process


def certify(
    quantity: Quantity, case: Mapping[str, float], digits: int = DIGITS
) -> dict[str, Certified] | None:
    """The right outputs of a case in the quantity's domain, or None if they could not be proved."""
    outputs = _prove(_function(quantity), quantity.arguments(case), accuracy(digits))
    if outputs is None:
        return None
    return {name: rounded(outputs[index], digits) for index, name in enumerate(quantity.outputs)}


def doubles(quantity: Quantity, cases: Cases, digits: int = DIGITS) -> tuple[Cases, Cases]:
    """Per output, the right values of a batch and bounds on their errors, before rounding to doubles.

    An undecided case has NaN. This is quicker than `certify`, and more so with fewer digits.
    """
    function, bits = _function(quantity), math.ceil(digits * math.log2(10))
    columns = [map(p.domain.argument, cases[p.name].tolist()) for p in quantity.parameters]
    unknown = (arb.nan(),) * len(quantity.outputs)
    found: list[Output] = []
    large = np.zeros(size(cases), dtype=bool)
    for parameter in quantity.parameters:
        if not parameter.domain.is_sample:
            large |= cases[parameter.name] > _ONE_WORD_SIZE
    for arguments, is_large in zip(zip(*columns, strict=True), large.tolist(), strict=True):
        found += _prove(function, arguments, bits, is_large) or unknown
    values = np.array([float(output) for output in found])
    radii = np.array([0.0 if isinstance(output, int) else float(output.rad()) for output in found])
    radii[~np.isfinite(values)] = 0
    count = len(quantity.outputs)
    right, errors = (
        {n: flat[i::count].copy() for i, n in enumerate(quantity.outputs)} for flat in (values, radii)
    )
    return right, errors


def right(name: str, /, **arguments: object) -> dict[str, Certified]:
    """The right outputs of a quantity, by name: `right("beta_quantile", p=0.975, a=7, b=10)["value"]`.

    Raises InputError for arguments outside the domain, and UndecidedError past the work limit.
    """
    quantity = lookup(name)
    case = quantity.case(arguments)
    outputs = certify(quantity, case)
    if outputs is None:
        raise UndecidedError(f"the referee could not prove {name} at {brief(case)} within its work limit")
    return outputs


def enclose(quantity: Quantity, case: Mapping[str, float], bits: int) -> tuple[Output, ...]:
    """A ball around each output, at one working precision. Raises Imprecise if that is too low."""
    with _LOCK, Precision(bits):
        outputs = _function(quantity)(*quantity.arguments(case))
    return outputs if isinstance(outputs, tuple) else (outputs,)


@cache
def accuracy(digits: int) -> int:
    """The bits that put a ball within an eighth of a unit in that digit: a short decimal rounds to itself."""
    return math.ceil(digits * math.log2(10)) + 3


def narrow(output: Output, bits: int) -> bool:
    """Whether a count or a ball has that many correct bits, or is too small for any."""
    if isinstance(output, int):
        return True
    if not output.is_finite():
        return abs(output) == INFINITY
    return output.rel_accuracy_bits() >= bits or output.abs_upper() < _VANISHING


def rounded(output: Output, digits: int = DIGITS) -> Certified:
    """The digits of a count or of a narrow ball."""
    if isinstance(output, int):
        return Certified(str(output))
    value = float(output)
    if not output.is_finite():
        return Certified(str(value))
    if value == 0 and output.abs_upper() < _VANISHING:
        return Certified("0" if output.is_zero() else VANISHED)
    return Certified(output.mid().str(digits, radius=False), value)


def _prove(
    function: Function, arguments: Sequence[Any], bits: int, large: bool = False
) -> tuple[Output, ...] | None:
    """Sets the precision and the goal by hand, as two `with` blocks would cost a simple case a fifth more."""
    with _LOCK:
        before = ctx.prec, Goal.most[0]
        try:
            for ctx.prec, Goal.most[0] in _tries(bits, PRECISIONS, large):
                try:
                    outputs = function(*arguments)
                except Imprecise:
                    continue
                if not isinstance(outputs, tuple):
                    if narrow(outputs, bits):
                        return (outputs,)
                elif all(narrow(output, bits) for output in outputs):
                    return outputs
        finally:
            ctx.prec, Goal.most[0] = before
    return None


@cache
def _tries(bits: int, precisions: tuple[int, ...], large: bool) -> list[tuple[int, int]]:
    """Each working precision with its goal. The lowest aim just above the accuracy that is asked for."""
    first, *others = precisions
    goal = bits + bits // 6 + 1
    one_word = [(64, goal)] if goal <= 40 and not large else []
    return [*one_word, (first, goal), *((precision, precision) for precision in others)]


@cache
def _function(quantity: Quantity) -> Function:
    """The function of the quantity's name in its family's file, or else the derived one."""
    formulas = import_module(f"crosscheck.referee.{quantity.family}")
    if quantity.distribution is None or hasattr(formulas, quantity.name):
        return getattr(formulas, quantity.name)
    return derive(quantity.distribution, formulas, str(quantity.function))
