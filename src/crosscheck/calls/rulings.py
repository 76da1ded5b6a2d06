"""Recorded calls against the referee."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from crosscheck.calls.recognition import Reading, Unknown
from crosscheck.judge.verdicts import Verdict, judge, rule
from crosscheck.model import Case, Cases, Quantity
from crosscheck.model.columns import from_rows, sizes, take
from crosscheck.model.regimes import PRODUCTION
from crosscheck.model.tolerance import Tolerance
from crosscheck.referee import Certified, certify

USUAL_TOLERANCE = Tolerance(PRODUCTION.gate_digits, PRODUCTION.zero)
_UNDECIDED = "the referee could not decide it"
_BLURRED = "our rounding of its arguments hides whether it is right"


@dataclass(frozen=True)
class Ruling:
    """On one reading of a call's `row`. With UNDECIDED, `unknown` says why, and there may be no reading.

    `right` and `allowed`, the error that counts as right, are in the library's terms, as `got` is.
    """

    verdict: Verdict
    row: int
    reading: Reading | None = None
    unknown: str = ""
    right: dict[str, float] = field(default_factory=dict)
    allowed: dict[str, float] = field(default_factory=dict)
    wrong: tuple[str, ...] = ()
    """The outputs that are not right."""
    digits: float = math.nan

    @property
    def quantity(self) -> Quantity | None:
        return self.reading.quantity if self.reading else None

    @property
    def case(self) -> Case:
        return self.reading.case if self.reading else {}

    @property
    def got(self) -> dict[str, float]:
        return self.reading.got if self.reading else {}


def certify_readings(readings: Sequence[Reading | Unknown], tolerance: Tolerance) -> list[Ruling]:
    """A ruling for each, in their order."""
    rulings: dict[int, Ruling] = {}
    batches: defaultdict[Quantity, dict[int, Reading]] = defaultdict(dict)
    for index, reading in enumerate(readings):
        if isinstance(reading, Unknown):
            rulings[index] = Ruling(Verdict.UNDECIDED, reading.row, unknown=reading.reason)
        else:
            batches[reading.quantity][index] = reading
    for quantity, batch in batches.items():
        rulings |= zip(batch, _certify_batch(quantity, list(batch.values()), tolerance), strict=True)
    return [rulings[index] for index in range(len(readings))]


def right_outputs(reading: Reading) -> dict[str, Certified]:
    """The reading's outputs in the library's terms, with all their digits. Empty if there are none."""
    quantity, moved = reading.quantity, (reading.shift, reading.stretch) != (0, 1)
    proved = None if quantity.complaint(reading.case) else certify(quantity, reading.case)
    if proved is None:
        return {}
    if moved:
        return {n: Certified(f"{reading.shift + reading.stretch * proved[n]:.15g}") for n in reading.got}
    return {name: proved[name] for name in reading.got}


def _certify_batch(quantity: Quantity, readings: list[Reading], tolerance: Tolerance) -> list[Ruling]:
    cases = from_rows(quantity.names, [reading.case for reading in readings])
    reasons = _refusals(quantity, cases)
    inside = np.flatnonzero(reasons == "")
    judged = iter(_judge(quantity, take(cases, inside), [readings[at] for at in inside], tolerance))
    return [
        Ruling(Verdict.UNDECIDED, reading.row, reading, reason) if reason else next(judged)
        for reading, reason in zip(readings, reasons.tolist(), strict=True)
    ]


def _refusals(quantity: Quantity, cases: Cases) -> np.ndarray:
    """For each case, why it lies outside the domain, or "". Libraries have their own conventions there."""
    reasons = np.full(len(cases[quantity.names[0]]), "", dtype=object)
    for parameter in quantity.parameters:
        column = cases[parameter.name]
        reasons[(reasons == "") & np.isnan(sizes(column))] = f"{parameter.name} is missing or NaN"
        reasons[(reasons == "") & ~parameter.admits(column)] = (
            f"past its limits: {parameter.name} must be {parameter.domain}"
        )
    for condition in quantity.rules:
        if len(rows := np.flatnonzero(reasons == "")):
            reasons[rows[~condition.holds(take(cases, rows))]] = condition.text
    return reasons


def _judge(quantity: Quantity, cases: Cases, readings: list[Reading], tolerance: Tolerance) -> list[Ruling]:
    if not readings:
        return []
    shift, stretch = (np.array([getattr(each, name) for each in readings]) for name in ("shift", "stretch"))
    given = {name: np.array([name in each.got for each in readings]) for name in quantity.outputs}
    theirs = {name: np.array([each.got.get(name, np.nan) for each in readings]) for name in quantity.outputs}
    with np.errstate(all="ignore"):
        accepted, got = rule(quantity, cases, tolerance, []), {}
        for name, output in quantity.outputs.items():
            ours = (theirs[name] - shift) / stretch
            # Adding a location and taking it off again costs digits, which are not held against an answer.
            slack = tolerance.last_places(np.fmax(np.abs(theirs[name]), np.abs(shift))) / abs(stretch)
            exact = shift == (np.rint(shift) if output.whole else 0)
            nearest = (
                np.rint(ours) if output.whole else np.clip(ours, accepted.low[name], accepted.high[name])
            )
            ours = np.where(~exact & (np.abs(ours - nearest) <= slack), nearest, ours)
            harmless = np.where(np.isnan(accepted.right[name]), 0.5, accepted.right[name])
            got[name] = np.where(given[name], ours, harmless)
        doubted = np.flatnonzero(judge(quantity, got, accepted, tolerance)[0] > Verdict.UNDECIDED)
        if len(doubted):
            accepted.place(doubted, rule(quantity, take(cases, doubted), tolerance, [take(got, doubted)]))
        verdicts, digits, faulty = judge(quantity, got, accepted, tolerance)
        right = {name: shift + stretch * values for name, values in accepted.right.items()}
        allowed = {
            name: abs(stretch)
            * np.nan_to_num(np.fmax(accepted.high[name] - values, values - accepted.low[name]))
            for name, values in accepted.right.items()
        }
    rulings, excused = [], set(doubted.tolist())
    for at, reading in enumerate(readings):
        verdict = Verdict(verdicts[at])
        if verdict is Verdict.UNDECIDED or (
            verdict is Verdict.CERTIFIED and reading.rounded and at in excused
        ):
            reason = _UNDECIDED if verdict is Verdict.UNDECIDED else _BLURRED
            rulings.append(Ruling(Verdict.UNDECIDED, reading.row, reading, reason))
            continue
        wrong = [name for bit, name in enumerate(quantity.outputs) if faulty[at] >> bit & 1]
        rulings.append(
            Ruling(
                verdict,
                reading.row,
                reading,
                right={name: float(right[name][at]) for name in reading.got},
                allowed={name: float(allowed[name][at]) for name in reading.got},
                wrong=tuple(name for name in wrong if name in reading.got),
                digits=float(digits[at]),
            )
        )
    return rulings
