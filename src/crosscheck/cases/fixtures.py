"""The worked examples and regression cases in fixtures/."""

import json
from functools import cache
from typing import Any

import numpy as np

from crosscheck.files import read_text, shipped
from crosscheck.model import Cases, Quantity
from crosscheck.model.columns import from_rows, take
from crosscheck.model.regimes import Regime


@cache
def records() -> list[dict[str, Any]]:
    """Each has `quantity`, `args`, `right` and `note`."""
    files = sorted(shipped("fixtures").glob("*.jsonl"))
    return [json.loads(line) for path in files for line in read_text(path).splitlines()]


def count_fixtures(quantity: Quantity) -> int:
    """In all regimes together."""
    return sum(record["quantity"] == quantity.name for record in records())


def fixtures(quantity: Quantity, regime: Regime) -> Cases:
    cases = from_rows(quantity.names, [r["args"] for r in records() if r["quantity"] == quantity.name])
    return take(cases, np.flatnonzero(regime.contains(quantity, cases)))
