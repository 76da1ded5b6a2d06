"""Puts a batch of cases to the engines, and to the referee where that is needed."""

from collections.abc import Sequence

import numpy as np

from crosscheck.engines.answers import Answers
from crosscheck.families import lookup
from crosscheck.judge.guard import same
from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.judge.verdicts import Outputs, Verdict, judge
from crosscheck.model import Cases, Column, Mask, Quantity
from crosscheck.model.claims import AcceptedInterval, accepted_intervals
from crosscheck.model.columns import size, take
from crosscheck.model.invariant import Invariant
from crosscheck.model.tolerance import MOST_DIGITS, Tolerance
from crosscheck.pipeline.job_workers import JobWorkers


def examine(workers: JobWorkers, subject: Subject, cases: Cases, tolerance: Tolerance) -> Outcomes:
    """One engine's outcomes for a quantity, all certified, or for an invariant."""
    if invariant := subject.invariant:
        return _test_invariant(workers, subject.engine, invariant, cases, tolerance)
    return compare(workers, [subject.engine], subject.quantity, cases, tolerance, audit=0)[subject.engine]


def compare(
    workers: JobWorkers,
    engines: Sequence[str],
    quantity: Quantity,
    cases: Cases,
    tolerance: Tolerance,
    *,
    audit: int,
    recorded: Outputs | None = None,
) -> dict[str, Outcomes]:
    """The referee gets every case on which two engines do not agree, and the first `audit` of the others.

    Given an engine's `recorded` answers, those are what it must agree with, exactly.
    """
    answers = {name: workers.answer(name, quantity, cases) for name in engines}
    agreed, shared_digits = _agreement(quantity, cases, list(answers.values()), tolerance)
    if recorded:
        agreed = np.all(
            [same(recorded[name], got) for name, got in answers[engines[0]].values.items()], axis=0
        )
    asked = ~agreed & np.any([answer.attempted() for answer in answers.values()], axis=0)
    if audit:
        asked[np.flatnonzero(agreed)[:audit]] = True
    rows = np.flatnonzero(asked)
    got = {name: take(answer.values, rows) for name, answer in answers.items()}
    accepted = workers.rule(quantity, take(cases, rows), tolerance, list(got.values()))
    right = {name: np.full(size(cases), np.nan) for name in quantity.outputs}
    for name, column in right.items():
        column[rows] = accepted.right[name]
    results = {}
    for name, answer in answers.items():
        verdicts = np.full(size(cases), Verdict.AGREED, dtype=np.int8)
        out = Outcomes(cases, answer.values, right, verdicts, shared_digits.copy(), np.zeros_like(verdicts))
        ruled = judge(quantity, got[name], accepted, tolerance)
        kept = ~(agreed[rows] & (ruled[0] == Verdict.UNDECIDED))  # an undecided audit leaves its case agreed
        for column, part in zip((out.verdicts, out.digits, out.faulty), ruled, strict=True):
            column[rows[kept]] = part[kept]
        for index, (kind, message) in answer.troubles.items():
            verdicts[index], out.messages[index] = Verdict[kind.upper()], message
        verdicts[answer.skipped] = Verdict.SKIPPED
        verdicts[list(answer.unanswered)] = Verdict.UNANSWERED
        out.messages |= answer.unanswered
        results[name] = out
    return results


def _agreement(
    quantity: Quantity, cases: Cases, answers: list[Answers], tolerance: Tolerance
) -> tuple[Mask, Column]:
    count = len(answers[0].skipped)
    agreed, digits = np.full(count, len(answers) == 2), np.full(count, float(MOST_DIGITS))
    if len(answers) == 2:
        for name, output in quantity.outputs_at(cases, answers[1].values).items():
            first, second = (answer.values[name] for answer in answers)
            agreed &= output.agree(tolerance, first, second)
            if len(infinite := np.flatnonzero(np.isinf(first))):  # libraries overflow alike
                agreed[infinite] &= quantity.at_support_end(take(cases, infinite))
            with np.errstate(all="ignore"):
                sizes = np.abs(second)
                apart = np.flatnonzero((np.abs(first - second) > 1e-13 * sizes) & (sizes >= tolerance.zero))
            there = output.at(take(cases, apart), take(answers[1].values, apart))
            shared = there.correct_digits(tolerance, first[apart], second[apart])
            digits[apart] = np.minimum(digits[apart], shared)
    return agreed, digits


def _test_invariant(
    workers: JobWorkers, engine: str, invariant: Invariant, cases: Cases, tolerance: Tolerance
) -> Outcomes:
    unanswered: list[str] = []

    def ask(quantity: str, /, **columns: Column) -> dict[str, AcceptedInterval]:
        asked = lookup(quantity)
        answers = workers.answer(engine, asked, columns)
        unanswered.extend(answers.unanswered.values())
        return accepted_intervals(asked, columns, answers.values, answers.attempted(), tolerance)

    count = size(cases)
    verdicts, digits = np.full(count, Verdict.SKIPPED, dtype=np.int8), np.full(count, float(MOST_DIGITS))
    got = {"found": np.full(count, np.nan), "expected": np.full(count, np.nan)}
    with np.errstate(all="ignore"):
        for claim in invariant.claims(ask, cases) if count else ():
            found, expected, broken = claim.found.value, claim.expected.value, claim.broken()
            gap = np.nan_to_num(np.abs(found - expected) / np.abs(expected), nan=1.0)
            claim_digits = np.clip(-np.log10(gap), 0, MOST_DIGITS) + 0.0
            worst = broken & ((verdicts != Verdict.INVARIANT) | (claim_digits < digits))
            shown = worst | (claim.tested() & (verdicts == Verdict.SKIPPED))
            got["found"][shown], got["expected"][shown] = found[shown], expected[shown]
            verdicts[shown] = np.where(broken[shown], Verdict.INVARIANT, Verdict.HELD)
            digits[worst] = claim_digits[worst]
    outcomes = Outcomes(cases, got, {}, verdicts, digits, np.zeros_like(verdicts))
    if unanswered:  # later questions were built on the missing answers, so no verdict can be trusted
        verdicts[:] = Verdict.UNANSWERED
        outcomes.messages = dict.fromkeys(range(count), unanswered[0])
    return outcomes
