"""What a failure looks like, and which failures of one function may have one cause."""

from typing import NamedTuple

import numpy as np

from crosscheck.judge.guard import errors
from crosscheck.judge.outcomes import Outcomes
from crosscheck.judge.verdicts import Verdict
from crosscheck.model import Column, Mask, Quantity
from crosscheck.model.dtypes import Dtype
from crosscheck.model.outputs import LogDensity, LogProbability

NUMBERS = (Verdict.WRONG_VALUE, Verdict.OUT_OF_RANGE)
FINITE = 2 * Verdict.WRONG_VALUE
"""The code that `symptoms` gives a finite wrong number."""
COSTLY = (Verdict.HANG, Verdict.MEMORY, Verdict.UNDECIDED)
"""Meeting one of these again costs seconds."""

LOG_OF_ZERO = "the log is taken of a probability that has underflowed or cancelled to 0"
LOG_NEAR_ZERO = "the log is taken of a probability that has been rounded near 1"
SUBTRACTED = "a small value is found by subtracting from 1"
PAST_THE_END = "rounding takes it just past the end of its range"
UNDERFLOW = "a small value underflows to 0"

_ROUNDINGS = 64  # of a number just under 1
_LEAST_NORMAL_LOG = -708.0
_GAP_DIGITS = 2.0
_GAP_SIDE = 20


class Symptom(NamedTuple):
    """Finite wrong numbers are one symptom, in range or not."""

    kind: Verdict
    infinite: bool


def symptoms(quantity: Quantity, outcomes: Outcomes) -> np.ndarray:
    """A code for each case's symptom."""
    numbers = np.isin(outcomes.verdicts, NUMBERS)
    return np.where(numbers, Verdict.WRONG_VALUE, outcomes.verdicts) * 2 + (
        numbers & is_infinite(quantity, outcomes)
    )


def by_symptom(quantity: Quantity, outcomes: Outcomes) -> dict[Symptom, Mask]:
    codes = symptoms(quantity, outcomes)
    return {Symptom(Verdict(code // 2), bool(code % 2)): codes == code for code in np.unique(codes).tolist()}


def is_infinite(quantity: Quantity, outcomes: Outcomes) -> Mask:
    """With the logs of subnormal numbers, which are the last stretch before minus infinity."""
    found = _log_of_zero(quantity, outcomes)
    for faulty, got, _ in faulty_outputs(outcomes):
        found |= faulty & np.isinf(got)
    return found


def _log_of_zero(quantity: Quantity, outcomes: Outcomes) -> Mask:
    found = np.zeros(len(outcomes), dtype=bool)
    for output, (faulty, got, right) in zip(
        quantity.outputs.values(), faulty_outputs(outcomes), strict=False
    ):
        if isinstance(output, LogProbability | LogDensity):
            with np.errstate(all="ignore"):
                coarse = (np.maximum(got, right) < _LEAST_NORMAL_LOG) & (np.exp(got) > 0)
                found |= faulty & (
                    (got == -np.inf) | (coarse & (np.abs(np.exp(got) - np.exp(right)) < 2e-323))
                )
    return found


def faulty_outputs(outcomes: Outcomes) -> list[tuple[Mask, Column, Column]]:
    """For each output: where it is wrong, the answers and the right values. An invariant has none."""
    return [
        ((outcomes.faulty >> bit) & 1 == 1, outcomes.got[name], right)
        for bit, (name, right) in enumerate(outcomes.right.items())
    ]


def absolute_errors(outcomes: Outcomes) -> Column:
    """The largest finite error among each case's wrong outputs."""
    largest = np.zeros(len(outcomes))
    for faulty, got, right in faulty_outputs(outcomes):
        error = errors(got, right)
        largest = np.maximum(largest, np.where(faulty & np.isfinite(error), error, 0))
    return largest


def by_error(quantity: Quantity, failures: Outcomes, dtype: Dtype) -> list[np.ndarray]:
    """Failures with one symptom, parted where their errors tell of different causes.

    One cause's errors shade into each other, so a wide gap between mild and gross ones tells of two.
    """
    rows = np.arange(len(failures))
    if failures.verdicts[0] not in NUMBERS:
        return [rows]
    rounded = _rounded_near_one(quantity, failures, dtype)
    rest = rows[~rounded]
    digits = np.sort(failures.digits[rest])
    gaps = np.diff(digits)[_GAP_SIDE - 1 : len(digits) - _GAP_SIDE]
    gross = np.zeros(len(rest), dtype=bool)
    if len(digits) >= 2 * _GAP_SIDE and gaps.max() >= _GAP_DIGITS:
        gross = failures.digits[rest] <= digits[_GAP_SIDE - 1 + int(gaps.argmax())]
    return [part for part in (rest[gross], rest[~gross], rows[rounded]) if len(part)]


def mechanism(quantity: Quantity, failures: Outcomes, dtype: Dtype) -> str | None:
    """A usual way to go wrong that nearly all of these answers show, whatever the function."""
    if failures.verdicts[0] not in NUMBERS:
        return None
    step = dtype.spacing(0.5)
    signs = {
        LOG_OF_ZERO: _log_of_zero(quantity, failures),
        LOG_NEAR_ZERO: _rounded_near_one(quantity, failures, dtype),
    }
    for faulty, got, right in faulty_outputs(failures):
        with np.errstate(all="ignore"):
            tiny = faulty & (np.abs(got - right) <= _ROUNDINGS * step)
            seen = {
                UNDERFLOW: faulty & (got == 0) & (np.abs(right) < step),
                PAST_THE_END: tiny & (failures.verdicts == Verdict.OUT_OF_RANGE) & (np.abs(right) > 0.5),
                SUBTRACTED: tiny
                & (np.abs(right) < 0.5)
                & (got % step == 0)
                & bool((tiny & (got != 0)).any()),
            }
        signs |= {name: signs.get(name, False) | found for name, found in seen.items()}
    order = (LOG_OF_ZERO, LOG_NEAR_ZERO, SUBTRACTED, UNDERFLOW, PAST_THE_END)
    return next((name for name in order if signs[name].mean() >= 0.9), None)


def _rounded_near_one(quantity: Quantity, failures: Outcomes, dtype: Dtype) -> Mask:
    """Logs of probabilities that are the log of a rounded number beside the right probability."""
    step = dtype.spacing(0.5)
    found = np.zeros(len(failures), dtype=bool)
    for output, (faulty, got, right) in zip(quantity.outputs.values(), faulty_outputs(failures), strict=True):
        if isinstance(output, LogProbability):
            with np.errstate(all="ignore"):
                of_rounded = np.abs(np.log(dtype.rounded(np.exp(got))) - got) <= _ROUNDINGS * step * np.abs(
                    got
                )
                found |= faulty & of_rounded & (np.abs(got - right) <= _ROUNDINGS * step)
    return found
