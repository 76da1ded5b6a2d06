"""A fence's language, and the options of the cells that knitr does not run."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml

from crosscheck.errors import InputError
from crosscheck.files import read_text
from crosscheck.lessons.document import Chunk, Language, language_named
from crosscheck.text import printable

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?!\n)(.*?\n)(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_PIPE_LINES = re.compile(r"(?:[ \t]*# ?\|.*(?:\n|$))+")
_MYST_LINES = re.compile(r" *---\n(?P<yaml>(?:.*\n)*?) *---(?:\n|$)|(?: *:[\w-]+:.*(?:\n|$))+")
_SWITCH = re.compile(r"\b(eval|error|include)\s*=\s*(T|TRUE|[Tt]rue|F|FALSE|[Ff]alse)\b")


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
    def construct_document(self, node: Any) -> Any:
        self.deep_construct = True  # which refuses a setting that contains itself
        return super().construct_document(node)


_Loader.add_constructor("!expr", lambda _, node: Code(node.value))
_Loader.add_constructor("!r", lambda _, node: Code(node.value))


def mapping(text: str) -> dict[str, Any]:
    """YAML settings; none if the text is something else."""
    try:
        loaded = yaml.load(text, _Loader)
    except (yaml.YAMLError, ValueError, RecursionError):
        return {}
    return loaded if isinstance(loaded, dict) else {}


def front_matter(text: str) -> tuple[str, int]:
    """The YAML at the top of a document, and where it ends."""
    found = _FRONT_MATTER.match(text)
    return (found[1], found.end()) if found else ("", 0)


def settings_file(path: Path) -> dict[str, Any]:
    """A project's YAML file, if it exists. A damaged one is refused, since it may switch code off."""
    try:
        loaded = yaml.load(read_text(path), _Loader) if path.is_file() else None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError(
            f"cannot read {path}: it is not valid YAML ({' '.join(str(error).split())[:200]})"
        ) from None
    return loaded if isinstance(loaded, dict) else {}


def section(settings: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    for key in keys:
        inner = settings.get(key)
        settings = inner if isinstance(inner, dict) else {}
    return dict(settings)


def listed(value: object) -> list[str]:
    """A setting that is one name or a list of them."""
    names = [value] if isinstance(value, str) else value if isinstance(value, list) else []
    return [printable(str(name)) for name in names]


def header(info: str, code: str, kernel: Language = "python") -> Header:
    """Read a fence's info string and the option lines at the top of its code."""
    if myst := re.match(r"\{(code-cell|code-block|code|sourcecode)\}\s*(\S*)", info):
        lines = _MYST_LINES.match(code)
        options = mapping(lines["yaml"] or re.sub(r"(?m)^ *:", "", lines[0])) if lines else {}
        cell = myst[1] == "code-cell"
        language = kernel if cell and not myst[2] else language_named(myst[2])
        return Header(
            myst[2], language, cell, options | from_tags(options.get("tags")), lines.end() if lines else 0
        )
    options, length = pipe_options(code)
    if braces := re.fullmatch(r"\{\s*([A-Za-z][\w-]*+)(.*)\}", info):
        return Header(
            braces[1].lower(), language_named(braces[1]), True, _switches(braces[2]) | options, length
        )
    name = re.split(r"[\s,}]", info.removeprefix("{").lstrip(" ."))[0]
    return Header(name.lower(), language_named(name), False, options, length)


def pipe_options(code: str) -> tuple[dict[str, Any], int]:
    """The `#|` lines at the top of a chunk, and their length."""
    lines = _PIPE_LINES.match(code)
    if not lines:
        return {}, 0
    text = re.sub(r"(?m)^[ \t]*# ?\| ?", "", lines[0])
    if not re.match(r"\s*[^ :=]+:(\s|$)", text):
        return _switches(text), lines.end()
    # One bad caption must not hide an `eval: false` beside it.
    return mapping(text) or {
        k: v for line in text.splitlines() for k, v in mapping(line).items()
    }, lines.end()


def from_tags(tags: object) -> dict[str, Any]:
    """The options that Jupyter's cell tags stand for."""
    options: dict[str, Any] = {}
    if {"skip-execution", "nbval-skip"} & set(listed(tags)):
        options["eval"] = False
    if {"raises-exception", "nbval-raises-exception"} & set(listed(tags)):
        options["error"] = True
    return options


def configured(chunk: Chunk, options: Mapping[str, Any]) -> Chunk:
    """The chunk under its `eval`, `error`, `include` and `output` options."""
    return replace(
        chunk,
        enabled=options.get("eval") in (True, None),
        may_fail=options.get("error") is True,
        included=options.get("include") is not False,
        as_is=options.get("output") == "asis",
    )


def _switches(text: str) -> dict[str, Any]:
    return {name: value[0] in "Tt" for name, value in _SWITCH.findall(text)}
