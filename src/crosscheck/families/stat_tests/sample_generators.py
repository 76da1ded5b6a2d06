"""Samples that give telling answers. They are drawn a case at a time, each to suit those that are given."""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from crosscheck.families.stat_tests import sample_shrinking
from crosscheck.families.stat_tests.count_generators import scores
from crosscheck.families.stat_tests.sample_values import FARTHEST, Frame, shape
from crosscheck.model import Case, Cases, Column, Mask, Parameter, Quantity
from crosscheck.model.columns import from_rows, join, row, take
from crosscheck.model.domains import COUNTS
from crosscheck.model.generator import CaseSource, Draw, Generator, Rule
from crosscheck.model.regimes import Regime
from crosscheck.model.sample import Sample

_PATTERNS = 800


@dataclass
class CaseDraw:
    """One case in the making."""

    rng: np.random.Generator
    regime: Regime
    given: Case
    sizes: dict[str, int]
    score: float
    """How many standard errors the data should lie from the null hypothesis."""

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def frame(self, *names: str, ties: bool = True) -> Frame:
        """That of the first of these samples that is given, or a new one."""
        given = [self.given[name] for name in names if name in self.given]
        return Frame.of(given[0]) if given else Frame.drawn(self.rng, self.regime, ties=ties)

    def values(self, name: str, drawn: Column) -> Column:
        """A given sample is cut or repeated to the size of the drawn one."""
        return np.resize(self.given[name].values, len(drawn)) if name in self.given else drawn


