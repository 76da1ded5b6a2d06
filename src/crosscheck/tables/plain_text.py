"""The quick way through a usual CSV: find where its cells end, and make only those that are asked for."""

import numpy as np
from numpy.typing import NDArray

from crosscheck.tables.grid import Grid, Rows

_LINE_END, _QUOTE = b'\n"'
_CELLS_AT_ONCE = 1 << 15


class _TextCells:
    def __init__(self, data: bytes, separator: str, ends: Rows) -> None:
        self._data, self._separator = data, separator
        self._starts = np.concatenate([[0], ends + 1])

    def between(self, start: int, stop: int) -> list[str]:
        text = self._data[self._starts[start] : self._starts[stop] - 1].decode()
        return text.replace('"', "").split(self._separator)

    def at(self, places: Rows) -> NDArray[np.object_]:
        cells = np.empty(len(places), dtype=object)
        for first in range(0, len(places), _CELLS_AT_ONCE):
            part = places[first : first + _CELLS_AT_ONCE]
            stops = self._starts[part + 1]
            sizes = stops - self._starts[part]
            ends = np.cumsum(sizes)
            lines = np.frombuffer(self._data, np.uint8)[np.repeat(stops - ends, sizes) + np.arange(ends[-1])]
            lines[ends - 1] = _LINE_END
            cells[first : first + len(part)] = lines[:-1].tobytes().decode().replace('"', "").split("\n")
        return cells


def plain_grid(text: str, separator: str) -> Grid | None:
    """None if it takes a CSV parser: quotation marks do more than enclose whole cells, or spaces pad them."""
    if separator in ' "' or not separator.isascii():
        return None
    data = f"{text}\n".encode()
    codes = np.frombuffer(data, np.uint8)
    ends = np.flatnonzero((codes == ord(separator)) | (codes == _LINE_END))
    if quotes := text.count('"'):
        starts = np.concatenate([[0], ends[:-1] + 1])
        enclosed = (codes[starts] == _QUOTE) & (codes[ends - 1] == _QUOTE) & (ends - starts > 1)
        if 2 * enclosed.sum() != quotes:
            return None
    widths = np.diff(np.flatnonzero(codes[ends] == _LINE_END), prepend=-1)
    return Grid(_TextCells(data, separator, ends), widths, separator)
