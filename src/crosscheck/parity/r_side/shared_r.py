"""The one R worker that a process's parity tests share."""

import atexit
import os
import threading
from pathlib import Path
from typing import Any

from crosscheck.parity.r_side import wire
from crosscheck.workers.r import r_version, r_worker

_EXCHANGE = f"{Path(__file__).with_name('bridge.py')}:exchange"


class SharedR:
    """Hold `lock` from loading a function until its answers are in."""

    def __init__(self, version: str | None) -> None:
        self.worker = r_worker(version)
        self.lock = threading.RLock()
        self.loaded: tuple[object, ...] = ()  # what R's global environment holds
        atexit.register(self.worker.close)

    def ask(self, *parts: bytes, seconds: float) -> Any:
        return wire.decode(self.worker.call(_EXCHANGE, wire.message(*parts), seconds=seconds))

    def version(self) -> str:
        with self.lock:
            return r_version(self.worker)


_sessions: dict[tuple[object, ...], SharedR] = {}


def shared_r(version: str | None, *, recording: bool = False) -> SharedR:
    """Raises UnavailableError if there is no R. The recorder rewrites `stats`, so it has an R of its own."""
    # A forked process must not talk on its parent's pipe.
    key = (
        os.getpid(),
        version,
        recording,
        os.environ.get("CROSSCHECK_HOME"),
        os.environ.get("CROSSCHECK_R_VERSION"),
    )
    return _sessions.get(key) or _sessions.setdefault(key, SharedR(version))
