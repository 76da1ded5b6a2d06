"""Telling an error that refuses an input from one that shows a broken program.

Both are told by their text, which is all that a snapshot keeps. The R worker's messages are in English.
"""

import re
from collections.abc import Iterable

from crosscheck.errors import UnavailableError

_PYTHON = re.compile(
    r"(Name|UnboundLocal|Import|ModuleNotFound|Syntax|Indentation|Recursion|Memory|FileNotFound)Error: "
    r"|\w+: .*\bNameError: "  # as a formula library passes it on
    r"|AttributeError: (?!'(NoneType|NAType)')"
    r"|TypeError: .*(unexpected keyword argument|required (positional|keyword-only) argument"
    r"|positional arguments? but|multiple values for|is not callable|takes no (keyword )?arguments"
    r"|invalid keyword argument)"
)
_R_UNDEFINED = r"could not find function|object '.*' (of mode '\w+' was )?not found"
_R = re.compile(
    rf"{_R_UNDEFINED}|unused arguments? \(|is missing, with no default|is not an exported object"
    r"|attempt to apply non-function|object of type '(closure|builtin|special)' is not subsettable"
    r"|matched by multiple actual arguments|matches multiple formal arguments"
    r"|cannot open (the connection|file)|nested too deeply|C stack usage|node stack overflow"
    r"|cannot allocate|^not a formula: "
)
_NO_PACKAGE = re.compile(
    r"there is no package called|unable to load shared object|package or namespace load failed"
    r"|[Pp]ackages? [‘'\"`][\w.]+[’'\"`].*(required|needed|install)|install\.packages\("
)


class MissingPackageError(UnavailableError):
    """R runs, but lacks a package that the function needs."""

    def __init__(self, label: str, text: str) -> None:
        text = " ".join(text.split())
        super().__init__(f"R cannot run {label}: {text}; `crosscheck install-r --package r-NAME` adds one")


def is_broken_python(error: str) -> bool:
    return bool(_PYTHON.match(error))


def is_broken_r(error: str) -> bool:
    return bool(_R.search(error) or _NO_PACKAGE.search(error))


def missing_package(error: str, warnings: Iterable[str]) -> str | None:
    """R's words about an absent package, if that caused the error. `require` only warns of one."""
    texts = [error, *warnings] if re.search(_R_UNDEFINED, error) else [error]
    return next((text for text in texts if _NO_PACKAGE.search(text)), None)
