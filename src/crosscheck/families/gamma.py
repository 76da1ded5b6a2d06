"""The gamma distribution."""

import numpy as np

from crosscheck.families.parameters import degrees, scale
from crosscheck.model.distribution import Distribution
from crosscheck.model.support import HALF_LINE, Tail

DISTRIBUTION = Distribution(
    name="gamma",
    title="gamma",
    parameters=(degrees("shape"), scale()),
    support=HALF_LINE,
    scipy="gamma(a=shape, scale=scale)",
    r="gamma(shape=shape, scale=scale)",
    r_alternatives={"rate": ("scale", lambda given: 1 / given["rate"])},
    centre_at=lambda c: c["shape"] * c["scale"],
    spread_by=lambda c: np.sqrt(c["shape"]) * c["scale"],
    lower_tail=Tail(power="shape"),
    upper_tail=Tail(scale="scale"),
)
