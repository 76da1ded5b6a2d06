"""Finding lessons, and reading each in its format."""

import fnmatch
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from crosscheck.errors import InputError
from crosscheck.files import MOST_TEXT_BYTES, read_text
from crosscheck.lessons.document import Chunk, Document, language_named
from crosscheck.lessons.reading import markdown, notebook, projects
from crosscheck.text import shorten

SUFFIXES = (".qmd", ".rmd", ".md", ".ipynb")
MOST_NOTEBOOK_BYTES = 100 * 2**20  # mostly pictures
_NOT_LESSONS = ("node_modules", "renv", "venv", "site-packages")


def lessons(paths: Sequence[Path], exclude: Sequence[str] = ()) -> dict[Path, bool]:
    """Each lesson once, and whether it was named itself rather than found in a folder."""
    found: dict[Path, tuple[Path, bool]] = {}
    for path in paths:
        if path.is_dir():
            inside = list(_walk(path))
            if not inside:
                raise InputError(f"{path} holds no .qmd, .Rmd, .md or .ipynb file")
            found |= {file.resolve(): found.get(file.resolve(), (file, False)) for file in inside}
        elif not path.exists():
            raise InputError(f"cannot read {path}: No such file or directory")
        elif path.suffix.lower() not in SUFFIXES or not path.is_file():
            raise InputError(f"cannot check {path}: a lesson is a .qmd, .Rmd, .md or .ipynb file")
        else:
            found[path.resolve()] = path, True
    return {path: named for path, named in found.values() if not excluded(path, exclude)}


def read(path: Path) -> Document:
    most = MOST_NOTEBOOK_BYTES if path.suffix.lower() == ".ipynb" else MOST_TEXT_BYTES
    if path.exists() and path.stat().st_size > most:
        raise InputError(f"cannot check {path}: it is over {most >> 20} MiB")
    try:
        return parse(path, read_text(path, most))
    except OSError as error:  # from a file that the lesson or its project names
        raise InputError(
            f"cannot check {path}: {shorten(str(error.filename), 200)}: {error.strerror}"
        ) from None


def parse(path: Path, text: str) -> Document:
    return notebook.read(path, text) if path.suffix.lower() == ".ipynb" else markdown.read(path, text)


def setup_chunk(path: Path) -> Chunk:
    language = language_named(path.suffix[1:])
    if language is None:
        raise InputError(f"--setup takes a .R or .py file, not {path}")
    return Chunk(language, read_text(path), 0, borrowed=str(path))


def excluded(path: Path, patterns: Sequence[str]) -> bool:
    """A pattern may match the end of the path, or of a folder on the way to it from here."""
    nearby = Path(os.path.relpath(path))
    ends = {"/".join(p.parts[skip:]) for p in (nearby, *nearby.parents) for skip in range(len(p.parts))}
    return any(fnmatch.filter([*ends, str(path.absolute())], str(Path(pattern))) for pattern in patterns)


def _walk(folder: Path) -> Iterator[Path]:
    """Like Quarto, leave out names that start with a dot or an underscore: output, caches and fragments."""
    left_out: set[Path] = set()
    for parent, folders, names in os.walk(folder):
        left_out.update(projects.no_part_of(Path(parent)))
        folders[:], names = (
            [name for name in some if Path(parent, name) not in left_out] for some in (folders, names)
        )
        folders[:] = sorted(name for name in folders if name[0] not in "._" and name not in _NOT_LESSONS)
        for path in (Path(parent, name) for name in sorted(names) if name[0] not in "._"):
            if path.suffix.lower() in SUFFIXES and path.is_file():
                yield path
