"""The referee, loaded on first use, since that takes longer than checking a short lesson."""

from typing import Any


def right(quantity: str, **case: Any) -> Any:
    from crosscheck import referee

    return referee.right(quantity, **case)
