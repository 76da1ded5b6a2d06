"""An R function that Python can call."""

import hashlib
import os
import sys
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from crosscheck.errors import CrosscheckError, InputError, UnavailableError
from crosscheck.files import read_text
from crosscheck.parity import wire
from crosscheck.parity.from_python import to_value
from crosscheck.parity.shared_r import SharedR, shared_r
from crosscheck.parity.to_python import to_python
from crosscheck.parity.values import Atomic, Opaque, Record, Response, Value, same_name
from crosscheck.workers.worker import START_SECONDS


class RError(CrosscheckError):
    """An R function that was called directly raised an error."""


class RWarning(UserWarning):
    """An R function that was called directly gave a warning."""


@dataclass(frozen=True)
class Formals:
    """An R function's argument names, and those among them whose default is NULL."""

    names: list[str]
    null: list[str]

    def tag(self, name: str) -> str:
        """R's spelling of a name. Left as `conf_level`, it would vanish into `...` without a word."""
        if not name or name in self.names:
            return name
        alike = {formal for formal in self.names if same_name(formal) == same_name(name)}
        return alike.pop() if len(alike) == 1 else name


@dataclass(eq=False, repr=False)
class RFunction:
    """Made by `r_function`."""

    name: str
    package: str | None
    source: Path | None
    code: str | None
    fixed: dict[str, Value]
    fields: dict[str, str] | None
    lone_field: bool
    r_version: str | None
    timeout: float
    formals: Formals = field(default_factory=lambda: Formals([], []))
    sourced: list[Path] = field(default_factory=list)  # the files that its code ran with source()

    def __repr__(self) -> str:
        return f"<R function {self.label}>"

    @property
    def label(self) -> str:
        return f"{self.package}::{self.name}" if self.package else self.name

    def __call__(self, /, *positional: object, **named: object) -> Any:
        with shared_r(self.r_version).lock:
            self.load()
            arguments = self.arguments([*(("", thing) for thing in positional), *named.items()])
            (answer,) = self.run([tag for tag, _ in arguments], [encode_arguments(arguments)])
        for text in answer.warnings:
            warnings.warn(text, RWarning, stacklevel=2)
        if answer.error is not None:
            raise RError(f"{self.label}: {' '.join(answer.error.split())}")
        return to_python(answer.value)

    def arguments(self, given: Sequence[tuple[str, object]]) -> list[tuple[str, Value]]:
        """What R is called with, under R's names."""
        found: list[tuple[str, Value]] = []
        for name, thing in given:
            tag = self.formals.tag(name)
            found.append((tag, None if thing is None and tag in self.formals.null else to_value(thing)))
        for name, value in self.fixed.items():
            if any(self.formals.tag(name) == tag for tag, _ in found):
                raise InputError(f"{name} is both an input and a fixed argument of {self.label}")
            found.append((self.formals.tag(name), value))
        return found

    def load(self, *, afresh: bool = False) -> SharedR:
        """Make R's global environment hold this function's code as it now is, and nothing else."""
        r = shared_r(self.r_version)
        code = self.code if self.source is None else read_text(self.source)
        with r.lock:
            if not afresh and r.worker.running and r.loaded == self._state(code):
                return r
            r.loaded = ()
            folder = self.source.parent if self.source else Path.cwd()
            texts = ("load", self.name, self.package, code, str(folder), str(Path.cwd()))
            status, *reply = r.ask(*map(_encode_text, texts), seconds=START_SECONDS + self.timeout).items
            if status.items != ["loaded"]:
                raise self._refusal(status.items[0], reply[0].items[0] if reply else "")
            self.formals = Formals(reply[0].items, reply[1].items)
            self.sourced = []
            r.loaded = self._state(code)
        return r

    def run(self, tags: list[str], batch: list[bytes], seconds: float | None = None) -> list[Response]:
        """R's answers to encoded argument lists. Raises WorkerError if R crashes or hangs."""
        steps: list[Value] = [Atomic("text", path.split("$")) for path in (self.fields or {}).values()]
        paths = Record(steps) if steps else None
        head = [*map(_encode_text, ("run", self.name, self.package)), wire.encode(Atomic("text", tags))]
        answers: list[Response] = []
        with shared_r(self.r_version).lock:
            r = self.load()
            while len(answers) < len(batch):
                rest = wire.encode_list(batch[len(answers) :])
                # R starts new calls during a batch's first second.
                limit = (seconds or self.timeout) + (len(batch) > 1)
                replies, sourced = r.ask(*head, wire.encode(paths), rest, seconds=limit).items
                answers += [self._answer(*reply.items) for reply in replies.items]
                if len(sourced.items) != len(self.sourced):
                    self.sourced = [Path(name) for name in sourced.items]
                    r.loaded = (*r.loaded[:-1], self._sourced_digests())
        return answers

    def _state(self, code: str | None) -> tuple[object, ...]:
        return self, code, Path.cwd(), self._sourced_digests()

    def _sourced_digests(self) -> list[str]:
        return [file_digest(path) for path in self.sourced]

    def _answer(self, value: Any, error: Atomic | None, warned: Atomic | None) -> Response:
        if error is None and self.fields:
            for picked in value.items:
                if isinstance(picked, Opaque) and picked.what.startswith("no field"):
                    raise InputError(f"{self.label} returned {picked.what}")
            value = value.items[0] if self.lone_field else Record(value.items, list(self.fields))
        return Response(value, error.items[0] if error else None, list(warned.items) if warned else [])

    def _refusal(self, status: str, text: str) -> CrosscheckError:
        text = " ".join(text.split())
        origin = self.source or ("the code" if self.code is not None else None)
        if status == "package":
            return UnavailableError(
                f"R cannot load {self.label}: {text}; `crosscheck install-r --package r-NAME` adds one"
            )
        if status == "error":
            return InputError(f"R cannot load {origin or self.label}: {text}")
        if origin:
            return InputError(f"{origin} defines no function named {self.name!r}")
        return InputError(f"R has no function named {self.label!r}; give source= or package=")


