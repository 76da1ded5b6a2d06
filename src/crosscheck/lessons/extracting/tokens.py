"""The pieces of a formula, plain or in LaTeX."""

import re
from dataclasses import dataclass

from crosscheck.lessons.extracting.maths import SIGN, SPACE
from crosscheck.lessons.extracting.numbers import Notation, Number, in_prose


@dataclass(frozen=True)
class Series:
    """A summation sign."""

    index: str
    first: int
    last: int


Token = str | Number | Series

_TOKEN = re.compile(
    rf"""(?P<space>{SPACE}|\\\\|\\(?:left|right|[bB]igg?[lr]?|displaystyle)(?![a-zA-Z]))
    | (?P<edge>{SIGN}|\$|\\[(\[]|\\begin\{{\w+\*?\}}|\\q?quad)
    | \\sum(?:\\limits)?_\{{\ *(?P<index>[a-zA-Z])\ *:\ *(?P<first>\d{{1,4}})\ *\}}
      \^(?P<last>\d|\{{\d{{1,4}}\}})
    | (?P<inverse>(?:\\Phi|Φ)(?:\^\{{-1\}}|⁻¹))
    | \\[a-zA-Z]+ | [^\W\d]+ | \\?\*\*? | .""",
    re.X | re.S,
)
_SPELLINGS = {
    **dict.fromkeys(["\\cdot", "\\times", "×", "·", "⋅", "\\ast", "\\*"], "*"),
    **dict.fromkeys(["\\div", "÷"], "/"),
    **dict.fromkeys(["\\dfrac", "\\tfrac"], "\\frac"),
    **dict.fromkeys(["\\sqrt", "√"], "sqrt"),
    **{"−": "-", "**": "^", "[": "(", "]": ")", "\\dbinom": "\\binom"},
    **{"\\exp": "exp", "\\ln": "ln", "\\pi": "π", "\\pm": "±", "\\Phi": "Φ"},
}
_KNOWN = {*"+-*/^!(){}πΦ±", "Φ⁻¹", "\\frac", "\\binom", "\\choose", "\\over", "sqrt", "exp", "ln", "e"}
_FULL_STOP = re.compile(r"(?<!\.)\.\s")
_PERCENT = re.compile(r"(?:\s|\\,)*\\?%")


def trailing(text: str, notation: Notation) -> tuple[list[Token], list[int], str]:
    """The arithmetic at the end of a text, where each token starts, and what comes before it."""
    numbers = {number.span.start: number for number in in_prose(text, notation)}
    tokens: list[Token] = []
    starts: list[int] = []
    indices: set[str] = set()
    stop, position = "", 0
    while position < len(text):
        if number := numbers.get(position):
            tokens.append(number)
            starts.append(position)
            sign = _PERCENT.match(text, number.span.end) if number.percent else None
            position = sign.end() if sign else number.span.end
            continue
        match = _TOKEN.match(text, position)
        assert match is not None
        word = "Φ⁻¹" if match["inverse"] else _SPELLINGS.get(match[0], match[0])
        if index := match["index"]:
            indices.add(index)
            tokens.append(Series(index, int(match["first"]), int(match["last"].strip("{}"))))
            starts.append(position)
        elif word in _KNOWN or word in indices:
            tokens.append(word)
            starts.append(position)
        elif not match["space"]:
            tokens, starts, indices = [], [], set()
            stop = "edge" if match["edge"] else ". " if _FULL_STOP.match(text, position) else word
        position = match.end()
    return tokens, starts, stop
