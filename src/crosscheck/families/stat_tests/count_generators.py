"""Counts that give telling answers: differences of a few standard errors, and some far larger."""

from collections.abc import Iterator

import numpy as np

from crosscheck.model import Case, Cases, Column, Mask, Parameter, Quantity
from crosscheck.model.domains import UnitInterval
from crosscheck.model.generator import PATTERN_SIZE, CaseSource, Draw, Generator
from crosscheck.model.regimes import Regime

LARGEST_NCP = 100


def scores(draw: Draw) -> Column:
    """Differences in standard errors: mostly a few, sometimes as many as leave a p-value above zero."""
    far = np.sqrt(-2 * np.log(draw.regime.zero))
    drawn = draw.rng.uniform(-3.5, 3.5, draw.size)
    draw.mix(drawn, 0.15, lambda size: draw.rng.uniform(-9, 9, size))
    draw.mix(drawn, 0.12, lambda size: draw.rng.uniform(-far, far, size))
    draw.change(drawn, 0.05, lambda some: some * draw.log_uniform(1e-6, 1, len(some)))
    return draw.mix(drawn, 0.04, np.zeros)


class Independent(Generator):
    """Any parameters go together."""

    def around(
        self, quantity: Quantity, regime: Regime, rng: np.random.Generator, size: int, pins: Cases
    ) -> Cases:
        draw = Draw(quantity, regime, rng, size, pins)
        self.relate(draw, {parameter.name: parameter for parameter in quantity.parameters})
        for parameter in quantity.parameters:
            if parameter.name not in draw.drawn:
                draw.put(parameter)
        return draw.cases()

    def relate(self, draw: Draw, named: dict[str, Parameter]) -> None:
        """Draw the parameters that depend on each other."""


class TwoArms(Independent):
    def relate(self, draw: Draw, named: dict[str, Parameter]) -> None:
        rate = np.clip(UnitInterval().draw(draw.regime, draw), 1e-13, 1 - 1e-13)
        n1, n2 = (named[name].domain.draw(draw.regime, draw) for name in ("n1", "n2"))
        kin = draw.rng.random(draw.size)
        n2 = np.where(kin < 0.2, n1, np.where(kin < 0.55, n1 * draw.log_uniform(0.5, 2), n2))
        few = np.minimum(draw.log_uniform(1, 30) / (n1 + 1), 0.4)  # or most tables would be all but empty
        rate = np.where(draw.rng.random(draw.size) < 0.8, np.clip(rate, few, 1 - few), rate)
        arms = [("k1", draw.pins.get("n1", n1)), ("k2", draw.pins.get("n2", n2))]
        if "k2" in draw.pins:
            arms.reverse()
        for index, (name, n) in enumerate(arms):
            if name in draw.pins:
                n = np.maximum(np.minimum(n, draw.pins[name] / rate) + draw.pins[name], 1)
            n = draw.put(named[f"n{name[1]}"], n)
            spread = np.sqrt(n * rate * (1 - rate)) + 0.5
            k = n * rate + spread * (scores(draw) if index else draw.rng.standard_normal(draw.size))
            k = np.where(draw.rng.random(draw.size) < 0.06, n * draw.rng.random(draw.size), k)
            rate = np.clip((draw.put(named[name], np.clip(k, 0, n)) + 0.3) / (n + 0.6), 1e-13, 1 - 1e-13)

    def meetings(self, source: CaseSource) -> Iterator[Cases]:
        """Symmetric tables, in which two tables are exactly as likely, and cells that are all but empty."""
        c, few = source.sweep(), source.rng.integers(3, size=PATTERN_SIZE).astype(float)
        yield c | {"n2": c["n1"], "k2": c["n1"] - c["k1"]}
        yield c | {"n2": c["n1"], "k2": c["k1"] + few}
        yield c | {"n2": 3 * c["n1"], "k2": 3 * c["k1"] + few}
        yield c | {"k2": (c["n1"] + c["n2"]) // 2 - c["k1"]}
        yield from (c | {"k1": few}, c | {"k2": few}, c | {"k1": c["n1"] - few}, c | {"k2": c["n2"] - few})

    def carried_along(self, case: Case, simpler: Case) -> Iterator[Case]:
        yield simpler | {
            f"k{i}": float(round(case[f"k{i}"] / case[f"n{i}"] * simpler[f"n{i}"])) for i in "12"
        }

    def follows(self, parameter: Parameter) -> bool:
        return parameter.name in ("k1", "k2")


class DiscordantPairs(Independent):
    def relate(self, draw: Draw, named: dict[str, Parameter]) -> None:
        first, second = ("c", "b") if "c" in draw.pins else ("b", "c")
        count = draw.put(named[first], draw.mix(named[first].domain.draw(draw.regime, draw), 0.03, np.zeros))
        draw.put(named[second], np.abs(count + scores(draw) * np.sqrt(2 * count + 1)))

    def follows(self, parameter: Parameter) -> bool:
        return parameter.name == "c"


class Power(Independent):
    def reaches(self, cases: Cases) -> Mask:
        return np.abs(cases["effect"]) * np.sqrt(cases["n"] / 2) <= LARGEST_NCP

    def relate(self, draw: Draw, named: dict[str, Parameter]) -> None:
        n = named["n"].domain.draw(draw.regime, draw)
        if "effect" in draw.pins:
            n = np.minimum(n, 2 * (draw.log_uniform(1, 30) / (np.abs(draw.pins["effect"]) + 1e-9)) ** 2)
        effect = 1.5 * scores(draw) / np.sqrt(draw.put(named["n"], n) / 2)
        draw.put(named["effect"], draw.change(effect, 0.4, lambda some: some.round(2)))

    def follows(self, parameter: Parameter) -> bool:
        return parameter.name == "effect"
