"""The values that one call in the code gave, against the referee."""

import math
import time
from collections.abc import Iterator, Sequence

import numpy as np

from crosscheck.calls import Reading, RecordedCall, Ruling, recognise
from crosscheck.calls.rulings import USUAL_TOLERANCE, certify_readings
from crosscheck.judge.verdicts import Verdict
from crosscheck.lessons.checks import integrals
from crosscheck.lessons.report import WRONG_CALL, Status
from crosscheck.model.columns import brief

MOST_CASES = 60  # of one call in the code
_FIRST_CASES = 4  # are judged even when the time is up
_BATCH = 14
_FEW = 32  # values; more that are not printed are a curve or a simulation
_UNSEEN = 1e-6  # of a curve's height
_UNIROOT = 2**-13  # R's default tolerance, with which fisher.test finds an odds ratio or its inverse


def judged(calls: Sequence[RecordedCall], deadline: float, *, printed: bool) -> Iterator[integrals.Ruling]:
    """A ruling for each case that is refereed. Outside the domain each library has its own conventions."""
    readings = {
        (each.quantity.name, *each.case.values(), *each.got.values()): each
        for call in calls
        for each in recognise(call)
        if isinstance(each, Reading)
    }
    # The least and the greatest answers come first, since that is where libraries fail.
    ordered = sorted(readings.values(), key=lambda each: np.nan_to_num(min(each.got.values()), nan=-np.inf))
    count = min(len(ordered), MOST_CASES)
    picks = np.linspace(0, len(ordered) - 1, count).round().astype(int)
    first = set(np.linspace(0, count - 1, min(count, _FIRST_CASES)).round().astype(int).tolist())
    rest = [index for index in range(count) if index not in first]
    on_grid = not printed and len(ordered) > _FEW
    sizes = [abs(got) for each in ordered for got in each.got.values() if math.isfinite(got)]
    unseen = _UNSEEN * max(sizes, default=0) * on_grid
    for batch in (sorted(first), *(rest[start : start + _BATCH] for start in range(0, len(rest), _BATCH))):
        for ruling in certify_readings([ordered[picks[index]] for index in batch], USUAL_TOLERANCE):
            if ruling.quantity and not ruling.quantity.complaint(ruling.case):
                yield from _in_words(ruling, ruling.quantity.name, unseen, calls[0].language)
        if time.thread_time() > deadline:
            return


def _in_words(ruling: Ruling, quantity: str, unseen: float, language: str) -> Iterator[integrals.Ruling]:
    """An error that an author can neither see nor mend is no finding, though its value is not verified."""
    got = next(iter(ruling.got.values()))
    if ruling.verdict is Verdict.UNDECIDED:
        yield integrals.Ruling(Status.UNCHECKED, got, None, ruling.unknown)
        return
    if ruling.verdict is Verdict.CERTIFIED:
        only = max(ruling.right.values()) if len(ruling.got) == 1 else None
        yield integrals.Ruling(Status.VERIFIED, got, only)
        return
    for output in ruling.wrong or ruling.got:
        got, right = ruling.got[output], ruling.right[output]
        end = " end" * (output in ("lower", "upper"))
        part = "" if output == "value" else f"the {output}{end} of "
        detail = (
            f"it gives {got:.7g}, but {part}{quantity} at {brief(ruling.case)} is {right:.7g} (certified)"
        )
        if abs(got - right) < unseen:
            yield integrals.Ruling(
                Status.UNCHECKED, got, None, "off only where its curve is all but 0", detail
            )
        elif (language, quantity) == ("r", "odds_ratio") and abs(got - right) <= _UNIROOT * max(
            1, got * right
        ) < math.inf:
            yield integrals.Ruling(
                Status.UNCHECKED, got, None, "only within its root finder's tolerance", detail
            )
        else:
            yield integrals.Ruling(Status.WRONG, got, right, WRONG_CALL, detail)
