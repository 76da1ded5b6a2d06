"""Picks the cases that a finding shows."""

import numpy as np

from crosscheck.cases.shrinking import complexity
from crosscheck.judge import causes
from crosscheck.judge.features import features
from crosscheck.judge.origins import case_at, inputs
from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.judge.symptoms import absolute_errors
from crosscheck.judge.verdicts import Verdict
from crosscheck.model import Mask, Quantity
from crosscheck.model.columns import row
from crosscheck.pipeline.report import PlottedCases
from crosscheck.referee import certify

_CANDIDATES = 150
_EXTREMES = 20
_MAPPED = 400


def spaced(count: int, most: int) -> np.ndarray:
    return np.arange(0, count, count // most + 1)


def decisive(quantity: Quantity, outcomes: Outcomes) -> Mask:
    """Which answers would change a decision."""
    rows = (
        (case_at(quantity, outcomes, i), row(outcomes.got, i), row(outcomes.right, i))
        for i in range(len(outcomes))
    )
    changes = np.array([causes.changes_decision(quantity, *each) for each in rows], dtype=bool)
    return changes & (outcomes.verdicts != Verdict.UNDECIDED)


def candidates(quantity: Quantity, failures: Outcomes) -> np.ndarray:
    """The rows worth showing: some that would change a decision, or failing that, some of the worse half.

    Rounding such a case, or asking it on another processor, does not make it pass.
    """
    digits = np.nan_to_num(failures.digits)
    worse = np.flatnonzero(digits <= np.median(digits))
    extremes = [np.argsort(key, kind="stable")[:_EXTREMES] for key in (digits, -absolute_errors(failures))]
    rows = np.unique(np.concatenate([worse[spaced(len(worse), _CANDIDATES)], *extremes]))
    matter = decisive(quantity, failures.take(rows))
    return rows[matter] if matter.any() else np.intersect1d(rows, worse)


def simplest(quantity: Quantity, failures: Outcomes, rows: np.ndarray) -> int:
    return int(min(rows, key=lambda index: complexity(quantity, case_at(quantity, failures, index))))


def worst(quantity: Quantity, failures: Outcomes, rows: np.ndarray) -> int:
    """The most standard deviations off; else the fewest digits, and then the largest error."""
    some = failures.take(rows)
    spreads = [
        causes.spreads_off(quantity, case_at(quantity, some, i), row(some.got, i), row(some.right, i)) or 0
        for i in range(len(some))
    ]
    digits = np.round(np.nan_to_num(some.digits), 1)
    return int(rows[np.lexsort((-absolute_errors(some), digits, -np.array(spreads)))[0]])


def right_texts(subject: Subject, outcome: Outcomes) -> dict[str, str]:
    """The first case's right values to 20 digits; none for an invariant, or if the referee cannot say."""
    right = None if subject.invariant else certify(subject.quantity, case_at(subject.quantity, outcome, 0))
    return {name: value.text for name, value in (right or {}).items()}


def tells_more(worst: Outcomes, simplest: Outcomes) -> bool:
    """One NaN, error or infinity is as bad as another."""
    return bool(absolute_errors(worst)[0] > 0 or worst.digits[0] < simplest.digits[0])


def to_plot(subject: Subject, outcomes: Outcomes, *last: Outcomes) -> PlottedCases:
    some = Outcomes.join([outcomes.take(spaced(len(outcomes), _MAPPED)), *last])
    return PlottedCases(inputs(subject.quantity, some), some.digits, features(subject, some))
