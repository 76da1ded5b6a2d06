"""Runs the user's program."""

import contextlib
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence

from crosscheck.errors import InputError

_GRACE_SECONDS = 2
_WATCH_SECONDS = 0.05


def run_program(
    command: Sequence[str], env: Mapping[str, str], watch: Callable[[int], None], *, output_to_stderr: bool
) -> int:
    """Its exit status. It gets our standard streams, and any other open files that we were given.

    While it runs, `watch` is called with its process id.
    """
    try:
        process = subprocess.Popen(
            command, env=env, stdout=sys.stderr if output_to_stderr else None, close_fds=False
        )
    except OSError as error:
        hint = "; give its words apart, or use `sh -c`" if " " in command[0] else ""
        raise InputError(f"cannot run {command[0]}: {error.strerror}{hint}") from None
    try:
        while process.poll() is None:
            watch(process.pid)
            time.sleep(_WATCH_SECONDS)
        return process.returncode
    finally:
        for stop in (process.terminate, process.kill):  # Ctrl-C reaches it too, so it may be clearing up
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(_GRACE_SECONDS)
            stop()
