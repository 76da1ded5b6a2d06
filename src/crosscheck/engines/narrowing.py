"""Narrows a failed batch down to the rows at fault."""

from collections.abc import Callable, Iterable

import numpy as np


def narrow(batches: Iterable[np.ndarray], attempt: Callable[[np.ndarray], bool], parts: int = 8) -> None:
    """Attempt each batch of rows in turn. One that fails is attempted in parts, down to single rows."""
    for rows in batches:
        if len(rows) and not attempt(rows) and len(rows) > 1:
            narrow(np.array_split(rows, min(parts, len(rows))), attempt, parts)
