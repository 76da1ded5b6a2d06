"""The chi-square distribution."""

import numpy as np

from crosscheck.families.parameters import degrees
from crosscheck.model.distribution import Distribution
from crosscheck.model.support import HALF_LINE, Tail

DISTRIBUTION = Distribution(
    name="chisq",
    title="chi-square",
    parameters=(degrees(),),
    support=HALF_LINE,
    scipy="chi2(df=df)",
    r="chisq(df=df)",
    centre_at="df",
    spread_by=lambda c: np.sqrt(2 * c["df"]),
    lower_tail=Tail(power=lambda c: c["df"] / 2),
    upper_tail=Tail(scale=2),
)
