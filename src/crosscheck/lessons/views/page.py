"""The page of a `docs` run: each lesson's text, with its numbers marked."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from crosscheck.lessons.report import FINDINGS, Claim, DocumentReport, LessonReport, Status
from crosscheck.lessons.views.ci_summary import claim_state, claim_title
from crosscheck.reports.ci_summary import CiSummary, State
from crosscheck.reports.html import render
from crosscheck.text import shorten

# Where claims overlap, the first of these shows.
_MEANINGS = {
    Status.WRONG: ("✗", "is not the right value"),
    Status.SUSPECT: ("!", "narrowly misses a computed value"),
    Status.STALE: ("↻", "is stored output that the code no longer gives"),
    Status.MISMATCH: ("≠", "differs between R and Python"),
    Status.NOT_RUN: ("⊘", "belongs to code that did not run"),
    Status.VERIFIED: ("✓", "is confirmed by the referee, an annotation or arithmetic"),
    Status.MATCHED: ("≈", "equals a computed value, possibly by chance"),
    Status.UNCHECKED: ("?", "had nothing to be held against"),
}
_RANKS = {status: rank for rank, status in enumerate(_MEANINGS)}
_LONGEST_PLAIN = 5000  # a longer run of text with no number in it is an embedded image

_FENCE = re.compile(r"[\s>]*(`{3,}|~{3,})(.*)")
_KEY = re.compile(r'\s*"([^"]+)": ')
_STRING = re.compile(r'\s*(?:"[^"]+": )?"(.*?)(?:\\n)?",?')
_ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})+|\\.")

Span = tuple[str, int, int]  # a line's style, and the part of it to show


@dataclass(frozen=True)
class Line:
    number: int
    style: str
    pieces: list[tuple[str, Claim | None]]
    remarks: list[Claim]


def lesson_page(report: LessonReport, ci_summary: CiSummary) -> str:
    lessons = [
        (document, _state(document), _in_reading_order(_lines(document))) for document in report.documents
    ]
    return render(
        Path(__file__).with_name("lessons.html"),
        ci_summary,
        report=report,
        lessons=lessons,
        meanings=_MEANINGS,
        findings=FINDINGS,
        claim_state=claim_state,
        claim_title=claim_title,
    )


def _state(document: DocumentReport) -> State:
    if document.exit_status == 0 and any(claim.known for claim in document.claims):
        return State.KNOWN
    if document.exit_status == 0 and document.nothing_checked:
        return State.SKIPPED
    return (State.PASSED, State.FAILED, State.NOT_CHECKED)[document.exit_status]


def _in_reading_order(lines: Iterable[Line]) -> list[Line]:
    """A notebook stores a cell's output before its code."""
    cells: list[list[Line]] = [[]]
    for line in lines:
        if line.style == "gap":
            cells.append([])
        cells[-1].append(line)
    return [line for cell in cells for line in sorted(cell, key=lambda line: line.style == "code output")]


def _lines(document: DocumentReport) -> Iterator[Line]:
    claims = defaultdict(list)
    for claim in document.claims:
        claims[claim.line].append(claim)
    texts = document.text.removesuffix("\n").split("\n") if document.text else []
    notebook = document.file.lower().endswith(".ipynb")
    for number, (text, span) in enumerate(
        zip(texts, (_notebook if notebook else _markdown)(texts), strict=True), 1
    ):
        here = claims[number]
        if span or here or len(texts) == 1:
            style, start, end = span or ("code", 0, len(text))
            pieces = [
                (_ESCAPE.sub(_unescaped, piece) if notebook else piece, claim)
                for piece, claim in _pieces(text, start, end, here)
            ]
            remarks = [claim for claim in here if claim.finding or claim.status is Status.NOT_RUN]
            yield Line(number, style, pieces, remarks)


def _pieces(text: str, start: int, end: int, claims: Sequence[Claim]) -> Iterator[tuple[str, Claim | None]]:
    owners: list[Claim | None] = [None] * len(text) if claims else []
    for claim in sorted(claims, key=lambda claim: (_RANKS[claim.status], claim.known), reverse=True):
        first, last = min(claim.column - 1, len(text)), min(claim.column - 1 + claim.length, len(text))
        owners[first:last] = [claim] * (last - first)
    cuts = [at for at in range(start + 1, end) if owners[at] is not owners[at - 1]] if claims else []
    for first, last in pairwise([start, *cuts, end]):
        if first < last:
            yield shorten(text[first:last], _LONGEST_PLAIN), owners[first] if claims else None


def _markdown(lines: Sequence[str]) -> Iterator[Span | None]:
    """Only for looks: which numbers are code was decided when the lesson was read."""
    fence = ""
    for line in lines:
        found = _FENCE.fullmatch(line)
        if found and not fence and "`" not in found[2]:
            fence, style = found[1], "code fence"
        elif found and fence and found[1].startswith(fence) and not found[2].strip():
            fence, style = "", "code fence"
        else:
            style = "code" if fence else _prose_style(line)
        yield style, 0, len(line)


def _prose_style(line: str) -> str:
    return "heading" if re.match(r"#{1,6} ", line) else "table" if line.lstrip().startswith("|") else "prose"


def _notebook(lines: Sequence[str]) -> Iterator[Span | None]:
    """The lines of cells and their output, without the JSON around them."""
    key, code = "", False
    for line in lines:
        if named := _KEY.match(line):
            key = named[1]
        found = _STRING.fullmatch(line)
        if found and key == "cell_type":
            code = found[1] == "code"
            yield "gap", 0, 0
        elif found and key in ("source", "text", "text/plain"):
            style = "code output" if key != "source" else "code" if code else _prose_style(found[1])
            yield style, *found.span(1)
        else:
            yield None


def _unescaped(escape: re.Match[str]) -> str:
    try:
        return json.loads(f'"{escape[0]}"')
    except ValueError:
        return escape[0]
