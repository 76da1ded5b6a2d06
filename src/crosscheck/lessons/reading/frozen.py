"""The rendered Markdown that Quarto keeps in `_freeze`, and which code gave which part of it.

The text that rendering leaves alone lines the two up. Between those lines lie cells, and inline values.
"""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path

from crosscheck.errors import InputError
from crosscheck.files import read_text
from crosscheck.lessons.document import Chunk, Document, Expression, Stored
from crosscheck.lessons.markup import inline_value, visible
from crosscheck.lessons.reading import quarto
from crosscheck.lessons.reading.blocks import blocks
from crosscheck.lessons.reading.options import front_matter
from crosscheck.lessons.reading.rendered import Piece, pieces_of

_MOST_BYTES = 100 * 2**20  # it can hold widgets and their data
_PROMPT = re.compile(r"^\s*(?:[>+] \s*)?")
_ALIKE = 0.6
_MOST_EDITED = 50  # cells in a row that are compared with each other


def load(path: Path) -> tuple[Stored, ...]:
    """HTML comes first, since code runs as it would for that."""
    root = quarto.root(path)
    if root is None or path.suffix.lower() == ".md":
        return ()
    found = []
    folder = root / "_freeze" / path.resolve().relative_to(root).with_suffix("") / "execute-results"
    for file in sorted(folder.glob("*.json"), key=lambda file: (file.stem != "html", file.name)):
        try:
            markdown = json.loads(read_text(file, _MOST_BYTES))["result"]["markdown"]
            markdown = re.sub("\r\n?", "\n", markdown)  # a progress bar leaves lone returns
        except (json.JSONDecodeError, KeyError, TypeError, AttributeError):
            raise InputError(f"cannot read {file}: it is not Quarto's frozen output; render again") from None
        found.append(Stored(markdown, elsewhere=str(file.relative_to(root))))
    return tuple(found)


def outputs(document: Document) -> tuple[dict[Chunk | Expression, Stored], tuple[str, ...]]:
    """What is frozen for each chunk and inline expression, and notes on what belongs to none."""
    formats = [_outputs(document, frozen) for frozen in document.frozen]
    stored = formats[0][0] if formats else {}
    for others, _ in formats[1:]:
        for item, other in others.items():
            first = stored.get(item) or Stored("", elsewhere=other.elsewhere)
            stored[item] = replace(first, others=(*first.others, other))
    return stored, tuple(dict.fromkeys(note for _, notes in formats for note in notes))


def _outputs(document: Document, frozen: Stored) -> tuple[dict[Chunk | Expression, Stored], tuple[str, ...]]:
    name = frozen.elsewhere
    inline = [e for e in document.expressions if not e.annotation and not e.caption]
    source, rendered = _source(document), list(pieces_of(frozen.text))
    texts: dict[Chunk | Expression, str] = {}
    cell_of: dict[Chunk, Piece] = {}
    left_over: list[int] = []
    matcher = SequenceMatcher(None, [p.key for p in source], [p.key for p in rendered], autojunk=False)
    for tag, start, end, rendered_start, rendered_end in matcher.get_opcodes():
        ours, theirs = source[start:end], rendered[rendered_start:rendered_end]
        cells = [piece for piece in theirs if piece.is_cell]
        pairs = list(_paired([piece for piece in ours if piece.is_cell], cells))
        texts |= {own.chunk: _output(own, cell) for own, cell in pairs if own.chunk}
        cell_of |= {own.chunk: cell for own, cell in pairs if own.chunk}
        place = source[min(start, len(source) - 1)].start if source else 0
        used = {id(cell) for _, cell in pairs}
        left_over += [place for cell in cells if id(cell) not in used and re.search(r"\d", cell.output)]
        if tag != "equal":
            lines = [piece.text for piece in theirs if not piece.is_cell]
            texts |= dict(_inline_values([piece for piece in ours if not piece.is_cell], inline, lines))
            # With `results: asis` there is no cell around what a chunk prints.
            raw = [piece.chunk for piece in ours if piece.chunk and piece.chunk.as_is]
            if len(raw) == 1 and lines and all(piece.is_cell for piece in ours):
                texts[raw[0]] = texts.get(raw[0], "") + visible("\n".join(lines))
    by_key = {chunk.key: cell for chunk, cell in cell_of.items()}
    captions = [expression for expression in document.expressions if expression.caption]
    for expression in captions:
        key, option = expression.caption or ("", "")
        if key in by_key and (caption := by_key[key].caption(option)):
            texts[expression] = inline_value(caption)
    unpaired = [expression.start for expression in inline if expression not in texts]
    as_is = [chunk.start for chunk in document.chunks if chunk.as_is and chunk not in texts]
    widgets = [chunk.start for chunk, cell in cell_of.items() if cell.has_table_widget]
    notes = (
        *document.not_compared("interactive table", "only a browser shows its numbers", widgets),
        *document.not_compared("output", f"{name} has it, but no chunk does", left_over),
        *document.not_compared("inline value", f"the text around it is not in {name}", unpaired),
        *document.not_compared(
            "caption", f"it is not in {name}", [e.start for e in captions if e not in texts]
        ),
        *document.not_compared("output", f"it cannot be told from the text in {name}", as_is),
    )
    said: dict[Chunk | Expression, str] = {chunk: cell.messages for chunk, cell in cell_of.items()}
    return {
        item: Stored(text, elsewhere=name, messages=said.get(item, "")) for item, text in texts.items()
    }, notes


