"""The noncentral chi-square distribution."""

import numpy as np

from crosscheck.families.parameters import NONCENTRAL_COSTS, SQUARED_NCP, noncentral_degrees
from crosscheck.model.distribution import Distribution
from crosscheck.model.support import HALF_LINE, Tail

DISTRIBUTION = Distribution(
    name="ncchisq",
    title="noncentral chi-square",
    parameters=(noncentral_degrees(), SQUARED_NCP),
    support=HALF_LINE,
    scipy="ncx2(df=df, nc=ncp)",
    r="chisq(df=df, ncp=ncp)",
    centre_at=lambda c: c["df"] + c["ncp"],
    spread_by=lambda c: np.sqrt(2 * c["df"] + 4 * c["ncp"]),
    lower_tail=Tail(power=lambda c: c["df"] / 2 + c["ncp"] / 4),
    upper_tail=Tail(scale=2),
    costs=NONCENTRAL_COSTS,
)
