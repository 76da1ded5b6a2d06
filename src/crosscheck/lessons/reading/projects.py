"""Which project a lesson belongs to."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from crosscheck.files import read_text
from crosscheck.lessons.reading import bookdown, quarto
from crosscheck.lessons.reading.options import section, settings_file
from crosscheck.lessons.sources import Project


def project(path: Path, own: dict[str, Any]) -> Project:
    """`own` are the settings in the lesson itself."""
    suffix, folders = path.suffix.lower(), path.resolve().parents
    if suffix in (".rmd", ".md") and (book := bookdown.project(path, own)):
        return book
    if suffix == ".qmd" or quarto.root(path):
        found = quarto.project(path, own)
        if suffix == ".md":  # Quarto runs none of its code, so the project's switches are not meant for it
            found = replace(found, settings={**found.settings, "execute": section(own, "execute")})
    else:
        found = Project(folders[0], folders[0], _jupyter_book(path) | own)
    if quarto.root(path) or (folders[0] / ".Rprofile").is_file():
        return found
    return replace(found, home=next(filter(_is_r_project, folders), found.home))


def no_part_of(folder: Path) -> list[Path]:
    """What a project in this folder writes when it is rendered, or does not render."""
    names = [*bookdown.output(folder), *quarto.left_out(folder)]
    if bookdown.is_book(folder) or quarto.is_project(folder):
        names += [name for name in ("README.md", "README.qmd") if not _is_listed(folder, name)]
    return [folder / name for name in names]


def _is_listed(folder: Path, name: str) -> bool:
    settings = (folder / file for file in ("_quarto.yml", "_quarto.yaml", "_bookdown.yml"))
    return any(name in read_text(path) for path in settings if path.is_file())


def _is_r_project(folder: Path) -> bool:
    return (folder / "renv.lock").is_file() or any(folder.glob("*.Rproj"))


def _jupyter_book(path: Path) -> dict[str, Any]:
    home = next((folder for folder in path.resolve().parents if (folder / "_toc.yml").is_file()), None)
    book = settings_file(home / "_config.yml") if home else {}
    language = section(book, "sphinx", "config").get("language", book.get("language"))
    settings = {"execute": {"error": True}} if section(book, "execute").get("allow_errors") is True else {}
    return settings if language is None else settings | {"language": language}
