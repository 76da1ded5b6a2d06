"""Random cases, drawn a column at a time from the parameters' roles.

Sizes are log-uniform. A point or an outcome is drawn near where its distribution has mass, since
independent draws would nearly all land where the answer is 0 or 1.
"""

import zlib
from collections.abc import Callable

import numpy as np

from crosscheck.cases.values import confine, favouring_first, notable, usual
from crosscheck.model import Cases, Column, Parameter, Quantity, Role
from crosscheck.model.parameters import P, prior, trials
from crosscheck.model.regimes import Regime

_PRIOR = prior()[0]
_COUNT = trials()


def generator(seed: int, *place: object) -> np.random.Generator:
    """An independent stream for each place in a run, so that results do not depend on the order of work."""
    return np.random.default_rng([seed, *(zlib.crc32(str(part).encode()) for part in place)])


def sweep(quantity: Quantity, regime: Regime, rng: np.random.Generator, size: int) -> Cases:
    """Exactly `size` cases of the regime."""
    cases = around(quantity, regime, rng, size, {})
    for rule in quantity.rules:
        if (broken := np.flatnonzero(~rule.holds(cases))).size:
            for name, column in sweep(quantity, regime, rng, broken.size).items():
                cases[name][broken] = column
    return cases


def around(quantity: Quantity, regime: Regime, rng: np.random.Generator, size: int, pins: Cases) -> Cases:
    """Cases with some parameters given and the others drawn to suit them. Some may break a rule."""
    return _Draw(quantity, regime, rng, size, pins).cases()


