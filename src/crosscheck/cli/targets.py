"""The implementation that `gate` or `eval` is pointed at."""

import shlex
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from crosscheck.engines.answers import OpenEngine
from crosscheck.engines.command import CommandEngine
from crosscheck.engines.python import Calling, PythonModuleEngine
from crosscheck.engines.r import RFileEngine
from crosscheck.errors import InputError
from crosscheck.model import Quantity
from crosscheck.workers.python import active_environment, find_interpreter


@dataclass(frozen=True, kw_only=True)
class Target:
    """The options that say where the code is, and how to call it."""

    command: str | None
    python: str | None
    r: Path | None
    r_version: str | None
    timeout: float
    interpreter: str | None
    like: str | None
    batch: bool
    dtype: str = "float64"

    def __post_init__(self) -> None:
        python = self.python
        if sum(option is not None for option in (self.command, python, self.r)) > 1:
            raise InputError("give only one of --command, --python and --r")
        for path in (self.r, Path(python) if python and python.endswith(".py") else None):
            if path and not path.is_file():
                raise InputError(f"there is no file {path}")
        if self.like not in (None, "scipy"):
            raise InputError(f"--like takes scipy, not {self.like!r}")
        if python is None and (self.like or self.batch):
            raise InputError(f"{'--like' if self.like else '--batch'} needs --python")
        if self.interpreter is not None and (self.command is not None or self.r):
            raise InputError("--interpreter needs --python")

    @property
    def module(self) -> str:
        """The name under which --python is imported."""
        python = self.python or ""
        return Path(python).stem if python.endswith(".py") else python

    def engine(self, quantities: Sequence[Quantity], optional: Collection[str] = ()) -> OpenEngine | None:
        """None if no option names one. The code need not offer the `optional` ones among the quantities."""
        names = [quantity.name for quantity in quantities if quantity.name not in optional]
        if self.command is not None:
            return partial(CommandEngine, self.command, timeout=self.timeout)
        if self.r is not None:
            return partial(
                RFileEngine, self.r, names, self.r_version, optional=tuple(optional), timeout=self.timeout
            )
        if self.python is None:
            return None
        interpreter = active_environment() if self.interpreter is None else self.interpreter
        return partial(
            PythonModuleEngine,
            self.python,
            names,
            tuple(optional),
            calling=Calling(bool(self.like), self.batch, self.dtype),
            interpreter=None if interpreter is None else find_interpreter(interpreter),
            timeout=self.timeout,
        )

    @property
    def replay_options(self) -> str:
        options = {
            "--command": self.command,
            "--python": self.python,
            "--r": self.r,
            "--r-version": self.r and self.r_version,
            "--interpreter": self.interpreter,
            "--like": self.like,
        }
        words = [word for option, value in options.items() if value for word in (option, str(value))]
        return shlex.join(words + ["--batch"] * self.batch)
