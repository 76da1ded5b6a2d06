"""Samples and tables, as both languages' tests take them."""

from typing import Any

import numpy as np

from crosscheck.calls.recognition.reading import NotKnown, require
from crosscheck.model import Case, Column
from crosscheck.model.sample import Sample

USUAL_LEVEL = 0.95  # for a call that gives no interval
BINOMIAL_TESTS = {"two-sided": "binom_test", "less": "binom_test_less", "greater": "binom_test_greater"}


def array(value: Any) -> Column:
    if value is None or isinstance(value, dict | str):
        raise NotKnown("the data are not plain numbers")
    try:
        return np.atleast_1d(np.asarray(value, dtype=np.float64))
    except (TypeError, ValueError):
        raise NotKnown("the data are not plain numbers") from None


def present(values: Column) -> Column:
    return values[~np.isnan(values)]


def complete_pairs(x: Column, y: Column) -> tuple[Column, Column]:
    require(x.shape == y.shape, "pairs of unequal length")
    kept = ~(np.isnan(x) | np.isnan(y))
    return x[kept], y[kept]


def samples(**columns: Column) -> Case:
    return {name: Sample(values) for name, values in columns.items()}


def two_arms(table: Column) -> Case:
    require(table.shape == (2, 2), "a table that is not 2 by 2")
    (k1, _), (k2, _) = table.tolist()
    n1, n2 = table.sum(axis=1).tolist()
    return {"k1": k1, "n1": n1, "k2": k2, "n2": n2}


def whole_table(table: Column) -> Case:
    require(table.ndim == 2, "a table that has not two dimensions")
    return {"counts": Sample(table.ravel()), "rows": float(len(table))}


def discordant(table: Column) -> Case:
    require(table.shape == (2, 2), "a table that is not 2 by 2")
    return {"b": float(table[0, 1]), "c": float(table[1, 0])}
