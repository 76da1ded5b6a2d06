"""The hypergeometric distribution."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from crosscheck.model import Cost, Parameter
from crosscheck.model.distribution import Distribution
from crosscheck.model.distribution_quantities import QUANTILES
from crosscheck.model.domains import Whole
from crosscheck.model.generator import Draw, Rule
from crosscheck.model.library_calls import FUNCTIONS, Function
from crosscheck.model.support import WHOLE_NUMBERS, Tail

_WHITE, _BLACK, _DRAWS = (Parameter(name, Whole()) for name in ("white", "black", "draws"))
_URN = {"white": 1e7, "black": 1e7}
_LOG_TAILS: tuple[Function, ...] = ("logcdf", "logsf")


def _white_share(c: Mapping[str, Any]) -> Any:
    return c["white"] / np.maximum(c["white"] + c["black"], 1)


def _spread(c: Mapping[str, Any]) -> Any:
    total, share = c["white"] + c["black"], _white_share(c)
    return np.sqrt(c["draws"] * share * (1 - share) * (total - c["draws"]) / np.maximum(total - 1, 1))


def _draw(draw: Draw) -> None:
    """Three counts drawn apart would seldom leave more than a few outcomes possible."""
    size = draw.pins.get("draws", _WHITE.domain.draw(draw.regime, draw) + 10)
    if "k" in draw.pins:
        size = (draw.pins["k"] + 2) * draw.log_uniform(2, 6)
    for parameter in (_WHITE, _BLACK):
        alike = np.ceil(size * draw.log_uniform(0.3, 10))
        draw.put(
            parameter,
            np.where(draw.rng.random(draw.size) < 0.8, alike, parameter.domain.draw(draw.regime, draw)),
        )
    share = draw.flip(draw.mix(draw.log_uniform(1e-6, 1), 0.8, draw.rng.random), 0.1)
    draw.put(_DRAWS, share * (draw.drawn["white"] + draw.drawn["black"]))


DISTRIBUTION = Distribution(
    name="hyper",
    title="hypergeometric",
    parameters=(_WHITE, _BLACK, _DRAWS),
    support=WHOLE_NUMBERS.between(
        lambda c: np.maximum(c["draws"] - c["black"], 0), lambda c: np.minimum(c["draws"], c["white"])
    ),
    scipy="hypergeom(M=white + black, n=white, N=draws)",
    r="hyper(m=white, n=black, k=draws)",
    from_scipy={"black": lambda given: given["M"] - given["n"]},
    centre_at=lambda c: c["draws"] * _white_share(c),
    spread_by=_spread,
    lower_tail=Tail(scale=0.2),
    upper_tail=Tail(scale=0.2),
    rules=(Rule("draws must not exceed white + black", lambda c: c["draws"] <= c["white"] + c["black"]),),
    generator_rules=(Rule("the urn is not empty", lambda c: c["white"] + c["black"] > 0),),
    draw=_draw,
    costs=dict.fromkeys(FUNCTIONS, Cost.LOOP),
    engine_limits={
        "density": {"python": _URN},
        **{tail: {"python": _URN, "r": {"draws": 1e7}} for tail in QUANTILES.values()},
        **{tail: {"python": {"draws": 1e5}, "r": {"draws": 1e7}} for tail in _LOG_TAILS},
        **{quantile: {"python": _URN, "r": {"draws": 1e5}} for quantile in QUANTILES},
    },
    note="k counts the white ones drawn",
)
