"""Splitting Markdown into fences and lines of text.

A CommonMark parser finds the fences. Only knitr's chunks are found as knitr finds them, line by line,
since it runs them wherever they stand.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from markdown_it import MarkdownIt

# Pandoc and MkDocs see fences in HTML and at any indent, too.
_PARSER = MarkdownIt("commonmark").disable(["code", "html_block", "reference", "inline"])
_KNITR_BEGIN = re.compile(r"(?P<indent>[\t >]*+)(?P<mark>`{3,}+)\s*(?P<info>\{\w+( *[ ,].*)?\})\s*")
# MyST's directives and bookdown's engines whose content is Markdown again.
_CONTAINER = re.compile(
    r"\{(admonition|attention|caution|danger|dropdown|error|exercise[\w-]*|hint|important|margin|math|note|only"
    r"|prf:\w+|seealso|sidebar|solution[\w-]*|tab[\w-]*|(list|csv)-table|tip|toggle|topic|warning|card|grid[\w-]*"
    r"|div|container|epigraph|(glue:)?figure(-md)?|panels|asis|block2?|theorem|lemma|corollary|proposition"
    r"|conjecture|definition|example|hypothesis|proof|remark)[\s,}]"
)
_DEEPEST = 10


@dataclass(frozen=True)
class Block:
    """A line of text or, if it has `info`, a fence, whose content is `text` and lies at `inner`.

    In a fence's text, spaces stand for the marks of the quote or list that holds it.
    """

    start: int
    end: int
    text: str
    info: str | None = None
    inner: int = 0
    header_end: int = 0


@dataclass(frozen=True)
class _Fence:
    first: int  # the line that opens it
    last: int
    info: str
    lines: list[str]


def blocks(text: str, start: int = 0, *, knitr: bool = False) -> list[Block]:
    lines = text[start:].split("\n")
    offsets = list(accumulate((len(line) + 1 for line in lines), initial=start))
    chunks = list(_knitr_chunks(lines)) if knitr else []
    rest = list(lines)
    for chunk in chunks:
        rest[chunk.first : chunk.last + 1] = [""] * (chunk.last + 1 - chunk.first)
    fences = [*chunks, *_fences(rest, 0, _DEEPEST)]
    covered = {line for fence in fences for line in range(fence.first, fence.last + 1)}
    found = [Block(offsets[n], offsets[n + 1] - 1, line) for n, line in enumerate(lines) if n not in covered]
    for fence in fences:
        inner, end = min(offsets[fence.first + 1], len(text)), offsets[fence.last + 1] - 1
        content = "".join(line + "\n" for line in fence.lines)[: len(text) - inner]
        header_end = offsets[fence.first] + len(lines[fence.first].rstrip())
        found.append(Block(offsets[fence.first], end, content, fence.info, inner, header_end))
    return sorted(found, key=lambda block: block.start)


def _fences(lines: list[str], first: int, depth: int) -> Iterator[_Fence]:
    for token in _PARSER.parse("\n".join(lines) + "\n"):
        if token.type != "fence" or not token.map:
            continue
        begin, end = token.map
        kept = token.content.split("\n")[:-1]
        inside = [
            re.sub(r"\S", " ", line[: len(line) - len(own.lstrip())]) + own.lstrip()
            for own, line in zip(kept, lines[begin + 1 : end], strict=False)
        ]
        if depth and _CONTAINER.match(token.info.strip()):
            yield from _fences(inside, first + begin + 1, depth - 1)
        else:
            yield _Fence(first + begin, first + min(end, len(lines)) - 1, token.info.strip(), inside)


def _knitr_chunks(lines: list[str]) -> Iterator[_Fence]:
    position = 0
    while position < len(lines):
        first, position = position, position + 1
        opening = _KNITR_BEGIN.fullmatch(lines[first])
        if not opening or _CONTAINER.match(opening["info"]):
            continue
        ending = re.compile(
            rf"[\t >]*{opening['mark']}\s*$|(?P<next>{opening['indent']}{opening['mark']}\s*\{{\w)"
        )
        end = None
        while position < len(lines) and not (end := ending.match(lines[position])):
            position += 1
        inside = lines[first + 1 : position]
        if quotes := opening["indent"].count(">"):
            marks = re.compile(rf"^(?:[ \t]*>){{1,{quotes}}}")
            inside = [marks.sub(lambda quote: " " * len(quote[0]), line) for line in inside]
        position += bool(end and not end["next"])
        yield _Fence(first, position - 1, opening["info"], inside)