class _Draw:
    def __init__(
        self, quantity: Quantity, regime: Regime, rng: np.random.Generator, size: int, pins: Cases
    ) -> None:
        self.quantity, self.regime, self.rng, self.size = quantity, regime, rng, size
        self.pins = {p.name: confine(p, regime, pins[p.name]) for p in quantity.parameters if p.name in pins}
        self.drawn: Cases = {}

    def cases(self) -> Cases:
        having = self.quantity.having
        given = [self.pins[p.name] for p in having(Role.POINT, Role.RATE) if p.name in self.pins]
        centre = given[0] if given else self.rate()
        if not given and "k" in self.pins:  # a given k should meet every size of n
            rows = self.rows(0.7)
            centre[rows] = ((self.pins["k"][rows] + 1) / (self.regime.count + 1)) ** self.rng.random(
                len(rows)
            )
        if shapes := having(Role.SHAPE):
            centre = self.arms(shapes, centre)
        if priors := having(Role.PRIOR):
            for parameter, values in zip(priors, self.priors(), strict=True):
                self.put(parameter, values)
        for parameter in having(Role.POINT, Role.RATE):
            centre = self.put(parameter, self.anywhere(parameter, centre))
        self.counts(centre)
        for parameter in having(Role.TAIL, Role.LEVEL):
            self.put(parameter, self.tail(parameter))
        for parameter in having(Role.STEPS):
            self.put(parameter, self.pick(self.count(parameter), 0.5, usual(parameter, self.regime)))
        return {name: self.drawn[name] for name in self.quantity.names}

    def put(self, parameter: Parameter, values: Column) -> Column:
        self.drawn[parameter.name] = confine(parameter, self.regime, self.pins.get(parameter.name, values))
        return self.drawn[parameter.name]

    def rows(self, share: float) -> np.ndarray:
        return self.rng.integers(self.size or 1, size=self.rng.binomial(self.size, share))

    def mix(self, values: Column, share: float, draw: Callable[[int], Column]) -> Column:
        rows = self.rows(share)
        values[rows] = draw(len(rows))
        return values

    def pick(self, values: Column, share: float, choices: Column) -> Column:
        return self.mix(values, share, lambda size: favouring_first(choices, self.rng, size))

    def log_uniform(self, low: float, high: float, size: int | None = None) -> Column:
        return np.exp(self.rng.uniform(np.log(low), np.log(high), self.size if size is None else size))

    def flip(self, values: Column, share: float) -> Column:
        rows = self.rows(share)
        values[rows] = 1 - values[rows]
        return values

    def score(self) -> Column:
        """Standard deviations from the centre: mostly a few, sometimes as far as an answer is not zero."""
        far = np.sqrt(-2 * np.log(self.regime.zero))
        scores = self.rng.uniform(-3, 3, self.size)
        self.mix(scores, 0.15, lambda size: self.rng.uniform(-8, 8, size))
        self.mix(scores, 0.12, lambda size: self.rng.uniform(-far, far, size))
        return self.mix(scores, 0.04, np.zeros)

    def rate(self) -> Column:
        rates = self.flip(self.log_uniform(0.3 / self.regime.count, 0.5), 0.35)
        return self.pick(self.mix(rates, 0.7, self.rng.random), 0.08, usual(P, self.regime))

    def count(self, parameter: Parameter) -> Column:
        most = self.regime.span(parameter)[1]
        counts = np.floor(self.log_uniform(1, most + 1))
        self.mix(counts, 0.08, lambda size: np.rint(self.rng.uniform(0, most, size)))
        return self.pick(counts, 0.12, notable(parameter, self.regime))

    def successes(self, n: Column, rate: Column) -> Column:
        mean = n * rate
        spread = np.sqrt(mean * (1 - rate)) + 0.2
        return np.clip(np.rint(mean + self.score() * spread), 0, n)

    def priors(self) -> tuple[Column, Column]:
        a, b = (self.log_uniform(*self.regime.priors) for _ in "ab")
        for values in (a, b):
            self.pick(values, 0.15, notable(_PRIOR, self.regime))
        for share, shape in ((0.15, 0.5), (0.3, 1.0)):
            rows = self.rows(share)
            a[rows] = b[rows] = shape
        return a, b

    def arm(self, pair: list[Parameter], n: Column, rate: Column) -> tuple[Column, Column]:
        k = self.successes(n, rate)
        a, b = self.priors()
        a += k
        b += n - k
        for parameter, values in zip(pair, (a, b), strict=True):
            self.pick(values, 0.06, notable(parameter, self.regime))
        rows = self.rows(0.03)
        b[rows] = a[rows]
        return self.put(pair[0], a), self.put(pair[1], b)

    def arms(self, shapes: list[Parameter], rate: Column) -> Column:
        """Draw one or two Beta distributions, the second close to the first. Returns a point of the first."""
        first, second = shapes[:2], shapes[2:]
        if any(parameter.name in self.pins for parameter in second):
            first, second = second, first
        n = self.mix(self.count(_COUNT), 0.1, np.zeros)
        a, b = self.arm(first, n, rate)
        if second:
            other = self.mix(n.copy(), 0.6, lambda size: self.rng.choice(self.count(_COUNT), size))
            self.arm(second, other, self.mix(self.point(a, b, 0.5), 0.1, self.rng.random))
        return self.point(a, b) if self.quantity.having(Role.POINT, Role.SUCCESSES) else rate

    def point(self, a: Column, b: Column, reach: float = 1.0) -> Column:
        inverse = np.minimum(1 / a + 1 / b, 20)
        logit_sd = np.sqrt(inverse + inverse * inverse / 2)
        return a / (a + b * np.exp(np.clip(reach * logit_sd * self.score(), -230, 230)))

    def anywhere(self, parameter: Parameter, near: Column) -> Column:
        values = self.mix(near.copy(), 0.05, self.rng.random)
        self.mix(values, 0.04, lambda size: self.log_uniform(1e-20, 1, size))
        self.mix(values, 0.02, lambda size: self.log_uniform(self.regime.zero, 1, size))
        self.mix(values, 0.02, lambda size: 1 - self.log_uniform(1e-16, 1, size))
        return self.pick(values, 0.03, notable(parameter, self.regime))

    def counts(self, rate: Column) -> None:
        sizes, outcomes = self.quantity.having(Role.TRIALS), self.quantity.having(Role.SUCCESSES)
        for parameter in reversed(sizes):  # so that `n` ends as the first one, which k and runs refer to
            wanted = self.count(parameter)
            for given in (self.pins[p.name] for p in outcomes if p.name in self.pins):
                fitting = (given + 1) / np.maximum(rate, 1e-15) * np.exp(self.score() / np.sqrt(given + 1))
                wanted = np.maximum(np.where(fitting <= self.regime.count, fitting, wanted), given)
            n = self.put(parameter, wanted)
        for parameter in outcomes:
            k = self.successes(n, rate)
            rows = self.rows(0.04)
            k[rows] = np.floor(self.rng.random(len(rows)) * (n[rows] + 1))
            self.put(parameter, k)
        for parameter in self.quantity.having(Role.RUN):
            typical = np.log1p(n) / -np.log(np.clip(rate, 1e-3, 1 - 1e-3))
            self.put(parameter, np.minimum(typical * np.exp(self.score() / 4), n))

    def tail(self, parameter: Parameter) -> Column:
        level = parameter.role is Role.LEVEL
        values = self.log_uniform(self.regime.tail, 0.5)
        closest = 1 - self.regime.span(parameter)[1]
        self.mix(values, 0.6, lambda size: 1 - self.log_uniform(closest, 0.5, size))
        if level:
            values = 1 - self.log_uniform(closest, 0.5)
        self.mix(values, 0.4, self.rng.random)
        self.pick(values, 0.05, notable(parameter, self.regime))
        return self.pick(values, 0.5 if level else 0.25, usual(parameter, self.regime))
