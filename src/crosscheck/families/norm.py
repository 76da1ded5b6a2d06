"""The normal distribution."""

from crosscheck.families.parameters import location, scale
from crosscheck.model.distribution import Distribution
from crosscheck.model.support import REAL_LINE

DISTRIBUTION = Distribution(
    name="norm",
    title="normal",
    parameters=(location("mean"), scale("sd")),
    support=REAL_LINE,
    scipy="norm(loc=mean, scale=sd)",
    r="norm(mean=mean, sd=sd)",
    centre_at="mean",
    spread_by="sd",
    location="mean",
)
