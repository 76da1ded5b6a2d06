"""Where a text is in maths mode, and how LaTeX spaces it."""

import math
import re
from bisect import bisect_right
from typing import NamedTuple

SIGN = r"(?<![<>!=:])=|≈|≃|\\approx|\\simeq|\\doteq"
SPACE = r"(?:[\s&]|\\[,;:>! ]|\\(?:en|thin)space)"

_MATHS = re.compile(
    r"\$\$.{1,5000}?\$\$|\\\[.{1,5000}?\\\]|\\\(.{1,1000}?\\\)|\\begin\{(\w+\*?)\}.{1,5000}?\\end\{\1\}"
    r"|(?<!\\)\$(?!\s)[^$\n]{1,1000}\$(?!\d)",
    re.S,
)
_OPERATOR = r"(?:[-+−×·⋅/÷]|\\?\*(?!\*)|\\(?:times|cdot|div)(?![a-z]))"
_OPERAND_BEFORE = re.compile(rf"[\d)%$] *(?P<operator>{_OPERATOR} *)?$")
_OPENS_WITH_OPERATOR = re.compile(rf"{_OPERATOR}|{SIGN}")
_ENDS_WITH_OPERATOR = re.compile(rf"{_OPERATOR}$")
_OPERATION_AFTER = re.compile(rf" *{_OPERATOR} *(?:[\d$(]|\.\d)")
_QUADS = rf"(?:{SPACE}|\\q?quad){{0,40}}"
# A wide space parts two formulas, unless it stands at a sign.
_SPACED_SIGN = re.compile(rf"(?={SPACE}|\\q?quad|=|≈|\\[ads]|\+){_QUADS}(?:{SIGN}|\+|\\times|\\cdot){_QUADS}")
_LOWER_LIMIT = re.compile(r"(\\sum(?:\\limits)?_\{ *[a-zA-Z] *)=")


class Formula(NamedTuple):
    """One stretch of maths. If it is `joined`, it carries on a sum that began in the text."""

    start: int
    end: int
    joined: bool


class Maths:
    """`text` is the prose at the same offsets, without wide spaces and the dollars in the middle of a sum."""

    def __init__(self, prose: str) -> None:
        self._formulas: list[Formula] = []
        pieces, end = [], 0
        for match in _MATHS.finditer(prose):
            inner, joined = _plain(match[0]), False
            if inner[0] == "$" and inner[1] != "$":
                before = _OPERAND_BEFORE.search(prose, max(0, match.start() - 12), match.start())
                joined = bool(before and (before["operator"] or _OPENS_WITH_OPERATOR.match(inner, 1)))
                goes_on = _ENDS_WITH_OPERATOR.search(inner[-9:-1]) or _OPERATION_AFTER.match(
                    prose, match.end()
                )
                inner = (" " if joined else "$") + inner[1:-1] + (" " if goes_on else "$")
            self._formulas.append(Formula(*match.span(), joined))
            pieces += [prose[end : match.start()], inner]
            end = match.end()
        self.text = "".join([*pieces, prose[end:]])

    def at(self, offset: int) -> Formula | None:
        index = bisect_right(self._formulas, (offset, math.inf)) - 1
        return self._formulas[index] if index >= 0 and offset < self._formulas[index].end else None


def _plain(formula: str) -> str:
    formula = _LOWER_LIMIT.sub(r"\1:", formula.replace("~", " "))  # that sign equates nothing
    if "quad" not in formula:
        return formula
    return _SPACED_SIGN.sub(
        lambda sign: sign[0].replace("\\qquad", " " * 6).replace("\\quad", " " * 5), formula
    )
