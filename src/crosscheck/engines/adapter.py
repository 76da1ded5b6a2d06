"""One run of a user's adapter: a request goes out, and a reply or the reason for its absence comes back."""

import array
import contextlib
import fcntl
import os
import re
import select
import signal
import subprocess
import termios
import time
from collections import deque
from collections.abc import Sequence
from typing import Literal

import psutil

from crosscheck.engines.protocol import MOST_MESSAGE, Reply, excerpt, parse_reply
from crosscheck.errors import CrosscheckError
from crosscheck.workers.process import Process

LONGEST_LINE = 2**20
MOST_OUTPUT = 64 * 2**20  # on each stream, between a request and its reply
_POLL_SECONDS = 0.1
_LAST_CHANCE_SECONDS = 0.5
_BUSY_SECONDS = 0.05  # more processor time than an idle virtual machine spends on its timers
_TAIL = 4096
_COMPLAINT = re.compile(rb"(?i)(error|exception)[\w \[\]]*:|^(error|exception)\b|not found|panicked")


class Breakdown(CrosscheckError):
    """The adapter must be started anew. A `protocol` breakdown is no fault of the case that was asked."""

    def __init__(
        self, kind: Literal["crash", "hang", "memory", "protocol"], what_it_did: str, *, slow: bool = False
    ) -> None:
        super().__init__(f"the adapter {what_it_did}")
        self.kind, self.slow = kind, slow


