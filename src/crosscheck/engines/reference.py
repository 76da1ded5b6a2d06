"""The two engines of `run`."""

from collections.abc import Sequence
from functools import partial

from crosscheck.engines.answers import OpenEngine
from crosscheck.engines.failure_budget import FIRST_WAIT
from crosscheck.engines.python import PythonEngine
from crosscheck.engines.r import REngine
from crosscheck.errors import InputError
from crosscheck.model import Quantity
from crosscheck.workers.python import find_interpreter
from crosscheck.workers.r_install import parse_version


def reference_engines(
    quantities: Sequence[Quantity],
    names: Sequence[str] = (),
    *,
    r_version: str | None = None,
    interpreter: str | None = None,
    timeout: float = FIRST_WAIT,
) -> tuple[OpenEngine, ...]:
    """The named engines, or both."""
    if r_version:
        parse_version(r_version)
    found = None if interpreter is None else find_interpreter(interpreter)
    families = sorted(
        {quantity.reference_file for quantity in quantities if not quantity.declared_call("python")}
    )
    engines: dict[str, OpenEngine] = {
        "python": partial(PythonEngine, families, interpreter=found, timeout=timeout),
        "r": partial(REngine, r_version, timeout=timeout),
    }
    wanted = [name.lower() for name in names]
    if unknown := [name for name in wanted if name not in engines]:
        raise InputError(f"unknown engine {unknown[0]!r}; choose python or r")
    return tuple(make for name, make in engines.items() if name in wanted or not wanted)
