"""Finding the processes of a program that load scipy or run R, and in which no recorder runs."""

import contextlib
from pathlib import Path

import psutil

from crosscheck.calls.records import has_records

_LIBRARIES = (
    b"/scipy/special/",
    b"/bin/exec/R\n",
    b"/stats/libs/stats.so",
)  # R loads stats just before it works


class UnseenProcesses:
    """It reads /proc, so it finds none but on Linux."""

    def __init__(self, records: Path) -> None:
        self._records = records
        self._suspects: dict[int, list[str]] = {}

    def look(self, program: int) -> None:
        commands: dict[int, list[str]] = {}
        with contextlib.suppress(psutil.Error):
            for process in (root := psutil.Process(program), *root.children(recursive=True)):
                with contextlib.suppress(psutil.Error, OSError):
                    commands[process.pid] = command = process.cmdline()
                    # A fork has its parent's recorder, or is as unseen as its parent.
                    forked = process is not root and commands.get(process.ppid(), command) == command
                    if not (forked or has_records(self._records, process.pid)) and _computes(process.pid):
                        self._suspects[process.pid] = command

    def commands(self) -> list[list[str]]:
        return [command for pid, command in self._suspects.items() if not has_records(self._records, pid)]


def _computes(pid: int) -> bool:
    loaded = Path(f"/proc/{pid}/maps").read_bytes()
    return any(library in loaded for library in _LIBRARIES)
