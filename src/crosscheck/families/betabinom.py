"""The beta-binomial distribution."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from crosscheck.families.bayes.parameters import SHAPES, N
from crosscheck.families.bayes.quantities import in_bayes_model
from crosscheck.model import Cost
from crosscheck.model.distribution import Distribution
from crosscheck.model.distribution_quantities import QUANTILES
from crosscheck.model.library_calls import Function
from crosscheck.model.support import WHOLE_NUMBERS, Tail

_TAILS: tuple[Function, ...] = ("cdf", "logcdf", "sf", "logsf")


def _spread(c: Mapping[str, Any]) -> Any:
    size = c["a"] + c["b"]
    return np.sqrt(c["n"] * c["a"] * c["b"] * (size + c["n"]) / (size + 1)) / size


DISTRIBUTION = Distribution(
    name="betabinom",
    title="beta-binomial",
    parameters=(N, *SHAPES),
    support=WHOLE_NUMBERS.between(0.0, "n"),
    scipy="betabinom(n=n, a=a, b=b)",
    r=None,
    centre_at=lambda c: c["n"] * c["a"] / (c["a"] + c["b"]),
    spread_by=_spread,
    lower_tail=Tail(scale=0.2, power="a"),
    upper_tail=Tail(scale=0.2, power="b"),
    costs=dict.fromkeys(_TAILS, Cost.LOOP) | dict.fromkeys(QUANTILES, Cost.HEAVY),
    engine_limits={
        **{function: {"python": {"k": 1e5}} for function in _TAILS},
        **{function: {"python": {"n": 3e4}} for function in QUANTILES},
    },
    note="binomial, with a rate that is Beta(a, b)",
)
QUANTITIES = tuple(in_bayes_model(DISTRIBUTION, "betabinomial", ("density", "cdf", "sf", "quantile")))
