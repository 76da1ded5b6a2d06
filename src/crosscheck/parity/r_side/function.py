"""An R function that Python can call."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from crosscheck.errors import CrosscheckError, InputError
from crosscheck.files import read_text
from crosscheck.parity.comparing.broken import MissingPackageError, missing_package
from crosscheck.parity.paths import file_digest
from crosscheck.parity.r_side import wire
from crosscheck.parity.r_side.formals import Formals
from crosscheck.parity.r_side.shared_r import SharedR, shared_r
from crosscheck.parity.values.forms import Atomic, Inputs, Opaque, Record, Response, Value
from crosscheck.parity.values.from_python import to_value
from crosscheck.parity.values.to_python import to_python
from crosscheck.workers.worker import START_SECONDS


class RError(CrosscheckError):
    """An R function that was called directly raised an error."""


class RWarning(UserWarning):
    """An R function that was called directly gave a warning."""


@dataclass(frozen=True)
class CodeTexts:
    """R code that a function reaches, in which constants are sought."""

    own: str = ""
    settings: str = ""
    packages: str = ""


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
    then: str | None = None
    fixed_pandas: list[Any] = field(default_factory=list)  # the series and frames behind `fixed`
    recorder: Path | None = None  # of its statistical calls
    formals: Formals = field(default_factory=lambda: Formals([], []))
    texts: CodeTexts = field(default_factory=CodeTexts)
    load_warnings: list[str] = field(default_factory=list)
    sourced: list[Path] = field(default_factory=list)  # the files that its code ran with source()

    def __repr__(self) -> str:
        return f"<R function {self.label}>"

    @property
    def label(self) -> str:
        return f"{self.package}::{self.name}" if self.package else self.name

    @property
    def _r(self) -> SharedR:
        return shared_r(self.r_version, recording=self.recorder is not None)

    def __call__(self, /, *positional: object, **named: object) -> Any:
        with self._r.lock:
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

    def tags(self, inputs: Inputs) -> list[str]:
        return [self.formals.tag(name) for name in (*inputs, *self.fixed)]

    def request(self, inputs: Inputs) -> bytes:
        return encode_arguments(self.arguments(list(inputs.items())))

    def load(self, *, afresh: bool = False) -> SharedR:
        """Make R's global environment hold this function's code as it now is, and nothing else."""
        r = self._r
        code = self.code if self.source is None else read_text(self.source)
        with r.lock:
            if not afresh and r.worker.running and r.loaded == self._state(code):
                return r
            r.loaded = ()
            folder = self.source.parent if self.source else Path.cwd()
            texts = ("load", self.name, self.package, code, str(folder), str(Path.cwd()))
            loaded = r.ask(*map(_encode_text, texts), seconds=START_SECONDS + self.timeout)
            (status,), self.load_warnings, *reply = (part.items for part in loaded.items)
            if status != "loaded":
                raise self._refusal(status, reply[0][0])
            self.formals = Formals(*reply[:3])
            self.texts = CodeTexts(*(text.items[0] for text in reply[3]))
            self.sourced = []
            r.loaded = self._state(code)
        return r

    def run(self, tags: list[str], batch: list[bytes], seconds: float | None = None) -> list[Response]:
        """R's answers to encoded argument lists. Raises WorkerError if R crashes or hangs."""
        steps: list[Value] = [Atomic("text", path.split("$")) for path in (self.fields or {}).values()]
        paths = Record(steps) if steps else None
        then = Atomic("text", self.then.split("::", 1)) if self.then else None
        head = [*map(_encode_text, ("run", self.name, self.package))]
        head += [wire.encode(then), wire.encode(Atomic("text", tags))]
        answers: list[Response] = []
        with self._r.lock:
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

    def recorded_calls(self, inputs: Inputs) -> list[str]:
        """The lines that `recorder` writes during one call."""
        asking = _encode_text("recorded"), _encode_text(str(self.recorder))
        with self._r.lock:
            self.load().ask(*asking, seconds=START_SECONDS)  # starts it, and drops older lines
            self.run(self.tags(inputs), [self.request(inputs)])
            return list(self._r.ask(*asking, seconds=START_SECONDS).items)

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
        if words := missing_package(text, self.load_warnings):
            return MissingPackageError(self.label, words)
        if status == "error":
            return InputError(f"R cannot load {origin or self.label}: {text}")
        if origin:
            return InputError(f"{origin} defines no function named {self.name!r}")
        return InputError(f"R has no function named {self.label!r}; give source= or package=")


def encode_arguments(arguments: list[tuple[str, Value]]) -> bytes:
    return wire.encode_list([wire.encode(value) for _, value in arguments])


def _encode_text(text: str | None) -> bytes:
    return wire.encode(None if text is None else Atomic("text", [text]))
