"""A lesson's text with that of its Quarto includes and knitr children in their places."""

import re
from collections.abc import Iterator
from dataclasses import replace
from os.path import normpath, relpath
from pathlib import Path

from crosscheck.errors import InputError
from crosscheck.files import MOST_TEXT_BYTES, read_text
from crosscheck.lessons.reading import knitr, quarto
from crosscheck.lessons.reading.blocks import Block, blocks
from crosscheck.lessons.reading.options import Code, front_matter, listed, pipe_options
from crosscheck.lessons.sources import Project, Stretch

_NAME = r"""["']([^"'\0]+)["']"""
_CHILDREN = re.compile(rf"\bchild\s*=\s*(?:{_NAME}|c\((?:\s*{_NAME}\s*,?)+\))\s*[,}}]")
_MOST_STRETCHES = 2000


def stretches(path: Path, text: str, project: Project) -> tuple[Stretch, ...]:
    found: list[Stretch] = []
    length = 0
    for stretch in _stretches(path, project, path, text, (path.resolve(),)):
        found.append(replace(stretch, start=length))
        length += len(stretch.text)
        if length > 2 * MOST_TEXT_BYTES or len(found) > _MOST_STRETCHES:
            raise InputError(f"cannot check {path}: it includes too many files, or too much text")
    return tuple(found)


def has_child(block: Block) -> bool:
    named = "child" in pipe_options(block.text)[0] or re.search(r"\bchild\s*=", block.info or "")
    return bool(named or re.search(r"\bknit_child\(", block.text))


def _children(block: Block) -> list[str]:
    options = pipe_options(block.text)[0]
    if (
        "eval" in options
        or isinstance(options.get("child"), Code)
        or re.search(r"\beval\s*=", str(block.info))
    ):
        return []
    named = _CHILDREN.search(str(block.info))
    return re.findall(_NAME, named[0]) if named else listed(options.get("child"))


def _stretches(
    lesson: Path, project: Project, path: Path, text: str, within: tuple[Path, ...]
) -> Iterator[Stretch]:
    """`within` lists this file and those that include it."""
    start = front_matter(text)[1]
    folder = path.parent
    if project.quarto or len(within) == 1:
        folder = project.folder if lesson.is_absolute() else Path(relpath(project.folder))
    done = start if len(within) > 1 else 0
    for block in blocks(text, start, knitr=True) if re.search(r"\{\{<|child\s*[=:]", text) else ():
        if child := knitr.runs(block):  # knitr will report one that is missing
            targets = [folder / name for name in _children(block) if (folder / name).is_file()]
        else:
            names = quarto.INCLUDE.findall(block.text) if block.info is None else []
            targets = [quarto.included(lesson, name) for name in names]
        for target in targets:
            if target.resolve() in within:
                raise InputError(f"cannot read {lesson}: it includes {target}, which includes it in turn")
            yield Stretch(path, text, done, text[done : block.end if child else block.start] + "\n" * child)
            done = block.end
            inner = _stretches(
                lesson, project, Path(normpath(target)), read_text(target), (*within, target.resolve())
            )
            yield from (replace(s, anchor=block.start, child=s.child or child) for s in inner)
    yield Stretch(path, text, done, text[done:])
