"""A child process that cannot outlive crosscheck."""

import atexit
import contextlib
import math
import os
import signal
import subprocess
import threading
import time
from collections.abc import Sequence
from typing import Any

import psutil

MEMORY_LIMIT = 2 * 2**30
_RELIST_SECONDS = 0.5  # finding descendants means reading about every process on the machine

# The guard waits on a pipe from us. However we end, SIGKILL included, the pipe closes and it clears up.
_GUARD = 'read _; kill -s KILL -- "-$1"; [ -z "$2" ] || rm -rf -- "$2"'

_running: set["Process"] = set()


def most_jobs() -> int:
    """One per usable core, up to 8, since each job takes some 300 MB."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, 8)


class Process:
    """A command in a process group of its own. `stop` ends the whole group and removes `scratch`."""

    def __init__(self, command: Sequence[str], *, scratch: str = "", **popen_options: Any) -> None:
        self.popen: subprocess.Popen[bytes] = subprocess.Popen(
            command, start_new_session=True, **popen_options
        )
        self._guard = subprocess.Popen(
            ["/bin/sh", "-c", _GUARD, "crosscheck-guard", str(self.popen.pid), scratch],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._lock = threading.Lock()
        self._owner = os.getpid()
        self._family: list[psutil.Process] = []
        self._listed = -math.inf
        _running.add(self)

    def memory(self) -> int:
        """Resident bytes of the process and its descendants."""
        if time.monotonic() - self._listed > _RELIST_SECONDS:
            self._family, self._listed = self.family(), time.monotonic()
        total = 0
        for member in self._family:
            with contextlib.suppress(psutil.Error):
                total += member.memory_info().rss
        return total

    def family(self) -> list[psutil.Process]:
        """The process, then its descendants."""
        try:
            root = psutil.Process(self.popen.pid)
            return [root, *root.children(recursive=True)]
        except psutil.Error:
            return []

    def ending(self) -> str:
        """How the process ended, for a message. Call it once its output has closed."""
        try:
            status = self.popen.wait(timeout=1)
        except subprocess.TimeoutExpired:
            return "closed its output"
        if status >= 0:
            return f"exited with status {status}"
        return f"was killed by signal {-status} ({signal.strsignal(-status)})"

    def stop(self) -> None:
        """Safe to call twice, and from any thread."""
        with self._lock:
            if self not in _running or os.getpid() != self._owner:
                return
            for descendant in self.family()[1:]:  # they may have left the group
                with contextlib.suppress(psutil.Error):
                    descendant.kill()
            self._guard.communicate(b"\n")
            self.popen.kill()
            self.popen.wait()
            _running.discard(self)


@atexit.register
def stop_all() -> None:
    for process in list(_running):
        process.stop()
