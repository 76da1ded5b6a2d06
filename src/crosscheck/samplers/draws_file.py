"""Posterior draws as PyMC, ArviZ, CmdStan and brms export them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from crosscheck.errors import InputError
from crosscheck.model import Column
from crosscheck.tables import Table, read_table

RATE_NAMES = ("p", "theta", "rate", "prob", "probability")
_CHAIN_NAMES = ("chain", ".chain", "chain__", "chain_id", "walker")
_ORDER_NAMES = (".iteration", "iteration", "iter__", "iter", "draw", ".draw", "draw__")
_NO_PARAMETER = re.compile(r"(?i)|.*__|lp|lprior|index|unnamed: ?\d+|\.\.\.\d+")
_WEIGHT = re.compile(
    r"(?i)\.?((log|ln|importance|sample|psis)[\W_]?)*(weights?|wts?)(__)?|l(og[\W_]?)?w(__)?"
)
_ONE_CHAIN = re.compile(r"(?i)chain[\W_]?\d+")
_ARVIZ_GROUP = re.compile(r"\('posterior', '([^']+)'.*\)")
_MOST_DIGITS = 12


@dataclass(frozen=True)
class Draws:
    column: str
    chains: list[Column]
    """Rates, each chain in the order in which it was drawn."""
    least: Column
    greatest: Column
    """What each draw may have been before it was rounded for printing."""
    logit: bool = False
    """Whether the file held log odds."""


def read_draws(paths: Sequence[Path], column: str | None = None, *, logit: bool = False) -> Draws:
    """Each file adds its chains. Raises InputError if the column is unclear or a cell is no rate."""
    labels, chains = [], []
    for path in paths:
        expect = [*((column,) if column else RATE_NAMES), *_CHAIN_NAMES, *_ORDER_NAMES, "lp__"]
        table = read_table(path, expect=expect, needs=2)
        table.refuse_strays(len(table.names), comments=False)  # CmdStan's are full of numbers
        groups, order = _chain_rows(table)
        rates = _rate_columns(table, column)
        _refuse_weights(table, rates)
        for index in rates:
            values = _values(table, index, logit=logit)
            for rows in groups:
                clashes = rows[1:][(np.diff(order[rows]) == 0) & (np.diff(values[rows]) != 0)]
                cause = f"this draw has two values of {table.label(index)}; keep one parameter's rows"
                table.refuse(dict.fromkeys(clashes.tolist(), cause))
            chains += [values[rows] for rows in groups]
            labels.append(table.label(index))
    pooled = np.concatenate(chains)
    rounding = _rounding(pooled)
    rate = expit if logit else np.asarray
    least, greatest = rate(pooled - rounding), rate(pooled + rounding)
    return Draws(", ".join(dict.fromkeys(labels)), [rate(chain) for chain in chains], least, greatest, logit)


def _plain_names(table: Table) -> list[str]:
    return [_ARVIZ_GROUP.sub(r"\1", name.strip()) for name in table.names]


def _rate_columns(table: Table, wanted: str | None) -> list[int]:
    names = _plain_names(table)
    if wanted is not None:
        return [names.index(wanted) if names.count(wanted) == 1 else table.require(wanted)]
    if len(names) == 1:
        return [0]
    bookkeeping = {*_CHAIN_NAMES, *_ORDER_NAMES}
    free = [
        i
        for i, name in enumerate(names)
        if name.lower() not in bookkeeping
        and not _NO_PARAMETER.fullmatch(name)
        and not _WEIGHT.fullmatch(name)
    ]
    if len(free) == 1 or (free and all(_ONE_CHAIN.fullmatch(names[index]) for index in free)):
        return free
    if len(usual := [index for index in free if names[index].lower() in RATE_NAMES]) == 1:
        return usual
    raise InputError(f"{table.path}: name the column that holds the rate with --column; {table.describe()}")


def _values(table: Table, index: int, *, logit: bool) -> Column:
    values, problems = table.numbers(index)
    table.refuse(problems)
    wrong = np.flatnonzero(~np.isfinite(values) if logit else ~((values >= 0) & (values <= 1)))
    if wrong.size:
        value = values[wrong[0]]
        cause = "no rate from 0 to 1; for log odds add --logit" if np.isfinite(value) else "no draw"
        table.refuse(dict.fromkeys(wrong.tolist(), f"{table.label(index)} is {value:g}, which is {cause}"))
    return values


def _chain_rows(table: Table) -> tuple[list[NDArray[np.intp]], Column]:
    """The rows of each chain in the order drawn, without CmdStan's warm-up; and each row's draw number."""
    chain, kept = _cmdstan_chains(table)
    order = np.arange(len(table), dtype=np.float64)
    if (column := _first_of(table, _ORDER_NAMES)) is not None and len(table.names) > 1:
        numbers, _ = table.numbers(column, whole=True)
        if np.all(numbers == np.floor(numbers)):  # else the name is a coincidence
            order = numbers
    if (column := _first_of(table, _CHAIN_NAMES)) is not None:
        labels, chain = table.coded(column)
        if "" in labels:
            rows = np.flatnonzero(chain == labels.index(""))
            table.refuse(dict.fromkeys(rows.tolist(), f"{table.label(column)} is empty"))
    elif len(np.unique(order)) < len(order):  # the same numbers again are another chain's
        rows = np.argsort(order, kind="stable")
        chain[rows] = np.arange(len(rows)) - np.searchsorted(order[rows], order[rows])
    rows = np.lexsort((order, chain))
    rows = rows[kept[rows]]
    if not rows.size:
        raise InputError(f"{table.path} holds only warm-up draws")
    return np.split(rows, np.flatnonzero(np.diff(chain[rows])) + 1), order


def _first_of(table: Table, names: Sequence[str]) -> int | None:
    """Not `table.find`, which refuses a repeated name: ArviZ writes chain and draw twice."""
    present = [name.strip().lower() for name in table.names]
    return next((present.index(name) for name in names if name in present), None)


def _cmdstan_chains(table: Table) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """CmdStan starts each chain with a header, and ends its warm-up, if that was saved, with a comment."""
    rows, headers = table.row_numbers, [0]
    kept = np.ones(len(rows), dtype=bool)
    if _first_of(table, ["lp__"]) is not None:
        for number, cells in table.set_aside.items():
            if "# Adaptation terminated" in " ".join(cells):
                kept[np.searchsorted(rows, headers[-1]) : np.searchsorted(rows, number)] = False
            elif "lp__" in map(str.lower, cells):
                headers.append(number)
    return np.searchsorted(headers, rows), kept


def _refuse_weights(table: Table, rates: list[int]) -> None:
    for index, name in enumerate(_plain_names(table)):
        if _WEIGHT.fullmatch(name) and index not in rates and len(set(table.texts(index))) > 1:
            raise InputError(
                f"{table.path}: {table.label(index)} weights the draws, and only unweighted ones can be "
                "tested; resample them in their order, or delete the column if it is no weight"
            )


def _rounding(values: Column) -> Column:
    """Half a unit in each value's last printed place, whether decimals or significant digits were fixed."""
    sizes = np.abs(values)
    leading = 10.0 ** np.floor(np.log10(np.maximum(sizes, 1e-290)))
    unit = 2 * np.spacing(sizes)
    for scale in (np.ones_like(sizes), 10 * leading):
        for digits in range(1, _MOST_DIGITS + 1):
            steps = (sizes[part] / scale[part] * 10.0**digits for part in (slice(100), slice(None)))
            if all(np.allclose(step, np.rint(step), rtol=2e-15, atol=0) for step in steps):
                unit = np.maximum(unit, scale / 10.0**digits)
                break
    return unit / 2
