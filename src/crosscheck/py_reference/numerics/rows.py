"""Turning a function of one case into a function of columns."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np
from numpy.typing import NDArray

Column = NDArray[np.float64]  # one number for each case
Values = NDArray[np.float64]  # one sample


def per_case(outputs: int = 1) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Like np.vectorize, but scalars give scalars, and the function is handed Python floats."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        vectorised = np.vectorize(function, otypes=[np.float64] * outputs)

        @wraps(function)
        def on_columns(*columns: Any, **named: Any) -> Any:
            # A recipe's harmless underflows would come out of np.vectorize as warnings.
            with np.errstate(all="ignore"):
                result = vectorised(
                    *(np.asarray(column, dtype=np.float64) for column in columns),
                    **{name: np.asarray(column, dtype=np.float64) for name, column in named.items()},
                )
            return result[()] if outputs == 1 else tuple(column[()] for column in result)

        return on_columns

    return decorate


def per_sample(outputs: int, samples: int) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """The same where the first parameters are samples: a list of numbers each, or a column of `Sample`."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def on_columns(*columns: Any, **named: Any) -> Any:
            if np.asarray(columns[0] if columns else 0).dtype != object:
                return function(*columns, **named)
            rows = [
                function(*(sample.values for sample in case[:samples]), *case[samples:])
                for case in zip(*columns)
            ]
            return tuple(np.array(rows, dtype=np.float64).reshape(-1, outputs).T)

        return on_columns

    return decorate
