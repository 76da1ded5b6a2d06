"""Jupyter notebooks, format 4, read as plain JSON so that each number keeps its place in the file."""

import json
import json.scanner
import re
from bisect import bisect_right
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from crosscheck.errors import InputError
from crosscheck.lessons.document import (
    Chunk,
    Document,
    Expression,
    Language,
    Span,
    Stored,
    blank,
    language_named,
)
from crosscheck.lessons.markup import readable, rich_beside, visible, with_text
from crosscheck.lessons.reading import projects
from crosscheck.lessons.reading.blocks import blocks
from crosscheck.lessons.reading.options import configured, from_tags, mapping, pipe_options, section
from crosscheck.lessons.reading.prose import running_text
from crosscheck.lessons.reading.settings import uses_decimal_comma
from crosscheck.lessons.reading.tabs import with_tabs

_CHARACTER = re.compile(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.|.", re.S)


class _Located(str):
    """A JSON string that knows where its first character stands, and how it is spelt there."""

    start: int
    raw: str

    @cached_property
    def offsets(self) -> list[int]:
        return [*(character.start() for character in _CHARACTER.finditer(self.raw)), len(self.raw)]


class _Body:
    """The cells' texts end to end."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self.length = 0
        self._starts: list[int] = []
        self._pieces: list[tuple[_Located, int]] = []

    def add(self, strings: list[_Located], cell: int) -> tuple[int, str]:
        start = self.length
        for string in strings:
            self._starts.append(self.length)
            self._pieces.append((string, cell))
            self.length += len(string)
        text = "".join(strings).replace("\r", " ") + "\n\n"
        self.texts.append(text)
        self.length += 2
        return start, text

    def origin(self, offset: int) -> tuple[int, int | None]:
        index = bisect_right(self._starts, offset) - 1
        if index < 0:
            return 0, None
        string, cell = self._pieces[index]
        return string.start + string.offsets[min(offset - self._starts[index], len(string.offsets) - 1)], cell


def read(path: Path, text: str) -> Document:
    try:
        notebook = _parse(text)
        if notebook["nbformat"] != 4:
            raise InputError(
                f"cannot read {path}: it has notebook format {notebook['nbformat']}, not 4;"
                " `jupyter nbconvert --to notebook` converts older ones"
            )
        return _document(path, text, notebook)
    except json.JSONDecodeError as error:
        raise InputError(f"cannot read {path}: line {error.lineno} is not valid JSON ({error.msg})") from None
    except (KeyError, TypeError, AttributeError, RecursionError):
        raise InputError(f"cannot read {path}: it is JSON, but not a Jupyter notebook") from None


def _parse(text: str) -> Any:
    def located(source: str, start: int, strict: bool) -> tuple[_Located, int]:
        value, end = json.decoder.scanstring(source, start, strict)  # type: ignore[attr-defined]
        string = _Located(value)
        string.start, string.raw = start, source[start : end - 1]
        return string, end

    decoder: Any = json.JSONDecoder()
    decoder.parse_string = located
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    return decoder.decode(text)


def _kernel(path: Path, metadata: dict[str, Any]) -> Language:
    spec = metadata.get("kernelspec", {})
    name = spec.get("language") or metadata.get("language_info", {}).get("name")
    if name and not language_named(name):
        raise InputError(f"cannot check {path}: its kernel's language is {name}, not R or Python")
    return language_named(name or spec.get("name")) or "python"


def _document(path: Path, text: str, notebook: dict[str, Any]) -> Document:
    settings = {**notebook.get("metadata", {})}
    kernel = _kernel(path, settings)
    first = "".join(_strings(notebook["cells"][0]["source"])) if notebook["cells"] else ""
    front = re.fullmatch(r"(?s)---\n(.*)\n---\s*", first)
    project = projects.project(path, settings | (mapping(front[1]) if front else {}))
    defaults = section(project.settings, "execute")
    body = _Body()
    prose: list[str] = []
    chunks: list[Chunk] = []
    lines: list[tuple[int, str]] = []
    expressions: list[Expression] = []
    for number, cell in enumerate(notebook["cells"], 1):
        start, source = body.add(_strings(cell["source"]), number)
        if number == 1 and front:
            prose.append(blank(source))
        elif cell["cell_type"] == "markdown":
            found = blocks(source)
            lines += [(start + block.start, block.text) for block in found if block.info is None]
            outside = "\n".join(b.text if b.info is None else blank(source[b.start : b.end]) for b in found)
            words, inline = running_text(outside, inline="`{" in outside, kernel=kernel)
            prose.append(words)
            expressions += [replace(e, span=Span(start + e.start, start + e.span.end)) for e in inline]
        else:
            prose.append(blank(source))
            if cell["cell_type"] == "code" and source.strip():
                chunks.append(_chunk(Chunk(kernel, source, start), cell, body, number, defaults))
                prose += map(blank, body.texts[-2:])  # its output, plain and rich
    return Document(
        path,
        text,
        "".join(body.texts),
        "".join(prose),
        tuple(with_tabs(chunks, lines)),
        tuple(expressions),
        project,
        notebook=True,
        decimal_comma=uses_decimal_comma(project.settings),
        origin=body.origin,
    )


def _chunk(chunk: Chunk, cell: dict[str, Any], body: _Body, number: int, defaults: dict[str, Any]) -> Chunk:
    options = defaults | from_tags(cell.get("metadata", {}).get("tags")) | pipe_options(chunk.code)[0]
    printed: list[_Located] = []
    rich: list[_Located] = []
    text = messages = ""
    for output in cell.get("outputs", []):
        if output["output_type"] == "error":
            options["error"] = True
        elif output.get("name") == "stderr":
            messages += "".join(output["text"])
        elif output["output_type"] == "stream":
            printed += _strings(output["text"])
            text += "".join(_strings(output["text"]))
        elif data := with_text(output.get("data", {})):
            kind = readable(data)
            if strings := _strings(data.get(kind, [])):
                printed += [*strings, _line_end(strings[-1])]
                text += ("".join(strings) if kind == "text/plain" else visible("".join(strings))) + "\n"
            if strings := _strings(data.get(rich_beside(data), [])):
                rich += [*strings, _line_end(strings[-1])]
    start, _ = body.add(printed, number)
    rich_start, markup = body.add(rich, number)
    others = (Stored(visible(markup), rich_start, rich=True),) if rich else ()
    ran = cell.get("execution_count") is not None or printed
    if magic := re.match(r"\s*%%R\b.*", chunk.code):  # rpy2's; our own R runs it
        chunk = replace(
            chunk, language="r", code=blank(magic[0]) + chunk.code[magic.end() :], skipped_lines=1
        )
    stored = Stored(text.replace("\r", " "), start, messages=messages, others=others) if ran else None
    return replace(configured(chunk, options), stored=stored)


def _line_end(last: _Located) -> _Located:
    """A displayed value has no line end of its own, and must not run into the next one."""
    end = _Located("\n")
    end.start, end.raw = last.start + len(last.raw), ""
    return end


def _strings(value: Any) -> list[_Located]:
    strings = value if isinstance(value, list) else [value]
    if not all(isinstance(string, _Located) for string in strings):
        raise TypeError
    return strings
