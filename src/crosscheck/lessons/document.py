"""A lesson, whatever its format. Every position is an offset into the document's `body`."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from crosscheck.lessons.report import Claim, Kind, Status
from crosscheck.lessons.sources import Project, Stretch, starts_of_lines

Language = Literal["r", "python"]
NAMES: dict[Language, str] = {"r": "R", "python": "Python"}


class Span(NamedTuple):
    start: int
    end: int


@dataclass(frozen=True)
class Stored:
    """Output kept from an earlier run. It starts at `start`, or lies in the file that `elsewhere` names.

    If it is only a `guess`, the block or the comments may as well be something that the author typed.
    `messages` went to standard error. `others` hold the same output as rendered otherwise: frozen for
    another format, or a notebook's `rich` text.
    """

    text: str
    start: int = 0
    elsewhere: str = ""
    guess: Literal["", "block", "comments"] = ""
    messages: str = ""
    others: tuple["Stored", ...] = ()
    rich: bool = False


@dataclass(frozen=True, eq=False)
class Chunk:
    """A piece of code. Unless it is `borrowed` from another file, `code` lies at `start` in the body.

    `stored` is None if the document keeps no output for it. A `tentative` chunk is a plain fence, which
    may be pseudo-code. Chunks with the same `tabs` are the R and the Python side of one example. knitr
    knows a chunk by its `key`.
    """

    language: Language
    code: str
    start: int
    stored: Stored | None = None
    enabled: bool = True
    may_fail: bool = False
    tentative: bool = False
    borrowed: str = ""
    tabs: int | None = None
    skipped_lines: int = 0
    included: bool = True  # in the rendered page
    as_is: bool = False  # what it prints is Markdown
    collapsed: bool = False  # what it prints is rendered among its code
    key: str = ""

    @cached_property
    def line_starts(self) -> list[int]:
        return starts_of_lines(self.code)

    def span_of_line(self, line: int) -> Span:
        return self.span_at(self.line_starts[line])

    def span_at(self, offset: int = 0, length: int | None = None) -> Span:
        """A place in the code: by default, from its first character there to the end of that line."""
        if self.borrowed:
            return Span(self.start, self.start)
        rest = self.code[offset : offset + 1000]
        offset += len(rest) - len(rest.lstrip() or rest)
        if length is None:
            length = len(self.code[offset : offset + 1000].partition("\n")[0].rstrip())
        return Span(self.start + offset, self.start + offset + length)


@dataclass(frozen=True, eq=False)
class Expression:
    """Inline code, or an annotation on the numbers before it.

    An annotation's `code` gives the right values, their `standard_error` being code too, or random `draws`.
    Code that gives a `caption` has its chunk's key and the option's name there.
    """

    language: Language
    code: str
    span: Span
    annotation: bool = False
    standard_error: str = ""
    draws: bool = False
    caption: tuple[str, str] | None = None
    stored: Stored | None = None

    @property
    def start(self) -> int:
        return self.span.start

    @property
    def skip(self) -> bool:
        return self.annotation and self.code == "skip"


def _same_place(offset: int) -> tuple[int, int | None]:
    return offset, None


@dataclass(frozen=True, eq=False)
class Document:
    """`body` is its `stretches` end to end, or a notebook's cells, which `origin` maps to (offset, cell).

    `prose` is the body with all but the running text blanked out. In a `notebook`, as under Jupyter,
    a Python chunk shows only its last value. If knitr renders it, `knitr` is the text to hand over.
    `frozen` is the rendered Markdown that Quarto keeps, for each format.
    """

    path: Path
    text: str
    body: str
    prose: str
    chunks: tuple[Chunk, ...]
    expressions: tuple[Expression, ...]
    project: Project
    notebook: bool = False
    decimal_comma: bool = False
    front_matter: str = ""
    knitr: str = ""
    frozen: tuple[Stored, ...] = ()
    stretches: tuple[Stretch, ...] = ()
    origin: Callable[[int], tuple[int, int | None]] = _same_place
    notes: tuple[str, ...] = ()

    @cached_property
    def _own(self) -> Stretch:
        return Stretch(self.path, self.text, 0, self.text)

    def stretch_at(self, offset: int) -> Stretch:
        index = bisect_right(self.stretches, offset, key=lambda stretch: stretch.start)
        return self.stretches[index - 1] if index else self._own

    def line(self, offset: int) -> int:
        """In the lesson's own file, where included text has the line that includes it."""
        stretch = self.stretch_at(offset)
        place = self.origin(offset)[0] - stretch.start + stretch.offset
        return bisect_right(self._own.line_starts, place if stretch.anchor is None else stretch.anchor)

    def place(self, offset: int) -> str:
        """For a message. The file is named if the lesson has several."""
        if len(self.stretches) < 2:
            return f"line {self.line(offset)}"
        there = self.claim(Span(offset, offset), Kind.CODE, Status.UNCHECKED)
        return f"{Path(there.file).name}:{there.line}"

    def not_compared(self, noun: str, reason: str, offsets: Sequence[int]) -> tuple[str, ...]:
        """A note that counts and places the things at `offsets`, if there are any."""
        lines = sorted(set(map(self.line, offsets)))
        places = f"line{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:12]))}{', …' * (len(lines) > 12)}"
        counted = f"{len(offsets)} {noun}{'s' * (len(offsets) > 1)}"
        return (f"not compared: {counted} at {places} · {reason}",) if offsets else ()

    def claim(
        self,
        span: Span,
        kind: Kind,
        status: Status,
        *,
        text: str | None = None,
        right: str | None = None,
        cause: str | None = None,
        detail: str = "",
        source: str = "",
    ) -> Claim:
        written = self.body[span.start : span.end].partition("\n")[0]
        start, cell = self.origin(span.start)
        length = self.origin(span.start + len(written))[0] - start
        stretch = self.stretch_at(span.start) if span.end else self._own  # hidden scripts stand at 0
        start = min(start - stretch.start + stretch.offset, len(stretch.whole))
        line = bisect_right(stretch.line_starts, start)
        column = start - stretch.line_starts[line - 1] + 1
        length = min(length, stretch.line_starts[line] - 1 - start)
        shown = written if text is None else text
        return Claim(
            str(stretch.path), line, column, length, shown, kind, status, right, cause, detail, source, cell
        )


def blank(text: str) -> str:
    """As much white space, so that offsets and lines stay as they are."""
    return "\n".join(" " * len(line) for line in text.split("\n"))


def language_named(name: object) -> Language | None:
    lowered = str(name).lower()
    if lowered in ("r", "ir", "rscript", "splus", "webr", "webr-r"):
        return "r"
    python = ("python", "py", "python3", "py3", "ipython", "ipython3", "pycon", "pyodide", "pyodide-python")
    return "python" if lowered in python else None
