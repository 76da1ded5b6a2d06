"""The worked examples and regression cases in fixtures/."""

import json
from functools import cache
from typing import Any

import numpy as np

from crosscheck.catalog import Cases, Quantity
from crosscheck.catalog.columns import from_rows, take
from crosscheck.catalog.regimes import Regime
from crosscheck.files import read_text, shipped


@cache
def records() -> list[dict[str, Any]]:
    """Each has `quantity`, `args`, `right` and `note`."""
    files = sorted(shipped("fixtures").glob("*.jsonl"))
    return [json.loads(line) for path in files for line in read_text(path).splitlines()]


def fixtures(quantity: Quantity, regime: Regime) -> Cases:
    cases = from_rows(quantity.names, [r["args"] for r in records() if r["quantity"] == quantity.name])
    return take(cases, np.flatnonzero(regime.contains(quantity, cases)))
