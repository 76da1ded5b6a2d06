"""One document's code in one language, run in order in a fresh worker."""

import os
import re
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from crosscheck.errors import UnavailableError
from crosscheck.lessons.document import NAMES, Chunk, Document, Expression, Language
from crosscheck.lessons.reading.options import Code
from crosscheck.lessons.running.record import RESTS_ON_FAILURE, Outcome, Step, Trust
from crosscheck.workers.r import r_worker
from crosscheck.workers.worker import Worker, WorkerError

_SIDES = {"r": str(Path(__file__).with_name("r_side.py")), "python": "crosscheck.lessons.running.python_side"}
_PYTHON_SETTINGS = {
    "MPLBACKEND": "agg",
    "PLOTLY_RENDERER": "json",
    "BROWSER": "true",
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "COLUMNS": "80",
}


class Session:
    """Once its worker is lost, so is the document's state: later code fails rather than run without it."""

    def __init__(
        self, document: Document, language: Language, *, seconds: float, memory: int, r_version: str | None
    ) -> None:
        self._document, self._language, self._seconds = document, language, seconds
        self._memory, self._r_version = memory, r_version
        self._worker: Worker | None = None
        self._lost: Outcome | None = None
        self._missing: list[str] = []
        self._trust: dict[str, Trust] = {}
        self._function_reads: dict[str, list[str]] = {}

    def close(self) -> None:
        if self._worker:
            self._worker.close()

    def abort(self) -> None:
        """From any thread."""
        self._lost = Outcome(failure="interrupted", lost=True)
        if self._worker:
            self._worker.abort()

    def chunk(self, chunk: Chunk) -> Outcome:
        reply = self._call(chunk, "run", textwrap.dedent(chunk.code), chunk.may_fail)
        if isinstance(reply, Outcome):
            return reply
        if isinstance(reply, str):  # it does not parse
            has_output = chunk.stored is not None and bool(chunk.stored.text.strip())
            if chunk.may_fail or (chunk.tentative and not has_output):
                return Outcome(passed_over=f"not valid {NAMES[self._language]}, so taken for pseudo-code")
            self._trust |= dict.fromkeys(_assigned(chunk.code), Trust.BROKEN)
            return Outcome(failure=f"syntax error: {reply}")
        return self._outcome(reply, chunk.may_fail)

    def expression(self, expression: Expression) -> Outcome:
        """Its steps' `result`s are the value and, if the annotation gives one, the standard error."""
        codes = [expression.code, *filter(None, [expression.standard_error])]
        reply = self._call(expression, "evaluate", codes, expression.annotation, expression.draws)
        return reply if isinstance(reply, Outcome) else self._outcome(reply, False)

    def _call(self, item: Chunk | Expression, function: str, *arguments: object) -> Any:
        if self._lost:
            return self._lost
        try:
            self._worker = self._worker or self._start()
            return self._worker.call(
                f"{_SIDES[self._language]}:{function}", *arguments, seconds=self._seconds
            )
        except UnavailableError as error:
            self._lost = Outcome(failure=str(error), lost=True)
            return self._lost
        except WorkerError as error:
            self.close()
            where = f"line {self._document.line(item.start)}"
            self._lost = Outcome(failure=f"{NAMES[self._language]} was lost at {where}", lost=True)
            hint = {"hang": "--timeout allows more", "memory": "--memory allows more"}.get(error.kind, "")
            return Outcome(failure=str(error), hint=hint, lost=True)

    def _start(self) -> Worker:
        folder, side = self._document.path.resolve().parent, _SIDES[self._language]
        if self._language == "r":
            parameters = {name: _plain(value) for name, value in self._document.parameters.items()}
            setup = [(f"{side}:start", (parameters,))]
            return r_worker(self._r_version, cwd=folder, setup=setup, memory_limit=self._memory)
        return Worker(
            "Python",
            env={**os.environ, **_PYTHON_SETTINGS},
            cwd=folder,
            setup=[(f"{side}:start", (self._document.notebook,))],
            memory_limit=self._memory,
        )

    def _outcome(self, sent: Sequence[dict[str, Any]], may_fail: bool) -> Outcome:
        steps = tuple(map(Step.of, sent))
        broken = {name for step in steps for name in step.reads if self._trust.get(name) is Trust.BROKEN}
        for step in steps:
            self._spread_trust(step, expected=may_fail and not step.missing and not self._missing)
            if step.missing and step.missing not in self._missing:
                self._missing.append(step.missing)
        lacking = bool(self._missing)
        if missing := [step for step in steps if step.missing]:
            names = list(dict.fromkeys(step.missing for step in missing))
            failure = f"missing {NAMES[self._language]} package: {', '.join(names)}"
            return Outcome(steps, failure, self._install(names), missing[0].line, lacks_package=True)
        failed = next((step for step in steps if step.error and step.trust is Trust.BROKEN), None)
        if failed and broken & set(failed.reads):
            return Outcome(steps, RESTS_ON_FAILURE, "", failed.line, lacks_package=lacking)
        if failed:
            hint = f"perhaps for want of {', '.join(self._missing)}" if lacking else ""
            return Outcome(
                steps, " ".join(failed.error.split())[:300], hint, failed.line, lacks_package=lacking
            )
        return Outcome(steps, lacks_package=lacking)

    def _spread_trust(self, step: Step, *, expected: bool) -> None:
        """A statement is no better than the variables it reads, and hands that on to those it writes."""
        reads, waiting = set(step.reads), list(step.reads)
        while waiting:
            further = set(self._function_reads.get(waiting.pop(), ())) - reads
            reads |= further
            waiting += further
        if step.defines_function:  # what it reads counts when it is called
            self._function_reads |= dict.fromkeys(step.binds, step.reads)
            reads = set()
        step.trust = max([step.trust, *(self._trust.get(name, Trust.EXACT) for name in reads)])
        if step.error and expected:
            return
        if step.error:
            step.trust = Trust.BROKEN
        self._trust |= dict.fromkeys(step.binds, step.trust)
        self._trust |= {name: max(step.trust, self._trust.get(name, Trust.EXACT)) for name in step.changes}

    def _install(self, packages: list[str]) -> str:
        if self._language == "python":
            return "install it in the environment that runs crosscheck"
        options = " ".join(f"--package r-{name.lower()}" for name in packages)
        return f"`crosscheck install-r {options}` adds it to the private R"


def _assigned(code: str) -> list[str]:
    return re.findall(r"(?m)^[ \t]*([\w.]+)\s*(?:<-|=)", code)


def _plain(value: object) -> object:
    """A YAML value in types that the R worker can unpickle."""
    if isinstance(value, Code):
        return {"code": "".join(value)}
    if isinstance(value, dict):
        return {"named": {str(key): _plain(item) for key, item in value.items()}}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value if value is None or isinstance(value, bool | int | float) else "".join(str(value))
