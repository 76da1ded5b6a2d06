"""Caps the time that an engine's crashes and hangs can cost."""

from collections import Counter, defaultdict

FIRST_WAIT = 10.0
BUDGET = 60.0
SECOND_TRIES = 3


class FailureBudget:
    """After a quantity's first hang the wait is a fifth as long; after BUDGET seconds lost, it gives up."""

    def __init__(self, wait: float = FIRST_WAIT) -> None:
        self._wait = wait
        self._lost: defaultdict[str, float] = defaultdict(float)
        self._hung: set[str] = set()
        self._crashes: Counter[str] = Counter()
        self._given_up: dict[str, str] = {}

    def seconds(self, quantity: str) -> float:
        """How long to wait for one case."""
        return self._wait / 5 if quantity in self._hung else self._wait

    def lose(self, quantity: str, seconds: float, *, hang: bool, cause: str = "") -> None:
        self._lost[quantity] += seconds
        if hang:
            self._hung.add(quantity)
        if self._lost[quantity] > (budget := BUDGET * self._wait / FIRST_WAIT):
            last = f"; the last time, {cause}" if cause else ""
            self.give_up(quantity, f"gave up after losing {budget:g} s to crashes and hangs{last}")

    def second_try(self, quantity: str) -> bool:
        """Whether to ask again after a crash, since something else may have killed the process.

        Only a quantity's first few are: code that keeps dying at random is at fault itself.
        """
        self._crashes[quantity] += 1
        return self._crashes[quantity] <= SECOND_TRIES

    def give_up(self, quantity: str, reason: str) -> None:
        self._given_up.setdefault(quantity, reason)

    def gave_up(self, quantity: str) -> str | None:
        """The reason to send no more cases of this quantity, if there is one."""
        return self._given_up.get(quantity)
