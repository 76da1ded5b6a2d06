"""Splitting Markdown into fences and lines of text.

A CommonMark parser will not do: knitr finds chunks line by line, also inside HTML blocks and at any indent.
"""

import re
from dataclasses import dataclass

_OPENING = re.compile(r"(?P<indent>[ \t>]*+)(?P<mark>`{3,}+|~{3,}+)[ \t]*+(?P<info>.*)")
# MyST directives whose content is Markdown again.
_CONTAINER = re.compile(
    r"\{(admonition|attention|caution|danger|dropdown|error|exercise.*|hint|important|margin|math|note|only"
    r"|prf:.*|seealso|sidebar|solution.*|tab.*|list-table|tip|toggle|topic|warning|card|grid.*|div)\}"
)


@dataclass(frozen=True)
class Block:
    """A line of text or, if it has `info`, a fence, whose content is `text` and lies at `inner`."""

    start: int
    end: int
    text: str
    info: str | None = None
    inner: int = 0
    indent: str = ""


def blocks(text: str, start: int = 0) -> list[Block]:
    lines = [Block(m.start(), m.end(), m[0]) for m in re.compile(r"(?m)^.*$").finditer(text, start)]
    found: list[Block] = []
    containers: list[str] = []
    position = 0
    while position < len(lines):
        line = lines[position]
        position += 1
        opening = _OPENING.fullmatch(line.text.rstrip())
        if not opening or ("`" in opening["info"] and not re.fullmatch(r"\{.*\}", opening["info"])):
            found.append(line)
        elif _CONTAINER.match(opening["info"]):
            containers.append(opening["mark"])
            found.append(line)
        elif containers and not opening["info"] and opening["mark"] == containers[-1]:
            containers.pop()
            found.append(line)
        else:
            closing = re.compile(rf"[ \t>]*{opening['mark']}{opening['mark'][0]}*\s*")
            while position < len(lines) and not closing.fullmatch(lines[position].text):
                position += 1
            last = lines[position] if position < len(lines) else Block(len(text), len(text), "")
            inner = min(line.end + 1, last.start)
            content = text[inner : last.start]
            if ">" in opening["indent"]:
                content = re.sub(r"(?m)^[ \t]*>(?: ?>)*", lambda quote: " " * len(quote[0]), content)
            found.append(Block(line.start, last.end, content, opening["info"], inner, opening["indent"]))
            position += 1
    return found
