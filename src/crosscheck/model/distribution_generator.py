"""Cases for any declared distribution: parameters from their domains, and points by the depth of a tail.

A point's depth is minus the log of the tail beyond it, so z standard deviations of a normal are z^2 / 2.
"""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from crosscheck.model.columns import Case, Cases, Column, Mask, from_rows, size, take
from crosscheck.model.distribution import Distribution
from crosscheck.model.domain import Parameter
from crosscheck.model.generator import PATTERN_SIZE, CaseSource, Draw, Generator, Rule
from crosscheck.model.quantity import Quantity
from crosscheck.model.regimes import Regime

DEEPEST = 1e5
_TELLING_DEPTH = 40.0
_ROUND_SCORES = np.array([1, 2, 3, 0.5, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 30, 35, 37.5, 38, 39, 40, 50, 100])


@dataclass(frozen=True)
class ParameterGenerator(Generator):
    """For a quantile, whose probability is drawn apart from the parameters."""

    distribution: Distribution
    least_batch = 8

    @property
    def rules(self) -> tuple[Rule, ...]:
        return self.distribution.generator_rules

    def around(
        self, quantity: Quantity, regime: Regime, rng: np.random.Generator, size: int, pins: Cases
    ) -> Cases:
        draw = Draw(quantity, regime, rng, size, pins)
        with np.errstate(all="ignore"):
            self._put_parameters(draw)
            self._put_first(draw)
        return draw.cases()

    def meetings(self, source: CaseSource) -> Iterator[Cases]:
        name, signs = source.quantity.names[0], source.rng.choice([-1, 1], PATTERN_SIZE)
        yield source.pin({name: 0.5 + signs * 10 ** source.rng.uniform(-16, -1, PATTERN_SIZE)})
        yield source.pin({name: source.rng.choice([0, 0.5, 1], PATTERN_SIZE)})

    def _put_parameters(self, draw: Draw) -> None:
        if self.distribution.draw:
            self.distribution.draw(draw)
            return
        standard = draw.rows(0.25)
        for parameter in self.distribution.parameters:
            values = parameter.domain.draw(draw.regime, draw)
            if parameter.domain.neutral is not None:
                values[standard] = parameter.domain.neutral
            draw.put(parameter, values)

    def _put_first(self, draw: Draw) -> None:
        draw.put(draw.quantity.parameters[0])


