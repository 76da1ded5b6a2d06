"""The engine behind `gate --command`: any program that speaks the line protocol."""

import itertools
import math
import threading
import time
from collections import Counter
from collections.abc import Sequence

from crosscheck.engines.adapter import Adapter, Breakdown
from crosscheck.engines.answers import Answers
from crosscheck.engines.failure_budget import FIRST_WAIT, FailureBudget
from crosscheck.engines.protocol import PROBE, Reply, question
from crosscheck.errors import InputError, UnavailableError
from crosscheck.model import Cases, Quantity
from crosscheck.model.columns import size
from crosscheck.workers.process import MEMORY_LIMIT

MOST_BREACHES_IN_A_ROW = 5
MOST_FAILURES_BEFORE_A_REPLY = 200
_FIRST_ID = 101  # an adapter that counts its replies instead of echoing the id fails at once

# One start at a time: a command that compiles would otherwise overwrite the program that another job runs.
_starting = threading.Lock()
# By command, when and why: jobs that queued behind a failed start need not each wait for their own.
_failed_starts: dict[str, tuple[float, str]] = {}


class CommandEngine:
    """`command` is a shell command line. `timeout` is the wait for one reply, in seconds."""

    name = "command"

    def __init__(
        self, command: str, *, timeout: float = FIRST_WAIT, memory_limit: int = MEMORY_LIMIT
    ) -> None:
        if not command.strip():
            raise InputError("the command is empty; give the command line that starts the adapter")
        if not 0 < timeout < math.inf:
            raise InputError(f"the timeout must be a positive number of seconds, not {timeout:g}")
        self._command, self._timeout, self._memory_limit = command, timeout, memory_limit
        self._budget = FailureBudget(timeout)
        self._ids = itertools.count(_FIRST_ID)
        self._adapter: Adapter | None = None
        self._breaches: Counter[str] = Counter()
        self._failures: Counter[str] = Counter()
        self._replied: set[str] = set()
        self._closed = False

    def start(self) -> dict[str, str]:
        self._running()
        return {}

    def answer(self, quantity: Quantity, cases: Cases) -> Answers:
        answers = Answers.blank(quantity, size(cases))
        columns, skips = list(answers.values.values()), 0
        for row, arguments in enumerate(zip(*(cases[name].tolist() for name in quantity.names), strict=True)):
            if reason := self._budget.gave_up(quantity.name):
                answers.unanswered[row] = reason
                continue
            reply = self._ask(quantity, arguments)
            crashed = isinstance(reply, Breakdown) and reply.kind == "crash"
            if crashed and not self._budget.gave_up(quantity.name) and self._budget.second_try(quantity.name):
                self._failures[quantity.name] -= 1  # a case counts once
                reply = self._ask(quantity, arguments)
            if isinstance(reply, Breakdown):
                if reply.kind == "protocol":
                    answers.unanswered[row] = str(reply)
                else:
                    answers.troubles[row] = reply.kind, str(reply)
            elif reply.kind == "values":
                for column, value in zip(columns, reply.values, strict=True):
                    column[row] = value
            elif reply.kind == "error":
                answers.troubles[row] = "error", reply.text or "the adapter replied with an error"
            elif reply.kind == "skip":
                skips += 1
                answers.unanswered[row] = f"the adapter replied `{f'skip {reply.text}'.strip()}`"
            else:
                answers.unanswered[row] = reply.text
        answers.absent = skips == size(cases)
        return answers

    def abort(self) -> None:
        self._closed = True
        if adapter := self._adapter:
            adapter.abort()

    def close(self) -> None:
        self._closed = True
        self._stop(gently=True)

    def _ask(self, quantity: Quantity, arguments: Sequence[float]) -> Reply | Breakdown:
        name, began = quantity.name, time.monotonic()
        if not (adapter := self._running_for(name)):
            return Reply("garbled", text=self._budget.gave_up(name) or "")
        wait = self._budget.seconds(name)
        try:
            reply = adapter.ask(next(self._ids), question(name, arguments), tuple(quantity.outputs), wait)
        except Breakdown as breakdown:
            self._recover(name, str(breakdown), breakdown.kind == "protocol", began, wait)
            return breakdown
        except BaseException:  # also Ctrl-C: a reply left in the pipe would answer the next request
            self._stop()
            raise
        if reply.kind == "stray":
            self._recover(name, reply.text, True, began, wait)
        else:
            self._breaches[name] = 0
            self._replied.add(name)
        return reply

    def _recover(self, name: str, cause: str, breach: bool, began: float, wait: float) -> None:
        """Start anew, and charge the time to the quantity that cost it."""
        waited = time.monotonic() - began
        self._stop()
        self._refuse_if_closed()
        self._breaches[name] = self._breaches[name] + 1 if breach else 0
        self._failures[name] += 1
        if self._breaches[name] >= MOST_BREACHES_IN_A_ROW:
            self._budget.give_up(name, cause)
        elif name not in self._replied and (failures := self._failures[name]) >= MOST_FAILURES_BEFORE_A_REPLY:
            self._budget.give_up(name, f"gave up, as the first {failures} cases all failed; {cause}")
        elif self._running_for(name):
            self._budget.lose(name, time.monotonic() - began, hang=waited >= wait, cause=cause)

    def _running_for(self, name: str) -> Adapter | None:
        """If the adapter does not start, the quantity is given up."""
        try:
            return self._running()
        except UnavailableError as error:
            self._refuse_if_closed()
            self._budget.give_up(name, str(error))
            return None

    def _running(self) -> Adapter:
        if self._adapter is None:
            queued = time.monotonic()
            with _starting:
                self._refuse_if_closed()
                when, cause = _failed_starts.get(self._command, (-math.inf, ""))
                if when > queued:
                    raise UnavailableError(cause)
                try:
                    self._adapter = Adapter(self._command, self._memory_limit)
                    self._refuse_if_closed()
                    self._probe(self._adapter)
                except BaseException as error:
                    self._stop()
                    if isinstance(error, OSError):
                        raise UnavailableError(f"the adapter did not start: {error.strerror}") from None
                    if isinstance(error, UnavailableError) and not self._closed:
                        _failed_starts[self._command] = time.monotonic(), str(error)
                    raise
        return self._adapter

    def _probe(self, adapter: Adapter) -> None:
        """Any reply with the right id will do. The second probe shows that it loops, and replies once."""
        for booting in (True, False):
            try:
                reply = adapter.ask(next(self._ids), PROBE, (), self._timeout, booting=booting)
            except Breakdown as breakdown:
                if booting:
                    hint = "a slow start needs a larger --timeout" if breakdown.slow else ""
                    if breakdown.kind == "crash":
                        hint = "it must reply `skip` to a quantity that it does not know"
                else:
                    hint = "after one reply, it must go on reading requests"
                note = f" ({hint})" if hint else ""
                raise UnavailableError(f"at start-up, {breakdown}{note}") from None
            if reply.kind == "stray":
                raise UnavailableError(f"at start-up, {reply.text}")

    def _stop(self, *, gently: bool = False) -> None:
        adapter, self._adapter = self._adapter, None
        if adapter is not None:
            adapter.stop(gently=gently)

    def _refuse_if_closed(self) -> None:
        if self._closed:
            raise UnavailableError("the adapter was stopped")
