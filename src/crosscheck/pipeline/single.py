"""One case through the pipeline: what `eval` shows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from crosscheck.engines.answers import OpenEngine
from crosscheck.errors import InputError
from crosscheck.families import lookup_invariant
from crosscheck.judge.causes import spreads_off
from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.judge.verdicts import Verdict
from crosscheck.model import Case, Quantity
from crosscheck.model.columns import from_rows, row, spell
from crosscheck.model.regimes import PRODUCTION
from crosscheck.model.tolerance import Tolerance, stated_digits
from crosscheck.pipeline.examine import examine
from crosscheck.pipeline.job_workers import JobWorkers
from crosscheck.pipeline.jobs import Jobs
from crosscheck.pipeline.report import Answer
from crosscheck.referee import Certified, certify

USUAL_TOLERANCE = Tolerance(PRODUCTION.run_digits, PRODUCTION.zero)


@dataclass(frozen=True)
class Evaluation:
    quantity: Quantity
    case: Case
    right: dict[str, Certified] | None
    answers: dict[str, Answer]
    """By engine. One that is absent has the verdict UNANSWERED, and a message that says why."""
    versions: dict[str, str]
    invariant: str = ""
    caveats: Sequence[str] = ()


def evaluate(
    quantity: Quantity,
    case: Case,
    engines: Sequence[OpenEngine],
    tolerance: Tolerance,
    invariant: str = "",
) -> Evaluation:
    """The right value and each engine's answer, or with `invariant`, whether that holds in each."""
    cases = from_rows(quantity.names, [case])
    if invariant and (suited := row(lookup_invariant(quantity.name, invariant).suit(cases), 0)) != case:
        raise InputError(f"{invariant} does not apply to this case; it does to {spell(suited)}")
    subjects = [Subject(quantity.name, make().name, invariant) for make in engines]
    with Jobs(engines, len(engines)) as jobs:
        replies = list(jobs.map(partial(_ask, case=case, tolerance=tolerance), subjects))
    answers = {subject.engine: answer for subject, (answer, _) in zip(subjects, replies, strict=True)}
    versions = {name: version for _, found in replies for name, version in found.items()}
    return Evaluation(quantity, case, certify(quantity, case), answers, versions, invariant)


def answer_at(quantity: Quantity, outcomes: Outcomes, index: int) -> Answer:
    verdict, got = Verdict(outcomes.verdicts[index]), row(outcomes.got, index)
    digits = float(outcomes.digits[index])
    measured = not math.isnan(digits) and verdict not in (Verdict.SKIPPED, Verdict.UNANSWERED, Verdict.HELD)
    spreads = spreads_off(quantity, row(outcomes.cases, index), got, row(outcomes.right, index))
    return Answer(
        got,
        verdict,
        stated_digits(digits) if measured else None,
        outcomes.messages.get(index),
        spreads if verdict > Verdict.UNDECIDED else None,
    )


def _ask(
    workers: JobWorkers, subject: Subject, *, case: Case, tolerance: Tolerance
) -> tuple[Answer, dict[str, str]]:
    state = workers.start([subject.engine])[subject.engine]
    if isinstance(state, str):
        return Answer({}, Verdict.UNANSWERED, None, state), {}
    outcomes = examine(workers, subject, from_rows(case, [case]), tolerance)
    return answer_at(subject.quantity, outcomes, 0), state
