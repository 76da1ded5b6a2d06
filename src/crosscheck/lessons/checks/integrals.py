"""Integrals that the referee knows: P(B > A), and the mass under a Beta density.

An integrand is recognised by its values at a few points, so the way it is written does not matter.
"""

import math
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from crosscheck.errors import InputError, UndecidedError
from crosscheck.lessons.report import Status
from crosscheck.lessons.running.record import Integral
from crosscheck.referee import right

_SAME = 1e-7
_NEGLIGIBLE = 1e-9  # mass outside the limits


class Ruling(NamedTuple):
    status: Status
    got: float
    right: float | None
    cause: str | None = None
    detail: str = ""


def judged(integral: Integral) -> Ruling | None:
    """None if it is some other integral. An error within what the integrator was asked for is no error."""
    try:
        name, value = next(_readings(integral), ("", math.nan))
    except InputError:
        return None
    except UndecidedError:
        return Ruling(Status.UNCHECKED, integral.value, None, "the referee could not decide it")
    if not name:
        return None
    absolute, relative = integral.tolerances
    if abs(integral.value - value) <= max(absolute, relative * value, 1e-6 * value) + _NEGLIGIBLE * bool(
        absolute
    ):
        return Ruling(
            Status.VERIFIED, integral.value, value, detail=f"{name}, within the integrator's tolerance"
        )
    cause = (
        "the integrator missed the peak"
        if abs(integral.value - value) > 0.01 * value
        else "the integral is inexact"
    )
    detail = f"it gives {integral.value:.7g}, but {name} is {value:.7g} (certified)"
    return Ruling(Status.WRONG, integral.value, value, cause, detail)


def _readings(integral: Integral) -> Iterator[tuple[str, float]]:
    low, high = (min(max(limit, 0.0), 1.0) for limit in integral.limits)
    for own in integral.shapes:
        if _fits(integral, lambda x: _at("beta_pdf", x, own)):  # noqa: B023
            upper_tail = _at("beta_cdf", low, own) > 0.5
            ends = [_at("beta_sf" if upper_tail else "beta_cdf", x, own) for x in (low, high)]
            yield f"the mass of {_beta(own)} from {low:g} to {high:g}", abs(ends[1] - ends[0])
    for own, other, tail in product(integral.shapes, integral.shapes, ("beta_sf", "beta_cdf")):
        covered = _at("beta_cdf", low, own) + _at("beta_sf", high, own) < _NEGLIGIBLE
        if covered and _fits(integral, lambda x: _at("beta_pdf", x, own) * _at(tail, x, other)):  # noqa: B023
            a, b = (own, other) if tail == "beta_sf" else (other, own)
            chance = right("prob_b_beats_a", a1=a[0], b1=a[1], a2=b[0], b2=b[1])["value"]
            yield f"P({_beta(b)} > {_beta(a)})", float(chance)


def _fits(integral: Integral, formula: Callable[[float], float]) -> bool:
    """`1 - cdf` loses small values altogether, so each is compared on the scale of the density."""
    heights = [max(_at("beta_pdf", x, shapes) for shapes in integral.shapes) for x, _ in integral.probes]
    return bool(heights) and all(
        abs(formula(x) - got) <= _SAME * abs(got) + 1e-14 * height
        for (x, got), height in zip(integral.probes, heights, strict=True)
    )


def _at(quantity: str, x: float, shapes: list[float]) -> float:
    return float(right(quantity, x=x, a=shapes[0], b=shapes[1])["value"])


def _beta(shapes: list[float]) -> str:
    return f"Beta({shapes[0]:.10g}, {shapes[1]:.10g})"