class Adapter:
    """One request at a time, so that every crash belongs to one case."""

    def __init__(self, command: str, memory_limit: int) -> None:
        pipe = subprocess.PIPE
        self._process = Process(["/bin/sh", "-c", command], stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0)
        popen = self._process.popen
        assert popen.stdin and popen.stdout and popen.stderr
        self._stdin, self._stdout, self._stderr = popen.stdin, popen.stdout, popen.stderr
        os.set_blocking(self._stdin.fileno(), False)
        self._poller = select.poll()
        self._poller.register(self._stdout, select.POLLIN)
        self._poller.register(self._stderr, select.POLLIN)
        self._memory_limit = memory_limit
        self._family: set[psutil.Process] = set()
        self._lines: deque[bytes] = deque()
        self._partial = self._printed = self._complaints = self._unsent = b""
        self._stdout_size = self._stderr_size = 0
        self._output_ended = False
        self._processor_time = 0.0
        self._inspected = self._last_busy = time.monotonic()

    def ask(
        self, request_id: int, question: str, outputs: Sequence[str], seconds: float, *, booting: bool = False
    ) -> Reply:
        """Raises Breakdown. While `booting`, the wait is longer if the adapter is at work or yet to read."""
        self._printed = self._complaints = b""
        self._stdout_size = self._stderr_size = 0
        self._send(f"{request_id} {question}\n".encode())
        began = time.monotonic()
        while (reply := self._next_reply(request_id, outputs)) is None:
            if self._output_ended:
                raise self._death(before_request=self._request_unread())
            if (now := time.monotonic()) - self._inspected > _POLL_SECONDS:
                self._inspect(booting)
            heard = self._listen(_POLL_SECONDS)
            if now - began > seconds and not (booting and self._still_booting(began, seconds)):
                if heard and (reply := self._next_reply(request_id, outputs)):
                    break
                raise self._silence(request_id, outputs, now - began if booting else seconds)
        if booting:
            self._note_family()
        return reply

    def abort(self) -> None:
        """From any thread."""
        self._process.stop()

    def stop(self, *, gently: bool = False) -> None:
        """`gently` lets it end by itself first, so that it can clear up."""
        if gently:
            self._hang_up()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.popen.wait(_LAST_CHANCE_SECONDS)
        self._process.stop()
        for member in self._family:  # those that left the group and have since lost their parent
            with contextlib.suppress(psutil.Error):
                member.kill()
        for stream in (self._stdin, self._stdout, self._stderr):
            stream.close()

    def _send(self, request: bytes) -> None:
        """A request with samples may not fit in the pipe; `_listen` then sends the rest."""
        self._unsent += request
        try:
            self._unsent = self._unsent[os.write(self._stdin.fileno(), self._unsent) :]
        except BlockingIOError:
            raise Breakdown("protocol", "does not read its input") from None
        except BrokenPipeError:
            self._unsent = b""
            raise self._death(before_request=True) from None

    def _next_reply(self, request_id: int, outputs: Sequence[str]) -> Reply | None:
        while self._lines:
            if reply := parse_reply(self._lines.popleft(), request_id, outputs):
                return reply
        return None

    def _listen(self, seconds: float) -> bool:
        """Take in what it has written, and say whether there was anything."""
        if self._unsent and not self._stdin.closed:
            self._poller.register(self._stdin, select.POLLOUT)
            writable = self._stdin.fileno() in dict(self._poller.poll(1000 * seconds))
            self._poller.unregister(self._stdin)
            if writable:
                self._send(b"")
            seconds = 0
        ready = self._poller.poll(1000 * seconds)
        for descriptor, _ in ready:
            chunk = os.read(descriptor, 1 << 16)
            if not chunk:
                self._poller.unregister(descriptor)
                self._output_ended |= descriptor == self._stdout.fileno()
            elif descriptor == self._stdout.fileno():
                self._take_output(chunk)
            else:
                self._stderr_size += len(chunk)
                self._complaints = (self._complaints + chunk)[-_TAIL:]
        if max(self._stdout_size, self._stderr_size) > MOST_OUTPUT:
            stream = "output" if self._stdout_size > MOST_OUTPUT else "error"
            raise Breakdown(
                "protocol", f"flooded standard {stream} with {MOST_OUTPUT >> 20} MiB and no reply"
            )
        return bool(ready)

    def _take_output(self, chunk: bytes) -> None:
        self._stdout_size += len(chunk)
        self._printed = (self._printed + chunk)[-_TAIL:]
        whole, _, self._partial = (self._partial + chunk).rpartition(b"\n")
        if b"=" in whole:
            self._lines.extend(line for line in whole.split(b"\n") if b"=" in line)
        if len(self._partial) > LONGEST_LINE:
            raise Breakdown(
                "protocol", f"wrote an endless line: over {LONGEST_LINE >> 20} MiB with no newline"
            )

    def _inspect(self, booting: bool) -> None:
        self._inspected = time.monotonic()
        if self._process.memory() > self._memory_limit:
            raise Breakdown("memory", f"used over {self._memory_limit >> 20} MiB of memory")
        # A helper that it left behind may hold the output open.
        if self._process.popen.poll() is not None and not self._listen(0):
            self._output_ended = True
        if booting:
            used = 0.0
            for member in self._note_family():
                with contextlib.suppress(psutil.Error):
                    used += sum(member.cpu_times()[:4])
            if abs(used - self._processor_time) > _BUSY_SECONDS:
                self._processor_time, self._last_busy = used, self._inspected

    def _still_booting(self, began: float, seconds: float) -> bool:
        now = time.monotonic()
        idle_limit = 3 * seconds if self._request_unread() else seconds
        return now - began < 6 * seconds and now - self._last_busy < idle_limit

    def _note_family(self) -> list[psutil.Process]:
        members = self._process.family()
        self._family.update(members)
        return members

    def _request_unread(self) -> bool:
        waiting = array.array("i", [0])
        fcntl.ioctl(self._stdin, termios.FIONREAD, waiting)
        return waiting[0] > 0

    def _hang_up(self) -> None:
        self._note_family()
        self._stdin.close()

    def _death(self, *, before_request: bool) -> Breakdown:
        ending = self._process.ending()
        status = self._process.popen.returncode
        if status is None and not self._output_ended:
            ending = "closed its input"
        elif status and status - 128 in signal.valid_signals():  # how a shell reports a signal
            ending = f"was killed by signal {status - 128} ({signal.strsignal(status - 128)})"
        while self._listen(0):
            self._lines.clear()
        said = _last_words(self._complaints) or _last_words(self._printed)
        if before_request:
            return Breakdown("protocol", f"{ending} before it read the request{said}")
        return Breakdown("crash", f"{ending}{said}")

    def _silence(self, request_id: int, outputs: Sequence[str], waited: float) -> Breakdown:
        """Why no reply came. Closing its input tells a missing flush from a hang."""
        echo = re.compile(rb"=\s*%d\b" % request_id)
        if echo.search(self._partial):
            return Breakdown("protocol", "did not end its reply with a newline")
        if echo.search(self._printed):
            return Breakdown(
                "protocol", "gave no line of the form `= ID VALUE`; start each reply on a new line"
            )
        said = _last_words(self._printed) or _last_words(self._complaints)
        if self._request_unread():
            return Breakdown("protocol", f"did not read its input in {waited:.3g} s{said}", slow=True)
        self._hang_up()
        deadline = time.monotonic() + _LAST_CHANCE_SECONDS
        while not self._output_ended and (left := deadline - time.monotonic()) > 0:
            self._listen(left)
            if self._next_reply(request_id, outputs) or echo.search(self._partial):
                advice = "read one line at a time, and flush after each reply"
                return Breakdown("protocol", f"replied only when its input was closed; {advice}")
        if self._output_ended:  # in a pipeline, the death of a later command shows only now
            death = self._death(before_request=False)
            if not 0 <= (self._process.popen.returncode or 0) <= 128:
                return death
        return Breakdown("hang", f"gave no reply of the form `= ID VALUE` in {waited:.3g} s{said}", slow=True)


def _last_words(output: bytes) -> str:
    """The line most likely to name a cause: runtimes end with a stack trace or their version."""
    lines = [line for line in output.splitlines() if line.strip()]
    chosen = [line for line in lines if _COMPLAINT.search(line[:300])] or lines[-1:]
    return f"; it said: {excerpt(chosen[0], MOST_MESSAGE)}" if chosen else ""
