"""Starting the R and the Python that run a project's code."""

import contextlib
import json
import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from crosscheck.calls import R_RECORDER
from crosscheck.errors import InputError, UnavailableError
from crosscheck.lessons.reading.options import Code
from crosscheck.lessons.running.record import MOST_CALL_VALUES
from crosscheck.lessons.sources import Project
from crosscheck.workers import r_install
from crosscheck.workers.process import MEMORY_LIMIT
from crosscheck.workers.python import active_environment, find_interpreter, python_worker
from crosscheck.workers.r import has_own_r, private_environment
from crosscheck.workers.r_literals import r_number, r_string
from crosscheck.workers.worker import Worker

_OLDEST_PYTHON = (3, 11)
_RELAY = str(Path(__file__).with_name("r") / "relay.py")
_STEPS = "crosscheck.lessons.running.python.steps"
_GRACE_SECONDS = 5  # code that is out of time gets this long to stop, before its worker is killed
_PYTHON_SETTINGS = {
    "MPLBACKEND": "agg",
    "PLOTLY_RENDERER": "json",
    "BROWSER": "true",
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "COLUMNS": "80",
}


@dataclass(frozen=True)
class Limits:
    """With no `rscript` or `r_version`, R is the user's own if rpy2 is installed, else the private one."""

    seconds: float = 60.0  # for each chunk
    memory: int = MEMORY_LIMIT
    jobs: int = 1
    r_version: str | None = None
    rscript: Path | None = None
    interpreter: str | None = None  # by default, the Python that runs crosscheck

    @property
    def own_r(self) -> bool:
        return self.rscript is not None or has_own_r(self.r_version)


class Program(Protocol):
    worker: Worker

    def call(self, function: str, *arguments: object) -> Any: ...


class Python:
    def __init__(self, project: Project, limits: Limits, *, notebook: bool) -> None:
        self._seconds = limits.seconds + _GRACE_SECONDS
        self.worker = python_worker(
            "Python",
            limits.interpreter,
            [(f"{_STEPS}:start", (notebook,))],
            env={**os.environ, **project.environment, **_PYTHON_SETTINGS},
            cwd=project.folder,
            memory_limit=limits.memory,
        )

    def call(self, function: str, *arguments: object) -> Any:
        return self.worker.call(f"{_STEPS}:{function}", *arguments, seconds=self._seconds)


class R:
    """Raises UnavailableError if there is none. The project's profile is left for the caller to run."""

    def __init__(self, project: Project, limits: Limits) -> None:
        self._seconds = limits.seconds + _GRACE_SECONDS
        rscript, env = _own_r(limits.rscript) if limits.own_r else _private_r(project, limits.r_version)
        if profile(project) or not limits.own_r:
            rscript.append("--no-init-file")
        self.worker = Worker(
            "R",
            python=[sys.executable, "-I", "-S"],
            env={**env, **project.environment, "LANGUAGE": "en"},
            cwd=project.home,
            setup=[
                (f"{_RELAY}:start", (rscript,)),
                (f"{_RELAY}:ask", (_r_call("start", str(R_RECORDER), MOST_CALL_VALUES),)),
            ],
            memory_limit=limits.memory,
            plain_tmpdir=True,
        )

    def call(self, function: str, *arguments: object) -> Any:
        reply = self.worker.call(f"{_RELAY}:ask", _r_call(function, *arguments), seconds=self._seconds)
        return json.loads(reply, strict=False, parse_int=float)


def profile(project: Project) -> Path | None:
    return path if (path := project.home / ".Rprofile").is_file() else None


def find_python(name: str | None) -> str | None:
    """With no name, the activated environment's if it can run lessons. None is crosscheck's own."""
    if name is not None:
        return find_interpreter(name, _OLDEST_PYTHON)
    if folder := active_environment("IPython") and active_environment("numpy"):
        with contextlib.suppress(InputError):
            return find_interpreter(folder, _OLDEST_PYTHON)
    return None


def find_rscript(name: str) -> Path:
    found = shutil.which(Path(name).expanduser())
    if found is None:
        raise InputError(f"--rscript: {name} is not a program; give the path of Rscript")
    return Path(found).absolute()


def _own_r(rscript: Path | None) -> tuple[list[str], dict[str, str]]:
    env = dict(os.environ)
    home = env.pop("R_HOME", None)
    found = rscript or shutil.which("Rscript", path=f"{home}/bin" if home else None)
    if not found:
        raise UnavailableError("rpy2 is installed but Rscript is not on PATH; name it with --rscript")
    return [str(found)], env


def _private_r(project: Project, version: str | None) -> tuple[list[str], dict[str, str]]:
    prefix = r_install.installed(version)
    env = private_environment(prefix) | {
        "R_ENVIRON_USER": str(project.home / ".Renviron"),
        "LC_ALL": "C.UTF-8",
        # renv's library was built for the author's R. Here it would download itself, and hide all packages.
        "RENV_CONFIG_AUTOLOADER_ENABLED": "FALSE",
    }
    return [str(prefix / "bin" / "Rscript"), "--no-site-file"], env


def _r_call(function: str, *arguments: object) -> str:
    return f"{function}({', '.join(map(_r_value, arguments))})"


def _r_value(value: object) -> str:
    """R code, on one line, that gives the value."""
    if isinstance(value, Code):
        return f"str2lang({_r_value(str.__str__(value) + ' ')})"
    if isinstance(value, dict):
        items = (f"{_r_value(str(key))} = {_r_value(item)}" for key, item in value.items() if key)
        return f"list({', '.join(items)})"
    if isinstance(value, list):
        return _r_call("c", *value)
    if value is None or isinstance(value, bool):
        return "NULL" if value is None else str(value).upper()
    return r_number(float(str(value))) if isinstance(value, int | float) else r_string(str(value))
