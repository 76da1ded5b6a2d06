"""A file's rows before anything is known about them. They lie in one flat array, since a list per row
costs more time and memory than the cells themselves."""

import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Protocol, Self

import numpy as np
from numpy.typing import NDArray

from crosscheck.errors import InputError
from crosscheck.text import one_line

MOST_BYTES = 256 * 2**20
MOST_CELLS = 30_000_000

Cell = str | float
"""Only a workbook stores numbers as such."""
UNCOMPUTED = "=..."
"""Stands for a workbook's formula that has no result yet."""
Rows = NDArray[np.int64]


def check_size(path: Path, *, size: int = 0, cells: int = 0) -> None:
    if size > MOST_BYTES:
        raise InputError(f"{path} holds over {MOST_BYTES >> 20} MiB, the limit for a table; split it")
    if cells > MOST_CELLS:
        raise InputError(f"{path} holds over {MOST_CELLS:,} cells, the limit for a table; split it")


def text_of(cell: Cell) -> str:
    return cell.strip() if isinstance(cell, str) else repr(cell).removesuffix(".0")


def tidy_label(text: str) -> str:
    """Labels that look the same are the same."""
    return one_line(unicodedata.normalize("NFC", text))


class Cells(Protocol):
    """A file's cells in reading order."""

    def between(self, start: int, stop: int) -> Iterable[Cell]: ...

    def at(self, places: Rows) -> NDArray[np.object_]: ...


class _ListedCells:
    def __init__(self, cells: list[Cell]) -> None:
        self._cells = np.fromiter(cells, dtype=object, count=len(cells))

    def between(self, start: int, stop: int) -> Iterable[Cell]:
        return self._cells[start:stop]

    def at(self, places: Rows) -> NDArray[np.object_]:
        return self._cells[places]


class Grid:
    """Row i of the grid is row i + 1 of the file. Every row has at least one cell."""

    def __init__(self, cells: Cells, widths: Sequence[int] | Rows, separator: str | None):
        self._cells = cells
        self.widths: Rows = np.asarray(widths, dtype=np.int64)
        self._starts = np.cumsum(self.widths) - self.widths
        self.separator = separator
        """None for a workbook."""
        self.sheet = ""
        self.other_sheets: list[str] = []
        """Those that could be the table too, had `sheet` not been asked for by its name."""
        self.folded: dict[int, list[list[str]]] = {}
        """By row, the lines inside its cells of several lines, split as rows would be."""

    @classmethod
    def of(cls, rows: Iterable[Sequence[Cell]], separator: str | None) -> Self:
        cells: list[Cell] = []
        widths = []
        for row in rows:
            cells += row or ("",)
            widths.append(len(row) or 1)
        return cls(_ListedCells(cells), widths, separator)

    def __len__(self) -> int:
        return len(self.widths)

    def row(self, index: int) -> list[str]:
        """A row's texts, without the empty cells at its end."""
        start = self._starts[index]
        texts = [text_of(cell) for cell in self._cells.between(start, start + self.widths[index])]
        while texts and not texts[-1]:
            texts.pop()
        return texts

    def column(self, index: int, rows: Rows) -> NDArray[np.object_]:
        """The cells of one column in the given rows; "" where a row is too short."""
        present = self.widths[rows] > index
        cells = self._cells.at(self._starts[rows] + index * present)
        cells[~present] = ""
        return cells
