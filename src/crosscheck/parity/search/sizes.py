"""How long to make each list. Left to itself, Hypothesis seldom goes past 20."""

import math
import re
from random import Random

from crosscheck.parity.search.constants import Constants
from crosscheck.parity.search.deck import Deck

_LONGEST_DECLARED = 10_000
_LONGEST_CONSTANT = 2_000
_LONG = 100  # longer lists are dear, so each such length is tried only a few times
_TRIES_WHEN_LONG = 2
_ITEMS_AN_EXAMPLE = 40  # on average, for long lengths that the code names
_MAX_SIZE = re.compile(r"max_size=(\d[\d_]*)")
_NAMED_MAX_SIZE = re.compile(r"max_size=(?!None|\d)")
_SETTING = re.compile(r"(?<!_value)(?<!min_size)=(\d[\d_]*)(?![\w.])")  # which such a name may stand for


class Sizes:
    """Lengths at the strategies' own limits, at the code's constants, and in between."""

    def __init__(self, constants: Constants, strategy_code: str, examples: int, random: Random) -> None:
        self._random = random
        pattern = _SETTING if _NAMED_MAX_SIZE.search(strategy_code) else _MAX_SIZE
        declared = {
            min(int(size.replace("_", "")), _LONGEST_DECLARED) for size in pattern.findall(strategy_code)
        }
        self.longest = max(_LONG, *declared, 0)
        self._usual_limit = min(max(declared, default=0), _LONG)
        limits, others = (
            [int(size) for size in sizes if size % 1 == 0 and 2 < size <= _LONGEST_CONSTANT]
            for sizes in (constants.limits, constants.others)
        )
        self._named = Deck(limits * 3 + others + [size for size in sorted(declared) if size > 2], random)
        joint = [lengths for limit in limits for lengths in _two_lengths(limit)]
        self._joint = Deck(joint, random)
        self._lengths: list[int] = []
        self._manners = Deck(["named"] * 8 + ["joint"] * 2 + ["between", "least"] + ["free"] * 8, random)
        self._tries: dict[int, int] = {}
        self._spare = _ITEMS_AN_EXAMPLE * examples
        self._count, self._manner, self._focus = 0, "free", 0
        self.inner = False  # whether it is the lists within lists that this example stretches

    def begin(self, *, plain: bool) -> None:
        """Settles the manner of the next example."""
        self._count += 1
        self._manner = "longest" if self._count in (2, 3) else "free" if plain else self._manners.deal()
        self.inner = self._count == 3 or (self._count > 3 and self._random.random() < 0.15)
        if self._manner == "joint" and self._joint:
            self._lengths = self._random.sample(self._joint.deal(), 2)
        elif self._manner == "joint":
            self._manner = "between"
        if self._manner == "named" and self._named:
            self._focus = self._named.deal()

    @property
    def at_longest(self) -> bool:
        return self._manner == "longest"

    def length(self) -> int | None:
        """For one list, which stops sooner if its strategy says so. None leaves it to chance."""
        random = self._random
        if self._manner == "longest":
            return self.longest
        if self._manner == "joint":
            return self._lengths.pop() if self._lengths else None
        if self._manner == "least":
            return random.randrange(3)
        if self._manner == "between" and self._usual_limit:
            return random.randint(0, self._usual_limit)
        if self._manner != "named" or not self._named:
            return None
        size = self._focus if random.random() < 0.8 else random.choice(self._named.cards)
        steps = (0, 1, -1) if size >= _LONG else (random.choice((0, 0, 0, 1, 1, -1)),)
        return next((size + step for step in steps if self._affordable(size + step)), None)

    def _affordable(self, size: int) -> bool:
        if size < _LONG - 1:
            return True
        if size > self._spare or self._tries.get(size, 0) >= _TRIES_WHEN_LONG:
            return False
        self._tries[size] = self._tries.get(size, 0) + 1
        self._spare -= size
        return True


def _two_lengths(limit: int) -> list[tuple[int, int]]:
    """The most even whose sum is the limit, and whose product is."""
    factor = next(size for size in range(math.isqrt(limit), 0, -1) if limit % size == 0)
    pairs = (limit // 2, limit - limit // 2), (factor, limit // factor)
    return [pair for pair in pairs if pair[1] <= _LONG]
