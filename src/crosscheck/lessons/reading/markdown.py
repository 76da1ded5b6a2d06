"""Quarto, R Markdown, MyST and plain Markdown."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from crosscheck.errors import InputError
from crosscheck.files import read_text
from crosscheck.lessons.document import Chunk, Document, Language, Project, blank, language_named
from crosscheck.lessons.reading import frozen, knitr, pasted, projects, quarto
from crosscheck.lessons.reading.blocks import Block, blocks
from crosscheck.lessons.reading.options import Header, configured, front_matter, header, mapping, section
from crosscheck.lessons.reading.prose import running_text
from crosscheck.lessons.reading.settings import uses_decimal_comma
from crosscheck.lessons.reading.tabs import with_tabs
from crosscheck.text import printable

_SKIP = re.compile(r"[\s>]*<!--=\s*skip\s*-->\s*")
_R_CHUNK = re.compile(r"(?m)^[\t >]*+`{3,}+\s*\{[rR][ ,}]")
_CHILD = re.compile(r"\bchild\s*=")
_SHELLS = ("bash", "sh", "zsh")


@dataclass(frozen=True)
class _Context:
    """What a lesson shares with the files that it includes."""

    path: Path
    project: Project
    kernel: Language
    knitted: bool


@dataclass
class _Part:
    """One file's code. `edits` turn its text into what knitr gets, and `outputs` hold stored output."""

    found: list[Block]
    rendered: bool
    chunks: list[Chunk] = field(default_factory=list)
    edits: list[knitr.Edit] = field(default_factory=list)
    outputs: list[Block] = field(default_factory=list)
    strays: list[Block] = field(default_factory=list)
    inclusions: list[int] = field(default_factory=list)  # where other files' text comes in


def read(path: Path, text: str) -> Document:
    front, start = front_matter(text)
    project = projects.project(path, mapping(front))
    spec = section(project.settings, "kernelspec") or section(project.settings, "jupyter", "kernelspec")
    kernel: Language = language_named(spec.get("language")) or language_named(spec.get("name")) or "python"
    engine = project.settings.get("engine", "jupyter" if "jupyter" in mapping(front) else None)
    knitted = path.suffix.lower() == ".rmd" or engine == "knitr" or bool(project.chapters)
    knitted |= engine != "jupyter" and _has_r_chunk(path, text, {path.resolve()})
    part = _part(_Context(path, project, kernel, knitted), text, (path.resolve(),), "")

    fences = [block for block in part.found if block.info is not None]
    outside = _without(text, [(0, start), *((b.start, b.end) for b in (*fences, *part.outputs))])
    prose, expressions = running_text(outside, inline=part.rendered, kernel=kernel)
    chunks, strays = part.chunks, part.strays
    if not part.rendered:  # knitr runs a chunk even inside a comment, but a plain fence there is simply gone
        edges = [
            edge for comment in re.finditer(r"(?s)<!--.*?(?:-->|\Z)", outside) for edge in comment.span()
        ]
        chunks = [chunk for chunk in chunks if bisect_right(edges, chunk.start) % 2 == 0]
        strays = [block for block in strays if bisect_right(edges, block.start) % 2 == 0]
    chunks = with_tabs(chunks, [(block.start, block.text) for block in part.found if block.info is None])
    edits = [(0, start, blank(text[:start])), *part.edits, *map(knitr.for_expression, expressions)]
    document = Document(
        path,
        text,
        text,
        prose,
        tuple(chunks),
        tuple(expressions),
        project,
        notebook=part.rendered and not knitted,
        decimal_comma=uses_decimal_comma(project.settings),
        front_matter=front,
        knitr=knitr.edited(text, edits) if knitted and (chunks or expressions) else "",
        frozen=frozen.load(path),
    )
    note = document.not_compared("block", "no code stands right above", [block.inner for block in strays])
    included = document.not_compared("included file", "only its code is checked", part.inclusions)
    return replace(document, notes=(*(note if chunks else ()), *included))


def _has_r_chunk(path: Path, text: str, seen: set[Path]) -> bool:
    for name in quarto.INCLUDE.findall(text):
        target = quarto.included(path, name).resolve()
        if target not in seen and target.is_file():
            seen.add(target)
            if _has_r_chunk(path, read_text(target), seen):
                return True
    return bool(_R_CHUNK.search(text))


