"""`crosscheck gate --table`."""

import shlex
from dataclasses import replace
from functools import partial
from pathlib import Path

from crosscheck.engines.table import TableEngine
from crosscheck.errors import InputError
from crosscheck.families import QUANTITIES
from crosscheck.model import Quantity
from crosscheck.model.columns import take
from crosscheck.model.regimes import PRODUCTION
from crosscheck.pipeline.settings import Settings
from crosscheck.tables import read_cases
from crosscheck.tables.header import key
from crosscheck.tables.table import read_table

_PROBLEMS_SHOWN = 50


def from_table(settings: Settings, path: Path, *, regime_named: bool) -> tuple[Settings, list[str]]:
    """The settings with the table's rows as their cases, and a line on each row that cannot be used."""
    sized = settings.cases is not None or settings.hunt_seconds or settings.quick
    if sized or (regime_named and len(settings.regimes) > 1):
        raise InputError(
            "a table brings its own cases: leave out --cases, --quick and --time, and name"
            " one --regime at most"
        )
    tables = {}
    problems: dict[tuple[int, str], None] = {}
    caveats = []
    for quantity in _offered(settings, path):
        read = read_cases(path, quantity, outputs=True, dtype=settings.scope.dtype)
        cases, claimed = (
            read.cases | {"row": read.row_numbers.astype(float)},
            settings.scope.claims(quantity, read.cases),
        )
        tables[quantity.name] = (take(cases, claimed), take(read.answers, claimed))
        if outside := int((~claimed).sum()):
            caveats.append(f"For {quantity.name}, {outside:,} of {len(claimed):,} rows lie outside --where.")
        problems |= dict.fromkeys(read.problems)
        if unread := [title for title in read.source.other_sheets if key(title) not in QUANTITIES]:
            caveats.append(
                f"For {quantity.name}, only the sheet of that name was read, not {', '.join(unread)}."
            )
    lines = [f"{path}, row {number}: {cause}" for number, cause in problems]
    if rest := [str(number) for number, _ in list(problems)[_PROBLEMS_SHOWN:]]:
        shown = " ".join(rest[:1000]) + (" ..." if rest[1000:] else "")
        lines[_PROBLEMS_SHOWN:] = [f"{path}: {len(rest):,} more rows cannot be used: {shown}"]
    where = settings.scope.where_text
    return replace(
        settings,
        engines=(partial(TableEngine, tables),),
        regimes=settings.regimes if regime_named else (PRODUCTION,),
        caveats=(*settings.caveats, *caveats),
        replay_options=shlex.join(["--table", str(path), *["--where", where] * bool(where)]),
        given={name: cases for name, (cases, _) in tables.items()},
    ), lines


def _offered(settings: Settings, path: Path) -> list[Quantity]:
    """A table offers one of a distribution's functions if a sheet or a column has its name."""
    offered, cause = [], f"{path} has no sheet or column named after a function"
    for quantity in settings.quantities:
        if quantity.name in settings.optional:
            expect = [*quantity.names, quantity.name, *quantity.outputs]
            try:
                table = read_table(path, expect=expect, needs=len(quantity.names) + 1, sheet=quantity.name)
            except InputError as error:  # as when the sheets of other functions all look like its table
                cause = str(error)
                continue
            if key(table.sheet or "") != quantity.name and table.find(quantity.name) is None:
                continue
        offered.append(quantity)
    if not offered:
        raise InputError(f"{cause}; name a quantity such as {settings.quantities[0].name}")
    return offered
