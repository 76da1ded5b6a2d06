"""The coordinates in which a fault's region is described."""

import numpy as np

from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.model import Column, Quantity


def features(subject: Subject, outcomes: Outcomes) -> dict[str, Column]:
    """Those of the inputs, and the right value. An agreed answer stands in for it; NaN if there is none."""
    found = subject.quantity.features(outcomes.cases)
    for name, right in outcomes.right.items():
        agreed = np.isnan(right) & (outcomes.faulty == 0)
        found[_right_name(subject.quantity, name)] = np.where(agreed, outcomes.got[name], right)
    return found


def outermost(subject: Subject, outcomes: Outcomes) -> list[int]:
    """The rows at which a feature, or the number of correct digits, is least or greatest."""
    columns = [outcomes.digits, *features(subject, outcomes).values()]
    columns += [np.nan_to_num(column) for column in columns if np.isnan(column).any()]  # argmin stops at NaN
    return [int(pick(column)) for column in columns for pick in (np.argmin, np.argmax)]


def feature_names(subject: Subject) -> list[str]:
    quantity = subject.quantity
    rights = [] if subject.invariant_name else [_right_name(quantity, n) for n in quantity.outputs]
    return [*quantity.feature_names, *rights]


def telling(subject: Subject, failures: Outcomes) -> list[str]:
    """The features without the right values of outputs that never fail."""
    faulty = int(np.bitwise_or.reduce(failures.faulty))
    sound = [
        _right_name(subject.quantity, name) for bit, name in enumerate(failures.right) if ~faulty >> bit & 1
    ]
    return [name for name in feature_names(subject) if name not in sound]


def _right_name(quantity: Quantity, output: str) -> str:
    return "right" if len(quantity.outputs) == 1 else f"right.{output}"
