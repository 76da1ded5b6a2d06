"""The noncentral F distribution."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from crosscheck.families.parameters import (
    NONCENTRAL_COSTS,
    SQUARED_NCP,
    noncentral_degrees,
)
from crosscheck.model.distribution import Distribution
from crosscheck.model.support import HALF_LINE, Tail


def _centre(c: Mapping[str, Any]) -> Any:
    return 1 + c["ncp"] / c["df1"]


DISTRIBUTION = Distribution(
    name="ncf",
    title="noncentral F",
    parameters=(noncentral_degrees("df1"), noncentral_degrees("df2"), SQUARED_NCP),
    support=HALF_LINE,
    scipy="ncf(dfn=df1, dfd=df2, nc=ncp)",
    r="f(df1=df1, df2=df2, ncp=ncp)",
    centre_at=_centre,
    spread_by=lambda c: np.sqrt(
        (2 * c["df1"] + 4 * c["ncp"]) / c["df1"] ** 2 + 2 * _centre(c) ** 2 / c["df2"]
    ),
    lower_tail=Tail(power=lambda c: c["df1"] / 2 + c["ncp"] / 4),
    upper_tail=Tail(scale=lambda c: 2 / c["df1"] + 2 * _centre(c) / c["df2"], power=lambda c: c["df2"] / 2),
    costs=NONCENTRAL_COSTS,
)
