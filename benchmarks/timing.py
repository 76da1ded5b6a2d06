"""Times a crosscheck command as a user would run it."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float
    """The peak of the whole process tree's resident memory."""
    status: int
    output: str

    @property
    def report(self) -> Any:
        return json.loads(self.output)


def timed(
    *arguments: object, cores: list[int] | None = None, cwd: str | None = None, source: Path | None = None
) -> Timing:
    """`source` is a folder with another version of the package."""
    env = os.environ | ({"PYTHONPATH": str(source)} if source else {})
    command = [sys.executable, "-m", "crosscheck", *map(str, arguments)]
    pinned = ["taskset", "-c", ",".join(map(str, cores))] if cores else []
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryDirectory() as empty:
        began, peak = time.perf_counter(), [0]
        process = subprocess.Popen(
            [*pinned, *command], cwd=cwd or empty, env=env, stdout=output, stderr=subprocess.DEVNULL
        )
        threading.Thread(target=_watch, args=(psutil.Process(process.pid), peak), daemon=True).start()
        status = process.wait()
        seconds = time.perf_counter() - began
        output.seek(0)
        return Timing(seconds, peak[0] / 1e6, status, output.read())


def _watch(process: psutil.Process, peak: list[int]) -> None:
    while process.is_running():
        with contextlib.suppress(psutil.Error):
            members = (process, *process.children(recursive=True))
            peak[0] = max(peak[0], sum(member.memory_info().rss for member in members))
        time.sleep(0.25)
