"""The cells of an xlsx workbook."""

import re
import warnings
import zipfile
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path
from typing import IO, Any

from crosscheck.errors import InputError
from crosscheck.tables.grid import UNCOMPUTED, Cell, Grid, check_size, text_of
from crosscheck.tables.header import HEAD_ROWS, key, matches
from crosscheck.tables.numbers import is_number

# Searched for in the XML, as openpyxl reports the first of these for every workbook that lacks it.
_AWAITS_CALCULATION = re.compile(rb"""fullCalcOnLoad=["'](1|true)|calc(OnSave|Completed)=["'](0|false)""")
_FORMULA = re.compile(rb"<(\w+:)?f[\s>/]")


def read_workbook(path: Path, expect: Collection[str], needs: int, wanted: str | None) -> Grid:
    import openpyxl

    try:
        with path.open("rb") as stream, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which do not matter here
            check_size(path, size=sum(part.file_size for part in zipfile.ZipFile(stream).infolist()))
            book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
            sheet, *others = _choose(path, book.worksheets, expect, needs, wanted)
            grid = Grid.of(_values(path, sheet, stream), None)
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        cause = getattr(error, "strerror", None) or f"it is not an xlsx workbook, or is damaged ({error})"
        raise InputError(f"cannot read {path}: {cause}") from None
    grid.sheet, grid.other_sheets = sheet.title, [other.title for other in others]
    return grid


def _choose(
    path: Path, sheets: list[Any], expect: Collection[str], needs: int, wanted: str | None
) -> list[Any]:
    """The sheet of the wanted name, or else the only one that looks like the table; then any that do too."""

    def merit(sheet: Any) -> tuple[int, bool]:
        head = [[text_of(_value(each)) for each in row] for row in islice(_rows(path, sheet), HEAD_ROWS)]
        filled = list(filter(any, head))
        if needs > 2 and filled and sum(map(is_number, filled[0])) >= needs:  # it goes on without a header
            return needs, True
        return min(max((matches(row, expect) for row in filled), default=0), needs), len(filled) > 1

    if len(sheets) == 1:
        return sheets
    merits = [merit(sheet) for sheet in sheets]
    best = [sheet for sheet, own in zip(sheets, merits, strict=True) if own == max(merits)]
    if named := [sheet for sheet in sheets if wanted and key(sheet.title) == key(wanted)]:
        return [named[0], *(sheet for sheet in best if sheet is not named[0])]
    if max(merits)[0] < needs:
        best = [sheet for sheet in best if sheet.sheet_state == "visible"] or best
    if len(best) > 1 and max(merits)[1]:
        titles = ", ".join(repr(s.title) + " (hidden)" * (s.sheet_state != "visible") for s in best)
        cure = f"name the one to read {wanted!r}" if wanted else "save the one to read as a file of its own"
        raise InputError(f"{path} has several sheets that could be the table ({titles}); {cure}")
    return best[:1]


def _values(path: Path, sheet: Any, stream: IO[bytes]) -> Iterator[list[Cell]]:
    """A program that writes formulas saves no result for them, or saves 0 and asks for a recalculation."""
    import openpyxl

    archive = zipfile.ZipFile(stream)
    parts = [name for name in archive.namelist() if name.endswith(".xml")]
    if not any(_FORMULA.search(archive.read(name)) for name in parts):
        yield from (list(map(_value, row)) for row in _rows(path, sheet))
        return
    awaited = any(_AWAITS_CALCULATION.search(archive.read(name)) for name in parts if "workbook" in name)

    def lacks_result(cell: Any) -> bool:
        if cell.value is None:
            return bool(cell.data_type != "str")  # the result may be the empty text
        return awaited and cell.value == 0

    written = openpyxl.load_workbook(stream, read_only=True)[sheet.title]
    for row, sources in zip(
        *(_rows(path, each, values_only=False) for each in (sheet, written)), strict=True
    ):
        yield [
            UNCOMPUTED if source.data_type == "f" and lacks_result(cell) else _value(cell.value)
            for cell, source in zip(row, sources, strict=True)
        ]


def _rows(path: Path, sheet: Any, *, values_only: bool = True) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # some programs state a wrong size, which would cut the table short
    cells = 0
    for row in sheet.iter_rows(values_only=values_only):
        check_size(path, cells=(cells := cells + len(row) + 1))
        yield row


def _value(value: Any) -> Cell:
    return float(value) if type(value) in (int, float) else "" if value is None else str(value)
