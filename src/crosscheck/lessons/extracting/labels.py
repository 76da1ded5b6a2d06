"""What a number is called: in the prose before it, or in the output and the code that it comes from."""

import re
from functools import lru_cache
from typing import NamedTuple

_QUANTITIES = {
    "p": r"p[- ._]?(?:val|unc|adj|wert)|valor.p|\bpr?\(?>|\bp\b(?![(.])",
    "df": r"\bdf\b(?![.$\[])|degrees of|\bdof\b|parameter$|\b[tf]\((?:[\d.]+, ?)?$",
    "statistic": r"statistic|estad[ií]stico|\b[tfz][- ._]?(?:val|stat|score|ratio)"
    r"|\b[tfz](?:_\S+|\([^()]*\))?\W{0,3}(?:=|$)"
    r"|chi(?![a-r])|χ|x-squared|\blrt\b",
    "mean": r"mean(?!s)|average|\bmedia\b|promedio|mittel|\\bar|\\mu|expect",
    "median": r"median",
    "error": r"(?:std|standard)\W{1,2}err|\b(?:b?se|sem|stderr)\b",
    "deviation": r"deviation|desviaci|abweichung|\bsd|std(?!\W{0,2}err)|sigma",
    "variance": r"varian|\bvar\b",
    "explained": r"\br\W{0,3}(?:2|²|sq)|explain",
    "correlation": r"correla|\bcorr?\b|\br\W{0,3}=|rho",
    "coefficient": r"slope|coef|estimate|beta|pendiente|steigung|params",
    "intercept": r"intercept",
    "interval": r"interval|conf|\bci\b|lower|upper|\blwr|\bupr|(?:2|97)\.5 ?%",
    "probability": r"probab|chance|wahrsch|\bp\("
    r"|\b[pd](?:norm|binom|t|chisq|pois|beta|gamma|exp|f)\(|cdf|pmf|\bsf\(",
}
_QUANTITY = re.compile("|".join(f"(?P<{name}>{spellings})" for name, spellings in _QUANTITIES.items()))
_MARKUP = re.compile(r"\\(?:text|math)[a-z]*|(?<!\w)[$_]|[$_](?!\w)|[*{}]")
_WORD = re.compile(r"[A-Z]?[^\W\d_A-Z]{3,}|[A-Z]{3,}(?![a-z])")
_COMMON = {
    "the",
    "and",
    "for",
    "with",
    "data",
    "mode",
    "valu",
    "summ",
    "prin",
    "roun",
    "text",
    "from",
    "that",
}
_STEM = 4  # letters
_HEAD = re.compile(r"\S+")
_FIGURE = re.compile(r"(?<![\w.])(?<!\^)\d*\.\d+(?![\d.]| ?%)|(?<![\w.^])\d+(?![\w.]| ?%)")
_WIDEST, _TALLEST = 200, 3000  # characters of a line, and of a table


class Label(NamedTuple):
    """`quantities` are kinds of result, such as a mean or a p-value, in the order in which they are named."""

    quantities: tuple[str, ...]
    stems: frozenset[str]


@lru_cache(maxsize=4096)
def label(words: str) -> Label:
    quantities = tuple(match.lastgroup or "" for match in _QUANTITY.finditer(_MARKUP.sub("", words).lower()))
    return Label(quantities, frozenset(word[:_STEM].lower() for word in _WORD.findall(words)) - _COMMON)


@lru_cache(maxsize=4096)
def printed_name(output: str, start: int) -> str:
    """The name of a printed number's row, and the words just before it or else the head of its column."""
    opens = output.rfind("\n", 0, start) + 1
    if not 0 <= start <= opens + _WIDEST:
        return ""
    row, *between = _FIGURE.split(output[opens:start])
    if between and re.search(r"[^\W\de]", between[-1]):
        return between[-1]
    if row.rstrip().endswith((":", "=")):
        return row
    figure = _FIGURE.match(output, start + output.startswith("-", start))
    first, last = len(output[opens:start].rstrip(" <|")), (figure.end() if figure else start + 1) - opens
    for line in reversed(output[max(0, opens - _TALLEST) : opens].splitlines()):
        if not _FIGURE.search(line) and re.search(r"\w", line):
            words = _HEAD.finditer(line, 0, _WIDEST)
            return " ".join([row, *(word[0] for word in words if first <= word.start() < last)])
    return row
