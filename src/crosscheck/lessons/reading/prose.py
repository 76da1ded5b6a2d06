"""What in Markdown text is prose, what is inline code, and what is an annotation."""

import re

from crosscheck.lessons.document import Expression, Language, Span, blank, language_named

_MARKUP = re.compile(
    r"""
      <!--=(?P<annotation>.{0,2000}?)-->
    | <!--.*?(?:-->|\Z)
    | <(?P<element>style|script|svg)\b.*?(?:</(?P=element)>|\Z)
    | \{eval\}`(?P<myst>[^`\n]+)`
    | (?<!`)`(?P<engine>r|\{r\}|\{python\})[ \#](?P<inline>[^`]{1,2000})`(?!`)
    | (?<!`)``+[^\n]{1,500}?``+
    | (?P<code>`[^`\n]{1,500}`)
    """,
    re.X | re.S,
)
_NOT_PROSE = re.compile(
    r"""
      \]\([^)\n]{0,2000}\)                               # a link's target
    | \b(?:https?://|www\.|doi:|arXiv:)[^\s<>|]+
    | </?[A-Za-z][\w-]*(?:\s+[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s<>]+)(?:\s+[a-z]+(?=[\s>])(?!\s*=))*)*\s*/?>
    | \{\{<[^\n]{0,500}?>\}\}
    | \{(?:[.\#][A-Za-z]|[\w-]*(?:width|height)=)[^{}\n]{0,500}\}     # Pandoc attributes
    | \[-?@[^\]\n]{0,500}\] | \[\^[^\]\n]{0,100}\] | &\#\w+;
    | \\(?:[hv]space|label|ref|eqref|tag|includegraphics|setlength)\*?
      (?:\[[^\]\n]{0,200}\])?\{[^{}\n]{0,200}\}
    | ^[ \t]*(?::::|```|:[\w-]+:).*                      # a div or a directive, and its options
    | ^%[ ].*                                            # MyST's comment
    | ^[ \t]*\#+[ \t]+\d+(?:\.\d+)*\.?(?=\s)             # a heading's number
    """,
    re.X | re.M,
)


def running_text(text: str, *, inline: bool, kernel: Language) -> tuple[str, list[Expression]]:
    """Blank out markup in a text with no fences left. `inline` says whether the format runs inline code."""
    expressions: list[Expression] = []

    def take(match: re.Match[str]) -> str:
        span = Span(*match.span())
        if match["code"] and "<!--" not in match[0]:
            return match[0]
        if match["annotation"] is not None and not match["annotation"].startswith("="):
            expressions.append(_annotation(match["annotation"], span))
        elif match["myst"]:
            expressions.append(Expression(kernel, match["myst"].strip(), span))
        elif match["inline"] and inline:
            language = language_named(match["engine"].strip("{}")) or "r"
            expressions.append(Expression(language, match["inline"].strip(), span))
        # Inline code stands for a value, so the text on either side must not read as one formula.
        return ("?" if match["inline"] or match["myst"] else " ") + blank(match[0][1:])

    text = _MARKUP.sub(take, text).replace("<sup>", "   ^{").replace("</sup>", "     }")
    return _NOT_PROSE.sub(lambda match: blank(match[0]), text), expressions


def _annotation(text: str, span: Span) -> Expression:
    words = re.match(r"(?:(mc)\s+)?(?:(py|python|r|R)\s+)?", text)
    assert words is not None
    code, *error = re.split(r"±|\+/-", text[words.end() :], maxsplit=1)
    language = language_named(words[2]) or "r"
    return Expression(language, code.strip(), span, True, "".join(error).strip(), draws=bool(words[1]))
