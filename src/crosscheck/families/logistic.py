"""The logistic distribution."""

from crosscheck.families.parameters import location, scale
from crosscheck.model.distribution import Distribution
from crosscheck.model.support import REAL_LINE, Tail

DISTRIBUTION = Distribution(
    name="logistic",
    title="logistic",
    parameters=(location(), scale()),
    support=REAL_LINE,
    scipy="logistic(loc=location, scale=scale)",
    r="logis(location=location, scale=scale)",
    centre_at="location",
    spread_by=lambda c: 1.814 * c["scale"],
    lower_tail=Tail(scale="scale"),
    upper_tail=Tail(scale="scale"),
    location="location",
)
