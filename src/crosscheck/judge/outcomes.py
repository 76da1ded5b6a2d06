"""What became of each case of a batch, for one engine."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from crosscheck.families import lookup, lookup_invariant
from crosscheck.judge.verdicts import Outputs
from crosscheck.model import Cases, Column, Quantity
from crosscheck.model.columns import join, take
from crosscheck.model.invariant import Invariant


@dataclass(frozen=True, order=True)
class Subject:
    """What is being checked: a quantity, or one of its invariants, in one engine."""

    quantity_name: str
    engine: str
    invariant_name: str = ""

    @property
    def quantity(self) -> Quantity:
        return lookup(self.quantity_name)

    @property
    def invariant(self) -> Invariant | None:
        return lookup_invariant(self.quantity_name, self.invariant_name) if self.invariant_name else None


@dataclass
class Outcomes:
    """Equally long columns. For an invariant, `got` holds `found` and `expected`, and `right` is empty."""

    cases: Cases
    got: Outputs
    right: Outputs
    """NaN where the referee was not asked, or could not say."""
    verdicts: np.ndarray
    digits: Column
    """Correct digits; for an agreed case, the digits that the two languages share."""
    faulty: np.ndarray
    """A bit for each output that is not right."""
    messages: dict[int, str] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.verdicts)

    def take(self, rows: np.ndarray) -> "Outcomes":
        rows = np.flatnonzero(rows) if rows.dtype == bool else rows
        pairs = enumerate(rows.tolist()) if self.messages else ()
        return Outcomes(
            take(self.cases, rows),
            take(self.got, rows),
            take(self.right, rows),
            self.verdicts[rows],
            self.digits[rows],
            self.faulty[rows],
            {new: self.messages[old] for new, old in pairs if old in self.messages},
        )

    @staticmethod
    def join(parts: Sequence["Outcomes"]) -> "Outcomes":
        starts = np.cumsum([0, *map(len, parts)]).tolist()
        return Outcomes(
            join([part.cases for part in parts]),
            join([part.got for part in parts]),
            join([part.right for part in parts]),
            np.concatenate([part.verdicts for part in parts]),
            np.concatenate([part.digits for part in parts]),
            np.concatenate([part.faulty for part in parts]),
            {
                at + i: text
                for at, part in zip(starts, parts, strict=False)
                for i, text in part.messages.items()
            },
        )
