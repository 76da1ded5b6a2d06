"""Which of a table's columns hold what. Work goes on only where there is one way to read them."""

import shlex
from collections.abc import Iterable
from dataclasses import dataclass, fields
from itertools import islice

from crosscheck.analysis import headings
from crosscheck.errors import InputError
from crosscheck.tables import Table

MOST_SHOWN = 12


@dataclass(frozen=True)
class Choices:
    """What the user said about a table. Whatever is left open is worked out from its header."""

    group: str | None = None
    outcome: str | None = None
    successes: str | None = None
    trials: str | None = None
    failures: str | None = None
    frequency: str | None = None
    """The column that says how many trials a row of outcomes stands for, or "1"."""
    success: str | None = None
    """The label that counts as a success, where the outcomes are other words than yes and no."""
    pool: bool = False
    drop_missing: bool = False
    keep_totals: bool = False

    def __post_init__(self) -> None:
        clashes = [(a, b) for a in ("outcome", "frequency") for b in ("successes", "trials", "failures")]
        for first, second in (*clashes, ("trials", "failures"), ("group", "pool")):
            if getattr(self, first) and getattr(self, second):
                raise InputError(f"give --{first} or --{second}, not both")

    @property
    def columns(self) -> dict[str, str]:
        named = {role.name: getattr(self, role.name) for role in fields(Layout)}
        return {role: name for role, name in named.items() if name and (role, name) != ("frequency", "1")}

    def expected_names(self) -> set[str]:
        return {*self.columns.values(), *headings.ALL}


@dataclass(frozen=True)
class Layout:
    """One reading: `outcome`, perhaps with `frequency`; or `successes` with `trials` or `failures`."""

    outcome: int | None = None
    frequency: int | None = None
    successes: int | None = None
    trials: int | None = None
    failures: int | None = None
    group: int | None = None

    @property
    def columns(self) -> dict[str, int]:
        return {role: column for role, column in vars(self).items() if column is not None}

    @property
    def complete(self) -> bool:
        return self.successes is None or self.trials is not None or self.failures is not None

    def options(self, table: Table) -> str:
        """Those that ask for this reading and no other."""
        names = {role: table.unique_label(column) for role, column in self.columns.items()}
        if self.outcome is not None:
            names = {"outcome": "", "frequency": "1"} | names
        elif not self.complete:
            names = {"successes": "", "trials": "COLUMN"} | names
        words = [word for role, name in names.items() for word in (f"--{role}", name)]
        return shlex.join(words + ["--pool"] * (self.group is None))


def the_only(table: Table, readings: Iterable[Layout]) -> Layout:
    layouts = list(islice(readings, MOST_SHOWN + 1))
    if not layouts:
        raise InputError(
            f"{table.path}: name the column of outcomes with --outcome, or those of counts with "
            f"--successes and --trials; {table.describe()}"
        )
    if len(layouts) == 1 and not layouts[0].complete:
        raise InputError(f"{table.path} has no column trials; name it with --trials; {table.describe()}")
    if len(layouts) > 1:
        count = len(layouts) if len(layouts) <= MOST_SHOWN else f"over {MOST_SHOWN}"
        lines = [f"{table.path} can be read in {count} ways; add the options for yours:"]
        lines += [layout.options(table) for layout in layouts[:MOST_SHOWN]]
        if any(layout.frequency is not None for layout in layouts):
            lines.append("(--frequency is the number of trials that a row stands for)")
        raise InputError("\n  ".join(lines))
    return layouts[0]
