"""Any command's report as a list of results, the form in which CI systems think."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum


class State(StrEnum):
    """Only FAILED and NOT_CHECKED affect the exit status."""

    FAILED = "failed"
    NOT_CHECKED = "not checked"
    KNOWN = "known"
    SKIPPED = "skipped"
    PASSED = "passed"


@dataclass(frozen=True)
class Note:
    """A finding, or a thing that could not be checked. `place` is a file, a line and a column."""

    state: State
    title: str
    body: str = ""
    place: tuple[str, int, int] | None = None


@dataclass(frozen=True)
class Result:
    group: str
    name: str
    state: State
    summary: str
    notes: Sequence[Note] = ()


@dataclass(frozen=True)
class CiSummary:
    command: str
    status: int
    conclusion: str
    results: Sequence[Result]
    seconds: float | None = None
    facts: dict[str, str] = field(default_factory=dict)
    remarks: Sequence[str] = ()
    digest: Sequence[Note] | None = None
    """Fewer notes that stand for those of the results, the most urgent first."""

    def notes(self, state: State) -> list[Note]:
        every = [note for result in self.results for note in result.notes]
        return [note for note in (every if self.digest is None else self.digest) if note.state is state]


def unchecked(group: str, name: str, sentence: str) -> Result:
    return Result(group, name, State.NOT_CHECKED, sentence, [Note(State.NOT_CHECKED, sentence)])
