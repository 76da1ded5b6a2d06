"""The negative binomial distribution."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from crosscheck.families.parameters import WAITING_RATE, WAITING_TAIL, degrees
from crosscheck.model.distribution import Distribution
from crosscheck.model.distribution_quantities import QUANTILES
from crosscheck.model.generator import Rule
from crosscheck.model.support import WHOLE_NUMBERS, Tail


def _chance_of_mean(given: Mapping[str, Any]) -> Any:
    """NaN where a double cannot tell the chance from 1 well enough to stand for that mean."""
    size, mean = given["size"], given["mu"]
    return np.where((mean == 0) | (mean > 1e-7 * size), size / (size + mean), np.nan)


DISTRIBUTION = Distribution(
    name="nbinom",
    title="negative binomial",
    parameters=(degrees("size"), WAITING_RATE),
    support=WHOLE_NUMBERS,
    scipy="nbinom(n=size, p=p)",
    r="nbinom(size=size, prob=p)",
    r_alternatives={"mu": ("prob", _chance_of_mean)},
    centre_at=lambda c: c["size"] * (1 - c["p"]) / c["p"],
    spread_by=lambda c: np.sqrt(c["size"] * (1 - c["p"])) / c["p"],
    lower_tail=Tail(power="size"),
    upper_tail=WAITING_TAIL,
    generator_rules=(
        Rule("the mass lies among the counts that are sent", lambda c: c["size"] / c["p"] <= 1e12),
    ),
    combinations={"odds": lambda c: (1 - c["p"]) / c["p"]},
    engine_limits={quantile: {"r": {"odds": 1e6}} for quantile in QUANTILES},  # it may count up one by one
    note="k counts the failures; size need not be whole; `odds` is (1 − p) / p",
)
