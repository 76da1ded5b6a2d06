"""Numbers that are typed twice, and differently."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from crosscheck.lessons.checks.keystrokes import MOVED_POINT, SWAPPED, typing_slip
from crosscheck.lessons.document import Chunk, Document
from crosscheck.lessons.extracting.mentions import Mention
from crosscheck.lessons.extracting.numbers import Number, in_code
from crosscheck.lessons.report import Claim, Kind, Status

_SAME_PASSAGE = 1000  # characters
_MOST_EARLIER = 5
_NUMBER = r"-?(?:\d+\.?\d*|\.\d+)"
_SETTING = re.compile(rf"(?P<name>[^\W\d]\w{{0,30}}) ?= ?(?P<value>{_NUMBER})")


def interval_ends(document: Document, mentions: Sequence[Mention]) -> Iterator[tuple[Number, Claim]]:
    """An interval given again with one end the same, and the point or two digits moved in the other."""
    intervals = [(mention.number, mention.upper) for mention in mentions if mention.upper]
    for index, later in enumerate(intervals):
        for earlier in intervals[max(0, index - _MOST_EARLIER) : index]:
            if later[0].span.start - earlier[0].span.start > _SAME_PASSAGE:
                continue
            for same in (0, 1):
                kept, meant, number = later[same], earlier[1 - same], later[1 - same]
                if number.places == kept.places != meant.places:  # an interval's ends are printed alike
                    meant, number = number, meant
                telling = number.digits > 1 and not (number.whole or kept.whole or number.text[-1] in "05")
                slip = (
                    typing_slip(number, meant.value) if telling and kept.text == earlier[same].text else None
                )
                if slip and slip.name in (MOVED_POINT, SWAPPED) and slip.places == meant.places:
                    line = document.line(meant.span.start)
                    detail = f"the interval with the end {kept.text} has {meant.text} at line {line}"
                    claim = document.claim(
                        number.span, Kind.PROSE, Status.SUSPECT, right=meant.text, detail=detail
                    )
                    yield number, replace(claim, cause=slip.name)


def settings_in_comments(document: Document, chunk: Chunk) -> Iterator[Claim]:
    """Of lines that differ only in numbers, one whose comment does not repeat its setting as others do."""
    alike: dict[str, list[tuple[Number, str]]] = {}
    for start, line in zip(chunk.line_starts, chunk.code.split("\n"), strict=False):
        code, _, comment = line[:200].partition("#")
        said = _SETTING.search(comment)
        settings = [
            s["value"] for s in _SETTING.finditer(code) if said and s["name"].startswith(said["name"])
        ]
        if said and len(settings) == 1:
            for number in in_code(said["value"], chunk.start + start + len(code) + 1 + said.start("value")):
                alike.setdefault(re.sub(rf"{_NUMBER}|\s", "", line), []).append((number, settings[0]))
    for lines in alike.values():
        differing = [(number, given) for number, given in lines if not number.shows(float(given))]
        for number, given in differing if len(differing) < len(lines) else ():
            claim = document.claim(number.span, Kind.CODE, Status.SUSPECT, right=given, cause="stale comment")
            yield replace(claim, detail=f"its line has {given}, and a line like it repeats its own number")
