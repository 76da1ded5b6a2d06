"""Has IPython run a lesson's code statement by statement, and reports each as a Step."""

import ast
import builtins
import contextlib
import importlib
import io
import linecache
import random
import signal
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from crosscheck.lessons.running.python import sharing, syntax
from crosscheck.lessons.running.python.shell import Execute, Shell
from crosscheck.lessons.running.python.trace import Hook, Trace
from crosscheck.lessons.running.python.values import vectors
from crosscheck.lessons.running.record import MOST_OUTPUT, Trust

_FOR_ANNOTATIONS = {"np": "numpy", "math": "math", "scipy": "scipy", "stats": "scipy.stats"}

_trace = Trace()
_HOOKS = {syntax.WATCH: Hook(_trace.watch), syntax.NOTE: Hook(_trace.note)}
_seeded = {"numpy": False, "random": False}


class _Output(io.StringIO):
    encoding = "utf-8"

    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_OUTPUT - self.tell())])
        return len(text)


class _OutOfTime(BaseException):
    pass


def start(notebook: bool) -> None:
    sys.modules["__worker__"] = sys.modules["__main__"]  # IPython takes that name
    Shell.start(notebook=notebook, on_skip=_trace.skip, on_rich=_trace.show_rich)
    sys.path.insert(0, str(Path.cwd()))
    sys.argv[:] = [""]
    vars(builtins).update(_HOOKS, ojs_define=lambda **_: None)  # the last is Quarto's
    np.random.seed = _noting_seed("numpy", np.random.seed)
    random.seed = _noting_seed("random", random.seed)


def run(code: str, may_fail: bool, seconds: float) -> list[dict[str, Any]] | str:
    """The steps, or the message of a syntax error. Only a failed import lets the chunk go on."""
    shell, deadline = Shell.instance(), time.monotonic() + seconds
    steps: list[dict[str, Any]] = []
    lines = code.split("\n")
    first = next((index for index, line in enumerate(lines) if line.strip()), 0)  # IPython drops those before

    async def run_statements(statements: list[ast.stmt], showing: str, execute: Execute) -> None:
        stopped = False
        for statement in statements:
            plain = syntax.without_magic(statement)
            step: dict[str, Any] = syntax.names(plain, shell.user_ns) | {
                "line": min(first + statement.lineno, len(lines)) - 1
            }
            steps.append(step)
            if stopped:
                step["error"] = "not reached"
                continue
            last_line = lines[min(first + (statement.end_lineno or 1), len(lines)) - 1]
            silenced = last_line.encode()[statement.end_col_offset :].partition(b"#")[0].strip() == b";"
            shown = not silenced and (showing == "all" or statement is statements[-1])
            with _recording(step, plain, deadline):
                if error := await execute(syntax.traced(statement), shown):
                    raise error
                for name in (*step["binds"], *step["changes"]):
                    step["values"] += vectors(shell.user_ns.get(name), name)
            if shown and isinstance(statement, ast.Expr) and step["output"]:
                step["changes"].append("_")
            stopped = "error" in step and not isinstance(statement, ast.Import | ast.ImportFrom)
            if stopped and (not may_fail or step.get("timed_out")):  # it may have left out some draws
                _seeded.update(dict.fromkeys(_seeded, False))

    shell.run_statements = run_statements
    shell.push(_HOOKS, interactive=False)  # a function is pickled with its globals, but not with builtins
    result = shell.run_cell("\n".join(lines[first:]), store_history=True)
    if not steps and (error := result.error_before_exec):
        return str(getattr(error, "msg", error))
    return steps


def evaluate(codes: list[str], annotation: bool, draws: bool, seconds: float) -> list[dict[str, Any]]:
    """Inline code or an annotation. Draws come back as their mean, standard deviation and number."""
    steps, lesson = [], Shell.instance().user_ns
    states = np.random.get_state(), random.getstate()
    for code in map(str.strip, codes):
        step: dict[str, Any] = {}
        with _recording(step, None, time.monotonic() + seconds):
            statement = ast.Expr(ast.parse(code, mode="eval").body)
            step["reads"] = syntax.names(statement, lesson)["reads"]
            _trace.trust = syntax.chance(statement)
            lacking = (set(step["reads"]) - set(lesson)) & set(_FOR_ANNOTATIONS) if annotation else ()
            names = lesson | {name: importlib.import_module(_FOR_ANNOTATIONS[name]) for name in lacking}
            linecache.cache["<inline>"] = (len(code), None, code.splitlines(True), "<inline>")
            value = eval(compile(ast.Expression(syntax.traced(statement).value), "<inline>", "eval"), names)
            if annotation:
                numbers = np.asarray(value, dtype=float).ravel()
                summary = [numbers.mean(), numbers.std(ddof=1), numbers.size] if draws else numbers[:1000]
                step["result"] = [float(number) for number in summary]
            else:
                print(value)
        steps.append(step)
    if annotation:  # it must not change what the lesson draws next
        np.random.set_state(states[0])
        random.setstate(states[1])
    return steps


def pack(names: list[str], most: int) -> list[tuple[str, sharing.Packed]]:
    return sharing.pack(Shell.instance().user_ns, names, most)


unpack = sharing.unpack


def _out_of_time(*_: object) -> None:
    raise _OutOfTime


@contextlib.contextmanager
def _recording(step: dict[str, Any], statement: ast.stmt | None, deadline: float) -> Iterator[None]:
    output, messages = _Output(), _Output()
    _trace.begin(step)
    _trace.trust = syntax.chance(statement) if statement and not step["defines_function"] else Trust.EXACT
    before = _generator_states()
    try:
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(messages):
            signal.signal(signal.SIGALRM, _out_of_time)
            signal.setitimer(signal.ITIMER_REAL, min(max(deadline - time.monotonic(), 0.01), 1e8))
            try:
                yield
            finally:
                signal.setitimer(signal.ITIMER_REAL, 0)
    except BaseException as error:  # also sys.exit(), which must not end the worker
        step["error"] = f"{type(error).__name__}: {error}"
        step["timed_out"] = isinstance(error, _OutOfTime)
        if (
            isinstance(error, ModuleNotFoundError)
            and error.name
            and error.name.split(".")[0] not in sys.modules
        ):
            step["missing"] = error.name.split(".")[0]
    _trace.end()
    drew = [name for name, state in _generator_states().items() if state != before[name]]
    if isinstance(statement, ast.Import | ast.ImportFrom):
        drew = []
    trust = max([_trace.trust, *(Trust.SEEDED if _seeded[name] else Trust.UNSEEDED for name in drew)])
    step.update(output=output.getvalue(), messages=messages.getvalue(), trust=int(trust))
    step["cut_short"] = output.tell() >= MOST_OUTPUT
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        for figure in pyplot.get_fignums()[:-10]:  # nothing shows them, so they would pile up
            pyplot.close(figure)


def _generator_states() -> dict[str, object]:
    state: Any = np.random.get_state()
    return {"numpy": (state[1].tobytes(), *state[2:]), "random": random.getstate()}


def _noting_seed(generator: str, seed: Callable[..., None]) -> Callable[..., None]:
    def noting(*arguments: object, **named: object) -> None:
        _seeded[generator] = any(value is not None for value in (*arguments, *named.values()))
        seed(*arguments, **named)

    return noting
