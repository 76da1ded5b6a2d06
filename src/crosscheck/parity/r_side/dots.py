"""Arguments that go into R's `...`, where a name that nothing takes is dropped without a word."""

from collections.abc import Sequence

from crosscheck.errors import InputError
from crosscheck.parity.r_side.function import RFunction, encode_arguments
from crosscheck.parity.values.as_json import stored
from crosscheck.parity.values.forms import Inputs, Response
from crosscheck.workers.worker import WorkerError


class DotsWatcher:
    """An argument that R's code is not seen to take must show its effect: R answers otherwise without it."""

    def __init__(self, r: RFunction) -> None:
        self._r = r
        self._matters: dict[str, bool] = {}

    def watch(self, tags: list[str], calls: Sequence[tuple[Inputs, Response]]) -> None:
        for tag in filter(self._r.formals.may_vanish, tags):
            if not self._matters.get(tag):
                self._matters[tag] = self._changes_an_answer(tag, tags, calls)

    def doubts(self) -> list[str]:
        """A sentence for each argument that has had no effect so far."""
        return [
            f"{tag} goes into the `...` of {self._r.label} and changes none of its answers; "
            + (f"should it be {tag.replace('_', '.')!r}?" if "_" in tag else "is it misspelt?")
            for tag, matters in self._matters.items()
            if not matters
        ]

    def check(self) -> None:
        if doubts := self.doubts():
            raise InputError(f"{doubts[0]} Correct the name, or leave the argument out")

    def _changes_an_answer(self, tag: str, tags: list[str], calls: Sequence[tuple[Inputs, Response]]) -> bool:
        requests = [
            encode_arguments([each for each in self._r.arguments(list(inputs.items())) if each[0] != tag])
            for inputs, _ in calls
        ]
        try:
            without = self._r.run([other for other in tags if other != tag], requests)
        except WorkerError:
            return True
        return any(
            (stored(one.value), one.error) != (stored(other.value), other.error)
            for (_, one), other in zip(calls, without, strict=True)
        )
