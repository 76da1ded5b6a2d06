"""The binomial distribution."""

import numpy as np

from crosscheck.families.bayes.parameters import N, P
from crosscheck.families.bayes.quantities import in_bayes_model
from crosscheck.model.distribution import Distribution
from crosscheck.model.support import WHOLE_NUMBERS, Tail

DISTRIBUTION = Distribution(
    name="binom",
    title="binomial",
    parameters=(N, P),
    support=WHOLE_NUMBERS.between(0.0, "n"),
    scipy="binom(n=n, p=p)",
    r="binom(size=n, prob=p)",
    centre_at=lambda c: c["n"] * c["p"],
    spread_by=lambda c: np.sqrt(c["n"] * c["p"] * (1 - c["p"])),
    lower_tail=Tail(scale=0.2),
    upper_tail=Tail(scale=0.2),
)
QUANTITIES = tuple(in_bayes_model(DISTRIBUTION, "binomial", ("density", "cdf", "sf", "quantile")))
