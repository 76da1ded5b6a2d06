"""Finding an R, and starting it in a worker."""

import os
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from crosscheck.errors import UnavailableError
from crosscheck.workers import r_install
from crosscheck.workers.process import MEMORY_LIMIT
from crosscheck.workers.worker import START_SECONDS, Call, Worker

_START = Path(__file__).with_name("r_start.py")

_NEUTRAL = {
    "R_PROFILE_USER": os.devnull,  # rpy2 runs the profile in spite of --vanilla
    "R_ENVIRON_USER": os.devnull,
    "R_PROFILE": os.devnull,  # rpy2 also runs Rscript, and takes over the environment that this ends with
    "R_DEFAULT_PACKAGES": "datasets,utils,grDevices,graphics,stats,methods",
    "LANGUAGE": "en",
    "LC_ALL": "C.UTF-8",
}


def r_worker(
    version: str | None = None,
    *,
    cwd: Path | None = None,
    setup: Sequence[Call] = (),
    memory_limit: int = MEMORY_LIMIT,
) -> Worker:
    """A worker whose scripts find R already started, through `rpy2.rinterface`.

    With rpy2 installed beside crosscheck and no `version` given, that is the user's own R. Otherwise
    it is the private one that `install-r` made. Raises UnavailableError if there is none.
    """
    if has_own_r(version):
        python, env = [sys.executable, "-P"], {**os.environ, "R_HOME": _own_r_home()}
    else:
        prefix = r_install.installed(version)
        python = [str(prefix / "bin" / "python"), "-I"]
        env = private_environment(prefix, ("RPY2_", "PYTHON")) | {"R_HOME": str(prefix / "lib" / "R")}
    # R cannot list an environment that is not UTF-8, and rpy2 asks it to.
    env = {name: value for name, value in env.items() if _is_utf8(name + value)}
    calls = [(f"{_START}:start", ()), *setup]
    env |= _NEUTRAL
    return Worker(
        "R", python=python, env=env, cwd=cwd, setup=calls, memory_limit=memory_limit, plain_tmpdir=True
    )


def has_own_r(version: str | None) -> bool:
    return version is None and find_spec("rpy2") is not None


def private_environment(prefix: Path, dropped: Sequence[str] = ()) -> dict[str, str]:
    """Ours, less what would make the private R load packages or libraries that were built for another."""
    foreign = ("R_", "LD_LIBRARY_PATH", *dropped)
    return {name: value for name, value in os.environ.items() if not name.startswith(foreign)} | {
        "PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ.get('PATH', os.defpath)}",
        "R_LIBS_USER": str(prefix / "lib" / "R" / "library"),
    }


def r_version(worker: Worker) -> str:
    """The version of a worker's R, such as `4.5.3`."""
    return str(worker.call(f"{_START}:version", seconds=START_SECONDS))


def _is_utf8(text: str) -> bool:
    return "\ufffd" not in os.fsencode(text).decode(errors="replace")


def _own_r_home() -> str:
    if home := os.environ.get("R_HOME"):
        return home
    try:
        reply = subprocess.run(["R", "RHOME"], capture_output=True, text=True, check=True, timeout=30)
    except (OSError, subprocess.SubprocessError):
        raise UnavailableError(
            "rpy2 is installed but `R RHOME` failed: put R on PATH, set R_HOME, or run"
            f" `crosscheck install-r` and pass `--r-version {r_install.DEFAULT_VERSION}`"
        ) from None
    return reply.stdout.strip()
