"""Quarto, R Markdown, MyST and plain Markdown."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from crosscheck.errors import InputError
from crosscheck.files import read_text
from crosscheck.lessons.document import Chunk, Document, Language, Stored, blank, language_named
from crosscheck.lessons.reading import quarto
from crosscheck.lessons.reading.blocks import Block, blocks
from crosscheck.lessons.reading.code import shows_error, with_pasted_output, without_magics
from crosscheck.lessons.reading.options import Code, Header, header, knitr_options, mapping, section
from crosscheck.lessons.reading.prose import running_text
from crosscheck.lessons.reading.settings import uses_decimal_comma
from crosscheck.lessons.reading.tabs import with_tabs

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?!\n)(.*?\n)(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_OUTPUT_FENCES = (
    "",
    "text",
    "txt",
    "plaintext",
    "plain",
    "output",
    "out",
    "console",
    "none",
    "stdout",
    "rout",
)
_OUTPUT_LABEL = re.compile(
    r"[\s*_#]*(?:(?:the )?(?:output|result|out|ausgabe|ergebnis|salida|resultado|sortie|kimenet)"
    r"s?(?: is)?)?[\s*_:]*"
    r"|\s*(?::::.*|</?div\b[^>]*>|<!--.*-->|!\[.*)\s*",
    re.I,
)
_CODE = re.compile(r"(?m)^ *(?:>>> |[\w.]+ <- |import \w|library\()")
_SKIP = re.compile(r"\s*<!--=\s*skip\s*-->\s*")
_INCLUDE = re.compile(r"""\s*\{\{<\s*include\s+["']?([^"'>]+?)["']?\s*>\}\}\s*""")
_DEFAULTS = re.compile(r"(?m)^[ \t]*(?:knitr::)?opts_chunk\$set\(((?:[^()]|\([^()]*\))*)\)")


def read(path: Path, text: str, within: tuple[Path, ...] = ()) -> Document:
    """`within` lists the files that include this one."""
    front = _FRONT_MATTER.match(text)
    settings = quarto.settings(path, mapping(front[1]) if front else {})
    spec = section(settings, "kernelspec")
    kernel: Language = language_named(spec.get("language")) or language_named(spec.get("name")) or "python"
    found = blocks(text, front.end() if front else 0)
    headers = {block: header(block.info, block.text, kernel) for block in found if block.info is not None}
    # Where the renderer runs some fences, the plain ones are only for show.
    rendered = path.suffix.lower() != ".md" or any(h.executable and h.language for h in headers.values())

    chunks, outputs = _chunks(path, found, headers, settings, rendered, within)
    kept = [blank(text[: found[0].start] if found else text)]
    for block in found:
        hidden = block.info is not None or block in outputs
        kept.append((blank(text[block.start : block.end]) if hidden else block.text) + "\n")
    outside = "".join(kept)[: len(text)]
    prose, expressions = running_text(outside, inline=rendered, kernel=kernel)
    if not rendered:  # knitr runs a chunk even inside a comment, but a plain fence there is simply gone
        comments = [comment.span() for comment in re.finditer(r"(?s)<!--.*?(?:-->|\Z)", outside)]
        edges = [edge for span in comments for edge in span]
        chunks = [chunk for chunk in chunks if bisect_right(edges, chunk.start) % 2 == 0]
    chunks = with_tabs(chunks, [(block.start, block.text) for block in found if block.info is None])
    chunks, notes = quarto.with_frozen_output(path, chunks)
    knitr = path.suffix.lower() == ".rmd" or any(chunk.language == "r" for chunk in chunks)
    parameters = {
        str(name): value.get("value") if isinstance(value, dict) else value
        for name, value in section(settings, "params").items()
    }
    return Document(
        path,
        text,
        text,
        prose,
        tuple(chunks),
        tuple(expressions),
        notebook=rendered and not knitr,
        decimal_comma=uses_decimal_comma(settings),
        parameters=parameters,
        notes=notes,
    )


def _chunks(
    path: Path,
    found: Sequence[Block],
    headers: dict[Block, Header],
    settings: dict[str, Any],
    rendered: bool,
    within: tuple[Path, ...],
) -> tuple[list[Chunk], set[Block]]:
    """The chunks, and the blocks that hold their output."""
    defaults = section(settings, "knitr", "opts_chunk") | section(settings, "execute")
    labelled = {
        str(head.options.get("label")): block.text for block, head in headers.items() if block.text.strip()
    }
    chunks: list[Chunk] = []
    outputs: set[Block] = set()
    skip = False
    for index, block in enumerate(found):
        head = headers.get(block)
        if head is None:
            if included := _INCLUDE.fullmatch(block.text):
                chunks += _included(path, included[1], block.start, within)
            skip = bool(_SKIP.fullmatch(block.text)) or (skip and not block.text.strip())
            continue
        options = defaults | head.options
        if (
            head.language is None
            and not head.name
            and not rendered
            and block.text.lstrip().startswith(">>> ")
        ):
            head = replace(head, language="python")
        if head.language and block not in outputs and (head.executable or not rendered):
            chunk = configured(
                Chunk(head.language, block.text[head.length :], block.inner + head.length), options
            )
            chunk = replace(chunk, tentative=not head.executable, enabled=chunk.enabled and not skip)
            if (
                isinstance(child := options.get("child"), str)
                and not isinstance(child, Code)
                and chunk.enabled
            ):
                chunks += _included(path, child, block.start, within)
            if shown := _output_after(found, index, headers, indented=not head.executable):
                outputs.update(shown)
                stored = _stored(shown)
                chunk = replace(chunk, stored=stored, may_fail=chunk.may_fail or shows_error(stored.text))
            chunk = _with_borrowed_code(path, chunk, options, labelled)
            chunks += map(without_magics, with_pasted_output(chunk))
            for call in _DEFAULTS.finditer(chunk.code if chunk.enabled else ""):
                defaults |= knitr_options(call[1])
        elif head.executable and head.name in ("bash", "sh", "zsh"):
            lines = len(block.text.strip().splitlines())
            chunks.append(Chunk("python", block.text, block.inner, enabled=False, skipped_lines=lines))
        skip = False
    return chunks, outputs


def configured(chunk: Chunk, options: dict[str, Any]) -> Chunk:
    """The chunk under its `eval` and `error` options."""
    wanted = options.get("eval", True)
    return replace(
        chunk,
        enabled=wanted is True or wanted is None or isinstance(wanted, Code),
        condition=wanted if isinstance(wanted, Code) else "",
        may_fail=options.get("error") is True,
        included=options.get("include") is not False,
    )


def _output_after(
    found: Sequence[Block], index: int, headers: dict[Block, Header], *, indented: bool
) -> list[Block]:
    """The plain fences and indented lines that follow a chunk with nothing but a label in between."""
    shown: list[Block] = []
    indent = found[index].indent + "    "
    for position in range(index + 1, len(found)):
        block = found[position]
        if block.info is not None:
            knitted = (
                all(line.startswith(("##", "#>")) for line in block.text.splitlines()) and "[1]" in block.text
            )
            plain = headers[block].name in _OUTPUT_FENCES and not _CODE.search(block.text)
            if not (plain or knitted):
                break
            shown.append(block)
        elif indented and block.text.startswith(indent) and block.text.strip():
            shown.append(block)
        elif len(block.text) > 500 or not _OUTPUT_LABEL.fullmatch(block.text):
            break
    return shown


def _stored(shown: Sequence[Block]) -> Stored:
    start = shown[0].start
    pieces, end = [], start
    for block in shown:
        inner = block.start if block.info is None else block.inner
        pieces.append("\n" * (inner - end) + block.text)
        end = inner + len(block.text)
    return Stored("".join(pieces), start)


def _with_borrowed_code(path: Path, chunk: Chunk, options: dict[str, Any], labelled: dict[str, str]) -> Chunk:
    """knitr's ways to reuse code: `file`, `ref.label` and `<<label>>`."""
    if not chunk.enabled:
        return chunk
    if isinstance(name := options.get("file"), str) and not isinstance(name, Code):
        return replace(chunk, code=read_text(path.parent / name), borrowed=name)
    if (
        not chunk.code.strip()
        and (label := str(options.get("ref.label", options.get("label", "")))) in labelled
    ):
        return replace(chunk, code=labelled[label], borrowed=f"chunk {label}")
    code = re.sub(
        r"(?m)^[ \t]*<<(.+)>>[ \t]*$", lambda reference: labelled.get(reference[1], reference[0]), chunk.code
    )
    return chunk if code == chunk.code else replace(chunk, code=code, borrowed="reused chunks")


def _included(path: Path, name: str, start: int, within: tuple[Path, ...]) -> list[Chunk]:
    """An included file's code, as hidden chunks at the place of the include."""
    target = quarto.project(path) / name[1:] if name.startswith("/") else path.parent / name
    if target.resolve() in within:
        raise InputError(f"cannot read {path}: it includes {name}, which includes it in turn")
    inner = read(target, read_text(target), (*within, path.resolve()))
    return [replace(chunk, start=start, borrowed=name, stored=None, tabs=None) for chunk in inner.chunks]
