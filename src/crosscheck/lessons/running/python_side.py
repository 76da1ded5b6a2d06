"""Inside the Python worker: run a lesson's code statement by statement, and report each as a Step."""

import ast
import builtins
import contextlib
import importlib
import io
import random
import sys
import types
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from crosscheck.lessons.running import python_syntax
from crosscheck.lessons.running.python_trace import Trace
from crosscheck.lessons.running.python_values import vectors
from crosscheck.lessons.running.record import MOST_OUTPUT, Trust

_FOR_ANNOTATIONS = {"np": "numpy", "math": "math", "scipy": "scipy", "stats": "scipy.stats"}

_lesson = types.ModuleType("__main__")
_trace = Trace()
_seeded = {"numpy": False, "random": False}
_notebook = False


class _Output(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_OUTPUT - self.tell())])
        return len(text)


def start(notebook: bool) -> None:
    global _notebook
    _notebook = notebook
    sys.modules["__worker__"], sys.modules["__main__"] = sys.modules["__main__"], _lesson
    sys.path.insert(0, str(Path.cwd()))
    sys.argv[:] = [""]
    vars(builtins).update({python_syntax.WATCH: _trace.watch, python_syntax.NOTE: _trace.note})
    vars(builtins).update(display=_display)
    np.random.seed = _noting_seed("numpy", np.random.seed)
    random.seed = _noting_seed("random", random.seed)
    warnings.simplefilter("ignore")


def run(code: str, _may_fail: bool) -> list[dict[str, Any]] | str:
    """The steps, or the message of a syntax error. Only a failed import lets the chunk go on."""
    try:
        statements = ast.parse(code).body
    except (SyntaxError, ValueError) as error:
        return str(getattr(error, "msg", error))
    steps: list[dict[str, Any]] = []
    stopped = False
    lines = code.split("\n")
    for statement in statements:
        step = python_syntax.names(statement, _lesson.__dict__)
        step["line"] = statement.lineno - 1
        steps.append(step)
        if stopped:
            step["error"] = "not reached"
            continue
        silenced = lines[(statement.end_lineno or 1) - 1].rstrip().endswith(";")
        shown = not silenced and (statement is statements[-1] or not _notebook)
        with _recording(step, statement):
            if isinstance(statement, ast.Expr):
                label = ast.unparse(statement.value)
                value = eval(python_syntax.traced(ast.Expression(statement.value)), _lesson.__dict__)
                _trace.note(value, label)
                if shown:
                    _show(value)
                if shown and value is not None:
                    vars(builtins)["_"] = value  # as at the prompt
                    step["changes"].append("_")
            else:
                exec(python_syntax.traced(ast.Module([statement], [])), _lesson.__dict__)
                for name in (*step["binds"], *step["changes"]):
                    step["values"] += vectors(_lesson.__dict__.get(name), name)
        stopped = "error" in step and not isinstance(statement, ast.Import | ast.ImportFrom)
    return steps


def evaluate(codes: list[str], annotation: bool, draws: bool) -> list[dict[str, Any]]:
    """Inline code or an annotation. Draws come back as their mean, standard deviation and number."""
    steps = []
    states = np.random.get_state(), random.getstate()
    for code in codes:
        step: dict[str, Any] = {}
        with _recording(step, None):
            tree = ast.parse(code.strip(), mode="eval")
            step["reads"] = python_syntax.names(ast.Expr(tree.body), _lesson.__dict__)["reads"]
            _trace.trust = python_syntax.chance(tree)
            lacking = (
                (set(step["reads"]) - set(_lesson.__dict__)) & set(_FOR_ANNOTATIONS) if annotation else ()
            )
            names = _lesson.__dict__ | {
                name: importlib.import_module(_FOR_ANNOTATIONS[name]) for name in lacking
            }
            value = eval(python_syntax.traced(tree), names)
            if annotation:
                numbers = np.asarray(value, dtype=float).ravel()
                summary = [numbers.mean(), numbers.std(ddof=1), numbers.size] if draws else numbers[:1000]
                step["result"] = [float(number) for number in summary]
            else:
                _trace.note(value, code)
                print(value)
        steps.append(step)
    if annotation:  # it must not change what the lesson draws next
        np.random.set_state(states[0])
        random.setstate(states[1])
    return steps


@contextlib.contextmanager
def _recording(step: dict[str, Any], statement: ast.stmt | None) -> Iterator[None]:
    output, messages = _Output(), _Output()
    _trace.begin(step)
    _trace.trust = (
        python_syntax.chance(statement) if statement and not step["defines_function"] else Trust.EXACT
    )
    before = _generator_states()
    try:
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(messages):
            yield
    except BaseException as error:  # also sys.exit(), which must not end the worker
        step["error"] = f"{type(error).__name__}: {error}"
        if (
            isinstance(error, ModuleNotFoundError)
            and error.name
            and error.name.split(".")[0] not in sys.modules
        ):
            step["missing"] = error.name.split(".")[0]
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


def _display(*values: object, **_: object) -> None:
    for value in values:
        _show(value)


def _show(value: object) -> None:
    if value is None or type(value).__module__.startswith(("plotnine", "matplotlib", "seaborn", "plotly")):
        return
    if _notebook and (pandas := sys.modules.get("pandas")) and pandas.get_option("display.max_columns") == 0:
        pandas.set_option("display.max_columns", 20)  # its default under Jupyter
    print(repr(value))
