"""Which numbers in prose may be results, and what their surroundings say about them."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from crosscheck.lessons.document import Chunk, Document
from crosscheck.lessons.extracting.numbers import Notation, Number, fractions, in_code, in_prose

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
    r"(?:\b(?:about|around|roughly|say|near|close to|etwa|rund|unos|environ)|~|\\sim"
    r"|\b(?P<sided>nearly|almost|over|under|than|above|below|least|most|fast|knapp|über|unter|casi|presque))"
    r"[\s$*\\]*$",
    re.I,
)
_BETWEEN_ENDS = re.compile(r"[\s$*\\%]*(?:[,;]|-{1,2}|[–—…]|\.\.\.?|[^\W\d]{1,5})(?:[\s$*~]|\\[,; ])*")
_DOTS = re.compile(r"\$?(?:\.\.\.|…|\\[lc]?dots)")
_COMMA = re.compile(r"[%$]{0,2}[,;]\s{0,3}(?:[^\W\d]{1,3} )?\$?")
_OPTION = re.compile(r"\n[ \t>*-]*(?:\(?[A-E][).]|\[[ xX]\]) [^\n]*\Z")
_SERIES = 5
_STRAY_POINTS = 0.2  # of the decimal marks, in a text that still counts as one with commas
_COMMENT = re.compile(r"""  "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' | (?P<comment>\#.*) """, re.X)


@dataclass(frozen=True)
class Mention:
    """An `exempt` number is not meant to equal a result: a bound, one that trails off, or a quiz's option.

    Up to `loose_digits`, it may be rounded either way: 2 after "about", and 3 after "nearly" or "over". A
    `listed` one stands in a series. An `upper` end is set on the lower end of what reads as an interval.
    """

    number: Number
    exempt: bool = False
    loose_digits: int = 0
    upper: Number | None = None
    listed: bool = False


def notation_of(document: Document) -> Notation:
    """In a language with decimal commas, 1.200 is twelve hundred, unless the author uses decimal points."""
    if not document.decimal_comma:
        return Notation.POINT
    marks = [mention.number.mark for mention in mentions(document, Notation.COMMA) if mention.number.mark]
    return Notation.MIXED if marks.count(".") > _STRAY_POINTS * len(marks) else Notation.COMMA


def mentions(document: Document, notation: Notation = Notation.POINT) -> list[Mention]:
    """Every number in the prose but references and numbering, in order."""
    text = document.prose
    parts = fractions(text)
    taken = {offset for part in parts for offset in range(*part.span)}
    numbers = [n for n in in_prose(text, notation) if n.span.end - 1 not in taken]
    found = []
    for number in sorted(numbers + parts, key=lambda number: number.span):
        start = number.span.start
        before = text[max(0, start - 30) : start]
        opens_line = not before.rpartition("\n")[2].strip(" #*_-")
        referred = _REFERENCE.search(before) and re.fullmatch(r"[1-9]\d*(\.\d\d?)?", number.text)
        if not (referred and not number.percent) and not (opens_line and _NUMBERING.match(text, start)):
            bound = _BOUND.search(before) or (number.mark and _DOTS.match(text, number.span.end))
            exempt = bound or _OPTION.search(text[max(0, start - 120) : start])
            hedge = _HEDGE.search(before)
            found.append(Mention(number, bool(exempt), 0 if not hedge else 3 if hedge["sided"] else 2))
    for index, (first, second) in enumerate(pairwise(list(found))):
        lower, upper = first.number, second.number
        joined = _BETWEEN_ENDS.fullmatch(text, lower.span.end, min(upper.span.start, lower.span.end + 20))
        if joined and joined.end() == upper.span.start and lower.value < upper.value and upper.unit:
            lower = replace(lower, percent=lower.percent or (upper.percent and lower.places == upper.places))
            found[index] = replace(first, number=lower, upper=upper)
    return _with_series(text, found)


def _with_series(text: str, found: list[Mention]) -> list[Mention]:
    breaks = [
        index + 1
        for index, (first, second) in enumerate(pairwise(found))
        if not _COMMA.fullmatch(text, first.number.span.end, second.number.span.start)
    ]
    return [
        replace(mention, listed=True) if end - start >= _SERIES else mention
        for start, end in pairwise([0, *breaks, len(found)])
        for mention in found[start:end]
    ]


def in_chunk(chunk: Chunk) -> tuple[list[Number], list[Number]]:
    """The numbers in a chunk's code, and those in its comments."""
    comments = [match.span() for match in _COMMENT.finditer(chunk.code) if match["comment"]]
    edges = [0, *(edge for span in comments for edge in span), len(chunk.code)]
    pieces = [in_code(chunk.code[start:end], chunk.start + start) for start, end in pairwise(edges)]
    return [n for piece in pieces[::2] for n in piece], [n for piece in pieces[1::2] for n in piece]
