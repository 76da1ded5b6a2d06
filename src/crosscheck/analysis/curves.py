"""The points that plots are drawn through. They are the referee's too; one that it cannot give is NaN."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from crosscheck.analysis.data import Group
from crosscheck.analysis.request import Prior
from crosscheck.families import lookup
from crosscheck.model import Case, Column
from crosscheck.referee import certify

POINTS = 201
TAIL = 5e-4
"""The mass that a curve may leave out on either side."""
MOST_BARS = 80


def _values(name: str, case: Case) -> dict[str, float]:
    quantity = lookup(name)
    case = {parameter: float(case[parameter]) for parameter in quantity.names}
    right = None if quantity.complaint(case) else certify(quantity, case)
    return dict(right) if right else dict.fromkeys(quantity.outputs, math.nan)


def _along(name: str, case: Case, parameter: str, points: Column, output: str = "value") -> Column:
    return np.array([_values(name, case | {parameter: point})[output] for point in points.tolist()])


def span(shapes: Case) -> tuple[float, float]:
    """Where nearly all of a Beta distribution lies."""
    low, high = (
        _values(name, {"p": TAIL, **shapes})["value"] for name in ("beta_quantile", "beta_upper_quantile")
    )
    if not high - low > 1e-15 * high > 0:  # all at one end, as far as doubles can tell
        width = min(1, max(1 / (shapes["a"] + shapes["b"]), 1e-13))
        return (0, width) if shapes["a"] < shapes["b"] else (1 - width, 1)
    return low, high


@dataclass(frozen=True)
class Density:
    x: Column
    y: Column
    height: float
    """How high an axis must reach to show the curve, a pole aside."""

    @classmethod
    def of(cls, shapes: Case, window: tuple[float, float], through: tuple[float, ...] = ()) -> Self:
        """Dense where the mass is, so that a narrow peak in a wide window keeps its shape."""
        low, high = span(shapes)
        reach = (high - low) / 4
        near = np.geomspace(1e-4, 1e-2, 10) * (window[1] - window[0])
        parts = [np.linspace(*window, POINTS // 2), np.linspace(low - reach, high + reach, POINTS)]
        x = np.concatenate([*parts, near, 1 - near, through])
        x = np.unique(x[(x >= window[0]) & (x <= window[1])])
        y = _along("beta_pdf", shapes, "x", x)
        margin = 0.02 * (high - low)
        clear = ((shapes["a"] >= 1) | (x > margin)) & ((shapes["b"] >= 1) | (x < 1 - margin)) & np.isfinite(y)
        return cls(x, np.where(np.isinf(y), np.nan, y), float(y[clear].max(initial=0)))


def count_span(trials: int, shapes: Case) -> tuple[float, float]:
    low, high = (
        _values("betabinom_quantile", {"q": q, "n": trials, **shapes})["value"] for q in (TAIL, 1 - TAIL)
    )
    return (low, high) if low <= high else (0, trials)


def masses(trials: int, shapes: Case, counts: Column) -> Column:
    return _along("betabinom_pmf", {"n": trials, **shapes}, "k", counts)


def run_masses(group: Group, prior: Prior) -> tuple[Column, Column]:
    """The posterior predictive distribution of the longest run, outwards from the likeliest lengths."""
    case = prior.with_data(group)

    def reaches(run: int) -> float:
        return _values("ppc_longest_run", case | {"run": run})["right"] if run <= group.trials else 0.0

    stop = 2
    while stop <= group.trials and (stop <= (group.longest_run or 0) or reaches(stop) > 2 * TAIL):
        stop = math.ceil(stop * 1.4)
    step = math.ceil(min(stop, group.trials + 1) / 30)
    edges = np.arange(0, min(stop, group.trials + 1) + step, step, dtype=np.float64)
    return edges, -np.diff([reaches(int(edge)) for edge in edges])


def coverage(trials: int, prior: Prior, level: float, rates: Column) -> dict[str, Column]:
    case = {"n": trials, "a": prior.a, "b": prior.b, "level": level}
    rows = [_values("coverage", case | {"p": rate}) for rate in rates.tolist()]
    return {method: np.array([row[method] for row in rows]) for method in rows[0]}
