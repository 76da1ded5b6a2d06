"""The Beta distribution."""

import numpy as np

from crosscheck.families.bayes.parameters import SHAPES
from crosscheck.families.bayes.quantities import in_bayes_model
from crosscheck.model.distribution import Distribution
from crosscheck.model.support import UNIT_INTERVAL, Tail

DISTRIBUTION = Distribution(
    name="beta",
    title="Beta",
    parameters=SHAPES,
    support=UNIT_INTERVAL,
    scipy="beta(a=a, b=b)",
    r="beta(shape1=a, shape2=b)",
    centre_at=lambda c: c["a"] / (c["a"] + c["b"]),
    spread_by=lambda c: np.sqrt(c["a"] * c["b"] / (c["a"] + c["b"] + 1)) / (c["a"] + c["b"]),
    lower_tail=Tail(power="a"),
    upper_tail=Tail(power="b"),
)
QUANTITIES = tuple(
    in_bayes_model(DISTRIBUTION, "beta", ("density", "cdf", "sf", "quantile", "upper_quantile"))
)
