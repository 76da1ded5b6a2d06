"""The numbers in printed output, without the ones that are only furniture."""

import math
import re

from crosscheck.lessons.document import Span, blank
from crosscheck.lessons.extracting.numbers import Number, in_code

_FURNITURE = re.compile(
    r"""
      \x1b\[[0-9;]*[A-Za-z]                                # colours
    | ^[ \t]*+(?:\#\#|\#>)?[ \t]*+\[\d+,?\](?=[ ])(?![ ]*$)(?<!\[0\])  # R's position in a vector or matrix
    | (?<=[^\W\d])\[[\d.]+%\]                            # a level in a label, as in CI[2.5%]
    | (?<![\d.])(?:2\.5[ ]?%[ ]+(?:50[ ]?%[ ]+)?97\.5|5[ ]?%[ ]+(?:50[ ]?%[ ]+)?95|0\.5[ ]?%[ ]+99\.5)[ ]?%
    | \[\[\d+\]\] | \[,\d+\] | (?:Out|In[ ]?)\[\d+\]:
    | \[?<[A-Za-z_][^<>\n]{0,200}(?:0x[0-9a-f]+|Figure|Axes|Container)[^<>\n]{0,200}>
    | <(?:Figure|Axes)[^\n]{0,500}>
    | ^[ \t\#]*(?:Text\(|(?:CPU|Wall)[ ]times?:|Signif\.[ ]codes:|memory[ ]usage:).*
    | \b\d{4}-\d\d-\d\d\b | \b\d\d?:\d\d:\d\d\b | \b\d\d?[ ][A-Z][a-z]{2}[ ]\d{4}\b
    """,
    re.X | re.M,
)
_RESULT_WORD = re.compile(
    r"(?<![\w.])(?:TRUE|FALSE|True|False|np\.(?:True|False)_|NA|NaN|nan|-?[Ii]nf)(?!\w)"
)


def printed_numbers(output: str, start: int = 0) -> list[Number]:
    return in_code(_plain(output), start)


def printed_results(output: str, start: int = 0) -> list[Number]:
    """Its numbers and, with the value NaN, the words that can stand in their place, such as TRUE and NA."""
    plain = _plain(output)
    words = [
        Number(Span(start + word.start(), start + word.end()), word[0], math.nan)
        for word in _RESULT_WORD.finditer(plain)
    ]
    return sorted([*in_code(plain, start), *words], key=lambda result: result.span)


def is_word(result: Number) -> bool:
    return math.isnan(result.value)


def meaning(word: Number) -> str:
    """The same for each spelling of a result that is a word."""
    return word.text.lower().removeprefix("np.").rstrip("_").replace("nan", "na")


def wording(output: str) -> list[str]:
    """The words between an output's results. Two outputs with the same wording have their results in step."""
    plain, words, end = _plain(output), [], 0
    for result in printed_results(output):
        words.append(plain[end : result.span.start])
        end = result.span.end
    return [
        "".join(re.findall(r"[^\W\d]+", word.replace("np.float64", ""))) for word in [*words, plain[end:]]
    ]


def _plain(output: str) -> str:
    return _FURNITURE.sub(lambda match: blank(match[0]), output)
