"""The uniform distribution."""

from dataclasses import replace

import numpy as np

from crosscheck.families.parameters import location, scale
from crosscheck.model import Cases, Mask, Parameter
from crosscheck.model.distribution import Distribution
from crosscheck.model.generator import Draw, Rule
from crosscheck.model.support import REAL_LINE, Tail

_LOW, _WIDTH = location("low"), scale("width")
_HIGH = Parameter("high", replace(_LOW.domain, neutral=1))


def _width_is_exact(c: Cases) -> Mask:
    width = c["high"] - c["low"]
    return (c["low"] + width == c["high"]) & (c["high"] - width == c["low"])


def _draw(draw: Draw) -> None:
    """As a location and a scale, on a grid on which their sum is exact."""
    low, width = (p.domain.confine(draw.regime, p.domain.draw(draw.regime, draw)) for p in (_LOW, _WIDTH))
    standard = draw.rows(0.1)
    low[standard], width[standard] = 0, 1
    if "high" in draw.pins:
        low = draw.pins["high"] - width
    elif "x" in draw.pins:
        low = draw.pins["x"] - width * draw.rng.random(draw.size)
    low = draw.pins.get("low", low)
    grid = np.spacing(np.abs(low) + width)
    low = draw.put(_LOW, np.rint(low / grid) * grid)
    draw.put(_HIGH, low + np.ceil(width / grid) * grid)


DISTRIBUTION = Distribution(
    name="uniform",
    title="uniform",
    parameters=(_LOW, _HIGH),
    support=REAL_LINE.between("low", "high"),
    scipy="uniform(loc=low, scale=high - low)",
    r="unif(min=low, max=high)",
    from_scipy={"high": lambda given: given["loc"] + given["scale"]},
    centre_at=lambda c: (c["low"] + c["high"]) / 2,
    spread_by=lambda c: (c["high"] - c["low"]) / 12**0.5,
    lower_tail=Tail(power=1),
    upper_tail=Tail(power=1),
    location="low",
    rules=(Rule("low must be less than high", lambda c: c["low"] < c["high"]),),
    generator_rules=(Rule("scipy takes the width, which must be exact", _width_is_exact),),
    draw=_draw,
)