@dataclass(frozen=True)
class PointGenerator(ParameterGenerator):
    """For a density or a tail. With `logs`, points go on past underflow."""

    logs: bool = False

    def reaches(self, cases: Cases) -> Mask:
        points, (low, high) = cases[self.distribution.point_name], self.distribution.support(cases)
        near = self._within(cases, points, 1.01 * DEEPEST) & (points >= low) & (points <= high)
        return near | (points == low) | (points == high)

    def follows(self, parameter: Parameter) -> bool:
        return parameter.name == self.distribution.point_name

    def meetings(self, source: CaseSource) -> Iterator[Cases]:
        declared, rng = self.distribution, source.rng
        name, domain = declared.point_name, declared.support.points

        def at(cases: Cases, points: Column | float) -> Cases:
            return cases | {name: domain.confine(source.regime, points + np.zeros(size(cases)))}

        cases = source.sweep()
        yield at(cases, declared.centre(cases))
        cases = source.sweep()
        yield at(cases, np.floor(declared.centre(cases)) + rng.integers(-1, 2, PATTERN_SIZE))
        cases = source.sweep()
        scores = rng.choice(_ROUND_SCORES, PATTERN_SIZE) * rng.choice([-1, 1], PATTERN_SIZE)
        yield at(cases, declared.centre(cases) + declared.spread(cases) * scores)
        if domain.span(source.regime)[0] < 0:  # formulas switch or cancel at 0, wherever the centre is
            sizes = 10 ** rng.uniform(-16, -2, PATTERN_SIZE)
            yield source.pin({name: sizes * rng.choice([-1, 1], PATTERN_SIZE)})
        rounds = source.pin({p.name: source.round_values(p) for p in declared.parameters})
        yield rounds
        for cases in (source.sweep(), rounds):
            for end, inward in zip(declared.support(cases), (1, -1), strict=True):
                if np.isfinite(end).all():
                    yield at(cases, end)
                    step = (
                        1
                        if declared.discrete
                        else np.spacing(np.abs(end)) * 10 ** rng.uniform(0, 9, size(cases))
                    )
                    yield at(cases, end + inward * step)
        grid = rng.choice(source.corner_grid(declared.parameters), PATTERN_SIZE)
        yield source.pin({p.name: column for p, column in zip(declared.parameters, grid.T, strict=True)})

    def carried_along(self, case: Case, simpler: Case) -> Iterator[Case]:
        """The point keeps its standard score, or its ratio to the centre."""
        declared, name = self.distribution, self.distribution.point_name
        if simpler == case | {name: simpler[name]}:
            return
        both = from_rows(case, [case, simpler])
        with np.errstate(all="ignore"):
            centre, spread = (part(both) + np.zeros(2) for part in (declared.centre, declared.spread))
            moved = centre[1] + (case[name] - centre[0]) * spread[1] / spread[0]
            scaled = case[name] * centre[1] / centre[0]
        for point, digits in ((moved, 2), (moved, 4), (moved, 7), (scaled, 2)):
            if np.isfinite(point):
                yield simpler | {name: declared.support.points.rounded(float(point), digits)}

    def _put_first(self, draw: Draw) -> None:
        point = draw.quantity.parameters[0]
        wanted = self._points(draw)
        if point.name in draw.pins:
            self._suit_parameters(draw, draw.pins[point.name], wanted)
        draw.put(point, wanted)

    def _depths(self, draw: Draw) -> Column:
        rng, underflow = draw.rng, -1.3 * np.log(draw.regime.zero)
        depths = rng.uniform(0, 3, draw.size) ** 2 / 2
        draw.mix(depths, 0.15, lambda size: rng.uniform(0, 8, size) ** 2 / 2)
        draw.mix(depths, 0.15, lambda size: rng.random(size) ** 2 * underflow)
        draw.mix(depths, 0.25 if self.logs else 0.02, lambda size: draw.log_uniform(200, DEEPEST, size))
        draw.mix(depths, 0.03, lambda size: draw.log_uniform(1e-24, 1e-2, size))
        return draw.mix(depths, 0.02, np.zeros)

    def _points(self, draw: Draw) -> Column:
        declared, domain, depths = self.distribution, self.distribution.support.points, self._depths(draw)
        points, half = np.empty(draw.size), draw.rng.random(draw.size) < 0.5
        lower, upper = np.flatnonzero(half), np.flatnonzero(~half)
        points[lower] = declared.rough_point(take(draw.drawn, lower), -1, depths[lower])
        points[upper] = declared.rough_point(take(draw.drawn, upper), 1, depths[upper])
        # A heavy tail leaves the regime, or rounds to its end, at a small depth. Spread those over the way.
        low, high = (np.broadcast_to(end, draw.size) for end in declared.support(draw.drawn))
        least, most = domain.span(draw.regime)
        lost = ~((points >= least) & (points <= most))
        rows = np.flatnonzero(lost if declared.discrete else lost | (points == low) | (points == high))
        some = take(draw.drawn, rows)
        start = domain.to_line(domain.confine(draw.regime, declared.centre(some) + np.zeros(len(rows))))
        stop = domain.to_line(np.clip(np.nan_to_num(points[rows]), least, most))
        points[rows] = domain.from_line(start + (stop - start) * draw.rng.random(len(rows)))
        for end in (low, high):
            if np.isfinite(end[:1]).all():
                rows = draw.rows(0.015)
                points[rows] = end[rows]
        return np.clip(points, low, high)

    def _within(self, cases: Cases, points: Column, depth: float) -> Mask:
        low, high = (self.distribution.rough_point(cases, side, depth) for side in (-1, 1))
        slack = self.distribution.discrete + 1e-12 * np.abs(points)
        return ~((points < low - slack) | (points > high + slack))

    def _suit_parameters(self, draw: Draw, points: Column, wanted: Column) -> None:
        """Stretch or shift a free parameter so that each given point lies about where a drawn one would."""
        free = [p for p in self.distribution.parameters if p.name not in draw.pins]

        def suited(cases: Cases, points: Column) -> Mask:
            low, high = self.distribution.support(cases)
            fits = self._within(cases, points, _TELLING_DEPTH) & (points >= low) & (points <= high)
            return np.all(
                [fits, *(rule.holds(cases) for rule in (*self.distribution.rules, *self.rules))], axis=0
            )

        rows = np.flatnonzero(~suited(draw.drawn, points))
        for index, move in itertools.product(draw.rng.permutation(len(free)), _MOVES):
            if len(rows):
                parameter = free[index]
                cases = take(draw.drawn, rows)
                moved = np.nan_to_num(move(cases[parameter.name], points[rows], wanted[rows]))
                moved = parameter.domain.confine(draw.regime, moved)
                better = suited(cases | {parameter.name: moved}, points[rows])
                draw.drawn[parameter.name][rows[better]] = moved[better]
                rows = rows[~better]


_MOVES: tuple[Callable[[Column, Column, Column], Column], ...] = (
    lambda value, point, wanted: value * (point / wanted),
    lambda value, point, wanted: value * (wanted / point),
    lambda value, point, wanted: value + (point - wanted),
    lambda value, point, wanted: value + np.log(point / wanted),
)
