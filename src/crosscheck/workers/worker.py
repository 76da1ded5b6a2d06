"""Calling functions in a child process, with limits on time and memory."""

import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any, Literal, Self

from crosscheck.errors import CrosscheckError, UnavailableError
from crosscheck.workers.process import MEMORY_LIMIT, Process

START_SECONDS = 120.0
_POLL_SECONDS = 0.1
_SERVE = str(Path(__file__).with_name("serve.py"))
# Parallelism comes from --jobs; a thread pool in every worker would only slow its start.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}

Trouble = Literal["error", "crash", "hang", "memory"]
Call = tuple[str, tuple[object, ...]]


class WorkerError(CrosscheckError):
    """A call failed. After an `error` the child lives on; after the other kinds the next call starts anew."""

    def __init__(self, kind: Trouble, message: str) -> None:
        super().__init__(message)
        self.kind: Trouble = kind


class Worker:
    """A Python child process, started on first use. One thread at a time may call it.

    A target is `package.module:function` or `/path/script.py:function`. Arguments and results are
    pickled; for a child under another interpreter they must be built-in types. The `setup` calls are
    made after every start, and UnavailableError is raised if one fails. `plain_tmpdir` is for R,
    which cannot start with a space or a quote in TMPDIR.
    """

    def __init__(
        self,
        label: str,
        *,
        python: Sequence[str] = (sys.executable, "-P"),
        env: Mapping[str, str] | None = None,
        cwd: Path | None = None,
        setup: Sequence[Call] = (),
        memory_limit: int = MEMORY_LIMIT,
        plain_tmpdir: bool = False,
    ) -> None:
        self.label = label
        self._plain_tmpdir = plain_tmpdir
        self._python, self._cwd, self._setup, self._memory_limit = python, cwd, setup, memory_limit
        self._env = {**_ONE_THREAD, **(os.environ if env is None else env)}
        self._child: tuple[Process, Connection] | None = None
        self._output = b""
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def running(self) -> bool:
        return self._child is not None

    def call(self, target: str, *arguments: object, seconds: float) -> Any:
        self.start()
        return self._exchange((target, arguments), seconds)

    def start(self) -> None:
        if self._child is not None:
            return
        if self._closed:
            raise UnavailableError(f"{self.label} was stopped")
        try:
            self._spawn()
            for call in (None, *self._setup):
                self._exchange(call, START_SECONDS)
        except (OSError, WorkerError) as error:
            self.stop()
            raise UnavailableError(f"{self.label} did not start: {error}") from None

    def stop(self) -> None:
        """End the child. The next call starts a fresh one."""
        child, self._child = self._child, None
        if child is not None:
            process, connection = child
            process.stop()
            connection.close()
            if process.popen.stdout:
                process.popen.stdout.close()

    def abort(self) -> None:
        """From any thread: end the child for good. A call in progress fails."""
        self._closed = True
        if child := self._child:
            child[0].stop()

    def close(self) -> None:
        self._closed = True
        self.stop()

    def _spawn(self) -> None:
        unfit = self._plain_tmpdir and not re.fullmatch(r"[\w/.+@-]+", tempfile.gettempdir(), re.ASCII)
        scratch = tempfile.mkdtemp(prefix="crosscheck-", dir="/tmp" if unfit else None)
        ours, theirs = socket.socketpair()
        with ours, theirs:
            try:
                process = Process(
                    [*self._python, _SERVE, str(theirs.fileno())],
                    scratch=scratch,
                    env={**self._env, "TMPDIR": scratch},
                    cwd=self._cwd,
                    pass_fds=[theirs.fileno()],
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                )
            except OSError:
                Path(scratch).rmdir()
                raise
            self._child = process, Connection(ours.detach())

    def _exchange(self, call: Call | None, seconds: float) -> Any:
        assert self._child is not None
        process, connection = self._child
        self._output = b""
        try:
            if call is not None:
                connection.send(call)
            self._await_reply(process, connection, seconds)
            succeeded, result = connection.recv()
        except (EOFError, OSError):
            message = f"{self.label} {process.ending()}{self._last_words(process)}"
            self.stop()
            raise WorkerError("crash", message) from None
        except BaseException:  # also Ctrl-C: a reply left in the pipe would answer the next call
            self.stop()
            raise
        if not succeeded:
            name, text = result
            message = f"{name}: {text}" if text else f"{name}{self._last_words(process)}"
            raise WorkerError("error", " ".join(message.split()))
        return result

    def _await_reply(self, process: Process, connection: Connection, seconds: float) -> None:
        assert process.popen.stdout is not None
        sources: list[Any] = [connection, process.popen.stdout]
        began = checked = time.monotonic()
        while connection not in (ready := wait(sources, _POLL_SECONDS)):
            if ready and not self._read_output(process):
                sources.pop()
            if (now := time.monotonic()) - checked < _POLL_SECONDS:
                continue
            checked = now
            if process.popen.poll() is not None:  # a grandchild may hold the connection open
                raise EOFError
            if now - began > seconds:
                raise WorkerError("hang", f"{self.label} gave no answer in {seconds:.3g} s")
            if process.memory() > self._memory_limit:
                raise WorkerError(
                    "memory", f"{self.label} used over {self._memory_limit >> 20} MiB of memory"
                )

    def _read_output(self, process: Process) -> bool:
        assert process.popen.stdout is not None
        chunk = os.read(process.popen.stdout.fileno(), 1 << 16)
        self._output = (self._output + chunk)[-2000:]
        return bool(chunk)

    def _last_words(self, process: Process) -> str:
        assert process.popen.stdout is not None
        if wait([process.popen.stdout.fileno()], 0):
            self._read_output(process)
        lines = self._output.decode(errors="replace").strip().splitlines()
        lines = [line for line in lines if line.startswith("Fatal")] or lines  # not the dump that follows it
        return f": {lines[-1].strip()}" if lines else ""
