"""Records a Python program's calls to scipy and statsmodels, as lines of JSON.

This package runs in the user's interpreter, from Python 3.8 on, and needs only the standard library.
`crosscheck.calls.records` reads what it writes.
"""

from __future__ import annotations

import atexit
import os
from collections.abc import Callable
from os import close, getpid, write
from os import open as open_file  # bound now, since a program's tests may mock `os.open`

from .recorder import Recorder
from .watching import watch_libraries


def install(sink: Callable[[str], object]) -> Recorder:
    """Start recording, whether or not the libraries have been imported. Call it once in a process."""
    recorder = Recorder(sink)
    watch_libraries(recorder)
    return recorder


def record_to(folder: str, keep: int) -> None:
    """Record until the process ends. Each line is written at once, as the process may be killed."""

    def append(line: str) -> None:
        try:
            file = open_file(
                f"{folder}/python-{getpid()}.jsonl", os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o666
            )
            try:
                write(file, line.encode() + b"\n")
            finally:
                close(file)
        except (FileNotFoundError, PermissionError):  # it has outlived the audit, or changed its user
            pass
        except OSError as error:
            if error.errno is None:  # from a signal handler of the program's
                raise

    append("")  # shows that this process is recorded
    recorder = install(append)
    recorder.keep = keep
    atexit.register(recorder.flush)
    os.register_at_fork(after_in_child=recorder.forget)
    os.register_at_fork(after_in_child=lambda: append(""))  # it may change its title, as servers do
