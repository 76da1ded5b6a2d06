"""Starting a worker under crosscheck's own Python, or under another that has no crosscheck."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from crosscheck.errors import InputError
from crosscheck.workers.worker import START_SECONDS, Call, Worker

OLDEST_PYTHON = (3, 9)
_TOOL_MARKS = ("pipx_metadata.json", "uv-receipt.toml")
_START = Path(__file__).with_name("python_start.py")


def find_interpreter(given: str, oldest: tuple[int, int] = OLDEST_PYTHON) -> str:
    """From a path, a name on PATH or a venv's folder. A link is kept: its target is outside the venv."""
    path = Path(given).expanduser()
    if not (found := shutil.which(path / "bin" / "python" if given and path.is_dir() else given and path)):
        raise InputError(f"--interpreter: there is no Python at {given!r}")
    ask = [found, "-S", "-E", "-c", "import sys; print('%d %d' % sys.version_info[:2])"]
    try:
        reply = subprocess.run(ask, stdin=subprocess.DEVNULL, capture_output=True, timeout=START_SECONDS)
        major, minor = map(int, reply.stdout.split()[-2:])
    except (OSError, ValueError, subprocess.TimeoutExpired):
        raise InputError(f"--interpreter: {given} does not run as Python") from None
    if (major, minor) < oldest:
        needed = ".".join(map(str, oldest))
        raise InputError(f"--interpreter: {given} is Python {major}.{minor}, and {needed} or later is needed")
    return str(Path(found).absolute())


def active_environment(package: str = "") -> str | None:
    """The Python to check when none is named, if it is not ours. It must have the `package`.

    Where pipx or uv installed crosscheck as a tool, the libraries beside it are not the ones that users run.
    """
    conda = os.environ.get("CONDA_PREFIX") if os.environ.get("CONDA_DEFAULT_ENV") != "base" else None
    folder = os.environ.get("VIRTUAL_ENV") or conda
    is_tool = any(Path(sys.prefix, mark).exists() for mark in _TOOL_MARKS)
    usable = is_tool and folder and any(Path(folder).glob(f"lib/python*/site-packages/{package}"))
    return folder if usable else None


def python_worker(
    label: str,
    interpreter: str | None,
    setup: Sequence[Call],
    defaults: Mapping[str, str] | None = None,
    **options: Any,
) -> Worker:
    """`defaults` are environment variables. Another `interpreter` sees crosscheck, but nothing beside it."""
    options.setdefault("env", {**(defaults or {}), **os.environ})
    if interpreter is None:
        return Worker(label, setup=setup, **options)
    return Worker(label, python=[interpreter], setup=[(f"{_START}:lend_crosscheck", ()), *setup], **options)
