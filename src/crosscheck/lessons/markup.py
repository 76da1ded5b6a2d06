"""What a reader sees of output that is HTML, Markdown or one of Jupyter's bundles."""

import re
from collections.abc import Mapping
from typing import Any

from crosscheck.lessons.document import blank

_PICTURE = re.compile(r"^image/|widget|plotly|vega|bokeh|javascript")  # its text is only a placeholder
RICH_TEXT = ("text/markdown", "text/latex", "text/html")
_PLACEHOLDER = re.compile(r"<[\w.]+(?: object)?(?: at 0x[0-9a-f]+)?>")
_HIDDEN = re.compile(
    r"""
      <(?P<element>style|script|svg)\b.*?(?:</(?P=element)>|\Z) | <!--.*?(?:-->|\Z)
    | </?[A-Za-z][\w-]*+(?:\s[^<>]*+)?/?> | &\#?\w+;
    | ^!\[[^\n]*                                                  # a figure
    | \{(?:[.\#][A-Za-z]|[\w-]+=)[^{}\n]*+\} | \(\\?\#[\w:.-]+\)  # attributes, and bookdown's labels
    """,
    re.X | re.S | re.M,
)
_ROW = re.compile(r"<tr\b(?:[^<]++|<(?!/?tr\b))*+</tr>")
_PAGED_CELL = re.compile(r'(?<=":")([^"]*)')  # in the JSON of rmarkdown's paged table
_POWER = re.compile(r"(?:([\d.]+) *\\+times *)?10\^\{(-?\d+)\}")


def visible(markup: str) -> str:
    """The text with its markup blanked out, so that offsets stay. A table's row becomes one line."""
    return _HIDDEN.sub(_blanked, _ROW.sub(lambda row: row[0].replace("\n", " "), markup))


def _blanked(hidden: re.Match[str]) -> str:
    if not hidden[0].startswith("<script data-pagedtable-source"):
        return blank(hidden[0])
    pieces = _PAGED_CELL.split(hidden[0])
    return "".join(piece if index % 2 else blank(piece) for index, piece in enumerate(pieces))


def inline_value(markdown: str) -> str:
    """An inline result as R would print it: knitr writes powers of ten as maths, and Quarto escapes dots."""
    plain = re.sub(r"\\(?=[^\w\s\\])", "", visible(markdown))
    return _POWER.sub(lambda power: f"{power[1] or 1}e{power[2]}", plain)


def with_text(bundle: Mapping[str, Any]) -> dict[str, Any]:
    """Empty for a picture. Jupyter Book's `glue` hides a value under other names, to show it in the prose."""
    named = {kind.removeprefix("application/papermill.record/"): value for kind, value in bundle.items()}
    return {} if any(map(_PICTURE.search, named)) else named


def _is_placeholder(bundle: Mapping[str, Any]) -> bool:
    """Whether its plain text only names an object."""
    return bool(_PLACEHOLDER.fullmatch("".join(bundle.get("text/plain", "<none>"))))


def rich_beside(bundle: Mapping[str, Any]) -> str:
    """The kind of text that a browser shows, if that is not the one that `readable` gives."""
    shown = next((kind for kind in ("text/html", *RICH_TEXT) if kind in bundle), "")
    return "" if shown == readable(bundle) else shown


def readable(bundle: Mapping[str, Any]) -> str:
    """The kind of text to compare."""
    rich = [kind for kind in RICH_TEXT if kind in bundle]
    return rich[0] if rich and _is_placeholder(bundle) else "text/plain"
