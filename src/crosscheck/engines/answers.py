"""What every engine offers, and what it hands back."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Protocol, Self

import numpy as np

from crosscheck.model import Cases, Mask, Quantity
from crosscheck.model.columns import Column
from crosscheck.workers.worker import Trouble


@dataclass
class Answers:
    """One engine's answers to a batch. `values` has a column per output, NaN in rows with no answer."""

    values: dict[str, Column]
    skipped: Mask
    """Rows past the engine's stated size limit. They do not change the exit status."""
    troubles: dict[int, tuple[Trouble, str]] = field(default_factory=dict)
    """Rows that failed, with the kind and a message. Each becomes a finding."""
    unanswered: dict[int, str] = field(default_factory=dict)
    """Rows that were declined, garbled or given up on, with the cause. They make the exit status 2."""
    absent: bool = False
    """The code has no such function, or declined every row."""

    @classmethod
    def blank(cls, quantity: Quantity, size: int) -> Self:
        return cls({name: np.full(size, np.nan) for name in quantity.outputs}, np.zeros(size, dtype=bool))

    @classmethod
    def none(cls, quantity: Quantity, size: int, cause: str) -> Self:
        return replace(cls.blank(quantity, size), unanswered=dict.fromkeys(range(size), cause))

    @classmethod
    def none_offered(cls, quantity: Quantity, size: int) -> Self:
        return replace(cls.none(quantity, size, "the code has no such function"), absent=True)

    def attempted(self) -> Mask:
        """Rows that have an answer or a trouble to judge."""
        mask = ~self.skipped
        mask[list(self.unanswered)] = False
        return mask


class Engine(Protocol):
    """Each job opens its own engines, so only `abort` is ever called from a second thread."""

    name: str

    def start(self) -> dict[str, str]:
        """Get ready and return versions, such as {"R": "4.5.3"}. Raises UnavailableError."""

    def answer(self, quantity: Quantity, cases: Cases) -> Answers:
        """Never raises for a bad case, and never waits without limit."""

    def abort(self) -> None:
        """End all child processes for good, so that an `answer` in progress returns or raises soon."""

    def close(self) -> None: ...


OpenEngine = Callable[[], Engine]
"""Makes an engine without starting it. It is pickled to reach a Dask worker."""
