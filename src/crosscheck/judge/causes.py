"""Names the usual mistakes behind a wrong value, and says how much it would matter."""

import math
from collections.abc import Iterable, Mapping
from itertools import combinations

import numpy as np

from crosscheck.judge.outcomes import Outcomes
from crosscheck.judge.verdicts import Verdict, judge_case
from crosscheck.model import Case, Column, Quantity
from crosscheck.model.dtypes import FLOAT64, Dtype
from crosscheck.model.tolerance import Tolerance

_NOTICEABLE_SPREADS = 0.1
_ROUGHLY = Tolerance(5, 1e-10)


def rounding(
    quantity: Quantity, failures: Outcomes, passes: Outcomes, demanded: int, dtype: Dtype
) -> str | None:
    """A message if nearly all the wrong answers are the right ones, cut short."""
    wrong = [(failures.faulty >> bit) & 1 == 1 for bit in range(len(quantity.outputs))]
    got, right = (
        np.concatenate([table[name][rows][:300] for name, rows in zip(quantity.outputs, wrong, strict=True)])
        for table in (failures.got, failures.right)
    )
    others = np.concatenate([column[:300] for column in passes.got.values()])
    inner = (got != 0) & (got != 1)
    forms = [(f".{n}g", f"{n} significant digits") for n in range(2, 16)]
    forms += [(f".{n}f", f"{n} decimal places") for n in range(2, 16)]
    for form, words in forms:
        cut = got == _printed(right, form)
        # A 0 or a 1 may as well be an underflow, so then the answers that passed must be as short.
        shown = cut[inner] if inner.any() else others == _printed(others, form)
        if cut.mean() >= 0.9 and len(shown) and shown.mean() >= (0.9 if inner.any() else 1):
            return (
                f"too few digits: the answers are right to {words}, and {demanded} correct digits are"
                " demanded; print 17 significant digits"
            )
    with np.errstate(all="ignore"):
        every = np.concatenate([got, others])
        single = len(others) >= 20 and np.all(every == every.astype(np.float32))
    counts = all(output.whole for output in quantity.outputs.values())
    hint = "the answers are single-precision numbers; --dtype float32 judges them as such"
    return hint if single and not counts and dtype == FLOAT64 else None


def _printed(values: Column, form: str) -> Column:
    return np.array([float(format(value, form)) for value in values])


def swapped(quantity: Quantity, examples: list[tuple[Case, Case]]) -> str | None:
    """A message if exchanging two arguments, or the tails, makes all of these answers right."""
    telling = [
        (case, got) for case, got in examples if all(v > 1e-6 and abs(v - 1) > 1e-6 for v in got.values())
    ]

    def all_right(pairs: Iterable[tuple[Case, Case]]) -> bool:
        return all(
            quantity.complaint(case) is None
            and judge_case(quantity, case, got, _ROUGHLY) is Verdict.CERTIFIED
            for case, got in pairs
        )

    if not (telling := telling[:: len(telling) // 8 + 1]):
        return None
    for one, other in combinations(quantity.parameters, 2):
        first, second = one.name, other.name
        if one.domain.is_sample != other.domain.is_sample:
            continue
        if all_right((case | {first: case[second], second: case[first]}, got) for case, got in telling):
            return f"swapped arguments: the answers are right for {first} and {second} exchanged"
    if all_right((case, {name: 1 - value for name, value in got.items()}) for case, got in telling):
        return "wrong tail: the answers are 1 minus the right ones"
    return None


def spreads_off(
    quantity: Quantity, case: Case, got: Mapping[str, float], right: Mapping[str, float]
) -> float | None:
    """The largest error of a quantile or an interval end, in standard deviations of its distribution."""
    located = [n for n, output in quantity.outputs.items() if output.is_point and n in got and n in right]
    errors = [abs(got[name] - right[name]) for name in located if got[name] != right[name]]
    spread = quantity.spread(quantity, case, right) if located else 0
    return (
        max(errors, default=0) / spread
        if spread > 0 and all(math.isfinite(e / spread) for e in errors)
        else None
    )


def changes_decision(
    quantity: Quantity, case: Case, got: Mapping[str, float], right: Mapping[str, float]
) -> bool:
    """Whether someone acting on the answer could act differently."""
    differing = [name for name in got if got[name] != right.get(name)]
    if not all(math.isfinite(got[name]) and not math.isinf(right.get(name, 0)) for name in differing):
        return True
    if ((spreads := spreads_off(quantity, case, got, right)) or 0) >= _NOTICEABLE_SPREADS:
        return True
    # A point that has no standard deviation to be measured in is measured as any other number.
    outputs = {n: quantity.outputs[n] for n in differing if n in right}
    return any(
        o.changes_decision(got[n], right[n]) for n, o in outputs.items() if spreads is None or not o.is_point
    )
