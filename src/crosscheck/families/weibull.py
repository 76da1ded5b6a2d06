"""The Weibull distribution."""

from crosscheck.families.parameters import positive, scale
from crosscheck.model.distribution import Distribution
from crosscheck.model.regimes import Ranges
from crosscheck.model.support import HALF_LINE, Tail

DISTRIBUTION = Distribution(
    name="weibull",
    title="Weibull",
    parameters=(
        positive("shape", Ranges((0.3, 10), (0.05, 1e3), (1e-6, 1e6)), usual=(1, 2, 0.5, 3, 1.5, 5)),
        scale(),
    ),
    support=HALF_LINE,
    scipy="weibull_min(c=shape, scale=scale)",
    r="weibull(shape=shape, scale=scale)",
    centre_at="scale",
    spread_by=lambda c: c["scale"] / c["shape"],
    lower_tail=Tail(power="shape"),
    upper_tail=lambda c, depth, centre, *_: centre * (1 + depth) ** (1 / c["shape"]),
)
