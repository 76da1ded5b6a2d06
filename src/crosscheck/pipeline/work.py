"""Carries out one task, and boils its outcomes down to what the report needs."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from crosscheck.cases import fixed, generator, sweep
from crosscheck.catalog import Cases, lookup
from crosscheck.catalog.columns import distinct, from_rows, join, take
from crosscheck.catalog.invariants import lookup_invariant
from crosscheck.catalog.regimes import Regime
from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.judge.verdicts import Verdict
from crosscheck.pipeline.crew import Crew
from crosscheck.pipeline.examine import compare, examine
from crosscheck.pipeline.plan import Task
from crosscheck.pipeline.search import search

_PASSES_KEPT = 1000


@dataclass
class Digest:
    subject: Subject
    regime: Regime
    counts: np.ndarray
    """By verdict."""
    worst_digits: float
    failures: Outcomes
    passes: Outcomes
    """A sample."""
    unanswered: Counter[str]
    fixed: bool


def is_fixed(task: Task) -> bool:
    """Whether its cases are the same whatever the seed, --cases and the engines' answers."""
    return task.source in ("fixed", "given")


def perform(crew: Crew, task: Task) -> list[Digest]:
    return [_digest(subject, task, outcomes) for subject, outcomes in _outcomes(crew, task).items()]


def _digest(subject: Subject, task: Task, outcomes: Outcomes) -> Digest:
    verdicts = outcomes.verdicts
    passed = np.flatnonzero(verdicts < Verdict.SKIPPED)
    measured = (verdicts == Verdict.CERTIFIED) | (verdicts > Verdict.UNDECIDED)
    return Digest(
        subject,
        task.regime,
        np.bincount(verdicts, minlength=len(Verdict)),
        float(np.min(outcomes.digits[measured], initial=np.inf)),
        outcomes.take(verdicts >= Verdict.UNDECIDED),
        outcomes.take(passed[:: len(passed) // _PASSES_KEPT + 1]),
        Counter(text for index, text in outcomes.messages.items() if verdicts[index] == Verdict.UNANSWERED),
        is_fixed(task),
    )


def _outcomes(crew: Crew, task: Task) -> dict[Subject, Outcomes]:
    quantity, regime = lookup(task.quantity), task.regime
    rng = generator(task.seed, task.quantity, regime.name, task.source, task.invariant, task.start)

    def compared(cases: Cases) -> dict[str, Outcomes]:
        return compare(crew, task.engines, quantity, cases, task.tolerance, audit=task.audit)

    def patterns(count: int) -> Cases:
        return take(
            fixed(quantity, regime, with_fixtures=task.fixtures), slice(task.start, task.start + count)
        )

    if task.source == "invariant":
        invariant = lookup_invariant(task.quantity, task.invariant)
        drawn = [patterns(task.size // 2), sweep(quantity, regime, rng, task.size // 2)]
        cases = distinct(invariant.suit(join([from_rows(quantity.names, invariant.examples), *drawn])))
        subjects = [Subject(task.quantity, engine, task.invariant) for engine in task.engines]
        return {subject: examine(crew, subject, cases, task.tolerance) for subject in subjects}
    if task.source == "search":
        results = search(quantity, regime, rng, task.size, compared)
    elif task.source == "sweep":
        results = compared(sweep(quantity, regime, rng, task.size))
    else:
        results = compared(task.given or patterns(task.size))
    return {Subject(task.quantity, engine): outcomes for engine, outcomes in results.items()}
