"""A child process that cannot outlive crosscheck."""

import atexit
import contextlib
import os
import signal
import subprocess
import threading
from collections.abc import Sequence
from typing import Any

import psutil

MEMORY_LIMIT = 2 * 2**30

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
        _running.add(self)

    def memory(self) -> int:
        """Resident bytes of the process and its descendants."""
        total = 0
        with contextlib.suppress(psutil.Error):
            root = psutil.Process(self.popen.pid)
            for member in (root, *root.children(recursive=True)):
                total += member.memory_info().rss
        return total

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
            with contextlib.suppress(psutil.Error):  # descendants may have left the group
                for descendant in psutil.Process(self.popen.pid).children(recursive=True):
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
