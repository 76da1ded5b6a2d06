"""Writing a table that spreadsheets and `read_table` both read as it was meant."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from crosscheck.errors import InputError
from crosscheck.tables.numbers import is_number


def as_text(cell: str) -> str:
    """A user's cell, with an apostrophe before it if a spreadsheet would run it as a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) and not is_number(cell) else cell


def delimited(rows: Iterable[Sequence[str]], separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()


def check_not_source(source: Path | None, *destinations: str | Path | None) -> None:
    """Refuse to write over the table that is being read."""
    for path in (Path(place) for place in destinations if place is not None):
        if source is not None and source.is_file() and path.exists() and path.samefile(source):
            raise InputError(f"cannot write {path}: it is the table being read")
