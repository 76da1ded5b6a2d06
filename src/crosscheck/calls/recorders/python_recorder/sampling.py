"""Which of the calls at one place to keep. r_recorder/sampling.R follows the same rules."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from math import inf, isfinite
from typing import Any

KEEP = 1000  # values kept at one place before sampling starts
LEAST_COST = 5  # a call uses up this many of them at least
GROWTH = 0.05  # from then on, a call is kept when the number of calls has grown by this share
LIGHT = 2000  # a call with more numbers than this is dear to write down, and is kept that much more rarely
FEW_ROWS = 16  # of a later vectorised call, besides its extremes
MOST_ODD = 10  # calls kept for each pattern of NaNs and infinities
_NUMBERS = (float, int)
_GOLDEN = 0.6180339887498949


class Site:
    """One function, called from one place. A call's `values` are its results and arguments, in order."""

    def __init__(self, heading: dict[str, Any], keep: int) -> None:
        self.heading = heading
        self.budget: float = keep
        self.calls = 0
        self.due = 0
        self.passed_over = 0
        self._bounds: list[tuple[float, float]] = []
        self._array = getattr(sys.modules.get("numpy"), "ndarray", None)
        self._odd: dict[tuple[str, ...], int] = {}

    def passes_over(self, values: Sequence[Any]) -> bool:
        """Count the call and say so, if it is not due and its values are usual. Hot loops pay for this."""
        if self.calls + 1 >= self.due:
            return False
        for value, (low, high) in zip(values, self._bounds):  # noqa: B905
            if isinstance(value, _NUMBERS):
                if not low <= value <= high:
                    return False
                continue
            array = value if type(value) is self._array and value.dtype.kind == "f" else numeric(value)
            if array is None or not array.size:
                continue
            if not (low <= array.item(array.argmin()) and array.item(array.argmax()) <= high):
                return False
        self.calls += 1
        self.passed_over += getattr(values[0], "size", 1)
        return True

    def wants(self, values: Sequence[Any]) -> bool:
        """Of a call that was not passed over at once: whether it is due, or its odd values are news."""
        self.calls += 1
        return self.calls >= self.due or self._is_new(values)

    def keep(self, values: Sequence[Any], size: int) -> int:
        """Count a call as kept. Returns how many of its `size` rows to keep."""
        rows = min(size, max(int(self.budget), FEW_ROWS))
        spans = [_span(value) for value in values]
        weight = max(1, sum(span[3] for span in spans) / LIGHT)
        self.budget -= max(rows, LEAST_COST * weight)
        if self.budget <= 0 and self.calls >= self.due:
            self.due = self.calls + 1 + int(min(1, GROWTH * weight) * self.calls)
        bounds = self._bounds if len(self._bounds) == len(values) else [(inf, -inf)] * len(values)
        self._bounds = [_widened(*old, *span[:2]) for old, span in zip(bounds, spans)]  # noqa: B905
        return rows

    def _is_new(self, values: Sequence[Any]) -> bool:
        spans = [_span(value) for value in values]
        if any(s[0] < low or s[1] > high for s, (low, high) in zip(spans, self._bounds)):  # noqa: B905
            return True
        pattern = tuple(span[2] for span in spans)
        seen = self._odd[pattern] = self._odd.get(pattern, 0) + 1
        return seen <= MOST_ODD


def numeric(value: Any) -> Any:
    """The value as an array of real numbers, or None. Lazy arrays, such as dask's, are left alone."""
    np = sys.modules["numpy"]
    if type(value) is not np.ndarray:
        plain = isinstance(value, (float, int, list, tuple, range, np.generic, np.ndarray))
        if not (plain or _is_pandas(value)) or hasattr(type(value), "recordmask"):
            return None
        try:
            value = np.asarray(value)
        except ValueError:  # ragged
            return None
    return value if value.dtype.kind in "fiub" else None


def pick_rows(columns: Sequence[Any], rows: int) -> list[int]:
    """The rows with each column's extremes, and `rows` more, spread without a period."""
    np, size = sys.modules["numpy"], columns[0].size
    if size <= rows:
        return list(range(size))
    picks = {int(size * (step * _GOLDEN % 1)) for step in range(rows)}
    for column in columns:
        if not any(column.strides):  # broadcast from one number
            continue
        flat = column.ravel()
        finite = np.isfinite(flat)
        for among in (finite, finite & (flat > 0), finite & (flat < 0)):
            places = np.flatnonzero(among)
            if places.size:
                some = flat[places]
                picks.update((int(places[some.argmin()]), int(places[some.argmax()])))
        for among in (flat == 0, np.isnan(flat), np.isinf(flat)):
            places = np.flatnonzero(among)
            if places.size:
                picks.update(places[[0, places.size // 2, -1]].tolist())
    return sorted(picks)


def _is_pandas(value: Any) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, (pandas.Series, pandas.Index, pandas.DataFrame))


def _span(value: Any) -> tuple[float, float, str, int]:
    """The least and the greatest finite number in a value, a word for any others, and its size."""
    if isinstance(value, _NUMBERS):
        return (float(value), float(value), "", 1) if isfinite(value) else (inf, -inf, str(value), 1)
    array = numeric(value)
    if array is None or not array.size:
        return inf, -inf, "", 0
    low, high = float(array.item(array.argmin())), float(array.item(array.argmax()))
    if isfinite(low) and isfinite(high):
        return low, high, "", array.size
    finite = array[sys.modules["numpy"].isfinite(array)]
    return (*_span(finite)[:2], str(high if isfinite(low) else low), array.size)


def _widened(low: float, high: float, least: float, greatest: float) -> tuple[float, float]:
    """With a margin, so that a steady climb is kept now and then, and a tail at each halving."""
    margin = GROWTH * (max(high, greatest) - min(low, least))
    if least < low:
        low = least - min(margin, abs(least) / 2)
    if greatest > high:
        high = greatest + min(margin, abs(greatest) / 2)
    return low, high
