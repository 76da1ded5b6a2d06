"""Written arithmetic, plain or in LaTeX: the sum to the left of a result, as in `7/17 ≈ 0.41`."""

import math
import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace

from crosscheck.lessons.document import Span
from crosscheck.lessons.extracting.formula import Token, value_of
from crosscheck.lessons.extracting.numbers import Number, in_prose

LONGEST = 600

_MATHS = re.compile(
    r"\$\$.{1,5000}?\$\$|\\\[.{1,5000}?\\\]|\\\(.{1,1000}?\\\)|\\begin\{(\w+\*?)\}.{1,5000}?\\end\{\1\}"
    r"|(?<!\\)\$(?!\s)[^$\n]{1,1000}\$(?!\d)",
    re.S,
)
_SIGN = r"(?<![<>!=:])=|≈|≃|\\approx|\\simeq|\\doteq"
_RELATION = re.compile(rf"(?:{_SIGN})(?:[\s&$~]|\\[,;! ]|\*\*|\\(?:mathbf|boxed)\{{)*$")
_CONTINUED = re.compile(
    r"(?:\\?%)?(?:[ \t&]|\\[,;! ])*(?:[-+−×·/^!(÷_]|\*(?!\*)|:\s*\d|x\s*\d"
    r"|\\(?:cdot|times|div|[dt]?frac|sqrt|left|[lc]?dots)|…|\.\.\.)"
)
_ENDED = re.compile(
    r"(?:\\?%|[\s&}~]|\\[,;! ])*(?:$|[$=≈,.;<>]|\\(?:[\\)\]]|end|approx|simeq|quad|qquad|text|mbox))"
)
_TOKEN = re.compile(
    rf"""(?P<space>[\s&]|\\[,;! \\]|\\(?:left|right|[bB]igg?[lr]?|displaystyle)(?![a-zA-Z]))
    | (?P<edge>{_SIGN}|\$|\\[(\[]|\\begin\{{\w+\*?\}}|\\q?quad)
    | \\[a-zA-Z]+ | [^\W\d]+ | \*\* | .""",
    re.X | re.S,
)
# A line break ends a sum, unless it was wrapped at an operator.
_NEW_LINE = re.compile(r"(?<![-+*/×·(])(?<![-+*/×·(] )\n(?![ \t]*(?:[/×·]|$))")
_SPELLINGS = {"\\cdot": "*", "\\times": "*", "×": "*", "·": "*", "⋅": "*", "\\ast": "*", "\\*": "*", "−": "-"}
_SPELLINGS |= {
    "\\div": "/",
    "÷": "/",
    "**": "^",
    "[": "(",
    "]": ")",
    "\\dfrac": "\\frac",
    "\\tfrac": "\\frac",
}
_SPELLINGS |= {
    "\\dbinom": "\\binom",
    "\\sqrt": "sqrt",
    "√": "sqrt",
    "\\exp": "exp",
    "\\ln": "ln",
    "\\pi": "π",
}
_KNOWN = {*"+-*/^!(){}π", "\\frac", "\\binom", "\\choose", "\\over", "sqrt", "exp", "ln", "e"}
_FULL_STOP = re.compile(r"(?<!\.)\.\s")
_PUNCTUATION = ("(", ":", ",", ". ", "|", "`")
# After these words, what follows is not the whole left side.
_OPERATING = re.compile(r"(?i)of|von|de|log|logit|sin|cos|tan|mod|times|plus|minus|by|root")


@dataclass(frozen=True)
class Sum:
    """A `whole_side` has nothing before it."""

    text: str
    value: float
    whole_side: bool
    tokens: tuple[Token, ...]

    @property
    def operands(self) -> list[Number]:
        return [token for token in self.tokens if isinstance(token, Number)]

    def changed(self, operand: Number, by: float) -> float:
        """The value if an operand were larger in size by so much."""
        value = value_of(self.tokens, nudge=(operand, by))
        return self.value if value is None else value


