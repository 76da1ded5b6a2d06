"""Inside a worker: pass commands to an Rscript, and its replies back. This needs only the standard library.

The worker's limits on time and memory cover its children, so they cover R.
"""

import os
import subprocess
from pathlib import Path
from typing import Any

_r: dict[str, Any] = {}


def start(rscript: list[str]) -> None:
    (commands, to_r), (from_r, replies) = os.pipe(), os.pipe()
    main = str(Path(__file__).with_name("main.R"))
    command = [
        *rscript,
        "-e",
        "source(commandArgs(TRUE)[[1]], local = new.env())",
        main,
        str(commands),
        str(replies),
    ]
    _r["process"] = subprocess.Popen(command, pass_fds=[commands, replies])
    os.close(commands)
    os.close(replies)
    _r["commands"], _r["replies"] = os.fdopen(to_r, "wb"), os.fdopen(from_r, "rb")
    _reply()


def ask(command: str) -> str:
    _r["commands"].write(command.encode(errors="surrogateescape") + b"\n")
    _r["commands"].flush()
    return _reply()


def _reply() -> str:
    line = _r["replies"].readline()
    if not line.endswith(b"\n"):  # R is gone: end as it did
        status = _r["process"].wait()
        if status < 0:
            os.kill(os.getpid(), -status)
        os._exit(abs(status))
    return line.decode(errors="replace")
