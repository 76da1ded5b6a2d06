"""What the recorders write: a line of JSON for each call that they keep."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Place:
    """Where a call is written. `file` is empty and `line` 0 if that is not known.

    `inside` names the installed package's function that made the call. Python then gives that package's
    file, and the user's file and line in `via`. R's packages keep no source, so it gives the user's.
    """

    file: str = ""
    line: int = 0
    code: str = ""
    inside: str = ""
    via: tuple[str, int] | None = None


@dataclass(frozen=True)
class RecordedCall:
    """`size` counts the answers kept here, and `passed_over` those since the last call kept at this place.

    A distribution's point is the argument `at`. Of a vectorised call, every list holds the same rows.
    An argument that is not plain data is {"other": what it is}. `problem` says why recording failed.
    """

    language: str
    function: str
    place: Place = field(default_factory=Place)
    arguments: Mapping[str, Any] = field(default_factory=dict)
    result: Mapping[str, Any] = field(default_factory=dict)
    size: int = 0
    passed_over: int = 0
    problem: str = ""
    library: str = ""
    """With its version."""


def read_lines(lines: Iterable[str]) -> Iterator[RecordedCall]:
    for line in filter(str.strip, lines):
        try:
            record = json.loads(line, parse_int=float)
        except ValueError:
            yield RecordedCall("", "(unreadable)", size=1, problem="the record was cut short")
            continue
        via = record.get("via")
        place = Place(
            record.get("file", ""),
            int(record.get("line", 0)),
            record.get("code", ""),
            record.get("inside", ""),
            (via[0], int(via[1])) if via else None,
        )
        yield RecordedCall(
            record["language"],
            record["function"],
            place,
            record.get("arguments", {}),
            record.get("result", {}),
            int(record.get("size", 0)),
            int(record.get("passed_over", 0)),
            record.get("problem", ""),
            record.get("library", ""),
        )


def has_records(folder: Path, pid: int) -> bool:
    """A recorder makes its file when it starts."""
    return any((folder / f"{language}-{pid}.jsonl").exists() for language in ("python", "r"))


def read_folder(folder: Path) -> Iterator[RecordedCall]:
    for path in sorted(folder.glob("*.jsonl")):
        with path.open(encoding="utf-8", errors="replace", newline="\n") as lines:
            yield from read_lines(lines)
