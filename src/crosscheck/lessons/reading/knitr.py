"""The text that knitr gets: the lesson's, with a key on each chunk and for each inline expression."""

import re
from collections.abc import Iterable

from crosscheck.lessons.document import Expression
from crosscheck.lessons.reading.blocks import Block

Edit = tuple[int, int, str]  # from, to, and what to put there


def runs(block: Block) -> bool:
    """Whether it is one of knitr's chunks, and not a cell that runs in the reader's browser."""
    return bool(re.match(r"\{(?:[rR]|python)[ ,}]", block.info or ""))


def key_of(expression: Expression) -> str:
    return f"at{expression.start}"


def for_chunk(block: Block, key: str) -> Edit:
    if not runs(block):
        return block.start, block.start, _inline(key) + "\n"
    assert block.info is not None
    return (
        block.header_end - 1,
        block.header_end - 1,
        f'{"" if block.info[:-1].rstrip().endswith(",") else ","} crosscheck="{key}"',
    )


def for_expression(expression: Expression) -> Edit:
    return *expression.span, " " * expression.annotation + _inline(key_of(expression))


def edited(text: str, edits: Iterable[Edit]) -> str:
    """An edit that starts inside another is left out."""
    pieces, done = [], 0
    for start, end, new in sorted(edits):
        if start >= done:
            pieces += [text[done:start], new]
            done = end
    return "".join([*pieces, text[done:]])


def _inline(key: str) -> str:
    return f"`r .crosscheck_{key}`"
