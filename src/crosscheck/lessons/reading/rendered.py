"""The cells and the lines of text in the Markdown that Quarto makes of a lesson."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter

from crosscheck.lessons.document import Chunk
from crosscheck.lessons.markup import visible
from crosscheck.lessons.reading.blocks import Block, blocks
from crosscheck.lessons.reading.options import front_matter

_DIV = re.compile(r"[\s>]*:{3,}\s*(.*)")
_FIGURE = re.compile(r"\s*!\[(.*)\]\(")
_ATTRIBUTE = re.compile(r"""\b((?:fig|tbl|lst)-\w+)=(['"])((?:\\.|(?!\2)[^\\])*+)\2""")
_TABLE_WIDGET = re.compile(r'class="(?:datatables|reactable) html-widget')


@dataclass
class Piece:
    """A line of text, or a cell. In the source a cell is its `chunk`; rendered, it has `output`."""

    text: str
    is_cell: bool = False
    start: int = 0
    chunk: Chunk | None = None
    parts: list[tuple[bool, str]] = field(default_factory=list)  # whether it is markup, and its text
    messages: str = ""
    captions: list[tuple[str, str]] = field(default_factory=list)  # the option, and its text

    def caption(self, option: str) -> str:
        """Unless a caption stands below all figures, those of the single ones come from `fig-cap`."""
        texts = [text for name, text in self.captions if name == option]
        if option == "fig-cap" and not texts:
            return self.caption("fig-subcap")
        return "\n".join(dict.fromkeys(texts))

    @property
    def has_table_widget(self) -> bool:
        return any(markup and _TABLE_WIDGET.search(text) for markup, text in self.parts)

    @property
    def output(self) -> str:
        runs = (
            (markup, "".join(text for _, text in run)) for markup, run in groupby(self.parts, itemgetter(0))
        )
        return "".join(visible(text) if markup else text for markup, text in runs)

    @property
    def key(self) -> str:
        return "\n" + "".join(re.sub(r"#.*", "", self.text).split()) if self.is_cell else self.text.strip()


def pieces_of(markdown: str) -> Iterator[Piece]:
    cell, divs = Piece(""), list[str]()
    for block in blocks(markdown, front_matter(markdown)[1]):
        div = _DIV.fullmatch(block.text) if block.info is None else None
        if not divs and div and re.search(r"\.cell[\s}]|^cell\s*$", div[1]):
            cell, divs = Piece("", is_cell=True, captions=_attributes(div[1])), [div[1]]
        elif not divs:
            if block.info is None and block.text.strip():
                yield Piece(block.text)
            elif block.info == "{=html}":
                yield Piece(visible(block.text))
        elif div:
            divs = [*divs, div[1]] if div[1] else divs[:-1]
            if not divs:
                yield cell
        elif len(divs) == 1 and block.info is None and "#fig-" in divs[0] and cell.caption("fig-subcap"):
            cell.captions += [("fig-cap", block.text)] * bool(block.text.strip())
        else:
            _add(cell, block, " ".join(divs[1:]))


def _attributes(text: str) -> list[tuple[str, str]]:
    return [(name, value) for name, _, value in _ATTRIBUTE.findall(text)]


def _add(cell: Piece, block: Block, classes: str) -> None:
    if block.info and ".cell-code" in block.info:
        cell.text += block.text
    elif "cell-output-stderr" in classes:
        cell.messages += re.sub(r"^\s*Warning(?: in .*?)?:\s", "", block.text)
    elif "cell-output-error" in classes:
        return
    elif block.info is None and (figure := _FIGURE.match(block.text)):
        cell.captions += [("fig-subcap", figure[1]), *_attributes(block.text)]
    elif block.info is None or block.info.startswith("{="):
        cell.parts.append((True, block.text + "\n"))
    else:
        cell.parts.append((False, block.text))
