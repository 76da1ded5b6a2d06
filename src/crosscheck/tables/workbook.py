"""The cells of an xlsx workbook."""

import warnings
import zipfile
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from crosscheck.errors import InputError
from crosscheck.tables.grid import Cell, Grid, check_size, text_of
from crosscheck.tables.header import HEAD_ROWS, key, matches


def read_workbook(path: Path, expect: Collection[str], sheet: str | None) -> Grid:
    import openpyxl

    try:
        with path.open("rb") as stream, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which do not matter here
            check_size(path, size=sum(part.file_size for part in zipfile.ZipFile(stream).infolist()))
            book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
            return Grid.of(_rows(path, _choose(path, book.worksheets, expect, sheet)), None)
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        cause = getattr(error, "strerror", None) or f"it is not an xlsx workbook, or is damaged ({error})"
        raise InputError(f"cannot read {path}: {cause}") from None


def _choose(path: Path, sheets: list[Any], expect: Collection[str], wanted: str | None) -> Any:
    """The sheet of the wanted name, or else the only one that looks like the table."""
    if named := [sheet for sheet in sheets if wanted and key(sheet.title) == key(wanted)]:
        return named[0]

    def merit(sheet: Any) -> tuple[bool, int, bool]:
        head = [[text_of(cell) for cell in row] for row in islice(_rows(path, sheet), HEAD_ROWS)]
        found = max((matches(row, expect) for row in head), default=0)
        return sheet.sheet_state == "visible", found, sum(map(any, head)) > 1

    merits = [merit(sheet) for sheet in sheets]
    best = [sheet for sheet, own in zip(sheets, merits, strict=True) if own == max(merits)]
    if len(best) > 1 and max(merits)[2]:
        titles = ", ".join(repr(sheet.title) for sheet in best)
        cure = f"name the one to read {wanted!r}" if wanted else "save the one to read as a file of its own"
        raise InputError(f"{path} has several sheets that could be the table ({titles}); {cure}")
    return best[0]


def _rows(path: Path, sheet: Any) -> Iterator[list[Cell]]:
    sheet.reset_dimensions()  # some programs state a wrong size, which would cut the table short
    cells = 0
    for row in sheet.iter_rows(values_only=True):
        check_size(path, cells=(cells := cells + len(row) + 1))
        yield [
            float(value) if type(value) in (int, float) else "" if value is None else str(value)
            for value in row
        ]
