"""Written arithmetic, plain or in LaTeX: the sum to the left of a result, as in `7/17 ≈ 0.41`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from crosscheck.lessons.document import Span
from crosscheck.lessons.extracting.formula import value_of
from crosscheck.lessons.extracting.maths import SIGN, SPACE, Maths
from crosscheck.lessons.extracting.numbers import Notation, Number
from crosscheck.lessons.extracting.tokens import Token, trailing

LONGEST = 600

_RELATION = re.compile(rf"(?:{SIGN})(?:{SPACE}|[$~]|\*\*|\\(?:mathbf|boxed)\{{)*$")
_INTERVAL = re.compile(
    rf"(?:{SIGN})(?:{SPACE}|[$~])*(?:\\left|\\[bB]igg?l?)?[(\[]{SPACE}*"
    rf"(?P<lower>[-−]?[\d.]+(?:(?:,|\{{,\}})\d+(?=[;,]))?(?:\\?%)?{SPACE}*[,;]{SPACE}*)?$"
)
_CONTINUED = re.compile(
    rf"(?:\\?%)?(?:(?!\n){SPACE})*(?:[-+−×·⋅/^!(÷_]|\\?\*(?!\*)|:\s*\d|x\s*\d"
    r"|\\(?:cdot|times|div|[dt]?frac|sqrt|left|[lc]?dots)|…|\.\.\.)"
)
_ENDED = re.compile(
    rf"(?:\\?%|\}}|{SPACE})*(?:$|[$=≈,.;<>]|\\(?:[\\)\]]|end|approx|simeq|quad|qquad|text|mbox))"
)
# A line break ends a sum, unless it was wrapped at an operator.
_NEW_LINE = re.compile(r"(?<![-+*/×·(])(?<![-+*/×·(] )\n(?![ \t]*(?:[/×·]|$))")
_PUNCTUATION = ("(", ":", ",", ". ", "|", "`")
# After these words, what follows is not the whole left side.
_OPERATING = re.compile(r"(?i)of|von|de|log|logit|sin|cos|tan|mod|times|plus|minus|by|root")


@dataclass(frozen=True)
class Sum:
    """A `whole_side` has nothing before it. If it is `approximate`, its sign is ≈."""

    text: str
    value: float
    whole_side: bool
    tokens: tuple[Token, ...]
    approximate: bool = False

    @property
    def operands(self) -> list[Number]:
        return [token for token in self.tokens if isinstance(token, Number)]

    @property
    def lone(self) -> bool:
        """It is one number, which the result restates."""
        return len(self.operands) == 1 == sum(token not in ("(", ")", "{", "}") for token in self.tokens)

    @property
    def names_a_constant(self) -> bool:
        """It takes π, or an e with no exponent, for the constant, though either may be a parameter."""
        following = (*self.tokens[1:], None)
        return any(
            t == "π" or (t == "e" and after != "^") for t, after in zip(self.tokens, following, strict=True)
        )

    @property
    def with_signed_bases(self) -> float | None:
        """The value if -2^2 is 4, as in a spreadsheet and in some books."""
        tokens: list[Token] = []
        for token, after in zip(self.tokens, (*self.tokens[1:], None), strict=True):
            signed = isinstance(token, Number) and token.value < 0 and after == "^"
            tokens += ["(", token, ")"] if signed else [token]
        return value_of(tokens)

    def changed(self, operand: Number, by: float) -> float:
        """The value if an operand were larger in size by so much."""
        value = value_of(self.tokens, nudge=(operand, by))
        return self.value if value is None else value


class Sums:
    def __init__(self, prose: str, notation: Notation) -> None:
        self._maths, self._notation = Maths(prose), notation

    def before(self, result: Number) -> Sum | None:
        """The arithmetic that `result` is said to equal, if it is all numbers."""
        prose, (start, end) = self._maths.text, result.span
        relation = _RELATION.search(prose, max(0, start - 40), start)
        side = ""
        if not relation and (relation := _INTERVAL.search(prose, max(0, start - 70), start)):
            side = "+" if relation["lower"] else "-"
        if not relation or _CONTINUED.match(prose, end):
            return None
        formula = self._maths.at(relation.start())
        if formula and end < formula.end and not side and not _ENDED.match(prose, end):
            return None
        maths = bool(formula and not formula.joined)
        first = max(relation.start() - LONGEST, formula.start if formula and maths else 0)
        left, last = prose[first : relation.start()], relation.start()
        if not maths:
            left = _NEW_LINE.split(left)[-1]
            whole = re.sub(r"^\s*[-*+•]\s", "", left)
            left = whole.rstrip().removesuffix("$")
            last -= len(whole) - len(left)
        elif not re.search(r"\\\\[\s&]*$|&\s*$", left) or left.count("&") < 1:
            left = re.split(r"\\\\(?![\s&]*[-+])", left)[-1]
        left = left[max((sign.start() for sign in re.finditer(SIGN, left)), default=0) :]
        cut = first == relation.start() - LONGEST and len(left) > LONGEST - 5
        total = self._sum(left, last - len(left), maths, side, cut=cut)
        return total and replace(total, approximate=not relation[0].startswith("="))

    def _sum(self, left: str, offset: int, maths: bool, side: str, *, cut: bool) -> Sum | None:
        """`side` is the sign that ± takes for this end of an interval."""
        tokens, starts, stop = trailing(left, self._notation)
        if side and tokens.count("±") != 1:
            return None
        tokens = [side if side and token == "±" else token for token in tokens]
        opening = 0
        while (unclosed := _unclosed(tokens[opening:])) is not None and not maths:
            opening, stop = opening + unclosed + 1, "("
        tokens = tokens[opening:]
        whole_side = stop == "edge" or (stop == "" and not cut)
        after_word = not maths and (stop in _PUNCTUATION or (len(stop) > 1 and stop.isalpha()))
        if not tokens or not (whole_side or (after_word and not _OPERATING.fullmatch(stop))):
            return None
        glued = starts[opening] > 0 and left[starts[opening] - 1].isalpha()
        if (not whole_side and (glued or tokens[0] in ("-", "+"))) or (value := value_of(tokens)) is None:
            return None
        text = " ".join(re.sub(rf"{SPACE}|\\\\", " ", left[starts[opening] :]).split())
        total = Sum(
            re.sub(r"(_\{ ?[a-zA-Z] ?):", r"\1=", text),
            value,
            whole_side,
            tuple(
                replace(t, span=Span(offset + t.span.start, offset + t.span.end))
                if isinstance(t, Number)
                else t
                for t in tokens
            ),
        )
        return None if total.lone and total.operands[0].whole and not total.operands[0].percent else total


def _unclosed(tokens: Sequence[Token]) -> int | None:
    """Where a bracket opens that holds the whole equation, as in "(1/4 = 0.25)"."""
    opened: list[int] = []
    for index, token in enumerate(tokens):
        if token == "(":
            opened.append(index)
        elif token == ")" and opened:
            opened.pop()
    return opened[-1] if opened else None
