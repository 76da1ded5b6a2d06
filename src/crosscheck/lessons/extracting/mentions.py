"""Which numbers in prose may be results, and what their surroundings say about them."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from crosscheck.lessons.document import Chunk, Document
from crosscheck.lessons.extracting.numbers import Number, fractions, in_code, in_prose

_REFERENCE = re.compile(
    r"(?:\b(?:fig|figure|figura|tab|table|tabla|tabelle|sec|section|sección|chapter|ch|kapitel|abschnitt|abb"
    r"|abbildung|eq|eqn|equation|exercise|ejercicio|aufgabe|problem|question|example|ejemplo|beispiel|theorem"
    r"|definition|lemma|listing|code|page|pp|version|python|lab|lecture|unit|tema|task|part|by|by-sa|by-nc)s?\.?|§|\bR|\#)"
    r"[ \u00a0~*]*$",
    re.I,
)
_NUMBERING = re.compile(r"[1-9]\d?\.\d\d?[.):*]* +[*_]*[^\W\d_a-z][^\W\d_]")
_BOUND = re.compile(r"(?:[<>≤≥]=?|\\(?:leq?|geq?|lt|gt|ll|gg)|&[lg]t;)[\s$\\]*$")
_HEDGE = re.compile(
    r"(?:\b(?:about|around|roughly|nearly|almost|over|under|than|above|below|least|most|say|near|close to"
    r"|etwa|rund|fast|knapp|über|unter|casi|unos|environ|presque)|~|\\sim)[\s$*\\]*$",
    re.I,
)
_BETWEEN_ENDS = re.compile(r"[\s$*\\%]*(?:[,;]|-{1,2}|[–—…]|\.\.\.?|[^\W\d]{1,5})(?:[\s$*~]|\\[,; ])*")
_COMMENT = re.compile(r"""  "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' | (?P<comment>\#.*) """, re.X)


@dataclass(frozen=True)
class Mention:
    """A `bound` follows an inequality sign, and a `hedged` number a word such as "about".

    An `upper` end is set on the lower end of what reads as an interval.
    """

    number: Number
    bound: bool = False
    hedged: bool = False
    upper: Number | None = None


def mentions(document: Document) -> list[Mention]:
    """Every number in the prose but references and numbering, in order."""
    text = document.prose
    parts = fractions(text)
    taken = {offset for part in parts for offset in range(*part.span)}
    numbers = [n for n in in_prose(text, decimal_comma=document.decimal_comma) if n.span.end - 1 not in taken]
    found = []
    for number in sorted(numbers + parts, key=lambda number: number.span):
        start = number.span.start
        before = text[max(0, start - 30) : start]
        opens_line = not before.rpartition("\n")[2].strip(" #*_-")
        referred = _REFERENCE.search(before) and re.fullmatch(r"[1-9]\d*(\.\d\d?)?", number.text)
        if not (referred and not number.percent) and not (opens_line and _NUMBERING.match(text, start)):
            found.append(Mention(number, bool(_BOUND.search(before)), bool(_HEDGE.search(before))))
    for index, (first, second) in enumerate(pairwise(list(found))):
        lower, upper = first.number, second.number
        joined = _BETWEEN_ENDS.fullmatch(text, lower.span.end, min(upper.span.start, lower.span.end + 20))
        if joined and joined.end() == upper.span.start and lower.value < upper.value and upper.unit:
            lower = replace(lower, percent=lower.percent or (upper.percent and lower.places == upper.places))
            found[index] = replace(first, number=lower, upper=upper)
    return found


def in_chunk(chunk: Chunk) -> tuple[list[Number], list[Number]]:
    """The numbers in a chunk's code, and those in its comments."""
    comments = [match.span() for match in _COMMENT.finditer(chunk.code) if match["comment"]]
    edges = [0, *(edge for span in comments for edge in span), len(chunk.code)]
    pieces = [in_code(chunk.code[start:end], chunk.start + start) for start, end in pairwise(edges)]
    return [n for piece in pieces[::2] for n in piece], [n for piece in pieces[1::2] for n in piece]
