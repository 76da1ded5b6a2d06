"""What was observed: counts, or outcomes in order."""

import math
import re
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Self

import numpy as np

from crosscheck.errors import InputError
from crosscheck.families.bayes.parameters import N
from crosscheck.model import Mask
from crosscheck.model.columns import plain
from crosscheck.tables.numbers import parse_column, quoted

MOST_GROUPS = 20
CONTROL = ("control", "ctrl", "baseline", "placebo", "original", "old", "a")

Counts = str | tuple[float, float]


@dataclass(frozen=True)
class Group:
    name: str
    successes: int
    trials: int
    longest_run: int | None = None
    """Known only where the order of the outcomes is."""

    @classmethod
    def of_outcomes(cls, name: str, outcomes: Mask) -> Self:
        failures = np.flatnonzero(np.concatenate([[True], ~outcomes, [True]]))
        return cls(name, int(outcomes.sum()), len(outcomes), int(np.diff(failures).max()) - 1)

    @classmethod
    def of_counts(cls, name: str, successes: float, trials: float) -> Self:
        if complaint := counts_complaint(successes, trials):
            raise InputError(complaint)
        return cls(name, int(successes), int(trials))


@dataclass(frozen=True)
class Data:
    groups: tuple[Group, ...]
    """The first is the one that the others are compared with."""
    notes: tuple[str, ...] = ()
    """How a file was read."""


def counts_complaint(successes: float, trials: float) -> str | None:
    for name, value in (("successes", successes), ("trials", trials)):
        if not N.admits(np.array([value]))[0]:
            return f"{name} must be {N.domain}, not {plain(value)}"
    if successes > trials:
        return f"{successes:.0f} successes in {trials:.0f} trials: successes must not exceed trials"
    return None


def parse_counts(name: str, counts: Counts) -> Group:
    """From "18/120" or (18, 120)."""
    try:
        parts = counts.split("/") if isinstance(counts, str) else [str(part) for part in counts]
    except TypeError:
        parts = []
    if len(parts) != 2:
        raise InputError(f"counts are written successes/trials, such as 18/120, not {quoted(str(counts))}")
    cells = [re.sub(r"(?<=\d)_(?=\d)", "", part) for part in parts]
    values, causes = parse_column(cells, whole=True, separator=",", table_marks=set)
    for index, cause in causes.items():
        raise InputError(f"the number of {('successes', 'trials')[index]} {cause}")
    return Group.of_counts(name, *values.tolist())


def parse_sequence(name: str, sequence: str | Iterable[object]) -> Group:
    """From "0110", "0, 1, 1, 0", "[0 1 1 0]", or any iterable of 0 and 1 or of booleans."""
    if isinstance(sequence, str):
        items: list[object] = list(re.sub(r"[\s,;\[\]()]", "", sequence))
    elif isinstance(sequence, Mapping | Set) or getattr(sequence, "ndim", 1) > 1:
        # Iterating over a data frame gives its column names, which may well be 0 and 1.
        raise InputError(f"a sequence is one column of outcomes in order, not a {type(sequence).__name__}")
    else:
        try:
            items = list(sequence)
        except TypeError:
            raise InputError(f"a sequence holds 0 and 1, such as '0110', not {sequence!r}") from None
    values = np.fromiter(map(_outcome, items), dtype=np.float64, count=len(items))
    for index in np.flatnonzero(np.isnan(values)):
        raise InputError(
            f"a sequence holds only 0 and 1, but item {index + 1} is {quoted(str(items[index]))}"
        )
    if not items:
        raise InputError("the sequence is empty; for no data at all, give the counts 0/0")
    return Group.of_outcomes(name, values == 1)


_OUTCOMES: dict[object, float] = {0: 0.0, 1: 1.0, "0": 0.0, "1": 1.0}


def _outcome(item: object) -> float:
    try:
        return _OUTCOMES.get(item, math.nan)
    except TypeError:  # a list, or pandas' NA
        return math.nan


def with_control_first(groups: list[Group], control: str | None) -> tuple[Group, ...]:
    """The named group first; without a name, one that is plainly the control."""
    names = [group.name.casefold() for group in groups]
    if control is not None and control.isdigit() and control not in names:
        names = [name.rpartition(" ")[2] for name in names]  # a numbered group bears its column's name
    if control is not None and control.casefold() not in names:
        known = ", ".join(quoted(group.name) for group in groups)
        raise InputError(f"there is no group {quoted(control)}; the groups are {known}")
    if control is None:
        names = [re.sub(r"^(group|arm|variant)[ _-]|[ _-](group|arm)$", "", name) for name in names]
    first = next(
        (names.index(name) for name in ([control.casefold()] if control else CONTROL) if name in names), 0
    )
    return (groups[first], *groups[:first], *groups[first + 1 :])
