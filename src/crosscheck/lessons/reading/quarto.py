"""A Quarto project: its layers of settings, its working folder and its includes."""

import os
import re
from collections.abc import Iterator
from glob import glob
from pathlib import Path
from typing import Any

from crosscheck.files import read_text
from crosscheck.lessons.reading.options import listed, section, settings_file
from crosscheck.lessons.sources import Project

INCLUDE = re.compile(r"""^[ \t]*\{\{<\s*include\s+["']?([^"'>\n\0]+?)["']?\s*>\}\}[ \t]*$""", re.M)
EXECUTE = ("eval", "error", "include", "output")
Settings = dict[str, Any]


def root(path: Path) -> Path | None:
    return next(filter(is_project, path.resolve().parents), None)


def is_project(folder: Path) -> bool:
    return any((folder / mark).exists() for mark in ("_quarto.yml", "_quarto.yaml", "_freeze"))


def project(path: Path, own: Settings) -> Project:
    """A document's `own` settings lie over those of its folders, its project's profiles and its project."""
    folder = path.resolve().parent
    home = root(path) or folder
    shared, profiles = _shared(home)
    layers = [*_with_metadata_files(shared, home)]
    for parent in (parent for parent in reversed(path.resolve().parents) if parent.is_relative_to(home)):
        layers += _with_metadata_files(_file(parent, "_metadata"), parent)
    layers += _with_metadata_files(own, folder)
    formats = [name for layer in reversed(layers) for name in _formats(layer)]
    chosen = "html" if "html" in formats or not formats else formats[0]
    settings: Settings = {}
    for layer in layers:
        for part in (layer, section(layer, "format", chosen)):
            short = {key: part[key] for key in EXECUTE if key in part}  # they may stand outside `execute`
            if isinstance(part.get("execute"), bool):
                part = part | {"execute": {"enabled": part["execute"]}}
            settings = _merged(_merged(settings, {"execute": short}), part)
    if section(settings, "execute").get("enabled") is False and path.suffix.lower() != ".ipynb":
        settings["execute"] |= {"eval": False}
    environment = _environment(home, profiles) | {
        "QUARTO_PROJECT_DIR": str(home),
        "QUARTO_PROFILE": ",".join(profiles),
    }
    at_home = section(settings, "project").get("execute-dir") == "project"
    return Project(home if at_home else folder, home, settings | {"format": chosen}, environment, quarto=True)


def left_out(home: Path) -> list[str]:
    """The project's output folder, and the files and folders that its `render` list excludes."""
    settings = section(_shared(home)[0], "project")
    patterns = [name[1:].strip("/") for name in listed(settings.get("render")) if name.startswith("!")]
    excluded = [name for pattern in patterns for name in glob(pattern, root_dir=home, recursive=True)]  # noqa: PTH207
    return [*listed(settings.get("output-dir")), *excluded]


def included(path: Path, name: str) -> Path:
    """The file that an include names. However deep it lies, `path` is the document that is rendered."""
    return (root(path) or path.parent) / name[1:] if name.startswith("/") else path.parent / name


def _file(folder: Path, stem: str) -> Settings:
    return settings_file(folder / f"{stem}.yml") or settings_file(folder / f"{stem}.yaml")


def _shared(home: Path) -> tuple[Settings, list[str]]:
    """The project's settings under its active profiles, of which the first counts most."""
    settings, local = _file(home, "_quarto"), settings_file(home / "_quarto.yml.local")
    choice = section(_merged(settings, local), "profile")
    profiles = re.findall(r"[^\s,]+", os.environ.get("QUARTO_PROFILE", "")) or listed(choice.get("default"))
    groups = choice.get("group")
    for group in map(
        listed, groups if isinstance(groups, list) and groups and isinstance(groups[0], list) else [groups]
    ):
        if not set(group) & set(profiles):
            profiles += group[:1]
    for profile in reversed(profiles):
        settings = _merged(settings, _file(home, f"_quarto-{profile}"))
    return _merged(settings, local), profiles


def _with_metadata_files(layer: Settings, folder: Path) -> Iterator[Settings]:
    yield layer
    for name in (*listed(layer.get("metadata-file")), *listed(layer.get("metadata-files"))):
        yield settings_file(folder / name)


def _formats(layer: Settings) -> list[str]:
    return listed(layer.get("format")) or list(section(layer, "format"))


def _merged(under: Settings, over: Settings) -> Settings:
    both = [key for key in over if isinstance(over[key], dict) and isinstance(under.get(key), dict)]
    return under | over | {key: _merged(under[key], over[key]) for key in both}


def _environment(home: Path, profiles: list[str]) -> dict[str, str]:
    """The variables that the project's files add to those that are set."""
    names = [
        "_environment",
        *(f"_environment-{profile}" for profile in reversed(profiles)),
        "_environment.local",
    ]
    text = "\n".join(read_text(home / name) for name in names if (home / name).is_file())
    pairs = re.findall(r"(?m)^(?:export +)?(\w+) *= *(.*?) *$", text)
    return {name: value.strip("\"'") for name, value in pairs if name not in os.environ}
