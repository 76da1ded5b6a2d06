"""What an invariant is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from crosscheck.model.claims import AcceptedInterval, Relation
from crosscheck.model.columns import Case, Cases, Column


class Ask(Protocol):
    """Evaluates a quantity in the engine under test, giving one band per output."""

    def __call__(self, quantity: str, /, **columns: Column) -> dict[str, AcceptedInterval]: ...


@dataclass(frozen=True)
class Invariant:
    """`claims` takes an Ask and cases of `quantity`, which `suit` has first made fit the statement."""

    name: str
    quantity: str
    statement: str
    claims: Callable[[Ask, Cases], Sequence[Relation]]
    suit: Callable[[Cases], Cases] = dict
    examples: Sequence[Case] = ()
    share: float = 1.0
    """Of the usual number of cases; less where one case takes many evaluations."""


def one(cases: Cases) -> AcceptedInterval:
    return AcceptedInterval.exact(np.ones_like(next(iter(cases.values()))))
