"""The words around a place in the prose."""

import re

from crosscheck.lessons.document import Span

LONGEST = 1500  # characters to either side
_HEADING = re.compile(r"(?m)^#+ ")
_PARAGRAPH = re.compile(r"\n[ \t>]*\n")
_SENTENCE = re.compile(r"[.!?][\"”)*_]*\s+(?=[^\sa-z])|\n[ \t>]*\n|\n(?=[ \t]*(?:\||[-*+] |\d+\. ))")


def headings(prose: str) -> list[int]:
    return [match.start() for match in _HEADING.finditer(prose)]


def paragraph(prose: str, span: Span) -> Span:
    return _between(_PARAGRAPH, prose, span)


def sentence(prose: str, span: Span) -> Span:
    """A table's row and a list's item count as one."""
    return _between(_SENTENCE, prose, span)


def _between(boundary: re.Pattern[str], prose: str, span: Span) -> Span:
    first, last = max(0, span.start - LONGEST), min(len(prose), span.end + LONGEST)
    start = max((match.end() for match in boundary.finditer(prose, first, span.start + 1)), default=first)
    after = boundary.search(prose, span.end, last)
    return Span(min(start, span.start), after.start() if after else last)
