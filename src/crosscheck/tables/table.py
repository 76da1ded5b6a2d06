"""The one reader for users' tables."""

import os
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import numpy as np

from crosscheck.errors import InputError
from crosscheck.model import Column
from crosscheck.model.sample import sample_column
from crosscheck.tables.delimited import read_delimited
from crosscheck.tables.grid import UNCOMPUTED, Grid, Rows, check_size, text_of, tidy_label
from crosscheck.tables.header import could_be_data, data_rows, find_header, key
from crosscheck.tables.numbers import SAMPLE, is_number, marks_shown, parse_column, quoted
from crosscheck.tables.workbook import read_workbook

_OTHER_FORMATS = {".xls", ".xlsb", ".ods", ".numbers", ".parquet", ".rds", ".nc", ".json", ".gz", ".zip"}
_SPACES = "write a sample as numbers with spaces between them"
_RECALCULATE = (
    "is a formula that has not been computed; recalculate the workbook in a spreadsheet and save it"
)


class Table:
    """A file's data rows. Columns are taken by index, which `find` and `require` give for a name."""

    def __init__(self, path: Path, grid: Grid, names: list[str], start: int, rows: Rows) -> None:
        self.path = path
        self.sheet, self.other_sheets = grid.sheet, grid.other_sheets
        self.names = names
        """As the file spells them; "" for a column without a name."""
        self.row_numbers: Rows = rows + 1
        """Each data row's number in the file, as a spreadsheet would show it."""
        self._grid, self._start, self._rows = grid, start, rows

    def __len__(self) -> int:
        return len(self._rows)

    def find(self, *names: str) -> int | None:
        """The column with one of these names, in any letter case. Raises InputError if there are several."""
        keys = set(map(key, names))
        found = [index for index, name in enumerate(self.names) if key(name) in keys]
        if len(found) > 1 and len({key(self.names[index]) for index in found}) == 1:
            found = [index for index in found if self.names[index] in names] or found  # n beside N
        if len(found) > 1:
            rivals = " and ".join(quoted(self.names[index]) for index in found[:3])
            raise InputError(
                f"{self.path} has the columns {rivals}, and only one can be {names[0]}; rename one"
            )
        return found[0] if found else None

    def require(self, *names: str) -> int:
        """As `find`; any column also answers to its place, as in "column 2"."""
        places = {f"column_{index + 1}": index for index in range(len(self.names))}
        if (index := self.find(*names)) is None and (index := places.get(key(names[0]))) is None:
            raise InputError(f"{self.path} has no column {' or '.join(names)}; {self.describe()}")
        return index

    def describe(self) -> str:
        """The columns that there are, for a message."""
        names = [quoted(name) for name in self.names if name]
        if not names:
            return "it has no header row"
        return f"its columns are {', '.join(names[:12])}{', ...' if len(names) > 12 else ''}"

    def label(self, column: int) -> str:
        return tidy_label(self.names[column]) or f"column {column + 1}"

    def unique_label(self, column: int) -> str:
        """What `require` takes for this column and no other."""
        alone = [key(name) for name in self.names].count(key(self.label(column))) == 1
        return self.label(column) if alone else f"column {column + 1}"

    def row(self, index: int) -> list[str]:
        return self._grid.row(self._rows[index])

    def texts(self, column: int, most: int | None = None) -> list[str]:
        """A column's cells, or the first few, without the spaces around them."""
        cells = self._grid.column(column, self._rows[:most]).tolist()
        return list(map(str.strip if self._grid.separator else text_of, cells))

    def coded(self, column: int) -> tuple[list[str], Rows]:
        """A column's different texts in order of appearance, and each row's place among them."""
        texts = self.texts(column)
        places = {text: place for place, text in enumerate(dict.fromkeys(texts))}
        return list(places), np.fromiter(map(places.get, texts), dtype=np.int64, count=len(texts))

    def numbers(self, column: int, *, whole: bool = False) -> tuple[Column, dict[int, str]]:
        """A column's values, and the cause for each empty or unreadable cell by its index among the rows.

        Such a cell's value is NaN, as is that of a cell that spells NA or NaN. `whole` says that the
        column holds counts, which settles what 1,234 means; it does not check them.
        """
        cells = self._grid.column(column, self._rows)
        values = np.empty(len(cells))
        written = np.ones(len(cells), dtype=bool)
        if self._grid.separator is None:
            written[:] = [isinstance(cell, str) for cell in cells]
            values[~written] = cells[~written]
        values[written], causes = parse_column(
            cells[written].tolist(),
            whole=whole,
            separator=self._grid.separator,
            table_marks=lambda: self._marks,
        )
        places, label = np.flatnonzero(written), self.label(column)
        problems = {int(places[index]): f"{label} {cause}" for index, cause in causes.items()}
        problems |= self.uncomputed(column) | self.overlong
        values[list(problems)] = np.nan
        return values, problems

    def samples(self, column: int, *, whole: bool = False) -> tuple[Column, dict[int, str]]:
        """As `numbers`, where each cell holds a sample's values with spaces between them."""
        cells = [re.split(r",?\s+", text) for text in self.texts(column)]
        words, ends = [word for cell in cells for word in cell], np.cumsum([len(cell) for cell in cells])
        values, causes = parse_column(
            words, whole=whole, separator=self._grid.separator, table_marks=lambda: self._marks
        )
        if len(words) == len(cells):  # nothing shows that 1,5 is one value
            causes |= {i: f"is {quoted(word)}" for i, word in enumerate(words) if "," in word}
        problems = {
            int(ends.searchsorted(at, "right")): f"a value of {self.label(column)} {cause}; {_SPACES}"
            for at, cause in sorted(causes.items(), reverse=True)
        }
        return sample_column(np.split(values, ends)[:-1]), problems | self.uncomputed(column) | self.overlong

    def uncomputed(self, column: int) -> dict[int, str]:
        """The rows in which this column has a formula without a result."""
        if self._grid.separator is not None:
            return {}
        rows = np.flatnonzero(self._grid.column(column, self._rows) == UNCOMPUTED)
        return dict.fromkeys(rows.tolist(), f"{self.label(column)} {_RECALCULATE}")

    @cached_property
    def set_aside(self) -> dict[int, list[str]]:
        """Titles, headers, comments and rules, by their row numbers."""
        aside = np.ones(len(self._grid), dtype=bool)
        aside[self._rows] = False
        return {index + 1: row for index in np.flatnonzero(aside).tolist() if (row := self._grid.row(index))}

    def strays(self, least: int, is_value: Callable[[str], bool] = is_number) -> dict[int, str]:
        """What was not read as data though it has `least` values: the cause, by row number."""

        def is_stray(row: list[str]) -> bool:
            spaced = self._grid.separator == " "
            return could_be_data(row, least, lambda cell: cell == UNCOMPUTED or is_value(cell), spaced=spaced)

        found = {}
        for number, row in self.set_aside.items():
            if number != self._start and row != self.names and is_stray(row):
                found[number] = (
                    f"it could be data, but lies above the header in row {self._start}; "
                    "move it under that header, or delete it"
                    if number < self._start
                    else "it could be data, but begins like a comment; remove the #, or delete the row"
                )
        cause = "a cell in quotation marks holds lines that could be data; remove the marks"
        return found | {i + 1: cause for i, lines in self._grid.folded.items() if any(map(is_stray, lines))}

    def refuse_strays(
        self, least: int, is_value: Callable[[str], bool] = is_number, *, comments: bool = True
    ) -> None:
        found = self.strays(least, is_value).items()
        self._refuse_rows(
            {n: cause for n, cause in found if comments or not self._grid.row(n - 1)[0].startswith("#")}
        )

    def refuse(self, problems: dict[int, str]) -> None:
        """Raise InputError for the first of these problems, if there is any."""
        self._refuse_rows({int(self.row_numbers[index]): cause for index, cause in problems.items()})

    def _refuse_rows(self, problems: dict[int, str]) -> None:
        if problems:
            first = min(problems)
            more = f" (and {len(problems) - 1:,} more with a problem)" if len(problems) > 1 else ""
            raise InputError(f"{self.path}, row {first}: {problems[first]}{more}")

    @cached_property
    def overlong(self) -> dict[int, str]:
        """Rows with more cells than the header, whose columns may therefore have slipped."""
        width = len(self.names)
        if self._grid.separator is None:  # a workbook's cells cannot slip
            return {}
        cure = "; put quotes around a cell that holds a comma" if self._grid.separator == "," else ""
        widths = self._grid.widths[self._rows]
        wide = np.flatnonzero(widths > width)
        wide = wide[(widths[wide] > width + 1) | (self._grid.column(width, self._rows[wide]) != "")]
        return {
            int(index): f"the row has {cells} cells but the header has {width}{cure}"
            for index in wide
            if (cells := len(self._grid.row(self._rows[index]))) > width
        }

    @cached_property
    def _marks(self) -> set[str]:
        columns = (
            self._grid.column(index, self._rows[:SAMPLE]) for index in range(min(len(self.names), SAMPLE))
        )
        return marks_shown(cell for column in columns for cell in column if isinstance(cell, str))


def read_table(
    path: str | os.PathLike[str], *, expect: Collection[str] = (), needs: int = 1, sheet: str | None = None
) -> Table:
    """Read a CSV, TSV or xlsx file. Raises InputError if it is unreadable or has no data row.

    `expect` lists names that the header may have. None is required, but they tell the header from a
    title, and a workbook's table from its other sheets. A second sheet with `needs` of them is
    refused, unless one is called `sheet`.
    """
    path = Path(path)
    suffix = path.suffix.lower()
    if suffix in _OTHER_FORMATS:
        raise InputError(f"cannot read {path}: {suffix} files are not supported; save it as CSV or xlsx")
    with suppress(OSError):  # reading it names the cause
        check_size(path, size=path.stat().st_size)
    is_workbook = suffix in (".xlsx", ".xlsm")
    grid = read_workbook(path, expect, needs, sheet) if is_workbook else read_delimited(path, expect)
    names, start = find_header(grid, expect)
    rows = data_rows(grid, names, start)
    if not len(rows):
        raise InputError(f"{path} has no data row" if names else f"{path} is empty")
    return Table(path, grid, names, start, rows)
