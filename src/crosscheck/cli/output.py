"""Where a command's report goes."""

import json
import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crosscheck.errors import InputError
from crosscheck.files import replace_file

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

JsonOption = Annotated[
    str | None, typer.Option("--json", metavar="FILE", help="Also write JSON; - means standard output.")
]


def check_writable(*destinations: str | Path | None) -> None:
    """Refuse a bad destination before the work is done rather than after."""
    for path in (Path(place) for place in destinations if place not in (None, "-") and place is not None):
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder")
        if not path.parent.is_dir():
            raise InputError(f"cannot write {path}: there is no folder {path.parent}")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise InputError(f"cannot write {path}: no permission, or a read-only file system")


@contextmanager
def terminal(json_to: str | None) -> Iterator["Console"]:
    """The console for the readable report: standard error if the JSON takes standard output.

    Plain strings are printed as they are, never as markup. What was printed appears when the block ends.
    """
    from rich.console import Console

    console = Console(stderr=json_to == "-", markup=False, highlight=False, emoji=False, soft_wrap=True)
    if not console.is_terminal:
        console.width = 200
    with console.capture() as capture:
        yield console
    text = capture.get()
    if console.file.isatty():
        with console.capture() as capture:
            for line in _folded(text, console):
                console.print(line)
        text = capture.get()
    emit(text, to_stderr=json_to == "-")


def _folded(text: str, console: "Console") -> Iterator["Text"]:
    """Long lines broken between words, since the terminal would break them inside numbers."""
    from rich.text import Text

    for line in map(Text.from_ansi, text.splitlines()):
        if line.cell_len <= console.width or line.plain.lstrip().startswith("replay "):  # meant to be pasted
            yield line
            continue
        lead = re.match(r" +\S{1,12} {3,}| *", line.plain)  # a label's lines hang under its value
        start = min(lead.end() if lead else 0, console.width // 4)
        hang = start if line.plain[:start].strip() else start + 2
        for number, part in enumerate(line[start:].wrap(console, max(console.width - hang, 1))):
            part.rstrip()
            yield (Text(" " * hang) if number else line[:start]) + part


def write_json(json_to: str | None, document: Mapping[str, object]) -> None:
    if json_to is None:
        return
    text = json.dumps(document, indent=2, allow_nan=False) + "\n"
    if json_to == "-":
        emit(text)
    else:
        replace_file(Path(json_to), text)


def emit(text: str, *, to_stderr: bool = False) -> None:
    """Print. A reader that has left, such as `head`, does not change the exit status."""
    stream = sys.stderr if to_stderr else sys.stdout
    try:
        stream.buffer.write(text.encode(stream.encoding, errors="backslashreplace"))
        stream.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if not isinstance(error, BrokenPipeError):
            raise InputError(f"cannot write the report: {error.strerror}") from None
