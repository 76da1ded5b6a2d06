"""A Hypothesis backend that aims the choices of which every strategy is made.

A strategy asks for integers, floats and booleans within bounds, and builds its value from them. So whatever
is chosen here, the value is one that the strategy could have given.
"""

import math
from collections.abc import Iterator
from typing import Any

from hypothesis.internal.conjecture.providers import AVAILABLE_PROVIDERS, PrimitiveProvider
from hypothesis.internal.conjecture.utils import calc_label_from_name

from crosscheck.parity.search.aim import AIM
from crosscheck.parity.search.numbers import Range

BACKEND = "crosscheck-parity"
_ITEM = calc_label_from_name("one more from many()")  # the span that asks whether a list goes on
_FEW = 6  # a choice among so few is mostly a branch, as in `none() | floats()`
_MOST_CHOICES = 50_000  # in one example; then lists end as soon as they may
_ROOM = 1 << 20  # in place of Hypothesis's 8 KiB an example, which 900 floats fill
_EXACT = 2**53  # R holds no larger integer


class _Span:
    """A strategy at work. Its `site` is the same for each item of a list, and in each example."""

    __slots__ = ("children", "depth", "is_item", "items", "length", "site")

    def __init__(self, site: int, depth: int, is_item: bool) -> None:
        self.site, self.depth, self.is_item = site, depth, is_item
        self.children = self.items = 0
        self.length: int | None = None