class Sums:
    def __init__(self, prose: str, *, decimal_comma: bool) -> None:
        self._prose, self._decimal_comma = prose, decimal_comma
        self._maths = [match.span() for match in _MATHS.finditer(prose)]

    def before(self, result: Number) -> Sum | None:
        """The arithmetic that `result` is said to equal, if it is all numbers."""
        prose, (start, end) = self._prose, result.span
        relation = _RELATION.search(prose, max(0, start - 40), start)
        if not relation or _CONTINUED.match(prose, end):
            return None
        index = bisect_right(self._maths, (relation.start(), math.inf)) - 1
        maths = index >= 0 and relation.start() < self._maths[index][1]
        if maths and end < self._maths[index][1] and not _ENDED.match(prose, end):
            return None
        first = max(relation.start() - LONGEST, self._maths[index][0] if maths else 0)
        left, last = prose[first : relation.start()], relation.start()
        if not maths:
            left = _NEW_LINE.split(left)[-1]
            whole = re.sub(r"^\s*[-*+•]\s", "", left)
            left = whole.rstrip().removesuffix("$")
            last -= len(whole) - len(left)
        elif not re.search(r"\\\\[\s&]*$|&\s*$", left) or left.count("&") < 1:
            left = re.split(r"\\\\(?![\s&]*[-+])", left)[-1]
        left = left[max((sign.start() for sign in re.finditer(_SIGN, left)), default=0) :]
        cut = first == relation.start() - LONGEST and len(left) > LONGEST - 5
        return self._sum(left, last - len(left), maths, cut=cut)

    def _sum(self, left: str, offset: int, maths: bool, *, cut: bool) -> Sum | None:
        tokens, starts, stop = self._tokens(left)
        opening = 0
        while (unclosed := _unclosed(tokens[opening:])) is not None and not maths:
            opening, stop = opening + unclosed + 1, "("
        tokens = tokens[opening:]
        whole_side = stop == "edge" or (stop == "" and not cut)
        after_word = not maths and (stop in _PUNCTUATION or (len(stop) > 1 and stop.isalpha()))
        if not tokens or not (whole_side or (after_word and not _OPERATING.fullmatch(stop))):
            return None
        glued = starts[opening] > 0 and left[starts[opening] - 1].isalpha()
        if not whole_side and (glued or tokens[0] in ("-", "+")):
            return None
        operands = [token for token in tokens if isinstance(token, Number)]
        lone = all(isinstance(token, Number) or token in "(){}" for token in tokens) and len(operands) == 1
        if (lone and operands[0].whole and not operands[0].percent) or (value := value_of(tokens)) is None:
            return None
        return Sum(
            " ".join(left[starts[opening] :].replace("&", " ").split()).removesuffix("\\\\").strip(),
            value,
            whole_side,
            tuple(
                t if isinstance(t, str) else replace(t, span=Span(offset + t.span.start, offset + t.span.end))
                for t in tokens
            ),
        )

    def _tokens(self, text: str) -> tuple[list[Token], list[int], str]:
        """The arithmetic at the end of a text, where each token starts, and what comes before it."""
        numbers = {n.span.start: n for n in in_prose(text, decimal_comma=self._decimal_comma)}
        tokens: list[Token] = []
        starts: list[int] = []
        stop, position = "", 0
        while position < len(text):
            if number := numbers.get(position):
                tokens.append(number)
                starts.append(position)
                position = number.span.end
                if number.percent and (sign := re.compile(r"(?:\s|\\,)*\\?%").match(text, position)):
                    position = sign.end()
                continue
            match = _TOKEN.match(text, position)
            assert match is not None
            word = ". " if _FULL_STOP.match(text, position) else _SPELLINGS.get(match[0], match[0])
            if word in _KNOWN:
                tokens.append(word)
                starts.append(position)
            elif not match["space"]:
                tokens, starts, stop = [], [], "edge" if match["edge"] else word
            position = match.end()
        return tokens, starts, stop


def _unclosed(tokens: Sequence[Token]) -> int | None:
    """Where a bracket opens that holds the whole equation, as in "(1/4 = 0.25)"."""
    opened: list[int] = []
    for index, token in enumerate(tokens):
        if token == "(":
            opened.append(index)
        elif token == ")" and opened:
            opened.pop()
    return opened[-1] if opened else None
