"""Where each case came from, noted beside its inputs so that outcomes of several tasks can be joined."""

import zlib
from dataclasses import replace

import numpy as np

from crosscheck.judge.outcomes import Outcomes
from crosscheck.model import Case, Cases, Column, Quantity
from crosscheck.model.columns import holds_samples, row
from crosscheck.model.regimes import REGIMES, Regime

_ODD = np.uint64(0x9E3779B97F4A7C15)


def noted(outcomes: Outcomes, regime: Regime, demanded: int, *, fixed: bool = False) -> Outcomes:
    """`demanded` is the digits that they were judged at; `fixed` cases do not depend on the seed."""
    notes = {"regime": list(REGIMES).index(regime.name), "demanded": demanded, "fixed": fixed}
    columns = {name: np.full(len(outcomes), float(note)) for name, note in notes.items()}
    return replace(outcomes, cases=outcomes.cases | columns)


def regime_of(outcomes: Outcomes, index: int) -> Regime:
    return list(REGIMES.values())[int(outcomes.cases["regime"][index])]


def by_tolerance(outcomes: Outcomes) -> list[tuple[np.ndarray, Regime, int]]:
    """The rows that were judged alike, with their regime and the digits demanded."""
    codes = outcomes.cases["regime"] * 100 + outcomes.cases["demanded"]
    groups = [np.flatnonzero(codes == code) for code in np.unique(codes)]
    return [(rows, regime_of(outcomes, rows[0]), int(outcomes.cases["demanded"][rows[0]])) for rows in groups]


def is_table(outcomes: Outcomes) -> bool:
    return "row" in outcomes.cases


def inputs(quantity: Quantity, outcomes: Outcomes) -> Cases:
    return {name: outcomes.cases[name] for name in quantity.names}


def case_at(quantity: Quantity, outcomes: Outcomes, index: int) -> Case:
    return row(inputs(quantity, outcomes), index)


def hashes(cases: Cases) -> np.ndarray:
    """A number for each case, the same on every machine. Sorting by it shuffles."""
    mixed = np.uint64(1)
    for column in cases.values():
        mixed = (mixed ^ _bits(column)) * _ODD
        mixed = (mixed ^ (mixed >> np.uint64(32))) * _ODD
        mixed ^= mixed >> np.uint64(29)
    return np.asarray(mixed)


def identities(quantity: Quantity, outcomes: Outcomes) -> np.ndarray:
    """Equal where the same question was judged in the same regime; in a table, for the same row."""
    if is_table(outcomes):
        return outcomes.cases["row"].astype(np.uint64)
    return hashes(inputs(quantity, outcomes) | {"regime": outcomes.cases["regime"]})


def _bits(column: Column) -> np.ndarray:
    if holds_samples(column):
        return np.array([zlib.crc32(sample.values.tobytes()) for sample in column], dtype=np.uint64)
    return (column + 0.0).view(np.uint64)
