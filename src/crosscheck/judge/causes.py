"""Names the usual mistakes behind a wrong value, and says how much it would matter."""

import math
from collections.abc import Mapping
from itertools import combinations

import numpy as np

from crosscheck.catalog import Case, Quantity, Role, Scale
from crosscheck.catalog.tolerance import POSITIONS
from crosscheck.judge.outcomes import Outcomes
from crosscheck.referee import certify

_NOTICEABLE_SPREADS = 0.1
_NOTICEABLE_PROBABILITY = 0.005
_THRESHOLDS = (0.001, 0.01, 0.05, 0.95, 0.99, 0.999)


def rounding(quantity: Quantity, failures: Outcomes, demanded: int) -> str | None:
    """A message if nearly all the wrong answers are the right ones, cut short."""
    wrong = [(failures.faulty >> bit) & 1 == 1 for bit in range(len(quantity.outputs))]
    got, right = (
        np.concatenate([table[name][rows][:300] for name, rows in zip(quantity.outputs, wrong, strict=True)])
        for table in (failures.got, failures.right)
    )
    forms = [(f".{n}g", f"{n} significant digits") for n in range(2, 16)]
    forms += [(f".{n}f", f"{n} decimal places") for n in range(2, 16)]
    if len(got) >= 5 and not (got != 0).any():
        return None
    for form, words in forms:
        if np.mean(got == np.array([float(format(value, form)) for value in right])) >= 0.9:
            return (
                f"too few digits: the answers are right to {words}, and {demanded} correct digits are"
                " demanded; print 17 significant digits"
            )
    with np.errstate(all="ignore"):
        single = len(got) >= 5 and np.all(got == got.astype(np.float32)) and np.any(got * 1024 % 1 > 0)
    return "every wrong answer is a single-precision number" if single else None


def swapped(quantity: Quantity, examples: list[tuple[Case, Case]]) -> str | None:
    """A message if exchanging two arguments, or the tails, makes all of these answers right."""

    def explains(change: dict[str, str], complement: bool = False) -> bool:
        for case, got in examples:
            other = {name: case[change.get(name, name)] for name in case}
            right = None if quantity.complaint(other) else certify(quantity, other)
            values = [1 - v if complement else v for v in right.values()] if right else [math.nan] * len(got)
            if not np.allclose(list(got.values()), values, rtol=1e-5, atol=0):
                return False
        return True

    if not examples:
        return None
    for first, second in combinations(quantity.names, 2):
        if explains({first: second, second: first}):
            return f"swapped arguments: the answers are right for {first} and {second} exchanged"
    return "wrong tail: the answers are 1 minus the right ones" if explains({}, complement=True) else None


def spreads_off(
    quantity: Quantity, case: Case, got: Mapping[str, float], right: Mapping[str, float]
) -> float | None:
    """The largest error of a quantile or an interval end, in standard deviations of its distribution."""
    located = [
        name for name, scale in quantity.outputs.items() if scale in (*POSITIONS, Scale.COUNT, Scale.GRID)
    ]
    errors = [abs(got[name] - right[name]) for name in located if name in got and name in right]
    spread = _spread(quantity, case) if errors else 0
    return max(errors) / spread if spread > 0 and all(math.isfinite(e / spread) for e in errors) else None


def changes_decision(
    quantity: Quantity, case: Case, got: Mapping[str, float], right: Mapping[str, float]
) -> bool:
    """Whether someone acting on the answer could act differently."""
    if not all(map(math.isfinite, got.values())):
        return True
    if (spreads_off(quantity, case, got, right) or 0) >= _NOTICEABLE_SPREADS:
        return True
    for name, scale in quantity.outputs.items():
        if name in right and scale is Scale.PROBABILITY:
            low, high = sorted((got[name], right[name]))
            if high - low >= _NOTICEABLE_PROBABILITY or any(low < t < high - 1e-6 for t in _THRESHOLDS):
                return True
        if (
            name in right
            and scale is Scale.MAGNITUDE
            and abs(got[name] - right[name]) > 0.1 * right[name] > 1e-7
        ):
            return True
    return False


def _spread(quantity: Quantity, case: Case) -> float:
    if Scale.COUNT in quantity.outputs.values() and quantity.having(Role.RATE):
        return math.sqrt(case["n"] * case["p"] * (1 - case["p"]))
    # A confidence interval has no prior; Jeffreys' gives it a spread that is never zero.
    a, b = case.get("a", 0.5), case.get("b", 0.5)
    if "k" in case:
        a, b = a + case["k"], b + case["n"] - case["k"]
    variance = a * b / ((a + b) ** 2 * (a + b + 1))
    if Scale.COUNT in quantity.outputs.values():
        variance *= case["n"] * (a + b + case["n"])
    return math.sqrt(variance)
