"""Student's t distribution."""

from crosscheck.families.parameters import degrees
from crosscheck.model.distribution import Distribution
from crosscheck.model.support import REAL_LINE, Tail

_TAIL = Tail(scale=lambda c: c["df"] ** -0.5, power="df")

DISTRIBUTION = Distribution(
    name="t",
    title="Student's t",
    parameters=(degrees(),),
    support=REAL_LINE,
    scipy="t(df=df)",
    r="t(df=df)",
    centre_at=0.0,
    spread_by=1.0,
    lower_tail=_TAIL,
    upper_tail=_TAIL,
)