def _source(document: Document) -> list[Piece]:
    found = blocks(document.body, front_matter(document.body)[1], knitr=True)
    pieces = [Piece(b.text, start=b.start) for b in found if b.info is None and b.text.strip()]
    pieces += [Piece(chunk.code, True, chunk.start, chunk) for chunk in document.chunks if chunk.included]
    return sorted(pieces, key=lambda piece: piece.start)


def _output(own: Piece, cell: Piece) -> str:
    """With `collapse`, output stands among the code. Unmarked, it shows only if the code is unedited."""
    code, lines = ([_PROMPT.sub("", line).rstrip() for line in p.text.split("\n")] for p in (own, cell))
    written = set(code)
    unedited = own.chunk and own.chunk.collapsed and written <= {"", *lines}
    added = [line for line in lines if line not in written]
    marked = [line for line in added if line.startswith(("#>", "## ", "[1] "))]
    printed = marked if marked and marked[0][0] == "#" else added if unedited else marked
    return "".join(line + "\n" for line in printed) + cell.output


def _paired(chunks: list[Piece], cells: list[Piece]) -> Iterator[tuple[Piece, Piece]]:
    """Cells whose code is hidden or was edited since go by their order, else by their likeness."""
    if len(chunks) == len(cells):
        yield from zip(chunks, cells, strict=True)
        return
    scores = [
        (SequenceMatcher(None, chunk.key[:1000], cell.key[:1000]).ratio(), i, j)
        for i, chunk in enumerate(chunks[:_MOST_EDITED])
        for j, cell in enumerate(cells[:_MOST_EDITED])
    ]
    score, i, j = max(scores, key=lambda scored: scored[0], default=(0, 0, 0))
    if score >= _ALIKE:
        yield from _paired(chunks[:i], cells[:j])
        yield chunks[i], cells[j]
        yield from _paired(chunks[i + 1 :], cells[j + 1 :])


def _inline_values(
    ours: list[Piece], inline: Sequence[Expression], lines: list[str]
) -> Iterator[tuple[Expression, str]]:
    position = 0
    for line in ours:
        end = line.start + len(line.text)
        first, last = (bisect_left(inline, edge, key=lambda e: e.start) for edge in (line.start, end))
        here = inline[first:last]
        edges = [0, *(edge - line.start for expression in here for edge in expression.span), len(line.text)]
        words = [line.text[start:end] for start, end in list(pairwise(edges))[::2]]
        if not here or not all(words[1:-1]) or (not "".join(words).strip() and len(ours) != len(lines)):
            continue
        for index in range(position, min(len(lines), position + _MOST_EDITED)):
            if values := _between(words, lines[index]):
                position = index + 1
                yield from zip(here, map(inline_value, values), strict=True)
                break


def _between(words: list[str], line: str) -> list[str]:
    """What stands between the words, if the line has them all."""
    head, tail, line = words[0], words[-1].rstrip(), line.rstrip()
    if not line.startswith(head) or not line[len(head) :].endswith(tail):
        return []
    rest, values = line[len(head) : len(line) - len(tail)], []
    for word in words[1:-1]:
        value, found, rest = rest.partition(word)
        if not found:
            return []
        values.append(value)
    return [*values, rest]
