"""The noncentral t distribution."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from crosscheck.families.parameters import (
    NONCENTRAL_COSTS,
    noncentral_degrees,
)
from crosscheck.model import Column, Parameter
from crosscheck.model.distribution import Distribution
from crosscheck.model.domains import RealLine
from crosscheck.model.regimes import Ranges
from crosscheck.model.support import REAL_LINE

_NCP = RealLine(
    low=-1e3, high=1e3, ranges=Ranges((0.01, 10), (1e-6, 100), (1e-100, 1e3)), usual=(1, 0, 2, -1, 3, 5)
)


def _tail(c: Mapping[str, Any], depth: Column, centre: Column, step: Column, end: Any) -> Column:
    """It is (Z + ncp) / S. Towards 0 the numerator moves, or S grows; away from 0, S shrinks."""
    side, share = np.sign(step), depth / c["df"]
    beyond = side * centre + np.sqrt(2 * depth)
    stretch = np.exp(
        np.sqrt(share / 2) + np.maximum(depth - np.minimum(side * centre, 0) ** 2 / 2, 0) / c["df"]
    )
    return side * np.where(beyond > 0, beyond * stretch, beyond / np.sqrt(1 + 2 * np.sqrt(share) + share))


DISTRIBUTION = Distribution(
    name="nct",
    title="noncentral t",
    parameters=(noncentral_degrees(), Parameter("ncp", _NCP)),
    support=REAL_LINE,
    scipy="nct(df=df, nc=ncp)",
    r="t(df=df, ncp=ncp)",
    centre_at="ncp",
    spread_by=lambda c: np.sqrt(1 + c["ncp"] ** 2 / (2 * c["df"] + 1)),
    lower_tail=_tail,
    upper_tail=_tail,
    costs=NONCENTRAL_COSTS,
)
