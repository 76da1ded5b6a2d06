"""What the baseline's benchmark is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Jstat:
    """jstat itself, with pieces of its source replaced: (old, new, old, new, ...)."""

    edits: tuple[str, ...] = ()


Code = Callable[..., Any] | Jstat


@dataclass(frozen=True)
class Faulty:
    """Code whose faults are accepted into a baseline."""

    quantity: str
    kind: str
    code: Code


@dataclass(frozen=True)
class Change:
    """A later version of the code in `accepted.FAULTY[of]`.

    A regression has a `witness`: a case of a default regime whose answer it makes wrong, or much worse.
    """

    of: str
    story: str
    code: Code
    witness: tuple[float, ...] = ()


def edited(*edits: str) -> Jstat:
    return Jstat(edits)


def except_where(
    code: Callable[..., Any], condition: Callable[..., bool], instead: Callable[..., Any]
) -> Code:
    """`code`, but `instead(its answer, *case)` where `condition(its answer, *case)` holds."""

    def changed(*case: float) -> Any:
        answer = code(*case)
        return instead(answer, *case) if condition(answer, *case) else answer

    return changed
