"""The log-normal distribution."""

import numpy as np

from crosscheck.families.parameters import location, positive
from crosscheck.model.distribution import Distribution
from crosscheck.model.regimes import Ranges
from crosscheck.model.support import HALF_LINE

DISTRIBUTION = Distribution(
    name="lognorm",
    title="log-normal",
    parameters=(
        location("meanlog", Ranges((0.01, 5), (1e-6, 100), (1e-100, 600))),
        positive("sdlog", Ranges((0.1, 3), (0.01, 10), (1e-6, 1e6)), usual=(1, 0.5, 2, 0.25), neutral=1),
    ),
    support=HALF_LINE,
    scipy="lognorm(s=sdlog, scale=np.exp(meanlog))",
    r="lnorm(meanlog=meanlog, sdlog=sdlog)",
    from_scipy={"meanlog": lambda given: np.log(given["scale"])},
    centre_at=lambda c: np.exp(c["meanlog"]),
    spread_by=lambda c: np.exp(c["meanlog"]) * c["sdlog"],
    upper_tail=lambda c, depth, centre, *_: centre * np.exp(c["sdlog"] * np.sqrt(2 * depth)),
)
