"""The code of one language, run in order in one worker."""

import re
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from crosscheck.errors import UnavailableError
from crosscheck.lessons.document import NAMES, Chunk, Expression, Language
from crosscheck.lessons.markup import inline_value, visible
from crosscheck.lessons.running.programs import Limits, Program
from crosscheck.lessons.running.record import RESTS_ON_FAILURE, Outcome, Step, Trust
from crosscheck.lessons.running.trust import Variables
from crosscheck.workers.worker import WorkerError

_MORE = {"hang": "--timeout allows more", "memory": "--memory allows more"}


class Session:
    """Once its worker is `lost`, so is the lesson's state: later code fails rather than run without it."""

    def __init__(self, language: Language, start: Callable[[], Program], limits: Limits) -> None:
        self._language, self._start, self._limits = language, start, limits
        self._program: Program | None = None
        self._aborted = False
        self._missing: list[str] = []
        self.variables = Variables()
        self.lost: Outcome | None = None
        self.place = "its start"  # of the code that is running, for a message

    @property
    def started(self) -> bool:
        return self._program is not None

    def close(self) -> None:
        if self._program:
            self._program.worker.close()

    def abort(self) -> None:
        """From any thread."""
        self._aborted, self.lost = True, Outcome(failure="interrupted", lost=True)
        if self._program:
            self._program.worker.abort()

    def revive(self) -> bool:
        """Go on in a new worker if the old one was lost, and say so. Nothing that it held can be used."""
        if self._aborted or not self.lost or not self._program:
            return False
        self.variables.spoil()
        self._program = self.lost = None
        return True

    def chunk(self, chunk: Chunk) -> Outcome:
        reply = self.call("run", textwrap.dedent(chunk.code), chunk.may_fail, self._limits.seconds)
        if isinstance(reply, Outcome):
            return reply
        if isinstance(reply, str):  # it does not parse
            has_output = (
                chunk.stored is not None and not chunk.stored.guess and bool(chunk.stored.text.strip())
            )
            if chunk.may_fail or (chunk.tentative and not has_output):
                return Outcome(passed_over=f"not valid {NAMES[self._language]}, so taken for pseudo-code")
            return self.unable(chunk, f"syntax error: {reply}")
        for step in reply:
            if step.pop("markup", False) or chunk.as_is:
                step["output"] = visible(step.get("output", ""))
        return self._outcome(reply, chunk.may_fail)

    def unable(self, chunk: Chunk, failure: str) -> Outcome:
        """The outcome of a chunk that could not even start."""
        self.variables.spoil(re.findall(r"(?m)^[ \t]*([\w.]+)\s*(?:<-|=)", chunk.code))
        return Outcome(failure=" ".join(failure.split())[:300])

    def expression(self, expression: Expression) -> Outcome:
        """Its steps' `result`s are the value and, if the annotation gives one, the standard error."""
        codes = [expression.code, *filter(None, [expression.standard_error])]
        reply = self.call("evaluate", codes, expression.annotation, expression.draws, self._limits.seconds)
        if isinstance(reply, Outcome):
            return reply
        for step in reply:
            step.pop("markup", None)
            step["output"] = inline_value(step.get("output", ""))
        return self._outcome(reply, False)

    def call(self, function: str, *arguments: object) -> Any:
        """The worker's reply, or an Outcome if the worker is lost."""
        if self.lost:
            return self.lost
        try:
            self._program = self._program or self._start()
            return self._program.call(function, *arguments)
        except UnavailableError as error:
            self._program, self.lost = None, Outcome(failure=str(error), lost=True)
            return self.lost
        except WorkerError as error:
            self.close()
            self.lost = Outcome(failure=f"{NAMES[self._language]} was lost at {self.place}", lost=True)
            return Outcome(failure=str(error), hint=_MORE.get(error.kind, ""), lost=True)

    def lacking(self, packages: Sequence[str]) -> Outcome:
        if self._language == "python" and self._limits.interpreter:
            hint = f"install it for {self._limits.interpreter}"
        elif self._language == "python":
            hint = "name a Python that has it with --interpreter, or install it beside crosscheck"
        elif self._limits.own_r:
            hint = "install it in your R"
        else:
            options = " ".join(f"--package r-{name.lower()}" for name in packages)
            hint = f"`crosscheck install-r {options}` adds it to the private R; --rscript uses your own"
        failure = f"missing {NAMES[self._language]} package: {', '.join(packages)}"
        return Outcome(failure=failure, hint=hint, lacks_package=True)

    def _outcome(self, sent: Sequence[dict[str, Any]], may_fail: bool) -> Outcome:
        steps = tuple(map(Step.of, sent))
        broken = self.variables.broken(name for step in steps for name in step.reads)
        for step in steps:
            if (package := step.missing or step.optional) and package not in self._missing:
                self._missing.append(package)
            for_want = step.missing or (self._missing and "could not find function" in step.error)
            unsound = for_want or step.timed_out or broken & set(step.reads)
            self.variables.spread(step, expected=may_fail and not unsound)
        outcome = Outcome(steps, lacks_package=bool(self._missing))
        if missing := [step for step in steps if step.missing]:
            names = list(dict.fromkeys(step.missing for step in missing))
            return replace(self.lacking(names), steps=steps, line=missing[0].line)
        failed = next((step for step in steps if step.error and step.trust is Trust.BROKEN), None)
        if not failed:
            return outcome
        if failed.timed_out:
            failure, hint = f"it took over {self._limits.seconds:g} s", _MORE["hang"]
        elif broken & set(failed.reads):
            failure, hint = RESTS_ON_FAILURE, ""
        else:
            failure = " ".join(failed.error.split())[:300]
            hint = f"perhaps for want of {', '.join(self._missing)}" if self._missing else ""
        return replace(outcome, failure=failure, hint=hint, line=failed.line)
