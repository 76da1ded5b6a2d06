"""Telling rounding error from a real difference, with no absolute tolerance.

An absolute tolerance that lets 1e-17 pass for 0 also lets 0 pass for a p-value of 1e-17. The two part
ways when the inputs are nudged: a real value keeps its digits, and rounding error does not.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from crosscheck.model.tolerance import ULPS
from crosscheck.parity.comparing.nudge import Nudge
from crosscheck.parity.values.forms import Inputs

# One side's results for several inputs, each as a flat list; None where the side gave no result.
Evaluate = Callable[[list[Inputs]], list[Sequence[Any] | None]]

RESIDUE = 1e-10  # the largest number that is ever taken for what is left of a true zero
_STEPS = (2.0**-26, 2.0**-16)
_SLOPE_PROBES = 3
_SIGN_PROBES = 32
_GAP_PROBES = 24
_AS_A_WHOLE = (2.0**-20, 0.5)  # numbers of these sizes, against their vector's largest, move on its scale
_CANCELS = 2.0**52 / ULPS / 1000  # times its slack, the size of an item that has lost three digits
_WORST_DIRECTION = 8  # random nudges mostly cancel, where rounding errors need not
_DWARFED = 2.0**-10  # a sum rounds a number this much smaller alike, whatever its own nudge


@dataclass
class RoundingAllowance:
    """What nudging showed about R's result, by place among its items."""

    slack: dict[int, float] = field(default_factory=dict)
    residues: list[int] = field(default_factory=list)


def slack(inputs: Inputs, base: Sequence[Any], places: Iterable[int], evaluate: Evaluate) -> dict[int, float]:
    """How far each item would move if the inputs moved by ULPS units in the last place.

    The move is scaled down from far larger steps, by whichever shows the gentler slope. So a jump, such
    as a tie or a half that rounds either way, earns no slack: those are the differences worth finding.
    """
    found = _moves(inputs, base, places, evaluate, (0.0, 0.0))
    # A fit errs on the scale of its whole vector. That shows where inputs cancel: a residual, a flat slope.
    if cancelled := [
        at for at, size in found.items() if 0 < size < RESIDUE and abs(base[at]) <= size * _CANCELS
    ]:
        for at, size in _moves(inputs, base, cancelled, evaluate, _AS_A_WHOLE).items():
            found[at] = max(found[at], min(size * _WORST_DIRECTION, RESIDUE))
    return found


def _moves(
    inputs: Inputs, base: Sequence[Any], places: Iterable[int], evaluate: Evaluate, small: tuple[float, float]
) -> dict[int, float]:
    found = dict.fromkeys(places, 0.0)
    for integers in _groups(inputs):
        probes = [_probe(inputs, base, evaluate, step, integers, _SLOPE_PROBES, small) for step in _STEPS]
        for at in found:
            slopes = [
                max((abs(moved - base[at]) for moved in _numbers(results, at)), default=0.0) / step
                for step, results in zip(_STEPS, probes, strict=True)
            ]
            if math.isfinite(slope := min(slopes)):
                found[at] = max(found[at], slope * 2.0**-52 * ULPS)
    return found


def residues(inputs: Inputs, base: Sequence[Any], places: Iterable[int], evaluate: Evaluate) -> list[int]:
    """The items that stay tiny under nudges and cannot keep their sign: what is left of a true zero."""
    tiny, found = [at for at in places if 0 < abs(base[at]) <= RESIDUE], set()
    for integers in _groups(inputs) if tiny else ():
        near = _probe(inputs, base, evaluate, _STEPS[0], integers, _SIGN_PROBES)
        far = _probe(inputs, base, evaluate, _STEPS[1], integers, _SLOPE_PROBES)
        for at in tiny:
            moved = _numbers(near, at)
            signs = {(number > 0) - (number < 0) for number in moved}
            # A real difference of small inputs changes sign too, but it grows with the step.
            largest = max(map(abs, [base[at], *_numbers(far, at)]))
            if len(signs) > 1 and largest / ULPS <= max(map(abs, moved)) <= RESIDUE:
                found.add(at)
    return sorted(found)


def gaps(
    inputs: Inputs, base: Sequence[Any], places: Iterable[int], evaluate: Evaluate
) -> dict[int, list[float]]:
    """Each item's values on nudged inputs, where `evaluate` gives the gap between the two sides."""
    results = [
        result
        for integers in _groups(inputs)
        for result in _probe(inputs, base, evaluate, _STEPS[0], integers, _GAP_PROBES, (0.0, _DWARFED))
    ]
    return {at: _numbers(results, at) for at in places}


def is_erratic(gap: float, nearby: list[float], allowed: float) -> bool:
    """Whether a gap behaves as rounding does. A mistake keeps its size and sign nearby, or outgrows them."""
    within = [other for other in nearby if abs(other) <= allowed]
    return 2 * len(within) > len(nearby) and any(other / gap < 0.5 for other in within)


def _numbers(results: list[Sequence[Any]], at: int) -> list[float]:
    return [result[at] for result in results if type(result[at]) is float and math.isfinite(result[at])]


def _groups(inputs: Inputs) -> list[bool]:
    """Floats are nudged alone, since a function may refuse a nudged count; then integers with them."""
    floats, everything = Nudge(1, False, 0), Nudge(1, True, 0)
    floats(inputs), everything(inputs)
    return [False] * bool(floats.count) + [True] * (everything.count > floats.count)


def _probe(
    inputs: Inputs,
    base: Sequence[Any],
    evaluate: Evaluate,
    step: float,
    integers: bool,
    count: int,
    small: tuple[float, float] = (0.0, 0.0),
) -> list[Sequence[Any]]:
    nudged = [Nudge(step, integers, seed, small)(inputs) for seed in range(count)]
    return [result for result in evaluate(nudged) if result is not None and len(result) == len(base)]
