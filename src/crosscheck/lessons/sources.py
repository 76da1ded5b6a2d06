"""Where a lesson's text and settings come from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Project:
    """What a lesson's surroundings say about how to run it.

    Code runs in `folder`, and R starts in `home`, with the profile there. Lessons that are among the same
    `chapters` share one session. `before` and `after` are scripts that run around each of them.
    """

    folder: Path
    home: Path
    settings: Mapping[str, Any] = field(default_factory=dict)
    environment: Mapping[str, str] = field(default_factory=dict)
    chapters: tuple[Path, ...] = ()
    before: tuple[Path, ...] = ()
    after: tuple[Path, ...] = ()
    quarto: bool = False


@dataclass(frozen=True)
class Stretch:
    """`text` lies at `start` in a lesson's body, and at `offset` in the `whole` text of the file `path`.

    If it is included, that happens at `anchor` in the lesson's own text. knitr reads a `child` by itself.
    """

    path: Path
    whole: str
    offset: int
    text: str
    start: int = 0
    anchor: int | None = None
    child: bool = False

    @cached_property
    def line_starts(self) -> list[int]:
        return starts_of_lines(self.whole)


def starts_of_lines(text: str) -> list[int]:
    return [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
