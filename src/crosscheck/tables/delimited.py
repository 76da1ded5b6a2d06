"""Splitting CSV and its relatives into cells."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from pathlib import Path

from crosscheck.errors import InputError
from crosscheck.files import read_text
from crosscheck.tables.grid import MOST_BYTES, Grid, check_size
from crosscheck.tables.header import HEAD_ROWS, has_value, is_filler, matches
from crosscheck.tables.numbers import is_number, readings
from crosscheck.tables.plain_text import plain_grid

# A comma comes late, since the files that use the others often have commas inside their numbers.
SEPARATORS = "\t;|, "
ONE_COLUMN = "\n"
_DECLARED = re.compile(r'(?i) *"?sep=(.)"? *(?=\n|$)')


def read_delimited(path: Path, expect: Collection[str]) -> Grid:
    csv.field_size_limit(max(csv.field_size_limit(), MOST_BYTES))  # a cell may hold a whole sample
    text = read_text(path, MOST_BYTES).removesuffix("\n")
    check_size(path, size=len(text), cells=text.count("\n"))
    try:
        if declared := _DECLARED.match(text):
            separator, text = declared[1], text[declared.end() :]
        else:
            separator = _separator((line[0] for line in re.finditer(".+", text)), expect)
        check_size(path, cells=text.count("\n") + text.count(separator))
        if separator == ONE_COLUMN and '""' in text:
            # Below the header this is pandas' missing value; above it, an empty row.
            top = _header_line(lines := text.split("\n"), expect)
            text = "\n".join([*lines[:top], *("NA" if line == '""' else line for line in lines[top:])])
        return plain_grid(text, separator) or _parsed(path, text.split("\n"), separator)
    except csv.Error as error:
        raise InputError(f"cannot read {path} as a table: {error}") from None


def _records(lines: Iterable[str], separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    delimiter = "\x1f" if separator == ONE_COLUMN else separator
    return csv.reader(
        (line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=strict
    )


def _header_line(lines: list[str], expect: Collection[str]) -> int:
    """In a file of one column, the last text before the values, or else the first expected name."""
    cells = [line.strip().strip('"') for line in lines[:HEAD_ROWS]]
    for index, cell in enumerate(cells):
        if has_value([cell]) and all(value == value for value in readings(cell).values()):
            return max((at for at in range(index) if cells[at] and not is_number(cells[at])), default=0)
    return next((index for index, cell in enumerate(cells) if matches([cell], expect)), 0)


def _parsed(path: Path, lines: list[str], separator: str) -> Grid:
    grid = Grid.of(_records(lines, separator), separator)
    if len(grid) < len(lines):  # a cell spans lines, or a stray quote has swallowed rows
        rows = 0
        try:
            for _ in _records(lines, separator, strict=True):
                rows += 1
        except csv.Error:
            raise InputError(f"{path}, row {rows + 1}: a quotation mark is not closed; remove it") from None
        for index, row in enumerate(_records(lines, separator)):
            if inner := [line for cell in row if "\n" in cell for line in cell.split("\n")]:
                grid.folded[index] = [line.split(separator) for line in inner]
    return grid


def _separator(lines: Iterable[str], expect: Collection[str]) -> str:
    """The one that lays bare the most expected names, then gives the most rows one width."""
    head = list(islice((line for line in lines if not is_filler([line.strip()])), HEAD_ROWS))
    cells = [line.strip().strip('"') for line in head]
    start = next((index for index, cell in enumerate(cells) if is_number(cell)), len(cells))
    titled = start > 0 and not any(mark in cells[start - 1] for mark in SEPARATORS[:-1])
    # pandas heads an unnamed series with ,0
    if (
        start < len(cells)
        and (titled or (start == 0 and cells[0] != ",0"))
        and all(map(is_number, cells[start:]))
    ):
        return ONE_COLUMN  # its commas, if any, are decimal

    def merit(separator: str) -> tuple[int, int]:
        rows = list(_records(head, separator))
        width, count = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
        named = max((matches(row, expect) for row in rows if len(row) > 1), default=0)
        if separator == " ":  # any sentence has spaces and may use the expected words
            even = width > 1 and count >= len(rows) - 1 and any(map(is_number, rows[-1]))
            return (named, 1) if even else (0, 0)
        return named, count if width > 1 else 0

    best = max(SEPARATORS, key=merit)
    return best if any(merit(best)) else ONE_COLUMN
