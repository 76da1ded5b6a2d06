"""Checks statistical functions in Python, R and other implementations against a certified referee."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    from crosscheck import strategies as strategies
    from crosscheck.analysis.views.frames import analyze as analyze
    from crosscheck.conformance import assert_conforms as assert_conforms
    from crosscheck.errors import CrosscheckError as CrosscheckError
    from crosscheck.parity import KnownDifference as KnownDifference
    from crosscheck.parity import assert_parity as assert_parity
    from crosscheck.parity import r_formula as r_formula
    from crosscheck.parity import r_function as r_function
    from crosscheck.referee import right as right

# Imported on first use, so that `crosscheck --help` and the workers start quickly.
_HOMES = {
    "CrosscheckError": "crosscheck.errors",
    "KnownDifference": "crosscheck.parity",
    "analyze": "crosscheck.analysis.views.frames",
    "assert_conforms": "crosscheck.conformance",
    "assert_parity": "crosscheck.parity",
    "r_formula": "crosscheck.parity",
    "r_function": "crosscheck.parity",
    "right": "crosscheck.referee",
}


def __getattr__(name: str) -> Any:
    if name == "strategies":
        return import_module("crosscheck.strategies")
    if name not in _HOMES:
        raise AttributeError(f"module 'crosscheck' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted([*_HOMES, "strategies"])


def _refuse_windows() -> NoReturn:
    """Every way in passes here. A program may catch the error; uncaught, it is one line and status 2."""
    refusal = ImportError("crosscheck needs WSL on Windows: run `wsl --install`, and install it in there")
    usual_hook = sys.excepthook

    def hook(kind: type[BaseException], error: BaseException, trace: Any) -> None:
        if error is refusal:
            print(refusal, file=sys.stderr)
            sys.exit(2)  # Python's own 1 would read as a finding
        usual_hook(kind, error, trace)

    sys.excepthook = hook
    raise refusal


if sys.platform == "win32":  # the workers rest on process groups and Unix sockets
    _refuse_windows()
