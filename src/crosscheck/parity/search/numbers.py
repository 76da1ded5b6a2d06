"""Numbers that a port is likely to get wrong, within a range that a strategy gives."""

import math
from dataclasses import dataclass
from random import Random

from crosscheck.parity.search.constants import Constants
from crosscheck.parity.search.deck import Deck
from crosscheck.parity.search.relations import RELATIONS, firsts, partner

STYLES = {"constant": 6, "related": 7, "half": 4, "round": 2, "tie": 3, "edge": 1, "wild": 1, "spread": 2}
_STEPS = (1, 1, 1, 0.1, 0.1, 0.01, 0.001, 10, 100)
_HALVING_RATIOS = (2.5, 1 / 8, 1 / 16, 1 / 32)  # halves when rounded, as they are or as percentages
_USUAL = 1e4  # an open range is mostly drawn from this near its end, or zero


@dataclass(frozen=True, slots=True)
class Range:
    """Finite, but for floats that may be infinite."""

    low: float
    high: float
    whole: bool

    def holds(self, number: float) -> bool:
        return self.low <= number <= self.high and (not self.whole or number % 1 == 0)


class Numbers:
    """Each style gives a number, or None. The caller checks that its range holds it."""

    def __init__(self, constants: Constants, random: Random) -> None:
        self._constants, self._random = constants, random
        self._decks: dict[tuple[str, Range], Deck[float]] = {}
        limits = constants.limits or constants.others
        aims = [(relation, limit) for limit in limits for relation in RELATIONS]
        ratios = [(relation, ratio) for ratio in _HALVING_RATIOS for relation in RELATIONS[3:]]
        self._aims = [deck for deck in (Deck(aims, random),) * 4 + (Deck(ratios, random),) if deck]
        # The decimals that the code may round to, as in round(x, 2) or floor(100 * x + 0.5).
        named = {*constants.limits, *constants.others}
        self._steps = [*_STEPS, *(10.0**-d for d in range(1, 7) if {d, 10**d} & named for _ in range(4))]
        self._aim: tuple[str, float] | None = None
        self.earlier: list[float] = []  # this example's numbers
        self.in_list: list[float] = []  # those in the list that is being drawn

    def begin(self) -> None:
        self.earlier.clear()
        self._aim = None

    def spread(self, span: Range) -> float:
        random, low, high = self._random, span.low, span.high
        if high - low > 2**64 or (span.whole and high - low >= 2**52):
            reach = _USUAL ** random.random()
            centre = min(max(0, low), high)
            low, high = max(low, centre - reach), min(high, centre + reach)
            low, high = (math.ceil(low), math.floor(high)) if span.whole else (low, high)
        if span.whole:
            return random.randint(int(low), int(high)) if low <= high else span.low
        return low + (high - low) * random.random() if low < high else low

    def wild(self, span: Range) -> float | None:
        """Of any size that the range allows."""
        most = min(max(-span.low, span.high), 1e308)
        least = max(
            span.low,
            -span.high,
            1 if span.whole else min(most, 1) * 10.0 ** -self._random.choice((6, 20, 300)),
        )
        if not 0 < least < most:
            return None
        size = math.exp(self._random.uniform(math.log(least), math.log(most)))
        return self._signed(round(size) if span.whole else size, span)

    def edge(self, span: Range) -> float | None:
        ends = [end for end in (span.low, span.high) if not span.whole or abs(end) < 2**53]
        near = [span.low + 1, span.high - 1] if span.whole and len(ends) == 2 else []
        if self._random.random() < 0.3 and len(ends) == 2 and math.isfinite(width := span.high - span.low):
            step = width * self._random.random() / 100
            return self._random.choice(ends) + self._random.choice((1, -1)) * (
                round(step) if span.whole else step
            )
        return self._deal("edge", span, [*ends, *near, 0, 0, 1, -1])

    def top(self, span: Range) -> float | None:
        return span.high if span.high < 2**53 else None

    def round(self, span: Range) -> float:
        number = self.spread(span)
        digits = self._random.choice((1, 1, 2, 3))
        return float(f"{number:.{digits}g}")

    def half(self, span: Range) -> float | None:
        """Halfway between two numbers of so many decimals: as written, or also in binary."""
        number, random = self.spread(span), self._random
        step = self._deal("half", span, [10, 10, 100, 1000] if span.whole else self._steps)
        if step is None or abs(number) > 1e12:
            return None
        parts = 1 / step if step >= 1 or random.random() < 0.5 else 2 ** round(-math.log10(step))
        below = math.floor(number * parts)
        if number > 0 and random.random() < 0.8:  # where rounding up and rounding to even part ways
            below -= below % 2
        return (below + 0.5) * step if step >= 1 else (below + 0.5) / round(parts)

    def constant(self, span: Range) -> float | None:
        limits, others = self._constants.limits, self._constants.others
        if (
            self._random.random() < 0.7
            and (exact := self._deal("exact", span, [*limits * 3, *others, 0])) is not None
        ):
            return exact
        if ("near", span) in self._decks:
            return self._deal("near", span, [])
        near = [each for size in limits * 2 + others for each in _near(size, span.whole)]
        return self._deal("near", span, [*near, 0, 1])

    def tie(self, span: Range) -> float | None:
        """Or nearly one. Data that are nearly constant cost any method digits, so a list's keep apart."""
        if not self.earlier:
            return None
        random = self._random
        number = random.choice(self.earlier[:3] if random.random() < 0.7 else self.earlier)
        if random.random() < 0.8:
            return number
        return (
            number + random.choice((1, -1))
            if span.whole
            else number * (1 + 10.0 ** -random.randint(3, 4 if self.in_list else 9))
        )

    def related(self, span: Range) -> float | None:
        """Its sum, difference, product or ratio with an earlier number is one of the code's limits."""
        random = self._random
        relation, limit = self._aimed()
        if self.earlier:
            other = self.earlier[-1] if random.random() < 0.7 else random.choice(self.earlier)
            if span.holds(number := partner(relation, limit, other)):
                return number
        likely = [first for first in firsts(relation, limit, span.whole, random) if span.holds(first)]
        return random.choice(likely) if likely else self.round(span)

    def total(self, span: Range) -> float:
        """It brings its list's sum to one of the code's limits, or part of the way."""
        left = round(self._aimed()[1] - sum(self.in_list), 9)
        if self.in_list and span.holds(left) and self._random.random() < 0.6:
            return left
        return round(min(left, span.high) * self._random.random()) if math.isfinite(left) else 0

    def mean(self, span: Range) -> float:
        """It brings its list's mean to one of the code's limits, or lies near that."""
        limit = self._aimed()[1]
        left = round(limit * (len(self.in_list) + 1) - sum(self.in_list), 9)
        if span.holds(left) and (left != limit or self._random.random() < 0.3):
            return left
        return round(limit) + self._random.randint(-3, 3)

    def _aimed(self) -> tuple[str, float]:
        self._aim = self._aim or self._random.choice(self._aims).deal()
        return self._aim

    def _signed(self, size: float, span: Range) -> float:
        return -size if not span.holds(size) or (span.low < 0 and self._random.random() < 0.5) else size

    def _deal(self, purpose: str, span: Range, numbers: list[float]) -> float | None:
        if (deck := self._decks.get((purpose, span))) is None:
            if purpose == "half":
                cards = [step for step in numbers if step <= 2 * (span.high - span.low)]
            else:
                signs = (1, 1, -1) if purpose == "exact" else (1,)
                cards = [sign * number for number in numbers for sign in signs if span.holds(sign * number)]
            deck = self._decks[purpose, span] = Deck(cards, self._random)
        return deck.deal() if deck else None


def _near(size: float, whole: bool) -> list[float]:
    """Just beside a constant; and what a strategy that draws tenths or hundredths needs to give it."""
    if whole:
        return [
            math.ceil(size) - 1,
            math.floor(size) + 1,
            *(round(size * scale, 6) for scale in (10, 100, 1000)),
        ]
    return [size * 0.9999, size * 1.0001, 1 - size, -size * 1.0001]
