"""Typed tables, in Markdown, LaTeX or HTML, as rows of cells."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from crosscheck.lessons.document import Document, Span

Grid = list[list[Span]]
MOST_LINES = 500  # rows, and columns

_RULE = re.compile(r"[ \t>]*+[|+]?[ \t]*+[:=-][ \t|+:=-]*")
_DASHES = re.compile(r" *-{2,}(?: +-{2,})+ *")
_LATEX = re.compile(
    r"\\begin\{(tabular|array)\}\s*(?:\[\w\])?\{(?:[^{}]|\{[^{}]*\}){0,200}\}"
    r"(?P<rows>(?:(?!\\begin\{\1).){1,20000}?)\\end\{\1\}",
    re.S,
)
_HTML = re.compile(r"<table\b(?:(?!<table\b).){1,50000}?</table>", re.S | re.I)
_HTML_ROW = re.compile(r"<tr\b.*?(?=<tr\b|</table>)", re.S | re.I)
_HTML_CELL = re.compile(r"<t[dh]\b[^>]*>(.*?)(?=</?t[dhr]\b|\Z)", re.S | re.I)
_MERGED = re.compile(r"\\multi(?:row|column)|(?:col|row)span", re.I)


def tables(document: Document) -> Iterator[Grid]:
    """Those whose rows all have as many cells."""
    for grid in _grids(document.prose, document.body):
        if (
            1 < len(grid) <= MOST_LINES
            and len({len(row) for row in grid}) == 1
            and len(grid[0]) <= MOST_LINES
        ):
            yield grid


def _grids(prose: str, body: str) -> Iterator[Grid]:
    lines = _split(prose, Span(0, len(prose)), r"\n")
    for filled, group in groupby(lines, lambda line: bool(prose[slice(*line)].strip())):
        block = list(group) if filled else []
        rules = [prose[slice(*line)] for line in block if _RULE.fullmatch(prose, *line)]
        rows = [line for line in block if not _RULE.fullmatch(prose, *line)] if rules else []
        if piped := [row for row in rows if "|" in prose[slice(*row)]]:
            yield [_between_pipes(prose, row) for row in piped]
        elif rules and _DASHES.fullmatch(rules[0]):  # Pandoc's simple table
            edges = [0, *(dashes.start() for dashes in list(re.finditer("-+", rules[0]))[1:])]
            cuts = [[*(min(row.start + edge, row.end) for edge in edges), row.end] for row in rows]
            yield [[Span(*cell) for cell in pairwise(row)] for row in cuts]
    for match in _LATEX.finditer(prose):
        lines = _split(prose, Span(*match.span("rows")), r"\\\\")
        rows = [line for line in lines if not _MERGED.search(prose, *line)]
        yield [cells for row in rows if len(cells := _split(prose, row, r"(?<!\\)&")) > 1]
    for match in _HTML.finditer(body):
        if not _MERGED.search(match[0]):
            yield [
                [Span(*cell.span(1)) for cell in _HTML_CELL.finditer(body, *row.span())]
                for row in _HTML_ROW.finditer(body, *match.span())
            ]


def _between_pipes(prose: str, row: Span) -> list[Span]:
    cells = _split(prose, row, r"(?<!\\)\|")
    first, last = (not prose[slice(*cell)].strip(" \t>") for cell in (cells[0], cells[-1]))
    return cells[first : len(cells) - last]


def _split(text: str, span: Span, separator: str) -> list[Span]:
    cuts = [edge for match in re.compile(separator).finditer(text, *span) for edge in match.span()]
    edges = [span.start, *cuts, span.end]
    return [Span(*piece) for piece in zip(edges[::2], edges[1::2], strict=True)]
