"""Any command's report as a list of results, the form in which CI systems think."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

# Control characters, what XML forbids, and marks that reverse the text around them.
_INVISIBLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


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


def visible(text: str) -> str:
    """Text from outside, with what cannot be shown written as escapes. Tabs and line breaks stay."""
    return _INVISIBLE.sub(lambda found: ascii(found[0])[1:-1], text)


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
