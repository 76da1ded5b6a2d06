"""The geometric distribution."""

import numpy as np

from crosscheck.families.parameters import WAITING_RATE, WAITING_TAIL
from crosscheck.model.distribution import Distribution
from crosscheck.model.support import WHOLE_NUMBERS, Tail

DISTRIBUTION = Distribution(
    name="geom",
    title="geometric",
    parameters=(WAITING_RATE,),
    support=WHOLE_NUMBERS,
    scipy="geom(p=p, loc=-1)",
    r="geom(prob=p)",
    centre_at=lambda c: (1 - c["p"]) / c["p"],
    spread_by=lambda c: np.sqrt(1 - c["p"]) / c["p"],
    lower_tail=Tail(power=1),
    upper_tail=WAITING_TAIL,
    note="k counts the failures",
)