def _part(context: _Context, text: str, within: tuple[Path, ...], prefix: str) -> _Part:
    """`within` lists this file and those that include it. Its chunks' keys start with `prefix`."""
    quarto_or_knitr = context.knitted or context.path.suffix.lower() != ".md"
    found = blocks(text, front_matter(text)[1], knitr=quarto_or_knitr)
    headers = {
        block: header(block.info, block.text, context.kernel) for block in found if block.info is not None
    }
    # Where the renderer runs some fences, the plain ones are only for show.
    part = _Part(
        found, quarto_or_knitr or any(head.executable and head.language for head in headers.values())
    )
    skip, taken = False, set[Block]()
    for index, block in enumerate(found):
        head, key = headers.get(block), f"{prefix}{block.start}"
        if head is None:
            if include := quarto.INCLUDE.fullmatch(block.text):
                _include(context, part, block, include[1], within, key)
            skip = bool(_SKIP.fullmatch(block.text)) or (skip and not block.text.strip(" \t>"))
            continue
        if not head.name and not part.rendered and block.text.lstrip().startswith(">>> "):
            head = replace(head, language="python")
        if block in taken:
            pass
        elif head.language and (head.executable or not part.rendered):
            below, shown = pasted.output_after(found, index, headers)
            taken.update(shown)
            part.outputs += shown
            chunk = _chunk(context, part, block, head, key)
            chunk = replace(chunk, enabled=chunk.enabled and not skip)
            part.chunks += [chunk] if chunk.borrowed else pasted.with_output(chunk, below)
        elif head.executable and head.name in _SHELLS:
            lines = len(block.text.strip().splitlines())
            part.chunks.append(Chunk("python", block.text, block.inner, enabled=False, skipped_lines=lines))
        elif pasted.is_plain(block, head) and re.search(r"\d\.\d", block.text):
            part.strays.append(block)
        skip = False
    return part


def _chunk(context: _Context, part: _Part, block: Block, head: Header, key: str) -> Chunk:
    assert head.language is not None
    chunk = Chunk(
        head.language,
        block.text[head.length :],
        block.inner + head.length,
        tentative=not head.executable,
        key=key,
    )
    if context.knitted:
        part.edits.append(knitr.for_chunk(block, key))
        part.inclusions += [block.start] * ("child" in head.options or bool(_CHILD.search(block.info or "")))
    if not (context.knitted and knitr.runs(block)):
        chunk = configured(chunk, section(context.project.settings, "execute") | head.options)
    if isinstance(name := head.options.get("load"), str) and chunk.enabled:  # MyST
        return replace(
            chunk, code=read_text(context.path.parent / printable(name)), start=block.start, borrowed=name
        )
    if names := quarto.INCLUDE.findall(chunk.code):
        code = quarto.INCLUDE.sub(
            lambda found: read_text(quarto.included(context.path, found[1])), chunk.code
        )
        part.edits.append((chunk.start, chunk.start + len(chunk.code), code))
        return replace(chunk, code=code, borrowed=", ".join(names))
    return chunk


def _include(
    context: _Context, part: _Part, block: Block, name: str, within: tuple[Path, ...], key: str
) -> None:
    """Add an included file's code, as hidden chunks at the place of the include."""
    target = quarto.included(context.path, name)
    if target.resolve() in within:
        raise InputError(f"cannot read {context.path}: it includes {name}, which includes it in turn")
    text = read_text(target)
    inner = _part(context, text, (*within, target.resolve()), f"{key}_")
    outside = "\n".join(b.text for b in inner.found if b.info is None)
    if inner.inclusions or re.search(r"\d[.,]\d", outside) or any(chunk.stored for chunk in inner.chunks):
        part.inclusions.append(block.start)
    part.chunks += [
        replace(chunk, start=block.start, borrowed=chunk.borrowed or name, stored=None)
        for chunk in inner.chunks
    ]
    part.edits.append(
        (block.start, block.end, knitr.edited(text, [(0, front_matter(text)[1], ""), *inner.edits]))
    )


def _without(text: str, spans: Iterable[Sequence[int]]) -> str:
    return knitr.edited(text, [(start, end, blank(text[start:end])) for start, end in spans])