class SampleGenerator(Generator):
    def __init__(self, *offsets: Callable[[Cases], Column], ties: bool = True) -> None:
        """`offsets` say how many standard deviations from zero a case's samples lie."""
        self.offsets, self.ties = offsets, ties

    @property
    def rules(self) -> tuple[Rule, ...]:
        """Much further out a sample has few digits left to differ in, and R rightly calls it constant."""

        def near_enough(cases: Cases) -> Mask:
            return np.max([offset(cases) for offset in self.offsets], axis=0) <= 10 * FARTHEST

        text = f"a sample lies within {10 * FARTHEST:g} standard deviations of zero"
        return (Rule(text, near_enough),) if self.offsets else ()

    @abstractmethod
    def one(self, draw: CaseDraw) -> dict[str, Any]:
        """The samples' values, and the numbers that depend on them."""

    def around(
        self, quantity: Quantity, regime: Regime, rng: np.random.Generator, size: int, pins: Cases
    ) -> Cases:
        return self._drawn(Draw(quantity, regime, rng, size, pins), {})

    def patterns(self, source: CaseSource) -> Cases:
        """Every small size and the round ones, for each sample and for all at once, among swept cases."""
        quantity, regime, rng = source.quantity, source.regime, source.rng
        samples = [p for p in quantity.parameters if p.domain.is_sample]
        parts = [source.sweep(_PATTERNS // 2)]
        for chosen in ([samples[0]], [samples[-1]], samples):
            least, most = chosen[0].domain.span(regime)
            sizes = np.append(np.arange(least, min(most, 60) + 1), chosen[0].domain.notable(regime))
            sizes = np.resize(sizes, _PATTERNS // 6)
            parts.append(
                self._drawn(Draw(quantity, regime, rng, len(sizes), {}), {p.name: sizes for p in chosen})
            )
        cases = join(parts)
        return take(cases, rng.permutation(np.flatnonzero(regime.contains(quantity, cases))))

    def follows(self, parameter: Parameter) -> bool:
        return parameter.name != "level"

    def _drawn(self, draw: Draw, sizes: Cases) -> Cases:
        parameters = draw.quantity.parameters
        samples = [p for p in parameters if p.domain.is_sample]
        drawn = {p.name: p.domain.draw(draw.regime, draw) for p in samples}
        equal = draw.rows(0.3)
        drawn[samples[-1].name][equal] = drawn[samples[0].name][equal]
        rows = []
        for index, score in enumerate(scores(draw).tolist()):
            given = row(draw.pins, index)
            wanted = {n: given[n].size if n in given else int(s[index]) for n, s in (drawn | sizes).items()}
            made = self.one(CaseDraw(draw.rng, draw.regime, given, wanted, score))
            rows.append({name: Sample(value) if name in drawn else value for name, value in made.items()})
        made = from_rows(rows[0], rows) if rows else dict.fromkeys(draw.quantity.names, np.zeros(0))
        return {
            p.name: p.domain.confine(draw.regime, made[p.name]) if p.name in made else draw.put(p)
            for p in parameters
        }


class OneSample(SampleGenerator):
    def one(self, draw: CaseDraw) -> dict[str, Any]:
        size, frame = draw.sizes["x"], draw.frame("x")
        if "x" not in draw.given and ("mu" in draw.given or draw.chance(0.15)):
            frame = replace(frame, centre=draw.given.get("mu", 0.0))
            x = frame(shape(draw.rng, size) + draw.score / size**0.5)
            return {"x": x, "mu": frame.centre}
        x = draw.values("x", frame(shape(draw.rng, size)))
        mu = x.mean() + draw.score * x.std() / size**0.5
        mu = mu if frame.decimals is None else round(mu, frame.decimals)
        return {"x": x, "mu": draw.given.get("mu", 0.0 if draw.chance(0.08) else mu)}

    def simpler(self, case: Case) -> Iterator[Case]:
        return sample_shrinking.on_one_scale(case, "x", "mu")


class TwoSamples(SampleGenerator):
    def one(self, draw: CaseDraw) -> dict[str, Any]:
        rng, frame = draw.rng, draw.frame("x", "y", ties=self.ties)
        (m, n), spreads = draw.sizes.values(), np.ones(2)
        if draw.chance(0.6):
            spreads[rng.integers(2)] = 10 ** -rng.uniform(0, 5 if self.ties and draw.chance(0.2) else 1.2)
        if self.ties and draw.chance(0.03):
            spreads[rng.integers(2)] = 0
        first, second = shape(rng, m, ties=self.ties) * spreads[0], shape(rng, n, ties=self.ties) * spreads[1]
        shift = draw.score * math.hypot(spreads[0] / m**0.5, spreads[1] / n**0.5)
        shift = shift * 100 if draw.chance(0.03) else round(shift) if draw.chance(0.15) else shift
        x, y = draw.values("x", frame(first + shift)), draw.values("y", frame(second))
        if not self.ties:
            return _without_ties(x, y)
        return {"x": x, "y": rng.permutation(x) if m == n and draw.chance(0.05) else y}

    def simpler(self, case: Case) -> Iterator[Case]:
        yield from sample_shrinking.on_one_scale(case, "x", "y")
        yield from sample_shrinking.as_ranks(case, "x", "y")
        yield from sample_shrinking.both_shorter(case)
        yield from sample_shrinking.in_order(case, "x", "y")


class Differences(SampleGenerator):
    def one(self, draw: CaseDraw) -> dict[str, Any]:
        size, frame = draw.sizes["x"], replace(draw.frame(ties=self.ties), centre=0.0)
        shift = draw.score / size**0.5
        x = draw.values(
            "x",
            frame(
                shape(draw.rng, size, ties=self.ties)
                + (round(shift) if self.ties and draw.chance(0.3) else shift)
            ),
        )
        return {"x": x if self.ties or not x.any() else _first_of_each(x[x != 0], np.abs(x[x != 0]))}

    def simpler(self, case: Case) -> Iterator[Case]:
        yield from sample_shrinking.as_signed_ranks(case)
        yield from sample_shrinking.in_order(case, "x")


class Pairs(SampleGenerator):
    def one(self, draw: CaseDraw) -> dict[str, Any]:
        rng, size = draw.rng, draw.sizes["y" if "x" not in draw.given and "y" in draw.given else "x"]
        across, up = draw.frame("x"), draw.frame("y")
        x = draw.values("x", across(shape(rng, size)))
        along, noise, kind = (x - across.centre) / across.scale, shape(rng, size), rng.random()
        if kind < 0.03 and not draw.given.keys() & {"x", "y"}:
            x = np.round(10 * along)
            return {"x": x, "y": rng.integers(-5, 6) * x + rng.integers(-20, 21)}
        if kind < 0.06:  # with symmetric x there is no correlation at all
            signal = np.abs(along - along.mean())
        elif kind < 0.22:
            signal = rng.choice([-1, 1]) * along + noise * 10 ** -rng.uniform(
                0.5, 12 if draw.chance(0.4) else 4
            )
        else:
            slope = draw.score / size**0.5
            signal = (slope * along + noise) / math.hypot(slope, 1)
        return {"x": x, "y": draw.values("y", up(signal))}

    def simpler(self, case: Case) -> Iterator[Case]:
        yield from sample_shrinking.fewer_pairs(case, "x", "y")
        for name in ("x", "y"):
            yield from sample_shrinking.on_one_scale(case, name)


class Groups(SampleGenerator):
    def one(self, draw: CaseDraw) -> dict[str, Any]:
        rng, frame = draw.rng, draw.frame("y")
        size = draw.sizes["group" if "y" not in draw.given and "group" in draw.given else "y"]
        most = max(2, min(size // 2, 100 if draw.chance(0.15) else 6))
        count = int(rng.integers(2, most + 1))
        index = np.arange(size) % count
        if draw.chance(0.6):
            index[count:] = rng.choice(count, max(0, size - count), p=rng.dirichlet(np.ones(count)))
        index = np.sort(index) if draw.chance(0.6) else rng.permutation(index)
        labels = (
            rng.choice(200, count, replace=False) if draw.chance(0.2) else np.arange(count) + draw.chance(0.7)
        )
        group = draw.values("group", labels[index].astype(float))
        effects = rng.standard_normal(size)[np.unique(group, return_inverse=True)[1]]
        effects *= draw.score / size**0.5 * (10 ** rng.uniform(0, 6) if draw.chance(0.05) else 1)
        return {"y": draw.values("y", frame(shape(rng, size) + effects)), "group": group}

    def simpler(self, case: Case) -> Iterator[Case]:
        yield from sample_shrinking.fewer_pairs(case, "y", "group")
        yield from sample_shrinking.on_one_scale(case, "y")
        yield from sample_shrinking.as_ranks(case, "group")
        yield from sample_shrinking.fewer_groups(case)


class Tables(SampleGenerator):
    def one(self, draw: CaseDraw) -> dict[str, Any]:
        rng, cells = draw.rng, max(4, draw.sizes["counts"])
        rows = round(2 * (cells / 4) ** rng.random())
        rows = int(max(2, min(draw.given.get("rows", rows), cells // 2)))
        shares = np.outer(rng.uniform(0.1, 1, rows), rng.uniform(0.1, 1, cells // rows)).ravel()
        expected = shares ** rng.choice([1, 1, 3]) * 3 * (draw.regime.span(COUNTS)[1] / 3) ** rng.random()
        spread = np.sqrt(expected * max(0.0, 1 + abs(draw.score) * (2 / cells) ** 0.5 * draw.score / 3))
        counts = np.abs(expected + spread * rng.standard_normal(len(shares))).round()
        if draw.chance(0.03):  # exactly independent
            counts = np.outer(rng.integers(1, 30, rows), rng.integers(1, 30, cells // rows)).ravel() * 1.0
        return {"counts": draw.values("counts", counts), "rows": rows}

    def simpler(self, case: Case) -> Iterator[Case]:
        return sample_shrinking.smaller_tables(case)


def _without_ties(x: Column, y: Column) -> dict[str, Column]:
    fresh = y[~np.isin(y, x)]
    return {"x": _first_of_each(x, x), "y": _first_of_each(fresh, fresh) if len(fresh) else y}


def _first_of_each(values: Column, keys: Column) -> Column:
    return values[np.sort(np.unique(keys, return_index=True)[1])]
