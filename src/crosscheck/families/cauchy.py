"""The Cauchy distribution."""

from crosscheck.families.parameters import location, scale
from crosscheck.model.distribution import Distribution
from crosscheck.model.support import REAL_LINE, Tail

DISTRIBUTION = Distribution(
    name="cauchy",
    title="Cauchy",
    parameters=(location(), scale()),
    support=REAL_LINE,
    scipy="cauchy(loc=location, scale=scale)",
    r="cauchy(location=location, scale=scale)",
    centre_at="location",
    spread_by="scale",
    lower_tail=Tail(scale="scale", power=1),
    upper_tail=Tail(scale="scale", power=1),
    location="location",
)
