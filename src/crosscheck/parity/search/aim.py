"""The state of an aimed search."""

from contextvars import ContextVar
from random import Random
from typing import Any

from crosscheck.parity.search.constants import Constants
from crosscheck.parity.search.deck import Deck
from crosscheck.parity.search.numbers import STYLES, Numbers
from crosscheck.parity.search.sizes import Sizes


class SearchState:
    """What lasts through a search, and the choices of its latest example."""

    def __init__(self, constants: Constants, strategy_code: str, examples: int, seed: int) -> None:
        self.random = Random(seed)
        self.numbers = Numbers(constants, self.random)
        self.sizes = Sizes(constants, strategy_code, examples, self.random)
        self.styles = Deck([style for style, weight in STYLES.items() for _ in range(weight)], self.random)
        self.texts = constants.texts
        self.plain = False  # set after a wasted example, so that the next is likely to be new and valid
        self.choices: list[Any] = []
        self.made: set[tuple[Any, ...]] = set()  # the choices of earlier examples that had few
        self.script: list[Any] | None = None  # choices to make again


AIM: ContextVar[SearchState] = ContextVar("aim")  # Hypothesis makes a backend with no arguments of ours
