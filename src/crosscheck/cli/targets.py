"""The implementation that `gate` or `eval` is pointed at."""

import shlex
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from crosscheck.engines.answers import OpenEngine
from crosscheck.engines.command import CommandEngine
from crosscheck.engines.python import PythonModuleEngine
from crosscheck.engines.r import RFileEngine
from crosscheck.errors import InputError
from crosscheck.model import Quantity


def target(
    quantities: Sequence[Quantity],
    command: str | None,
    python: str | None,
    r: Path | None,
    *,
    r_version: str | None,
    timeout: float,
) -> tuple[OpenEngine, str] | None:
    """The engine, and the options that name it again; None if no option names one."""
    names = [quantity.name for quantity in quantities]
    if sum(option is not None for option in (command, python, r)) > 1:
        raise InputError("give only one of --command, --python and --r")
    for path in (r, Path(python) if python and python.endswith(".py") else None):
        if path and not path.is_file():
            raise InputError(f"there is no file {path}")
    if command is not None:
        return partial(CommandEngine, command, timeout=timeout), shlex.join(["--command", command])
    if python is not None:
        return partial(PythonModuleEngine, python, names, timeout=timeout), shlex.join(["--python", python])
    if r is not None:
        words = ["--r", str(r), *(["--r-version", r_version] if r_version else [])]
        return partial(RFileEngine, r, names, r_version, timeout=timeout), shlex.join(words)
    return None
