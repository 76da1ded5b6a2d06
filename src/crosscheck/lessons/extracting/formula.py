"""The value of a formula made of numbers. Nothing is handed to `eval`."""

import math
from collections.abc import Callable, Sequence

from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.extracting.tokens import Series, Token
from crosscheck.lessons.right_values import right

_FUNCTIONS: dict[Token, Callable[[float], float]] = {
    "sqrt": math.sqrt,
    "exp": math.exp,
    "ln": math.log,
    "Φ": lambda x: right("norm_cdf", x=x, mean=0, sd=1)["value"],
    "Φ⁻¹": lambda p: right("norm_quantile", p=p, mean=0, sd=1)["value"],
}
_CONSTANTS: dict[Token, float] = {"e": math.e, "π": math.pi}
_CLOSING: dict[Token, str] = {"(": ")", "{": "}"}
_MOST_CHOICES = 10_000
_MOST_TERMS = 300  # of all the series in a formula


def value_of(tokens: Sequence[Token], *, nudge: tuple[Number, float] | None = None) -> float | None:
    """None if the tokens are not one unambiguous formula. `nudge` adds to the size of one operand."""
    parser = _Parser(tokens, nudge)
    try:
        value = parser.sum()
    except (ValueError, ArithmeticError, RecursionError):
        return None
    return value if parser.next is None and math.isfinite(value) else None


class _Parser:
    def __init__(self, tokens: Sequence[Token], nudge: tuple[Number, float] | None) -> None:
        self._waiting, self._nudge = list(reversed(tokens)), nudge
        self._names, self._terms = dict(_CONSTANTS), 0

    @property
    def next(self) -> Token | None:
        return self._waiting[-1] if self._waiting else None

    def _take(self) -> Token:
        if not self._waiting:
            raise ValueError
        return self._waiting.pop()

    def _negative(self) -> bool:
        """Turn a negative number into a minus sign and its size, so that -2^2 and 3 -1 read rightly."""
        number = self.next
        if isinstance(number, Number) and number.text[0] in "-−":
            size = Number(number.span, number.text[1:], -number.value, number.places, percent=number.percent)
            self._waiting[-1:] = [size, "-"]
        return self.next == "-"

    def sum(self) -> float:
        total = self._product()
        while self._negative() or self.next == "+":
            total += self._product() if self._take() == "+" else -self._product()
        return total

    def _product(self) -> float:
        total, divided = self._signed(), False
        while self.next in ("*", "/") or self._factor_follows():
            operator = self._take() if self.next in ("*", "/") else ""
            # 1/2(3) may mean either thing, and 2\frac{1}{2} may be a mixed number.
            if not operator and (divided or (self.next == "\\frac" and total.is_integer())):
                raise ValueError
            divided = operator == "/"
            total = total / self._signed() if divided else total * self._signed()
        return total

    def _factor_follows(self) -> bool:
        """With no sign before it. A number must be a power's base, as in 0.3^2 0.7^8: 1 200 is no product."""
        if isinstance(self.next, Number):
            return self._waiting[-2:-1] == ["^"] and self.next.text[0] not in "-−" and not self.next.whole
        return isinstance(self.next, Series) or self.next in (
            "(",
            "{",
            "\\frac",
            "\\binom",
            *_FUNCTIONS,
            *self._names,
        )

    def _series(self, series: Series) -> float:
        self._terms += series.last - series.first + 1
        if self._terms > _MOST_TERMS or series.last < series.first:
            raise ValueError
        term, total = self._waiting, 0.0
        for index in range(series.first, series.last + 1):
            self._waiting, self._names[series.index] = list(term), float(index)
            total += self._product()
        self._names.pop(series.index, None)
        return total

    def _signed(self) -> float:
        if self._negative() or self.next == "+":
            return -self._signed() if self._take() == "-" else self._signed()
        value = self._atom()
        while self.next == "!":
            self._take()
            value = float(math.factorial(_count(value, 170)))
        if self.next == "^":
            self._take()
            return math.pow(value, self._signed())
        return value

    def _atom(self) -> float:
        token = self._take()
        if isinstance(token, Number):
            nudge = self._nudge[1] if self._nudge and token.span == self._nudge[0].span else 0.0
            return (token.value + nudge) / (100 if token.percent else 1)
        if isinstance(token, Series):
            return self._series(token)
        if token in _CLOSING:
            value = self.sum()
            if self.next in ("\\choose", "\\over"):
                value = _choose(value, self.sum()) if self._take() == "\\choose" else value / self.sum()
            if self._take() != _CLOSING[token]:
                raise ValueError
            return value
        if token == "\\frac":
            return self._atom() / self._atom()
        if token == "\\binom":
            return _choose(self._atom(), self._atom())
        if token in _FUNCTIONS:
            value = _FUNCTIONS[token](self._atom())
            if token == "sqrt" and self.next == "{":  # \sqrt[3]{8}
                raise ValueError
            return value
        if token in self._names:
            return self._names[token]
        raise ValueError


def _count(value: float, most: int) -> int:
    if not value.is_integer() or not 0 <= value <= most:
        raise ValueError
    return int(value)


def _choose(n: float, k: float) -> float:
    return float(math.comb(_count(n, _MOST_CHOICES), _count(k, _MOST_CHOICES)))
