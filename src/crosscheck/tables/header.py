"""Telling the header and the data from titles, comments and empty rows."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from itertools import filterfalse, islice

import numpy as np

from crosscheck.tables.grid import Grid, Rows
from crosscheck.tables.numbers import is_number

HEAD_ROWS = 200
"""The header must be among this many rows, comments and empty rows aside."""

_COMMENT = re.compile(r"\s*#+(\s|$)")
_RULE = re.compile(r"(:?[-=_]{3,}:?|[-+]*-\+-[-+]*|\+-+\+|```\w*)?")
# How psql, sqlcmd, MySQL and SQL*Plus end a result.
_ROW_COUNT = re.compile(r"\(\d+ rows?( affected)?\)|\d+ rows? (selected\.|in set \(.*\))")


@lru_cache(4096)
def key(name: str) -> str:
    """A column name as it is compared: letter case, spaces and hyphens make no difference."""
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", name).strip().casefold())


def matches(row: Iterable[str], expect: Collection[str]) -> int:
    names = (cell for cell in row if len(cell) < 4 or cell.strip("+-.e0123456789"))  # quick on wide data
    return len(set(map(key, names)) & set(map(key, expect)))


def find_header(grid: Grid, expect: Collection[str]) -> tuple[list[str], int]:
    """The column names, and the index of the first row after them. Without a header the names are ""."""
    rows = ((index, grid.row(index)) for index in range(len(grid)))
    head = dict(islice(((index, row) for index, row in rows if not is_filler(row)), HEAD_ROWS))
    if not head:
        return [], len(grid)
    first = min(head)
    usual = Counter(map(len, reversed(head.values()))).most_common(1)[0][0]
    if first and len(above := grid.row(first - 1)) == usual and above[0].startswith("#"):
        above[0] = above[0].lstrip("# ")  # as numpy.savetxt writes a header
        if matches(above, expect) and has_value(head[first]):
            return above, first

    if _is_numbering(head[first], next(islice(head.values(), 1, None), [])):
        return head[first], first + 1

    wide = [index for index, row in head.items() if len(row) >= usual and sum(map(bool, row)) >= usual - 1]
    start = next((at for at in wide if has_value(head[at]) and not _heads_numbers(at, head)), None)
    above_data = [index for index in wide if start is None or index < start]
    no_values = list(filterfalse(_is_value, expect))  # among the data, yes is a value and no name
    found = {
        at: matches(row, expect if start is None or at <= start else no_values) for at, row in head.items()
    }
    top = max(head, key=lambda index: (found[index], index in wide))
    # One expected word may as well stand in a title or in the data.
    if found[top] > 1 or (found[top] and top in (above_data if start is not None else wide[:1])):
        return _with_row_names(head[top], top, head), top + 1

    if start is not None and not above_data:
        names = _with_row_names(head[start - 1], start - 1, head) if start - 1 in head else []
        return names if len(names) == usual else [""] * usual, start
    blocks = [index for index in above_data if index - 1 not in above_data] or [first]
    top = blocks[0] if start is None else blocks[-1]  # the block in which the values begin
    return head[top], top + 1


def has_value(row: list[str]) -> bool:
    """Whether a row looks like data. A header may number some of its columns."""
    values = [_is_value(cell) for cell in row if cell]
    return bool(values) and (values[-1] or 2 * sum(values) >= len(values))


def _heads_numbers(index: int, head: dict[int, list[str]]) -> bool:
    """Whether a row's only values are words such as yes, with nothing but numbers under each."""
    places = [at for at, cell in enumerate(head[index]) if _is_value(cell)]
    below = [row[at] for later, row in head.items() if later > index for at in places if at < len(row)]
    worded = len(head[index]) > 2 and not any(map(is_number, head[index]))
    return worded and bool(below) and all(map(is_number, below))


def _is_value(cell: str) -> bool:
    return is_number(cell) or cell.lower() in ("true", "false", "yes", "no")


def could_be_data(row: list[str], least: int, is_value: Callable[[str], bool], *, spaced: bool) -> bool:
    """Whether a row has `least` values, be it behind a # or with another separator than the file's."""
    cells = [cell.strip() for cell in (*(first.lstrip("# ") for first in row[:1]), *row[1:])]
    words = re.findall(r"[^\s;,|]+", " ".join(cells))
    among_words = sum(map(is_value, words))
    if among_words >= max(least, 2) and 2 * among_words > len(words):
        return True
    # Spaces make cells of a sentence's words.
    return sum(map(is_value, filter(None, cells))) >= least and not (
        spaced and len(cells) > 2 * among_words + 1
    )


def _is_numbering(row: list[str], below: list[str]) -> bool:
    """pandas calls unnamed columns 0, 1, 2 and so on."""
    names = row[not row[0] :]
    counting = len(row) > 1 and names == [str(number) for number in range(len(names))]
    return counting and (not row[0] or not all(map(str.isdigit, filter(None, below))))


def _with_row_names(names: list[str], index: int, head: dict[int, list[str]]) -> list[str]:
    """R's write.table numbers the rows in a first column that the header leaves out."""
    below = [row for later, row in head.items() if later > index]
    numbered = all(len(row) == len(names) + 1 and row[0] == str(n) for n, row in enumerate(below, 1))
    return ["", *names] if len(below) > 1 and numbered else names


def data_rows(grid: Grid, names: list[str], start: int) -> Rows:
    """The rows from `start` on, without comments, empty rows and repeats of the header."""
    underlined = start < len(grid) and [len(cell) for cell in grid.row(start) if not cell.strip("-")]
    end = next((index for index in range(len(grid) - 1, start, -1) if grid.row(index)), start)
    rows = np.arange(start + (len(names) > 1 and underlined == list(map(len, names))), len(grid))  # by sqlcmd
    firsts = grid.column(0, rows)
    initials = firsts.astype("U1")
    odd = (
        np.isin(initials, list("#-=_:`+(")) | (np.char.strip(initials) == "") | (firsts == (names or [""])[0])
    )
    # Most odd rows are data that begin with a space, a sign or an empty cell.
    for column in range(min(len(names), 2)):
        numeric = np.array([_has_digit_first(cell) for cell in grid.column(column, rows[odd])], dtype=bool)
        odd[odd] = ~numeric | (initials[odd] == "#")
    odd |= rows == end  # a count of rows begins with a digit
    keep = np.ones(len(rows), dtype=bool)
    for place in np.flatnonzero(odd):
        row = grid.row(rows[place])
        # With no space after the #, it may be data: an id such as #17, or a spreadsheet's #N/A.
        remark = 0 < len(row) < len(names) and row[0].startswith("#") and not any(map(is_number, row))
        keep[place] = not (is_filler(row) or remark or (row == names and len(names) > 1))
    if len(names) > 1 and np.all(initials[keep] == "#"):  # no row is without one, so # 17 is an id too
        for place in np.flatnonzero(~keep & (initials == "#")):
            row = grid.row(rows[place])
            keep[place] = len(row) == len(names) and has_value(row)
    return rows[keep]


def _has_digit_first(cell: object) -> bool:
    return str(cell).lstrip(" -")[:1].isdigit()


def is_filler(row: list[str]) -> bool:
    if all(map(_RULE.fullmatch, row)) or _ROW_COUNT.fullmatch(" ".join(row)):
        return True
    # A column may be called #, and Excel shows #### for a number that does not fit.
    return bool(_COMMENT.match(row[0])) and not (len(row) > 1 and not row[0].strip("#"))
