"""A bookdown project: its chapters in order, and the scripts around each."""

from pathlib import Path
from typing import Any

from crosscheck.files import read_text
from crosscheck.lessons.reading.options import front_matter, listed, mapping, section, settings_file
from crosscheck.lessons.sources import Project

_SETTINGS = "_bookdown.yml"


def project(path: Path, own: dict[str, Any]) -> Project | None:
    """None unless the file is a book's chapter."""
    home = next((folder for folder in path.resolve().parents if is_book(folder)), None)
    if home is None:
        return None
    book = settings_file(home / _SETTINGS)
    chapters = _chapters(home, book)
    if path.resolve() not in chapters:
        return None
    before, after = (
        tuple(home / name for name in listed(book.get(f"{when}_chapter_script")))
        for when in ("before", "after")
    )
    apart = book.get("new_session") is True
    folder = path.resolve().parent if apart else home
    return Project(folder, home, _index(home) | own, {}, () if apart else chapters, before, after)


def output(home: Path) -> list[str]:
    """What rendering leaves in a book's folder: the pages, and all chapters merged into one file."""
    book = settings_file(home / _SETTINGS)
    merged = [
        f"{Path(name).stem}{end}" for name in listed(book.get("book_filename")) for end in (".Rmd", ".md")
    ]
    return [*listed(book.get("output_dir")), *merged]


def _index(folder: Path) -> dict[str, Any]:
    index = folder / "index.Rmd"
    return mapping(front_matter(read_text(index))[0]) if index.is_file() else {}


def is_book(folder: Path) -> bool:
    return (folder / _SETTINGS).is_file() or "bookdown" in str(_index(folder).get("site"))


def _chapters(home: Path, book: dict[str, Any]) -> tuple[Path, ...]:
    named = listed(book.get("rmd_files")) or listed(section(book, "rmd_files").get("html"))
    files = [home / name for name in named]
    if not named:
        below = book.get("rmd_subdir")
        files = sorted(home.glob("**/*.[Rr]md" if below is True else "*.[Rr]md"))
        files += [file for name in listed(below) for file in sorted((home / name).glob("**/*.[Rr]md"))]
        left_out = [home / name for name in output(home)]
        files = [file for file in files if not file.name.startswith("_") and file not in left_out]
    files.sort(key=lambda file: file.parent != home or file.stem != "index")
    return tuple(dict.fromkeys(file.resolve() for file in files))