class AimedProvider(PrimitiveProvider):
    lifetime = "test_case"

    def __init__(self, data: Any, /) -> None:
        super().__init__(data)
        aim = self._aim = AIM.get()
        self._random = aim.random
        self._spans = [_Span(0, 0, False)]
        self._habits: dict[int, tuple[str, float, list[float]]] = {}
        self._favourites: dict[int, tuple[float, float]] = {}
        self._script: Iterator[Any] | None = None if aim.script is None else iter(aim.script)
        if len(aim.choices) <= _FEW:
            aim.made.add(tuple(aim.choices))
        self._choices = aim.choices = []
        self._style = "spread" if aim.plain else aim.styles.deal()
        self._discards = 0  # a filter that has just refused a value gets plain ones
        aim.numbers.begin()
        aim.sizes.begin(plain=aim.plain)
        aim.plain = True  # until the example proves its worth
        data.max_length = _ROOM

    def span_start(self, label: int, /) -> None:
        parent = self._spans[-1]
        if label == _ITEM:
            self._spans.append(_Span(hash((parent.site, label)), parent.depth + 1, True))
        else:
            self._spans.append(_Span(hash((parent.site, label, parent.children)), parent.depth, False))

    def span_end(self, discard: bool, /) -> None:
        if len(self._spans) < 2:
            return
        ended = self._spans.pop()
        if discard:
            self._discards += 1
        elif ended.is_item:
            self._spans[-1].items += 1
        else:
            self._spans[-1].children += 1
        if not discard and not ended.is_item:
            self._discards = 0

    def draw_boolean(self, p: float = 0.5) -> bool:
        return self._chosen(self._boolean, p)

    def draw_integer(self, min_value: int | None = None, max_value: int | None = None, **_: Any) -> int:
        return self._chosen(self._integer, min_value, max_value)

    def draw_float(self, **constraints: Any) -> float:
        return self._chosen(self._float, constraints)

    def draw_string(self, intervals: Any, *, min_size: int = 0, max_size: int = _EXACT) -> str:
        return self._chosen(self._string, intervals, min_size, max_size)

    def draw_bytes(self, min_size: int = 0, max_size: int = _EXACT) -> bytes:
        return self._chosen(self._random.randbytes, min(max_size, min_size + self._random.randrange(8)))

    def _chosen(self, choose: Any, *constraints: Any) -> Any:
        choice = None if self._script is None else next(self._script, None)
        self._choices.append(choose(*constraints) if choice is None else choice)
        return self._choices[-1]

    def _boolean(self, p: float) -> bool:
        span = self._spans[-1]
        if not 0 < p < 1:
            return p >= 1
        if not span.is_item:
            return bool(self._branch(0, 1)) if p == 0.5 else self._random.random() < p
        owner = self._spans[-2]
        if len(self._choices) > _MOST_CHOICES:
            return False
        if owner.length is None:
            stretched = (span.depth > 1) == self._aim.sizes.inner
            owner.length = length if stretched and (length := self._aim.sizes.length()) is not None else -1
        return self._random.random() < p if owner.length < 0 else owner.items < owner.length

    def _branch(self, low: int, high: int) -> int:
        """Within a list, one branch may be taken always, nearly always or mostly."""
        random, site = self._random, self._spans[-1].site
        if site not in self._favourites:
            self._favourites[site] = random.random(), random.choice((0, 0, 0.6, 0.85, 1))
        favourite, loyalty = self._favourites[site]
        loyal = not self._discards and random.random() < loyalty
        return low + int((favourite if loyal else random.random()) * (high - low + 1))

    def _integer(self, low: int | None, high: int | None) -> int:
        low = min(-_EXACT, high or 0) if low is None else low
        high = max(_EXACT, low) if high is None else high
        if high - low < _FEW:
            return self._branch(low, high)
        if max(-low, high) > 1e300:  # past what the styles' floats can hold
            return self._random.randint(low, high)
        return min(max(int(self._number(Range(low, high, True))), low), high)

    def _float(self, constraints: dict[str, Any]) -> float:
        low, high = constraints["min_value"], constraints["max_value"]
        if constraints["allow_nan"] and self._random.random() < (0.3 if self._style == "edge" else 0.005):
            return math.nan
        number = float(self._number(Range(low, high, False)))
        if abs(number) < constraints["smallest_nonzero_magnitude"]:
            number = 0.0
        return low if number <= low else high if number >= high else number  # a bound of 0 keeps its sign

    def _number(self, span: Range) -> float:
        numbers, site = self._aim.numbers, self._spans[-1].site
        if site not in self._habits:
            self._habits[site] = self._habit()
        style, share, numbers.in_list = self._habits[site]
        number = None
        if not self._discards and self._random.random() < share:
            number = getattr(numbers, style)(span)
        again = len(self._choices) < _FEW and (*self._choices, number) in self._aim.made
        if number is None or again or not span.holds(number):
            number = numbers.spread(span)
        if math.isfinite(number):
            numbers.earlier.append(number)
            numbers.in_list.append(number)
        return number

    def _habit(self) -> tuple[str, float, list[float]]:
        """A site's style in this example, the share of its numbers in that style, and those so far."""
        random, style = self._random, self._style
        if style not in ("spread", "related") and random.random() < 0.3:
            style = random.choice(self._aim.styles.cards)
        if not self._spans[-1].depth:  # all at their largest at once; a length may be among them
            return "top" if self._aim.sizes.at_longest else style, 1, []
        if style == "related":
            return random.choice(("related", "total", "mean")), 1, []
        return style, random.choice((1, 0.5, 0.2)), []

    def _string(self, intervals: Any, least: int, most: int) -> str:
        random = self._random
        if self._aim.texts and random.random() < 0.4:
            text = random.choice(self._aim.texts)
            if least <= len(text) <= most and all(ord(letter) in intervals for letter in text):
                return text
        length = self._aim.sizes.length() if not self._spans[-1].depth else None
        length = least + int(random.expovariate(0.2)) if length is None else length
        letters = min(len(intervals), random.choice((3, 62, 95, 95, 400)))
        count = min(max(length, least), most) if letters else 0
        return "".join(intervals.char_in_shrink_order(random.randrange(letters)) for _ in range(count))


AVAILABLE_PROVIDERS[BACKEND] = f"{__name__}.AimedProvider"
