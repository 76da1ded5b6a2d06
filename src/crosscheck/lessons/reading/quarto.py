"""A Quarto project's shared settings, and the output that it keeps in `_freeze`."""

import json
import re
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from crosscheck.errors import InputError
from crosscheck.files import read_text
from crosscheck.lessons.document import Chunk, Stored
from crosscheck.lessons.reading.blocks import blocks
from crosscheck.lessons.reading.options import mapping, section

_MOST_FROZEN_BYTES = 100 * 2**20  # it can hold widgets and their data

_PROJECT_FILES = ("_quarto.yml", "_quarto.yaml")
_DIV = re.compile(r"\s*:{3,}\s*(.*)")


def project(path: Path) -> Path:
    """The project's folder; without a project, the document's own."""
    folders = path.resolve().parents
    marks = (*_PROJECT_FILES, "_freeze")
    return next((folder for folder in folders if any((folder / m).exists() for m in marks)), folders[0])


def settings(path: Path, own: dict[str, Any]) -> dict[str, Any]:
    """A document's `own` settings over those of its folders and its project."""
    if path.suffix.lower() != ".qmd":
        return own
    root = project(path)
    files = [root / name for name in _PROJECT_FILES]
    files += [
        folder / "_metadata.yml" for folder in reversed(path.resolve().parents) if folder.is_relative_to(root)
    ]
    merged: dict[str, Any] = {}
    for layer in [*(mapping(read_text(file)) for file in files if file.is_file()), own]:
        merged |= layer | {"execute": section(merged, "execute") | section(layer, "execute")}
    return merged


def with_frozen_output(path: Path, chunks: list[Chunk]) -> tuple[list[Chunk], tuple[str, ...]]:
    """The chunks with the output that `_freeze` holds for them, and a note if it holds more."""
    root = project(path)
    folder = root / "_freeze" / path.resolve().relative_to(root).with_suffix("") / "execute-results"
    files = sorted(folder.glob("*.json"), key=lambda file: (file.stem != "html", file.name))
    if not files or path.suffix.lower() == ".md":
        return chunks, ()
    try:
        frozen = json.loads(read_text(files[0], _MOST_FROZEN_BYTES))
        cells = _cells(frozen["result"]["markdown"].replace("\r\n", "\n"))
    except (json.JSONDecodeError, KeyError, TypeError, AttributeError):
        raise InputError(f"cannot read {files[0]}: it is not Quarto's frozen output; render again") from None

    outputs: dict[Chunk, str] = {}
    shown = [chunk for chunk in chunks if chunk.included]
    codes = [_essence(chunk.code) for chunk in shown]
    matcher = SequenceMatcher(None, codes, [_essence(code) for code, _ in cells], autojunk=False)
    left_over = 0
    for _, start, end, cell_start, cell_end in matcher.get_opcodes():
        # Between cells with the same code lie those whose code is hidden or was edited since.
        if end - start == cell_end - cell_start:
            outputs |= {shown[start + step]: cells[cell_start + step][1] for step in range(end - start)}
        else:
            left_over += sum(bool(re.search(r"\d", output)) for _, output in cells[cell_start:cell_end])
    name = str(files[0].relative_to(root))
    frozen = [
        replace(chunk, stored=Stored(outputs[chunk], elsewhere=name)) if chunk in outputs else chunk
        for chunk in chunks
    ]
    note = f"the output of {left_over} of the cells in {name} belongs to no chunk, and was not checked"
    return frozen, (note,) if left_over else ()


def _essence(code: str) -> str:
    return "".join(re.sub(r"#.*", "", code).split())


def _cells(markdown: str) -> list[tuple[str, str]]:
    """Each rendered cell's code and printed output."""
    cells: list[tuple[list[str], list[str]]] = []
    divs: list[str] = []
    for block in blocks(markdown):
        div = _DIV.fullmatch(block.text) if block.info is None else None
        if div and div[1]:
            divs.append(div[1])
            if re.search(r"\.cell[\s}]", div[1]):
                cells.append(([], []))
        elif div:
            divs = divs[:-1]
        elif block.info is not None and cells and divs:
            if ".cell-code" in block.info:
                cells[-1][0].append(block.text)
            elif re.search(r"cell-output-(stdout|display)", divs[-1]) and not block.info.startswith("{="):
                cells[-1][1].append(block.text)
    return [("".join(code), "".join(output)) for code, output in cells]
