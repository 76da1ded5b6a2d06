"""Commands that show a finding again: with crosscheck, and without it for a report upstream."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from crosscheck.judge.baseline import Entry
from crosscheck.model import Case, Quantity
from crosscheck.model.columns import spell, written
from crosscheck.model.dtypes import FLOAT64, Dtype
from crosscheck.model.regimes import PRODUCTION
from crosscheck.model.sample import Sample
from crosscheck.model.tolerance import Tolerance

_IMPORTS = {"np": "import numpy as np", "stats": "from scipy import stats"}
_MODULE = re.compile(r"\b(statsmodels(?:\.\w+)+)\.\w+\(")
# A name that is not an attribute, a keyword, a function or a part of a string.
_VARIABLE = re.compile(r"""'[^']*'|"[^"]*"|(?<![\w.$])[A-Za-z_]\w*(?![\w.]|\(| *=(?!=))""")


def replay_command(entry: Entry, options: str, tolerance: Tolerance) -> str:
    """`options` lead to the same engine. A table has no answer but in its rows, so it is gated again."""
    subject = entry.subject
    if subject.engine == "table":
        words = ["crosscheck gate", subject.quantity_name, options, "--verbose"]
    else:
        words = ["crosscheck eval", subject.quantity_name, spell(entry.witness), options]
    words += [f"--invariant {subject.invariant_name}"] if subject.invariant_name else []
    words += [f"--regime {entry.regime.name}"] if entry.regime.zero != PRODUCTION.zero else []
    words += [f"--dtype {tolerance.dtype.name}"] if tolerance.dtype != FLOAT64 else []
    words += [f"--absolute {tolerance.absolute!r}"] if tolerance.absolute else []
    usual = tolerance.dtype.digits or PRODUCTION.run_digits
    words += [f"--digits {entry.digits}"] if entry.digits != usual else []
    return " ".join(filter(None, words))


def library_call(entry: Entry, like_scipy: str = "", dtype: Dtype = FLOAT64) -> str | None:
    """A line of Python or R that prints the answer, where it is one known call.

    `like_scipy` is a module that stands in for scipy.stats.
    """
    subject = entry.subject
    language = "python" if like_scipy else subject.engine
    if subject.invariant_name or not (call := subject.quantity.calls.get(language)):
        return None
    call = _filled(call, _literals(subject.quantity, entry.witness, language, dtype))
    if language == "r":
        return f"print({call}, digits = 17)"
    imports = _IMPORTS | ({"stats": f"import {like_scipy} as stats"} if like_scipy else {})
    needed = [line for name, line in imports.items() if re.search(rf"(?<![\w.]){name}\.", call)]
    if like_scipy.partition(".")[0] == "jax" and dtype == FLOAT64:
        needed += ["import jax", "jax.config.update('jax_enable_x64', True)"]
    return "; ".join([*needed, *(f"import {module}" for module in _MODULE.findall(call)), f"print({call})"])


def _literals(quantity: Quantity, case: Case, language: str, dtype: Dtype) -> dict[str, str]:
    def literal(value: Any, *, whole: bool) -> str:
        if isinstance(value, Sample):
            return f"c({written(value, ', ')})" if language == "r" else f"np.array([{written(value, ', ')}])"
        if whole or language == "r":
            return written(value, "")
        return repr(value) if dtype == FLOAT64 else f"np.{dtype.name}({np.dtype(dtype.name).type(value)!s})"

    return {p.name: literal(case[p.name], whole=p.domain.whole) for p in quantity.parameters}


def _filled(call: str, literals: Mapping[str, str]) -> str:
    def value(found: re.Match[str]) -> str:
        text = literals.get(found[0], found[0])
        raised = call[found.end() :].lstrip().startswith(("**", "^"))
        return f"({text})" if raised and text.startswith("-") else text

    return _VARIABLE.sub(value, call)
