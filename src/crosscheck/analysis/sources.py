"""From the ways of giving data to the groups that are analysed."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase

from crosscheck.analysis.data import (
    MOST_GROUPS,
    Counts,
    Data,
    parse_counts,
    parse_sequence,
    with_control_first,
)
from crosscheck.analysis.from_table.groups import read_groups
from crosscheck.analysis.from_table.layouts import Choices
from crosscheck.errors import InputError


def gather(
    counts: Counts | None,
    sequence: str | Iterable[object] | None,
    csv: str | os.PathLike[str] | None,
    versus: Sequence[Counts],
    choices: Choices,
    control: str | None,
) -> Data:
    if sum(source is not None for source in (counts, sequence, csv)) != 1:
        raise InputError("give the data in exactly one way: counts such as 18/120, --sequence or --csv")
    if not isinstance(csv, str | os.PathLike | None):
        raise InputError(f"csv must be a file's path, not a {type(csv).__name__}; give a column as sequence=")
    if csv is not None:
        data = read_groups(Path(csv), choices)
    elif choices != Choices():
        raise InputError("the options that describe a table's columns need --csv")
    elif sequence is not None:
        data = Data((parse_sequence("", sequence),))
    else:
        assert counts is not None
        data = Data((parse_counts("", counts),))
    groups = list(data.groups)
    if versus:
        if len(groups) > 1:
            raise InputError(f"{csv} has {len(groups)} groups of its own; leave out --versus, or give --pool")
        if len(versus) >= MOST_GROUPS:
            raise InputError(f"{len(versus) + 1} groups are too many; the limit is {MOST_GROUPS}")
        groups = [replace(groups[0], name="A"), *map(parse_counts, ascii_uppercase[1:], versus)]
    if control is not None and len(groups) < 2:
        raise InputError("--control needs two groups or more")
    return Data(with_control_first(groups, control), data.notes)
