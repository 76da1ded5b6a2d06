"""Which chunks are the R side and the Python side of one example."""

import re
from collections.abc import Sequence
from dataclasses import replace

from crosscheck.lessons.document import Chunk, Language, language_named

_LABEL = re.compile(
    r"""[\s#*_>]*
    (?: (?:[:`]{3,}\s*\{(?:tab-item|tab|tabbed)\} | ===\+? | <summary> | \{%\s*tab) \s*["']? )?
    (?:(?:in|with|using|con|en|mit|avec|em|base)\s+)?
    `?(?P<language>r|python)`?
    (?:[\s-](?:code|version|solution|example|implementation))?
    (?:\s*\([^()]*\) | \s*[:/–-]\s*[\w.]+ | \s(?:with|using)\s[\w.]+)?      # R (base), Python: scipy
    (?:["':*_\s] | </summary> | %\} | \{[^{}]*\})*""",
    re.X | re.I,
)
_HEADING = re.compile(r"(#+)\s")
_DIV = re.compile(r"\s*:{3,}\s*(\S?)")


def with_tabs(chunks: Sequence[Chunk], lines: Sequence[tuple[int, str]]) -> list[Chunk]:
    """Number the examples. `lines` are the text's lines outside fences, with their offsets.

    A line that only names a language opens that language's side, be it a tab's title or a plain label.
    """
    events: list[tuple[int, str | Chunk]] = [*lines, *((chunk.start, chunk) for chunk in chunks)]
    example, depth, opened_at, level = 0, 0, 0, 0
    side: Language | None = None
    sides: list[Language] = []
    sizes = {"r": 0, "python": 0}
    text_since_code = False
    numbered = []
    for _, event in sorted(events, key=lambda event: event[0]):
        if isinstance(event, Chunk):
            # Nothing marks the end of a plain label's side: text ends it once it is as long as the other.
            open_ended = len(sides) == 2 and not level and not opened_at
            if side and open_ended and text_since_code and sizes[side] >= sizes[sides[0]]:
                side = None
            numbered.append(replace(event, tabs=example) if event.language == side else event)
            sizes[event.language] += event.language == side
            text_since_code = False
            continue
        heading, div = _HEADING.match(event), _DIV.match(event)
        if div:
            depth = max(0, depth + (1 if div[1] else -1))
        if len(event) < 100 and (label := _LABEL.fullmatch(event)):
            side = language_named(label["language"])
            assert side is not None
            if side in sides or not sides:
                example, sides, sizes = example + 1, [], {"r": 0, "python": 0}
            sides.append(side)
            opened_at, level = depth - bool(div), len(heading[1]) if heading else 0
            text_since_code = False
        elif depth < opened_at or (heading and depth <= opened_at and len(heading[1]) <= (level or 6)):
            side = None
            if depth < opened_at or not heading or len(heading[1]) < level or not opened_at:
                sides, opened_at = [], 0
        elif event.strip() and not div:
            text_since_code = True
    return numbered
