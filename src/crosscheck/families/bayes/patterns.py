"""Cases in which the Beta-Binomial model's parameters meet, and its formulas switch."""

from collections.abc import Iterator

import numpy as np

from crosscheck.families.bayes.parameters import Prior, Rate, RatePoint, Shape, Successes, Trials
from crosscheck.model import Cases
from crosscheck.model.domains import TailProbability
from crosscheck.model.generator import PATTERN_SIZE, CaseSource


class BayesPatterns(CaseSource):
    def mirrored(self, cases: Cases) -> Cases:
        """The same data with successes and failures exchanged."""
        swapped = cases | {"k": cases["n"] - cases["k"]}
        for parameter in self.quantity.having(Rate):
            swapped[parameter.name] = 1 - cases[parameter.name]
        return swapped | ({"a": cases["b"], "b": cases["a"]} if "a" in cases else {})

    def meetings(self) -> Iterator[Cases]:
        having = self.quantity.having
        shapes = having(Shape, Prior)
        if shapes:
            yield from self.shape_meetings(*(parameter.name for parameter in shapes[:2]))
        if len(arms := having(Shape)) == 4:
            cases = self.sweep()
            a, b = (cases[parameter.name] for parameter in arms[:2])
            for twin in ((a, b), (b, a), (a + 1, b), (a, b + 1)):
                yield cases | {parameter.name: v for parameter, v in zip(arms[2:], twin, strict=True)}
        if having(Successes):
            yield from self.outcome_meetings()

    def shape_meetings(self, a_name: str, b_name: str) -> Iterator[Cases]:
        cases = self.sweep()
        a, b = cases[a_name], cases[b_name]
        total = self.round_values(self.quantity.having(Shape, Prior)[0])
        part = np.ceil(2 * total * a / (a + b)) / 2
        yield self.pin({a_name: part, b_name: total - part})
        for point in self.quantity.having(RatePoint):
            # The mean, the mode, and the place at which continued fractions switch sides.
            for shift in (0, -1, 1):
                with np.errstate(all="ignore"):
                    yield cases | {point.name: (a + shift) / (a + b + 2 * shift)}
        for centre in self.quantity.having(RatePoint, TailProbability):
            equal = np.where(self.rng.random(PATTERN_SIZE) < 0.5, total, b)
            yield self.pin({a_name: equal, b_name: equal, centre.name: np.full(PATTERN_SIZE, 0.5)})

    def outcome_meetings(self) -> Iterator[Cases]:
        cases = self.sweep()
        yield self.mirrored(self.pin({"k": self.rng.choice([0.0, 0.0, 1.0], PATTERN_SIZE)}))
        for rate in self.quantity.having(Rate):
            yield cases | {rate.name: cases["k"] / np.maximum(cases["n"], 1)}
            upper_mode = cases["k"] + self.rng.integers(2, size=PATTERN_SIZE)  # at this rate two modes tie
            yield cases | {rate.name: upper_mode / (cases["n"] + 1)}
            rates = self.rng.choice(rate.domain.usual_in(self.regime), PATTERN_SIZE)
            rates[::2] = 0.5
            n = np.where(
                self.rng.random(PATTERN_SIZE) < 0.5,
                self.round_values(self.quantity.having(Trials)[0]),
                cases["n"],
            )
            yield self.pin({"n": n, "k": np.floor(n * rates), rate.name: rates})
        yield self.pin({"n": cases["n"], "k": np.floor(cases["n"] / 2)})
