"""Numbers as people and programs write them."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from enum import Enum

from crosscheck.lessons.document import Span

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺−", "0123456789-+-")
_THIN = r"\\,|[\u202f\u2009\u00a0'’]"
_EXPONENT = r"""(?:[eE](?P<e>[-+−]?\d{1,3})
    | \s?(?:\\times|\\cdot|[×·x*])\s?10(?:[ ]{0,5}\^\s?[{(]?(?P<power>[-+−]?\d{1,3})(?:[ ]{5}\}|[})]|\^)?
        |(?P<raised>[⁻⁺]?[⁰¹²³⁴-⁹]{1,3})))"""
_PERCENT = re.compile(
    r"(?:[ \u00a0\u202f$*~-]|\\[,;! )]){0,4}"
    r"(?:\\?%|per ?cent|pro[czs]ent|por ?c(?:i?ento)|pour ?cent|százalék|процент)",
    re.I,
)


def _pattern(whole: str, mark: str) -> re.Pattern[str]:
    return re.compile(
        rf"""(?=[-−.0-9])(?:(?<![\w)\]}}%.-])(?P<sign>[-−]))?
        (?: (?<![^\W_])(?<![\d.]\.)
          | (?<=\\approx)|(?<=\\cdot)|(?<=\\times)|(?<=\\pm)|(?<=\\sim)|(?<=\\simeq) )
        (?=\.?[0-9])(?P<whole>{whole}|[0-9]{{0,40}}+)(?:(?P<mark>{mark})(?P<part>[0-9]{{1,40}}+))?
        {_EXPONENT}?+(?![0-9]|\.[0-9])""",
        re.X,
    )


_GROUPED = r"[1-9][0-9]{{0,2}}(?:(?:{})[0-9]{{3}}){{1,6}}(?![0-9]|,[0-9])"
_POINT = _pattern(_GROUPED.format(rf",|\{{,\}}|{_THIN}"), r"\.|\{,\}")
_SPACED = _GROUPED.format(_THIN).replace("|,[0-9]", "")
_EITHER_MARK = r"\.|\{,\}|,(?![0-9]+[.,][0-9])"
_COMMA = _pattern(
    _SPACED + r"|[1-9][0-9]{0,2}(?:(?:\.|\{\.\})[0-9]{3}){1,6}(?![0-9]|,[0-9]+\.[0-9])", _EITHER_MARK
)
_MIXED = _pattern(
    _SPACED + r"|[1-9][0-9]{0,2}(?:\.[0-9]{3}){2,6}|[1-9][0-9]{0,2}\.[0-9]{3}(?=,[0-9]+(?![0-9.]))",
    _EITHER_MARK,
)
_PLAIN = re.compile(
    r"(?=[-.0-9])(?:(?<![\w.)-])(?P<sign>-))?(?<![\w.])(?=\.?[0-9])"
    r"(?P<whole>[0-9]{0,400}+)(?:(?P<mark>\.)(?P<part>[0-9]{0,400}+))?"
    r"(?:[eE](?P<e>[-+]?[0-9]{1,3}))?+(?![0-9]|\.[0-9]|x[0-9a-f])"
)
_FRACTION = re.compile(
    r"\\[dt]?frac\s*\{(\d{1,15})\}\s*\{(\d{1,15})\}|(?<![\w./,^])(\d{1,15})/(\d{1,15})(?![\w/^]|[.,]\d)"
)


class Notation(Enum):
    """How a text writes its numbers."""

    POINT = _POINT  # 1,200.5
    COMMA = _COMMA  # 1.200,5
    MIXED = _MIXED  # both 0,5 and 1.645, as where a text with decimal commas quotes its code


@dataclass(frozen=True)
class Number:
    """`places` counts the digits after the decimal `mark`. A `fraction` is exact."""

    span: Span
    text: str
    value: float
    places: int = 0
    digits: int = 0  # significant ones
    mark: str = ""
    exponent: int | None = None
    percent: bool = False
    fraction: bool = False

    @property
    def unit(self) -> float:
        """One step in the last digit."""
        return 0.0 if self.fraction else float(f"1e{(self.exponent or 0) - self.places}")

    @property
    def whole(self) -> bool:
        return not self.mark and self.exponent is None and not self.fraction

    @property
    def reach(self) -> float:
        """How far from it a value may lie and still be printed so. At a tie, either neighbour is right."""
        return self.unit / 2 + 1e-12 * abs(self.value)

    def shows(self, value: float) -> bool:
        return abs(value - self.value) <= self.reach

    def printed(self, value: float, rounding: str = ROUND_HALF_UP) -> str:
        """Another value, written as this number is."""
        if not math.isfinite(value):
            return str(value)
        if self.fraction:
            return f"{value:.6g}"
        exact, exponent = Decimal(repr(float(value))), self.exponent or 0
        if self.exponent is not None and value and not 0.1 < abs(value / (self.value or 1)) < 10:
            exponent = exact.adjusted()
        step = Decimal(1).scaleb(-self.places)
        digits = f"{exact.scaleb(-exponent).quantize(step, rounding, Context(prec=1000)):f}"
        if value and not float(digits) and self.value:  # it would read as zero
            return f"{value:.{max(self.digits, 2)}g}".replace(".", self.mark or ".")
        if re.match(r"[-−]?\.", self.text):
            digits = digits.replace("0.", ".", 1) if abs(float(digits)) < 1 else digits
        digits = digits.replace(".", self.mark or ".")
        if self.exponent is None:
            return digits
        tail = re.sub(r"^[-−]?[0-9]*(?:(?:[.,]|\{,\})[0-9]*)?", "", self.text)
        tail = tail.replace("   ^{", "<sup>").replace("     }", "</sup>")  # as the file has it
        return digits + (tail if exponent == self.exponent else f"e{exponent}")


def in_prose(text: str, notation: Notation = Notation.POINT) -> list[Number]:
    """Every number. 0.65 is a decimal in any notation; a version such as 4.5.3 is no number."""
    found = []
    for match in notation.value.finditer(text):
        if _is_pair(match):
            first, second = Span(match.start(), match.end("whole")), Span(*match.span("part"))
            found += [
                n for span in (first, second) for n in _read(_PLAIN, text[span.start : span.end], span.start)
            ]
        elif number := _number(match, 0, percent=bool(_PERCENT.match(text, match.end()))):
            found.append(number)
    return found


def in_code(text: str, start: int = 0) -> list[Number]:
    """The numbers in code or in its output, as if `text` lay at `start`."""
    return list(_read(_PLAIN, text, start))


def fractions(text: str) -> list[Number]:
    found = []
    for match in _FRACTION.finditer(text):
        top, bottom = (int(part) for part in match.groups() if part)
        if bottom:
            found.append(Number(Span(*match.span()), match[0], top / bottom, fraction=True))
    return found


def _read(pattern: re.Pattern[str], text: str, start: int) -> Iterator[Number]:
    for match in pattern.finditer(text):
        if number := _number(match, start, percent=text.startswith("%", match.end())):
            yield number


def _is_pair(match: re.Match[str]) -> bool:
    """`Beta(7,10)` and `[0,1]` hold two whole numbers, even where the comma is the decimal mark."""
    around = (
        match.string[max(match.start() - 1, 0) : match.start()] + match.string[match.end() : match.end() + 1]
    )
    if match["mark"] != "," or around not in ("()", "[]", "(]", "[)"):
        return False
    named = match.string[max(match.start() - 2, 0) : match.start() - 1] not in ("", " ", "\n")
    return match["whole"] + match["part"] == "01" or (match["whole"] != "0" and (named or around != "()"))


def _number(match: re.Match[str], start: int, *, percent: bool) -> Number | None:
    parts = match.groupdict()
    whole, part = re.sub(r"\D", "", parts["whole"]), parts["part"] or ""
    power = parts["e"] or parts.get("power") or parts.get("raised")
    exponent = int(power.translate(_SUPERSCRIPTS)) if power else None
    value = float(f"{'-' if parts['sign'] else ''}{whole or 0}.{part or 0}e{exponent or 0}")
    if not math.isfinite(value) or not whole + part:
        return None
    span = Span(start + match.start(), start + match.end())
    digits = len((whole + part).lstrip("0"))
    return Number(span, match[0], value, len(part), digits, parts["mark"] or "", exponent, percent)
