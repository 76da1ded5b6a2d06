"""Random cases of the Beta-Binomial model. Stored baselines rest on the order of its draws.

Sizes are log-uniform. A point or an outcome is drawn near where its distribution has mass, since
independent draws would nearly all land where the answer is 0 or 1.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from crosscheck.families.bayes.parameters import (
    GridSize,
    P,
    Prior,
    Rate,
    RatePoint,
    RunLength,
    Shape,
    Successes,
    Trials,
)
from crosscheck.families.bayes.patterns import BayesPatterns
from crosscheck.model import Cases, Column, Parameter, Quantity
from crosscheck.model.domains import Level, TailProbability
from crosscheck.model.generator import CaseSource, Draw, Generator
from crosscheck.model.regimes import Regime


@dataclass(frozen=True)
class BayesGenerator(Generator):
    """`prior` and `trials` are also what a distribution's own shapes are made from."""

    prior: Prior = field(default_factory=Prior)
    trials: Trials = field(default_factory=Trials)

    def around(
        self, quantity: Quantity, regime: Regime, rng: np.random.Generator, size: int, pins: Cases
    ) -> Cases:
        return _BayesDraw(quantity, regime, rng, size, pins).made_from(self.prior, self.trials)

    def meetings(self, source: CaseSource) -> Iterable[Cases]:
        return BayesPatterns(source.quantity, source.regime, source.rng).meetings()

    def mirrors(self, source: CaseSource, parameter: Parameter, cases: Cases) -> Iterable[Cases]:
        if isinstance(parameter.domain, Successes):
            yield BayesPatterns(source.quantity, source.regime, source.rng).mirrored(cases)

    def follows(self, parameter: Parameter) -> bool:
        return isinstance(parameter.domain, RatePoint | Rate | Successes | RunLength | Shape)


class _BayesDraw(Draw):
    def made_from(self, prior: Prior, trials: Trials) -> Cases:
        self.prior, self.trials, self.most_trials = prior, trials, trials.span(self.regime)[1]
        having = self.quantity.having
        given = [self.pins[p.name] for p in having(RatePoint, Rate) if p.name in self.pins]
        centre = given[0] if given else self.rate()
        if not given and "k" in self.pins:  # a given k should meet every size of n
            rows = self.rows(0.7)
            centre[rows] = ((self.pins["k"][rows] + 1) / (self.most_trials + 1)) ** self.rng.random(len(rows))
        if shapes := having(Shape):
            centre = self.arms(shapes, centre)
        if priors := having(Prior):
            for parameter, values in zip(priors, self.priors(), strict=True):
                self.put(parameter, values)
        for parameter in having(RatePoint, Rate):
            centre = self.put(parameter, self.anywhere(parameter, centre))
        self.counts(centre)
        for parameter in having(TailProbability, Level):
            self.put(parameter)
        for parameter in having(GridSize):
            self.put(parameter, self.pick(self.count(parameter), 0.5, parameter.domain.usual_in(self.regime)))
        return self.cases()

    def score(self) -> Column:
        """Standard deviations from the centre: mostly a few, sometimes as far as an answer is not zero."""
        far = np.sqrt(-2 * np.log(self.regime.zero))
        scores = self.rng.uniform(-3, 3, self.size)
        self.mix(scores, 0.15, lambda size: self.rng.uniform(-8, 8, size))
        self.mix(scores, 0.12, lambda size: self.rng.uniform(-far, far, size))
        return self.mix(scores, 0.04, np.zeros)

    def rate(self) -> Column:
        rates = self.flip(self.log_uniform(0.3 / self.most_trials, 0.5), 0.35)
        return self.pick(self.mix(rates, 0.7, self.rng.random), 0.08, P.domain.usual_in(self.regime))

    def count(self, parameter: Parameter) -> Column:
        return parameter.domain.draw(self.regime, self)

    def successes(self, n: Column, rate: Column) -> Column:
        mean = n * rate
        spread = np.sqrt(mean * (1 - rate)) + 0.2
        return np.clip(np.rint(mean + self.score() * spread), 0, n)

    def priors(self) -> tuple[Column, Column]:
        a, b = (self.log_uniform(*self.prior.span(self.regime)) for _ in "ab")
        for values in (a, b):
            self.pick(values, 0.15, self.prior.notable(self.regime))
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
            self.pick(values, 0.06, parameter.domain.notable(self.regime))
        rows = self.rows(0.03)
        b[rows] = a[rows]
        return self.put(pair[0], a), self.put(pair[1], b)

    def arms(self, shapes: list[Parameter], rate: Column) -> Column:
        """Draw one or two Beta distributions, the second close to the first. Returns a point of the first."""
        first, second = shapes[:2], shapes[2:]
        if any(parameter.name in self.pins for parameter in second):
            first, second = second, first
        n = self.mix(self.trials.draw(self.regime, self), 0.1, np.zeros)
        a, b = self.arm(first, n, rate)
        if second:
            other = self.mix(
                n.copy(), 0.6, lambda size: self.rng.choice(self.trials.draw(self.regime, self), size)
            )
            self.arm(second, other, self.mix(self.point(a, b, 0.5), 0.1, self.rng.random))
        return self.point(a, b) if self.quantity.having(RatePoint, Successes) else rate

    def point(self, a: Column, b: Column, reach: float = 1.0) -> Column:
        inverse = np.minimum(1 / a + 1 / b, 20)
        logit_sd = np.sqrt(inverse + inverse * inverse / 2)
        return a / (a + b * np.exp(np.clip(reach * logit_sd * self.score(), -230, 230)))

    def anywhere(self, parameter: Parameter, near: Column) -> Column:
        values = self.mix(near.copy(), 0.05, self.rng.random)
        self.mix(values, 0.04, lambda size: self.log_uniform(1e-20, 1, size))
        self.mix(values, 0.02, lambda size: self.log_uniform(self.regime.zero, 1, size))
        self.mix(values, 0.02, lambda size: 1 - self.log_uniform(1e-16, 1, size))
        return self.pick(values, 0.03, parameter.domain.notable(self.regime))

    def counts(self, rate: Column) -> None:
        sizes, outcomes = self.quantity.having(Trials), self.quantity.having(Successes)
        for parameter in reversed(sizes):  # so that `n` ends as the first one, which k and runs refer to
            wanted = self.count(parameter)
            for given in (self.pins[p.name] for p in outcomes if p.name in self.pins):
                fitting = (given + 1) / np.maximum(rate, 1e-15) * np.exp(self.score() / np.sqrt(given + 1))
                wanted = np.maximum(np.where(fitting <= self.most_trials, fitting, wanted), given)
            n = self.put(parameter, wanted)
        for parameter in outcomes:
            k = self.successes(n, rate)
            rows = self.rows(0.04)
            k[rows] = np.floor(self.rng.random(len(rows)) * (n[rows] + 1))
            self.put(parameter, k)
        for parameter in self.quantity.having(RunLength):
            typical = np.log1p(n) / -np.log(np.clip(rate, 1e-3, 1 - 1e-3))
            self.put(parameter, np.minimum(typical * np.exp(self.score() / 4), n))
