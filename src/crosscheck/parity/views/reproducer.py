"""A failing input: a short view of it, and the two calls that repeat it."""

import tempfile
import textwrap
from pathlib import Path
from typing import Any

import numpy as np

from crosscheck.errors import InputError
from crosscheck.files import replace_file
from crosscheck.parity.python_side import PythonSide
from crosscheck.parity.r_side.function import RFunction
from crosscheck.parity.values.forms import Inputs
from crosscheck.parity.values.from_python import is_pandas
from crosscheck.parity.values.literals import literal
from crosscheck.parity.values.r_code import r_code, r_name
from crosscheck.text import counted, shorten
from crosscheck.workers.r_literals import r_string

_WIDTH = 110
_MOST_ROWS = 8
_MOST_INPUT = 300
_MOST_CODE = 1500


def shown_input(name: str, thing: Any) -> list[str]:
    if is_pandas(thing, "DataFrame"):
        gaps = int(thing.isna().to_numpy().sum())
        missing = f", {counted(gaps, 'missing value')}" if gaps else ""
        table = thing.to_string(max_rows=_MOST_ROWS, max_cols=8, max_colwidth=20) if thing.size else ""
        size = f"{counted(len(thing), 'row')} and {counted(thing.shape[1], 'column')}"
        title = f"{name} = a data frame of {size}{missing}"
        return [title, *(f"  {shorten(line, _WIDTH)}" for line in table.splitlines()[: 2 * _MOST_ROWS])]
    text = literal(thing)
    if len(text) > _MOST_INPUT and (
        isinstance(thing, list | tuple | np.ndarray) or is_pandas(thing, "Series")
    ):
        size = " × ".join(f"{each:,}" for each in getattr(thing, "shape", [len(thing)]))
        text = f"{size} values: {shorten(text, _WIDTH)}"
    return [f"{name} = {shorten(text, _MOST_INPUT)}"]


def calls_to_paste(python: PythonSide, r: RFunction, inputs: Inputs) -> list[str]:
    """Calls that are too long to read go into files."""
    ours, theirs = "\n".join(python.code(inputs)), "\n".join(_r_lines(r, inputs))
    # Code given as text is not indented, since that would change a string that spans lines.
    definition = [r.code.strip()] if r.code else []
    whole = "\n".join([*definition, theirs])
    if max(len(ours), len(whole)) <= _MOST_CODE:
        return [
            "In Python:",
            textwrap.indent(ours, "  "),
            "In R:",
            *definition,
            textwrap.indent(theirs, "  "),
        ]
    try:
        folder = Path(tempfile.mkdtemp(prefix="crosscheck-parity-"))
        replace_file(folder / "call.py", f"{ours}\n")
        replace_file(folder / "call.R", f"{whole}\n")
    except (OSError, InputError):
        return ["The error's `inputs` holds the whole input."]
    return [f"In Python: {folder / 'call.py'}", f"In R: {folder / 'call.R'}"]


def _r_lines(r: RFunction, inputs: Inputs) -> list[str]:
    lines = [f"source({r_string(str(r.source))})"] if r.source else []
    given = r.arguments(list(inputs.items()))
    given.sort(key=lambda each: getattr(each[1], "kind", None) != "formula")  # as bridge.R calls it
    call = f"{_qualified(r.label)}({', '.join(f'{r_name(tag)} = {r_code(value)}' for tag, value in given)})"
    return [*lines, f"{_qualified(r.then)}({call})" if r.then else call]


def _qualified(name: str) -> str:
    return "::".join(map(r_name, name.split("::", 1)))
