"""From the referee's right values to a verdict on each answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain
from typing import Self

import numpy as np

from crosscheck.model import Case, Cases, Column, Mask, Quantity
from crosscheck.model.columns import from_rows, row, size, take
from crosscheck.model.tolerance import MOST_DIGITS, Tolerance
from crosscheck.referee import DIGITS, doubles

Outputs = dict[str, Column]

_SPARE_DIGITS = 4
_WORST = 8  # the answers in a batch whose digits are measured in full, though they pass
_WIDENED_AT_ONCE = 250  # the neighbours of long samples take memory


class Verdict(IntEnum):
    """Those from UNDECIDED on are reported; those after it are findings."""

    CERTIFIED = 0
    AGREED = 1  # with the other language; the referee was not asked
    HELD = 2  # an invariant
    SKIPPED = 3  # past the engine's stated size limit
    UNANSWERED = 4
    UNDECIDED = 5
    WRONG_VALUE = 6
    OUT_OF_RANGE = 7
    NAN = 8
    ERROR = 9
    CRASH = 10
    HANG = 11
    MEMORY = 12
    INVARIANT = 13

    @property
    def word(self) -> str:
        return self.name.lower()


@dataclass
class AcceptedRanges:
    """Per output: the right value and the range of right answers. All are NaN in an undecided row."""

    right: Outputs
    low: Outputs
    high: Outputs
    cases: Cases

    @classmethod
    def undecided(cls, quantity: Quantity, cases: Cases) -> Self:
        right, low, high = ({n: np.full(size(cases), np.nan) for n in quantity.outputs} for _ in range(3))
        return cls(right, low, high, cases)

    def place(self, rows: np.ndarray, part: "AcceptedRanges") -> None:
        for whole, piece in ((self.right, part.right), (self.low, part.low), (self.high, part.high)):
            for name, column in piece.items():
                whole[name][rows] = column

    def admits(self, name: str, got: Column) -> Mask:
        return (got >= self.low[name]) & (got <= self.high[name])


def rule(
    quantity: Quantity, cases: Cases, tolerance: Tolerance, answers: Sequence[Outputs]
) -> AcceptedRanges:
    """Certify every case. Ill-conditioning is worked out only where an answer needs it, as it is dear."""
    if len(answers) == 1 and size(cases) > _WORST:
        accepted = _certified_quickly(quantity, cases, tolerance, answers[0])
    else:  # two engines send mostly what they disagree on
        accepted = _certified(quantity, cases, tolerance)
    doubted = np.zeros(size(cases), dtype=bool)
    for got in answers:
        for name, output in quantity.outputs.items():
            outside = (got[name] < accepted.low[name]) | (got[name] > accepted.high[name])
            doubted |= outside & output.possible(tolerance, got[name]) & np.isfinite(got[name])
    _widen(quantity, tolerance, accepted, np.flatnonzero(doubted))
    return accepted


def full_ranges(
    quantity: Quantity, cases: Cases, tolerance: Tolerance, right: Outputs | None = None
) -> AcceptedRanges:
    """With ill-conditioning worked out for every case. Pass the `right` values if they are at hand."""
    accepted = _around(quantity, cases, tolerance, right or doubles(quantity, cases)[0])
    _widen(quantity, tolerance, accepted, np.arange(size(cases)))
    return accepted


def judge(
    quantity: Quantity, got: Outputs, accepted: AcceptedRanges, tolerance: Tolerance
) -> tuple[np.ndarray, Column, np.ndarray]:
    """Per case: the verdict, the fewest correct digits, and a bit for each output that is not right."""
    count = size(got)
    verdicts, faulty = np.zeros(count, dtype=np.int8), np.zeros(count, dtype=np.int8)
    fewest = np.full(count, float(MOST_DIGITS))
    for bit, (name, output) in enumerate(quantity.outputs_at(accepted.cases, accepted.right).items()):
        values, right = got[name], accepted.right[name]
        fine = accepted.admits(name, values)
        if output.whole:
            fine &= values == np.floor(values)
        verdict = np.select(
            [fine, np.isnan(values), ~output.possible(tolerance, values), np.isnan(accepted.low[name])],
            [Verdict.CERTIFIED, Verdict.NAN, Verdict.OUT_OF_RANGE, Verdict.UNDECIDED],
            Verdict.WRONG_VALUE,
        )
        digits = output.correct_digits(tolerance, values, right)
        if output.whole:
            digits = np.where(fine, MOST_DIGITS, np.minimum(digits, tolerance.digits - 1))
        # An answer that counts as zero, or whose error is forgiven, says nothing about the engine's digits.
        digits[fine & ((digits < tolerance.digits) | (np.abs(right) < tolerance.zero))] = MOST_DIGITS
        verdicts = np.maximum(verdicts, verdict.astype(np.int8))
        fewest = np.minimum(fewest, digits)
        faulty[~fine] |= 1 << bit
    fewest[verdicts == Verdict.UNDECIDED] = np.nan
    return verdicts, fewest, faulty


def judge_case(quantity: Quantity, case: Case, got: Mapping[str, float], tolerance: Tolerance) -> Verdict:
    """The verdict on one answer, with the referee in this process."""
    answer = from_rows(quantity.outputs, [got])
    accepted = rule(quantity, from_rows(quantity.names, [case]), tolerance, [answer])
    return Verdict(judge(quantity, answer, accepted, tolerance)[0][0])


def _certified(quantity: Quantity, cases: Cases, tolerance: Tolerance) -> AcceptedRanges:
    return _around(quantity, cases, tolerance, doubles(quantity, cases)[0])


def _certified_quickly(
    quantity: Quantity, cases: Cases, tolerance: Tolerance, got: Outputs
) -> AcceptedRanges:
    """Proves only the digits that it takes to pass an answer, and all of them for any that may be shown.

    Those are the answers that do not clearly pass, and the few with the fewest digits. For the others,
    the right value is the one nearest to the answer among those that the referee leaves open.
    """
    centres, radii = doubles(quantity, cases, min(tolerance.digits + _SPARE_DIGITS, DIGITS))
    right = {n: np.fmax(np.fmin(got[n], c + radii[n]), c - radii[n]) for n, c in centres.items()}
    accepted = _around(quantity, cases, tolerance, centres)
    unsure = np.zeros(size(cases), dtype=bool)
    for name, output in quantity.outputs_at(cases, centres).items():
        blur, low, high = 2 * radii[name], accepted.low[name], accepted.high[name]
        unsure |= (blur > 0) & ~((got[name] >= low + blur) & (got[name] <= high - blur))
        digits = output.correct_digits(tolerance, got[name], right[name])
        unsure[np.argsort(digits)[:_WORST]] = True
        accepted.right[name] = np.where(np.isnan(centres[name]), np.nan, right[name])
    rows = np.flatnonzero(unsure)
    accepted.place(rows, _certified(quantity, take(cases, rows), tolerance))
    return accepted


def _around(quantity: Quantity, cases: Cases, tolerance: Tolerance, right: Outputs) -> AcceptedRanges:
    accepted = AcceptedRanges(dict(right), {}, {}, cases)
    for name, output in quantity.outputs_at(cases, right).items():
        low, high = output.accepted(tolerance, right[name])
        # The dtype's nearest number is always right, and beyond its largest that is an infinity.
        nearest = tolerance.dtype.rounded(right[name])
        accepted.low[name], accepted.high[name] = np.minimum(low, nearest), np.maximum(high, nearest)
    return accepted


def _widen(quantity: Quantity, tolerance: Tolerance, accepted: AcceptedRanges, rows: np.ndarray) -> None:
    """Also accept what is right for a neighbouring input. This settles ties as well."""
    for start in range(0, len(rows), _WIDENED_AT_ONCE):
        part = rows[start : start + _WIDENED_AT_ONCE]
        near = [quantity.neighbours(row(accepted.cases, index), tolerance.dtype) for index in part.tolist()]
        owners = np.repeat(part, list(map(len, near)))
        moved = _certified(quantity, from_rows(quantity.names, list(chain(*near))), tolerance)
        for name, output in quantity.outputs.items():
            right, low, high = accepted.right[name], accepted.low[name], accepted.high[name]
            for end in output.turns_at:
                turned = owners[np.abs(moved.right[name] - end) > 2 * np.abs(right[owners] - end)]
                low[turned], high[turned] = np.minimum(low[turned], end), np.maximum(high[turned], end)
            # A pole next door must not excuse every large answer.
            finite = ~np.isinf(tolerance.dtype.rounded(moved.right[name]))
            with np.errstate(invalid="ignore"):  # an undecided neighbour leaves the case undecided
                np.minimum.at(low, owners[finite], moved.low[name][finite])
                np.maximum.at(high, owners[finite], moved.high[name][finite])