def r_function(
    name: str,
    source: str | os.PathLike[str] | None = None,
    *,
    package: str | None = None,
    code: str | None = None,
    fixed: Mapping[str, object] | None = None,
    fields: str | Sequence[str] | Mapping[str, str] | None = None,
    r_version: str | None = None,
    timeout: float = 60,
) -> RFunction:
    """The R function `name`, from a `source` file, a `package`, R `code` or R's standard packages.

    `fixed` holds arguments that only R gets, the same on every call. `fields` picks parts of R's result:
    one name, several, or a mapping from Python's names to R's. `timeout` is in seconds for one call.
    R starts on first use, so this is safe at the top of a test module on a machine without R.
    """
    if not isinstance(name, str) or not name:
        raise InputError(f"name must be the name of an R function, not {name!r}")
    if package is None and "::" in name:
        package, _, name = name.partition("::")
    if sum(origin is not None for origin in (source, package, code)) > 1:
        raise InputError("give only one of source=, package= and code=")
    if not isinstance(timeout, int | float) or not timeout > 0:
        raise InputError(f"timeout must be a positive number of seconds, not {timeout!r}")
    path = None if source is None else locate(source)
    if path is not None and not path.is_file():
        raise InputError(f"cannot read {source}: no such file here or beside the calling file")
    if not isinstance(fixed or {}, Mapping) or not all(isinstance(key, str) and key for key in fixed or {}):
        raise InputError(f"fixed must map argument names to values, not {fixed!r}")
    values = {key: None if thing is None else to_value(thing) for key, thing in (fixed or {}).items()}
    return RFunction(
        name, package, path, code, values, _fields(fields), isinstance(fields, str), r_version, timeout
    )


def _fields(fields: Any) -> dict[str, str] | None:
    if fields is None:
        return None
    named = {fields: fields} if isinstance(fields, str) else fields
    if isinstance(named, list | tuple):
        named = {str(path): path for path in named}
    texts = [*named, *named.values()] if isinstance(named, Mapping) else []
    if not texts or not all(isinstance(text, str) and text for text in texts):
        raise InputError(f"fields must name at least one field of R's result, not {fields!r}")
    return dict(named)


def locate(place: str | os.PathLike[str]) -> Path:
    """A path from the working folder or, if only there it exists, from the file that called our caller."""
    beside = Path(sys._getframe(2).f_code.co_filename).parent / place
    return (beside if beside.exists() and not Path(place).exists() else Path(place)).absolute()


def file_digest(path: Path) -> str:
    """The same for a checkout with Windows line ends."""
    try:
        data = path.read_bytes().removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
    except OSError:
        return "unreadable"
    return hashlib.sha256(data).hexdigest()


def encode_arguments(arguments: list[tuple[str, Value]]) -> bytes:
    return wire.encode_list([wire.encode(value) for _, value in arguments])


def _encode_text(text: str | None) -> bytes:
    return wire.encode(None if text is None else Atomic("text", [text]))
