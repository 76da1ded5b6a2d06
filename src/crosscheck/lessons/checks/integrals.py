"""Integrals that the referee knows: P(B > A), and the mass under a Beta density.

An integrand is recognised by its values at a few points, so the way it is written does not matter.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from crosscheck.errors import InputError, UndecidedError
from crosscheck.lessons.report import Status
from crosscheck.lessons.right_values import right
from crosscheck.lessons.running.record import Integral

_SAME = 1e-7
_UNDERFLOW = 1e-30  # far out in a tail, libraries and inner integrals lose their digits
_NEGLIGIBLE = 1e-9
_MOST_ERROR = 1e-3  # relative, in a verified result
_MOST_CUT_OFF = 1e-3  # mass outside the limits


class Ruling(NamedTuple):
    status: Status
    got: float
    right: float | None
    cause: str | None = None
    detail: str = ""


def judged(integral: Integral) -> Ruling | None:
    """None if it is some other integral."""
    try:
        name, value, cut_off = next(_readings(integral), ("", math.nan, 0.0))
    except InputError:
        return None
    except UndecidedError:
        return Ruling(Status.UNCHECKED, integral.value, None, "the referee could not decide it")
    if not name:
        return None
    absolute, relative = integral.tolerances
    allowed = max(absolute, relative * value, 1e-6 * value) + _NEGLIGIBLE * bool(absolute)
    short = value - integral.value
    if abs(short) <= min(allowed, max(relative, _MOST_ERROR) * value):
        return Ruling(
            Status.VERIFIED, integral.value, value, detail=f"{name}, within the integrator's tolerance"
        )
    # An absolute tolerance, 0.00012 in R, excuses inexact digits in a small result, but not its loss.
    lost = short > value / 2 + cut_off + _NEGLIGIBLE
    if -allowed <= short <= allowed + cut_off and not lost:
        cause = "its limits leave out some mass" if short > allowed else "only within the absolute tolerance"
        return Ruling(Status.UNCHECKED, integral.value, None, cause, f"{name} is {value:.7g} (certified)")
    cause = (
        "the integrator missed the peak"
        if abs(integral.value - value) > 0.01 * value
        else "the integral is inexact"
    )
    detail = f"it gives {integral.value:.7g}, but {name} is {value:.7g} (certified)"
    return Ruling(Status.WRONG, integral.value, value, cause, detail)


def _readings(integral: Integral) -> Iterator[tuple[str, float, float]]:
    """Its name, its value, and how much of that its limits may leave out."""
    low, high = (min(max(limit, 0.0), 1.0) for limit in integral.limits)
    for own in integral.shapes:
        if _fits(integral, partial(_at, "beta_pdf", shapes=own)):
            upper_tail = _at("beta_cdf", low, own) > 0.5
            ends = [_at("beta_sf" if upper_tail else "beta_cdf", x, own) for x in (low, high)]
            yield f"the mass of {_beta(own)} from {low:g} to {high:g}", abs(ends[1] - ends[0]), 0
    mirrored = [shapes[::-1] for shapes in integral.shapes]  # an upper tail written as pbeta(1 - x, b, a)
    for own, other, tail in product(integral.shapes, integral.shapes + mirrored, ("beta_sf", "beta_cdf")):
        cut_off = _at("beta_cdf", low, own) + _at("beta_sf", high, own)
        if cut_off < _MOST_CUT_OFF and _fits(integral, partial(_density_times_tail, own, tail, other)):
            a, b = (own, other) if tail == "beta_sf" else (other, own)
            chance = right("prob_b_beats_a", a1=a[0], b1=a[1], a2=b[0], b2=b[1])["value"]
            yield f"P({_beta(b)} > {_beta(a)})", float(chance), cut_off


def _density_times_tail(own: list[float], tail: str, other: list[float], x: float) -> float:
    return _at("beta_pdf", x, own) * _at(tail, x, other)


def _fits(integral: Integral, formula: Callable[[float], float]) -> bool:
    """`1 - cdf` loses small values altogether, so each is compared on the scale of the density."""

    def fits(x: float, got: float) -> bool:
        excess = abs(formula(x) - got) - _SAME * abs(got) - _UNDERFLOW
        return excess <= 0 or any(excess <= 1e-14 * _at("beta_pdf", x, shapes) for shapes in integral.shapes)

    tallest_first = sorted(integral.probes, key=lambda probe: -abs(probe[1]))
    return bool(tallest_first) and all(fits(x, got) for x, got in tallest_first)


def _at(quantity: str, x: float, shapes: list[float]) -> float:
    return float(right(quantity, x=x, a=shapes[0], b=shapes[1])["value"])


def _beta(shapes: list[float]) -> str:
    return f"Beta({shapes[0]:.10g}, {shapes[1]:.10g})"
