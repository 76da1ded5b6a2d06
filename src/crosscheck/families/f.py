"""The F distribution."""

import numpy as np

from crosscheck.families.parameters import degrees
from crosscheck.model.distribution import Distribution
from crosscheck.model.support import HALF_LINE, Tail

DISTRIBUTION = Distribution(
    name="f",
    title="F",
    parameters=(degrees("df1"), degrees("df2")),
    support=HALF_LINE,
    scipy="f(dfn=df1, dfd=df2)",
    r="f(df1=df1, df2=df2)",
    centre_at=1.0,
    spread_by=lambda c: np.sqrt(2 / c["df1"] + 2 / c["df2"]),
    lower_tail=Tail(power=lambda c: c["df1"] / 2),
    upper_tail=Tail(scale=lambda c: 2 / c["df1"] + 2 / c["df2"], power=lambda c: c["df2"] / 2),
)
