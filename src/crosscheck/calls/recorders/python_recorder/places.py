"""Where a call was made."""

from __future__ import annotations

import os
import sys
from itertools import islice
from types import FrameType
from typing import Any

LONGEST_CODE = 200
_INSTALLED = (f"{os.sep}site-packages{os.sep}", f"{os.sep}dist-packages{os.sep}")
_STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep  # noqa: PTH120
_SCRIPTS = os.path.dirname(sys.executable or os.devnull) + os.sep  # noqa: PTH120


def place(frame: FrameType) -> dict[str, Any]:
    found = {"file": frame.f_code.co_filename, "line": frame.f_lineno or 0, "code": _code(frame)}
    if _is_installed(frame):
        found["inside"] = f"{frame.f_globals.get('__name__')}.{frame.f_code.co_name}"
    return found


def users_line(frame: FrameType | None) -> tuple[str, int] | None:
    """The line of the user's own that led to a call in an installed package."""
    while frame and (_is_installed(frame) or frame.f_code.co_filename.startswith(("<", _SCRIPTS))):
        frame = frame.f_back
    return (frame.f_code.co_filename, frame.f_lineno or 0) if frame else None


def _is_installed(frame: FrameType) -> bool:
    name = frame.f_code.co_filename
    return name.startswith(_STANDARD_LIBRARY) or any(part in name for part in _INSTALLED)


def _code(frame: FrameType) -> str:
    import linecache

    code = frame.f_code
    first, last, start, end = frame.f_lineno, frame.f_lineno, None, None
    if hasattr(code, "co_positions"):  # Python 3.11
        first, last, start, end = next(islice(code.co_positions(), frame.f_lasti // 2, None))
    lines = [line.encode() for line in linecache.getlines(code.co_filename)[(first or 1) - 1 : last or 0]]
    if not lines:
        return ""
    lines[-1] = lines[-1][:end]
    lines[0] = lines[0][start:]
    return " ".join(b" ".join(lines).decode(errors="replace").split())[:LONGEST_CODE]
