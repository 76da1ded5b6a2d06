"""Random choices that leave nothing out."""

from collections.abc import Iterable
from random import Random
from typing import Generic, TypeVar

T = TypeVar("T")


class Deck(Generic[T]):
    """Deals every card once before any comes again."""

    def __init__(self, cards: Iterable[T], random: Random) -> None:
        self.cards, self._random = list(cards), random
        self._left: list[T] = []

    def __bool__(self) -> bool:
        return bool(self.cards)

    def deal(self) -> T:
        if not self._left:
            self._left = self._random.sample(self.cards, len(self.cards))
        return self._left.pop()
