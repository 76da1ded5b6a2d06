"""Learns which Beta distributions an integrand uses, and samples it where their mass lies."""

import json
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from crosscheck.calls.recorders.python_recorder.recorder import Recorder

INTEGRATORS = {"quad", "dblquad"}
_SAMPLED = (-7, -0.6, 0.1, 0.5, 7)  # standard deviations from the mean
_BREAKS = (-30, -8, -2, 2, 8, 30)
Function = Callable[..., Any]


def is_integrator(function: Function) -> bool:
    name, module = (str(getattr(function, key, "")) for key in ("__name__", "__module__"))
    return name in INTEGRATORS and module.startswith("scipy")


class Probe:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._shapes: list[list[float]] = []

    def described(self, given: dict[str, Any]) -> dict[str, Any] | None:
        """Most fields of an Integral, from the arguments of `quad` or `dblquad`."""
        limits = [float(given["a"]), float(given["b"])]
        if given.get("weight") is not None or max(limits[0], 0) >= min(limits[1], 1):
            return None
        integrand = self._integrand(given)
        self._recorder.sink = self._note
        integrand((max(limits[0], 0) + min(limits[1], 1)) / 2)
        self._recorder.sink = None
        if not 0 < len(self._shapes) <= 2:
            return None
        # The outer points show up a factor such as (x > 0.2).
        edges = [x for a, b in self._shapes for x in (a / (a + b) / 1000, 1 - b / (a + b) / 1000)]
        return {
            "limits": limits,
            "tolerances": [float(given["epsabs"]), float(given["epsrel"])],
            "shapes": self._shapes,
            "probes": [[x, float(integrand(x))] for x in (*self._points(_SAMPLED), *edges) if 0 < x < 1],
        }

    def in_place_of(self, function: Function) -> Function:
        """What an integrand calls while it is sampled."""
        name = getattr(function, "__name__", "")
        if name == "quad" and is_integrator(function):
            return lambda func, a, b, args=(), **_: self._quad(func, a, b, args)
        return function

    def _integrand(self, given: dict[str, Any]) -> Callable[[float], float]:
        function, extra = (
            given["func"],
            given["args"] if isinstance(given["args"], tuple) else (given["args"],),
        )
        if "gfun" not in given:
            return lambda x: function(x, *extra)
        ends = given["gfun"], given["hfun"]

        def inner(x: float) -> Any:
            low, high = (end(x) if callable(end) else end for end in ends)
            return self._quad(function, low, high, (x, *extra))[0]

        return inner

    def _quad(self, function: Function, low: float, high: float, extra: Any) -> Any:
        """An inner integral, which must not miss the peak as the lesson's own may."""
        from scipy.integrate import quad

        breaks = [x for x in self._points(_BREAKS) if low < x < high and math.isfinite(high - low)]
        return quad(function, low, high, extra, points=breaks or None, epsabs=0, epsrel=1e-9)

    def _points(self, sides: tuple[float, ...]) -> list[float]:
        return [
            a / (a + b) + side * math.sqrt(a * b / (a + b + 1)) / (a + b) * min(a, b, 1)
            for a, b in self._shapes[:2]
            for side in sides
        ]

    def _note(self, line: str) -> None:
        call = json.loads(line)
        names = "ab" if ".stats.beta." in call["function"] else "01" if ".betainc" in call["function"] else ""
        if names and "arguments" in call:
            pair = [float(np.ravel(call["arguments"][name])[0]) for name in names]
            if pair not in self._shapes and len(self._shapes) < 3:
                self._shapes.append(pair)
