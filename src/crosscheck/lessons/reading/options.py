"""A fence's language and options, in knitr's, Quarto's and MyST's syntax."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from crosscheck.lessons.document import Language, language_named

_LITERALS = {"TRUE": True, "T": True, "true": True, "True": True}
_LITERALS |= {"FALSE": False, "F": False, "false": False, "False": False}
_PIECE = re.compile(r"""  "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*' | . """, re.X | re.S)
_PIPE_LINES = re.compile(r"(?:[ \t]*# ?\|.*(?:\n|$))+")
_MYST_LINES = re.compile(r"---\n(?P<yaml>(?:.*\n)*?)---(?:\n|$)|(?::[\w-]+:.*(?:\n|$))+")


class Code(str):
    """An option's value that is R code rather than a constant."""


@dataclass(frozen=True)
class Header:
    """`executable` says that the renderer runs the fence. Options take up `length` characters of its code."""

    name: str
    language: Language | None
    executable: bool
    options: dict[str, Any]
    length: int = 0


class _Loader(yaml.SafeLoader):  # type: ignore[misc]
    pass


_Loader.add_constructor("!expr", lambda _, node: Code(node.value))
_Loader.add_constructor("!r", lambda _, node: Code(node.value))


def mapping(text: str) -> dict[str, Any]:
    """YAML settings; none if the text is something else."""
    try:
        loaded = yaml.load(text, _Loader)
    except (yaml.YAMLError, ValueError, RecursionError):
        return {}
    return loaded if isinstance(loaded, dict) else {}


def section(settings: dict[str, Any], *keys: str) -> dict[str, Any]:
    for key in keys:
        inner = settings.get(key)
        settings = inner if isinstance(inner, dict) else {}
    return settings


def header(info: str, code: str, kernel: Language = "python") -> Header:
    """Read a fence's info string and the option lines at the top of its code."""
    if myst := re.match(r"\{(code-cell|code-block|code|sourcecode)\}\s*(\S*)", info):
        lines = _MYST_LINES.match(code)
        options = mapping(lines["yaml"] or re.sub(r"(?m)^:", "", lines[0])) if lines else {}
        cell = myst[1] == "code-cell"
        language = kernel if cell and not myst[2] else language_named(myst[2])
        return Header(
            myst[2], language, cell, options | from_tags(options.get("tags")), lines.end() if lines else 0
        )
    if braces := re.fullmatch(r"\{\s*([A-Za-z][\w-]*+)[\s,]*+(.*)\}", info):
        options, length = pipe_options(code)
        options = knitr_options(braces[2]) | options
        return Header(braces[1], language_named(options.get("engine", braces[1])), True, options, length)
    name = re.split(r"[\s,}]", info.removeprefix("{").lstrip(" ."))[0]
    options, length = pipe_options(code)
    return Header(name.lower(), language_named(name), False, options, length)


def pipe_options(code: str) -> tuple[dict[str, Any], int]:
    """The `#|` lines at the top of a chunk, and their length. They hold YAML or knitr's own syntax."""
    lines = _PIPE_LINES.match(code)
    if not lines:
        return {}, 0
    text = re.sub(r"(?m)^[ \t]*# ?\| ?", "", lines[0])
    if not re.match(r"\s*[^ :=]+:(\s|$)", text):
        return knitr_options(text.replace("\n", " ")), lines.end()
    # One bad caption must not hide an `eval: false` beside it.
    options = mapping(text) or {k: v for line in text.splitlines() for k, v in mapping(line).items()}
    return {str(key).replace("-", "."): value for key, value in options.items()}, lines.end()


def knitr_options(text: str) -> dict[str, Any]:
    """`label, eval=FALSE, fig.cap="a, b"`."""
    options: dict[str, Any] = {}
    for item in _items(text):
        if named := re.fullmatch(r"(?:(\S+)\s+)??([\w.]+)\s*=(?!=)\s*(.*)", item, re.S):
            options[named[2]] = _value(named[3])
            item = named[1] or ""
        if item:
            options.setdefault("label", item.strip("'\""))
    return options


def from_tags(tags: object) -> dict[str, Any]:
    """The options that Jupyter's cell tags stand for."""
    listed = [str(tag) for tag in tags] if isinstance(tags, list) else []
    options: dict[str, Any] = {}
    if {"skip-execution", "nbval-skip"} & set(listed):
        options["eval"] = False
    if {"raises-exception", "nbval-raises-exception"} & set(listed):
        options["error"] = True
    return options


def _items(text: str) -> Iterator[str]:
    depth, start = 0, 0
    for piece in _PIECE.finditer(text):
        depth += (piece[0] in "([{") - (piece[0] in ")]}")
        if piece[0] == "," and depth == 0:
            yield text[start : piece.start()].strip()
            start = piece.end()
    yield text[start:].strip()


def _value(text: str) -> object:
    if quoted := re.fullmatch(r""""([^"]*)"|'([^']*)'""", text):
        return quoted[1] or quoted[2] or ""
    return _LITERALS.get(text, Code(text))
