"""Numbers as people and programs write them, each read to the nearest double."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice

import numpy as np

from crosscheck.model import Column

# R, SAS, SQL, Visual C and spreadsheets, when they have no number to give.
_NOT_A_NUMBER = re.compile(
    r"[-+]?(nan(\(\w*\))?|1\.#(ind|qnan)\d*)|na|n/a|<na>|null|none|missing|\.|\\n|err:\d+"
    r"|#(n/a|nv|num!|zahl!|div/0!|value!|wert!|name\?|ref!|null!)"
)
_INFINITE = re.compile(r"[-+]?(inf|infinity|∞|1\.#inf\d*)")
_HEXADECIMAL = re.compile(r"[-+]?0x[0-9a-f]+(\.[0-9a-f]*)?p[-+]?\d{1,4}")
_DECIMAL = {
    mark: re.compile(
        rf"(?P<digits>[-+]?(?=\{mark}?\d)"
        rf"(\d*|[1-9]\d{{0,2}}(?P<group>[{other} '’])\d{{3}}((?P=group)\d{{3}})*)"
        rf"(\{mark}\d*)?)([ed](?P<exponent>[-+]?\d{{1,9}}))? ?(?P<percent>%?)"
    )
    for mark, other in (".,", ",.")
}
SAMPLE = 100
"""How many of a column's cells are enough to see its decimal mark."""


def readings(cell: str) -> dict[str, float]:
    """A cell's value under each decimal mark with which it can be read."""
    text = unicodedata.normalize("NFKC", cell).strip().lower().replace("−", "-")
    if _NOT_A_NUMBER.fullmatch(text):
        return dict.fromkeys(".,", math.nan)
    if _INFINITE.fullmatch(text):
        return dict.fromkeys(".,", -math.inf if text[0] == "-" else math.inf)
    if _HEXADECIMAL.fullmatch(text):
        with suppress(OverflowError):
            return dict.fromkeys(".,", float.fromhex(text))
    found = {}
    for mark, pattern in _DECIMAL.items():
        if (match := pattern.fullmatch(text)) and not (
            match["group"] and (match["exponent"] or match["percent"])
        ):
            digits = match["digits"].replace(match["group"] or "_", "").replace(",", ".")
            found[mark] = float(f"{digits}e{int(match['exponent'] or 0) - 2 * len(match['percent'])}")
    return found


def is_number(cell: str) -> bool:
    return bool(readings(cell))


def marks_shown(cells: Iterable[str]) -> set[str]:
    """The decimal marks that some cell cannot be read without."""
    return {mark for cell in cells if len(found := readings(cell)) == 1 for mark in found}


def parse_column(
    cells: list[str], *, whole: bool, separator: str | None, table_marks: Callable[[], set[str]]
) -> tuple[Column, dict[int, str]]:
    """The values, and why each unreadable cell is so, by its index. An unreadable cell's value is NaN.

    1.234 and 1,234 are read with the decimal mark that the column shows, or else the table.
    """
    joined = "".join(cells)
    present = {mark for mark in ".," if mark in joined}
    marked = islice((cell for cell in cells if "." in cell or "," in cell), SAMPLE if present else 0)
    if len(present) < 2 and marks_shown(marked) == present and "_" not in joined:
        mark = "," if "," in present else "."
        column = _plain_floats([cell.replace(",", ".") for cell in cells] if mark == "," else cells)
        left, marks = np.flatnonzero(np.isnan(column)).tolist(), {mark}
        known = {cell: readings(cell) for cell in {cells[index] for index in left}}
    else:
        column, left = np.full(len(cells), np.nan), list(range(len(cells)))
        known = {cell: readings(cell) for cell in set(cells)}
        marks = {mark for found in known.values() if len(found) == 1 for mark in found}
        if not marks and any(map(_is_ambiguous, known.values())):
            marks = table_marks()
            marks = marks if len(marks) == 1 else _marks_implied(known, whole, separator)

    values, causes = {}, {}
    for cell, found in known.items():
        if not found or (_is_ambiguous(found) and len(marks) != 1):
            values[cell], causes[cell] = math.nan, _cause(cell.strip(), found)
        else:
            values[cell] = found[min(marks) if _is_ambiguous(found) else min(found)]
    column[left] = [values[cells[index]] for index in left]
    return column, {index: causes[cells[index]] for index in left if cells[index] in causes} if causes else {}


def _plain_floats(cells: list[str]) -> Column:
    """NaN where `float` refuses a cell."""
    values: list[float] = []
    rest = map(float, cells)
    while len(values) < len(cells):
        try:
            values.extend(rest)  # keeps what came before a refusal, and goes on after it
        except ValueError:
            values.append(math.nan)
    return np.array(values, dtype=np.float64)


def _is_ambiguous(found: dict[str, float]) -> bool:
    return len(found) == 2 and abs(found["."] - found[","]) > 0


def _marks_implied(known: dict[str, dict[str, float]], whole: bool, separator: str | None) -> set[str]:
    """The decimal mark, if the kind of column and of file leave no doubt where the cells do."""
    doubtful = [cell.strip() for cell, found in known.items() if _is_ambiguous(found)]
    points = all("." in cell for cell in doubtful)
    if not whole:
        return {"."} if points and separator != ";" else set()
    # Counts printed with three decimals all end in 000; otherwise the mark groups thousands.
    grouped = len(doubtful) < len(known) or not all(cell.endswith("000") for cell in doubtful)
    if points:
        return {","} if grouped and separator == ";" else set()
    return {"."} if (grouped or separator == ",") and all("," in cell for cell in doubtful) else set()


def quoted(cell: str) -> str:
    return repr(cell if len(cell) <= 40 else cell[:40] + "...")


def _cause(cell: str, found: dict[str, float]) -> str:
    if not cell:
        return "is empty"
    if not found:
        return f"is {quoted(cell)}, which is not a number"
    small, large = sorted(found.values(), key=abs)
    cure = f"{small:.0f}" if small.is_integer() else f"{small:.4f}"
    return f"is {quoted(cell)}, which could mean {small:g} or {large:.0f}; write {cure} or {large:.0f}"
