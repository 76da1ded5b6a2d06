"""Carries out tasks, and boils their outcomes down to what the report needs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from crosscheck.families import lookup, lookup_invariant
from crosscheck.judge.origins import noted
from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.judge.verdicts import Verdict
from crosscheck.model import Cases
from crosscheck.model.columns import distinct, from_rows, join, take
from crosscheck.model.randomness import stream
from crosscheck.model.regimes import Regime
from crosscheck.pipeline.caveats import weigh_absolute
from crosscheck.pipeline.examine import compare, examine
from crosscheck.pipeline.job_workers import JobWorkers
from crosscheck.pipeline.plan import Task
from crosscheck.pipeline.search import search

_PASSES_KEPT = 2000


@dataclass
class TaskResult:
    subject: Subject
    regime: Regime
    counts: np.ndarray
    """By verdict."""
    worst_digits: float
    failures: Outcomes
    passes: Outcomes
    """A sample. Both have their origins noted."""
    unanswered: Counter[str]
    absolute: Counter[str] = field(default_factory=Counter)
    """What an allowed absolute error did, if there is one."""


def is_fixed(task: Task) -> bool:
    """Whether its cases are the same whatever the seed, --cases and the engines' answers."""
    return task.source in ("fixed", "given")


def perform(workers: JobWorkers, tasks: Sequence[Task]) -> list[TaskResult]:
    return [
        _task_result(subject, task, outcomes)
        for task in tasks
        for subject, outcomes in _outcomes(workers, task).items()
    ]


def _task_result(subject: Subject, task: Task, outcomes: Outcomes) -> TaskResult:
    verdicts = outcomes.verdicts
    passed = np.flatnonzero(verdicts < Verdict.SKIPPED)
    measured = (verdicts == Verdict.CERTIFIED) | (verdicts > Verdict.UNDECIDED)
    origin = task.regime, task.tolerance.digits
    weighed = task.tolerance.absolute and not subject.invariant_name
    return TaskResult(
        subject,
        task.regime,
        np.bincount(verdicts, minlength=len(Verdict)),
        float(np.min(outcomes.digits[measured], initial=np.inf)),
        noted(outcomes.take(verdicts >= Verdict.UNDECIDED), *origin, fixed=is_fixed(task)),
        noted(outcomes.take(passed[:: -(-len(passed) // _PASSES_KEPT) or 1]), *origin),
        Counter(text for index, text in outcomes.messages.items() if verdicts[index] == Verdict.UNANSWERED),
        weigh_absolute(subject.quantity, outcomes, task.tolerance) if weighed else Counter(),
    )


def _outcomes(workers: JobWorkers, task: Task) -> dict[Subject, Outcomes]:
    quantity, regime, scope = lookup(task.quantity), task.regime, task.scope
    rng = stream(task.seed, task.quantity, regime.name, task.source, task.invariant, task.start)

    def compared(cases: Cases) -> dict[str, Outcomes]:
        return compare(workers, task.engines, quantity, cases, task.tolerance, audit=task.audit)

    def patterns(count: int) -> Cases:
        return take(
            scope.fixed(quantity, regime, with_fixtures=task.fixtures), slice(task.start, task.start + count)
        )

    if task.source == "invariant":
        invariant = lookup_invariant(task.quantity, task.invariant)
        drawn = [patterns(task.size // 2), scope.sweep(quantity, regime, rng, task.size // 2)]
        cases = distinct(invariant.suit(join([from_rows(quantity.names, invariant.examples), *drawn])))
        subjects = [Subject(task.quantity, engine, task.invariant) for engine in task.engines]
        return {subject: examine(workers, subject, cases, task.tolerance) for subject in subjects}
    if task.source == "search":
        results = search(quantity, regime, rng, task.size, compared, scope)
    elif task.source == "sweep":
        results = compared(scope.sweep(quantity, regime, rng, task.size))
    else:
        results = compared(task.given or patterns(task.size))
    return {Subject(task.quantity, engine): outcomes for engine, outcomes in results.items()}
