"""What a planted fault is."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import crosscheck
from crosscheck.families import lookup


@dataclass(frozen=True)
class Fault:
    """`answer` takes the right value (a list if there are several outputs), then the case's parameters.

    `witness` is a case of a default regime at which the answer is wrong, which proves it a fault.
    """

    quantity: str
    kind: str
    story: str
    answer: Callable[..., Any]
    witness: tuple[Any, ...]

    def __call__(self, *arguments: float) -> Any:
        return self.answer(exact(self.quantity, *arguments), *arguments)


def exact(quantity: str, *arguments: Any) -> Any:
    return remembered(quantity, *(tuple(each) if isinstance(each, list) else each for each in arguments))


@lru_cache(maxsize=200_000)
def remembered(quantity: str, *arguments: Any) -> Any:
    names = lookup(quantity).names
    values = [
        float(v) for v in crosscheck.right(quantity, **dict(zip(names, arguments, strict=True))).values()
    ]
    return values[0] if len(values) == 1 else values


def when(condition: Callable[..., bool], wrong: Callable[..., Any] | float) -> Callable[..., Any]:
    """Right except where `condition(*case)` holds. A number as `wrong` is a relative error."""

    def answer(right: Any, *case: float) -> Any:
        if not condition(*case):
            return right
        if callable(wrong):
            return wrong(right, *case)
        return [value * (1 - wrong) for value in right] if isinstance(right, list) else right * (1 - wrong)

    return answer
