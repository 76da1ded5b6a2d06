"""Quarto, R Markdown, MyST and plain Markdown."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path

from crosscheck.files import read_text
from crosscheck.lessons.document import Chunk, Document, Language, blank, language_named
from crosscheck.lessons.reading import frozen, including, knitr, pasted, projects, quarto
from crosscheck.lessons.reading.blocks import Block, blocks
from crosscheck.lessons.reading.options import Header, configured, front_matter, header, mapping, section
from crosscheck.lessons.reading.prose import running_text
from crosscheck.lessons.reading.settings import uses_decimal_comma
from crosscheck.lessons.reading.tabs import with_tabs
from crosscheck.lessons.sources import Project
from crosscheck.text import printable

_SKIP = re.compile(r"[\s>]*<!--=\s*skip\s*-->\s*")
_R_CHUNK = re.compile(r"(?m)^[\t >]*+`{3,}+\s*\{[rR][ ,}]")
_SHELLS = ("bash", "sh", "zsh")


@dataclass(frozen=True)
class _Context:
    """What decides how a lesson's fences are read."""

    path: Path
    project: Project
    kernel: Language
    knitted: bool


@dataclass
class _Part:
    """A lesson's code. `edits` turn its text into what knitr gets, and `outputs` hold stored output."""

    found: list[Block]
    rendered: bool
    chunks: list[Chunk] = field(default_factory=list)
    edits: list[knitr.Edit] = field(default_factory=list)
    outputs: list[Block] = field(default_factory=list)
    strays: list[Block] = field(default_factory=list)


def read(path: Path, own_text: str) -> Document:
    front, start = front_matter(own_text)
    project = projects.project(path, mapping(front))
    stretches = including.stretches(path, own_text, project)
    text = "".join(stretch.text for stretch in stretches)
    spec = section(project.settings, "kernelspec") or section(project.settings, "jupyter", "kernelspec")
    kernel: Language = language_named(spec.get("language")) or language_named(spec.get("name")) or "python"
    engine = project.settings.get("engine", "jupyter" if "jupyter" in mapping(front) else None)
    knitted = path.suffix.lower() == ".rmd" or engine == "knitr" or bool(project.chapters)
    knitted |= engine != "jupyter" and bool(_R_CHUNK.search(text))
    part = _part(_Context(path, project, kernel, knitted), text)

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
    for child, run in groupby(stretches, lambda stretch: stretch.child):
        if child and (pieces := list(run)):  # from the line end before it, ahead of all edits inside
            edits.append((pieces[0].start - 1, pieces[-1].start + len(pieces[-1].text), ""))
    document = Document(
        path,
        own_text,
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
        stretches=stretches,
    )
    note = document.not_compared("block", "no code stands right above", [block.inner for block in strays])
    read_children = {stretch.start - 1 for stretch in stretches if stretch.child}
    unread = [
        b.start for b in fences if knitr.runs(b) and including.has_child(b) and b.end not in read_children
    ]
    included = document.not_compared("included file", "code chooses it, so its prose is not read", unread)
    return replace(document, notes=(*(note if chunks else ()), *included))


def _part(context: _Context, text: str) -> _Part:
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
        head, key = headers.get(block), str(block.start)
        if head is None:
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


def _without(text: str, spans: Iterable[Sequence[int]]) -> str:
    return knitr.edited(text, [(start, end, blank(text[start:end])) for start, end in spans])
