"""The exponential distribution."""

from collections.abc import Mapping
from typing import Any

from crosscheck.families.parameters import (
    scale,
)
from crosscheck.model.distribution import Distribution
from crosscheck.model.support import HALF_LINE, Tail


def _mean(c: Mapping[str, Any]) -> Any:
    return 1 / c["rate"]


DISTRIBUTION = Distribution(
    name="expon",
    title="exponential",
    parameters=(scale("rate"),),
    support=HALF_LINE,
    scipy="expon(scale=1 / rate)",
    r="exp(rate=rate)",
    from_scipy={"rate": lambda given: 1 / given["scale"]},
    centre_at=_mean,
    spread_by=_mean,
    lower_tail=Tail(power=1),
    upper_tail=Tail(scale=_mean),
)
