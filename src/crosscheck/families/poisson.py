"""The Poisson distribution."""

import numpy as np

from crosscheck.families.parameters import degrees
from crosscheck.model.distribution import Distribution
from crosscheck.model.support import WHOLE_NUMBERS, Tail

DISTRIBUTION = Distribution(
    name="poisson",
    title="Poisson",
    parameters=(degrees("mean"),),
    support=WHOLE_NUMBERS,
    scipy="poisson(mu=mean)",
    r="pois(lambda=mean)",
    centre_at="mean",
    spread_by=lambda c: np.sqrt(c["mean"]),
    lower_tail=Tail(scale=0.2),
    upper_tail=Tail(scale=0.2),
)
