"""What the options left out or excused, in words; and where they left nothing to pass."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from crosscheck.judge.outcomes import Outcomes
from crosscheck.judge.verdicts import Verdict
from crosscheck.model import Quantity
from crosscheck.model.dtypes import FLOAT64
from crosscheck.model.tolerance import Tolerance
from crosscheck.pipeline import plan
from crosscheck.pipeline.report import Check
from crosscheck.pipeline.settings import Settings

_LEAST_TESTED = 0.05


def weigh_absolute(quantity: Quantity, outcomes: Outcomes, tolerance: Tolerance) -> Counter[str]:
    """Counts the answers that `passed`, those that the absolute error `excused`, and those `tested` in spite
    of it, which had to get a digit right.
    """
    passed = outcomes.take(outcomes.verdicts <= Verdict.AGREED)
    rights = {
        name: np.where(np.isnan(right), passed.got[name], right) for name, right in passed.right.items()
    }
    excused, tested = np.zeros((2, len(passed)), dtype=bool)
    with np.errstate(invalid="ignore"):
        for name, output in quantity.outputs_at(passed.cases, rights).items():
            got, right = passed.got[name], rights[name]
            low, high = output.accepted(replace(tolerance, absolute=0), right)
            excused |= ((got < low) | (got > high)) & (np.abs(got - right) <= tolerance.absolute)
            tested |= output.whole | (np.isfinite(right) & (10 * tolerance.absolute < output.unit(right)))
    return Counter(passed=len(passed), excused=int(excused.sum()), tested=int(tested.sum()))


def stated(settings: Settings, weighed: Sequence[Counter[str]] = (), engines: int = 1) -> list[str]:
    lines, dtype = [], settings.scope.dtype
    if dtype != FLOAT64:
        lines.append(
            f"Judged as {dtype.name}: inputs are rounded to it, its rounding is forgiven, and results under"
            f" {dtype.zero:g} count as zero."
        )
    if settings.scope.where is not None:
        some = ", where a quantity has these" * (len(settings.quantities) > 1)
        lines.append(f"Only cases with {settings.scope.where_text} were checked{some}.")
    if settings.absolute:
        total = sum(weighed, Counter[str]())
        effect = f": {total['excused']:,} of {total['passed']:,} passing answers needed it" * bool(weighed)
        lines.append(f"An absolute error of {settings.absolute:g} is allowed{effect}.")
    if settings.quick:
        lines.append("A quick check: a few hundred cases a quantity at most, which miss many narrow faults.")
    elif any(plan.is_cut(settings, quantity, engines) for quantity in settings.quantities):
        lines.append(
            f"With a sweep of only {settings.cases:,}, the patterns and the search were cut down to suit."
        )
    return lines


def left_with_nothing(
    settings: Settings, checks: Sequence[Check], weighed: dict[str, Counter[str]]
) -> list[str]:
    """A sentence on each quantity for which a pass would mean nothing."""
    asked = Counter[str]()
    for check in checks:
        if not check.subject.invariant_name:
            asked[check.subject.quantity_name] += check.cases
    lines = []
    for name in (quantity.name for quantity in settings.quantities):
        counts = weighed.get(name, Counter[str]())
        if settings.scope.where is not None and not asked[name]:
            source = "the table" if settings.given else " or ".join(r.name for r in settings.regimes)
            lines.append(f"{name}: no case of {source} has {settings.scope.where_text}")
        elif counts["tested"] < _LEAST_TESTED * counts["passed"]:
            lines.append(
                f"{name}: an absolute error of {settings.absolute:g} excuses nearly any answer; it leaves a"
                f" digit to check in {counts['tested']:,} of {counts['passed']:,}"
            )
    return lines
