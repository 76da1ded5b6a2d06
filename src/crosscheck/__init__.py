"""Checks statistical functions in Python, R and other implementations against a certified referee."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from crosscheck import strategies as strategies
    from crosscheck.conformance import assert_conforms as assert_conforms
    from crosscheck.errors import CrosscheckError as CrosscheckError
    from crosscheck.parity import KnownDifference as KnownDifference
    from crosscheck.parity import assert_parity as assert_parity
    from crosscheck.parity import r_formula as r_formula
    from crosscheck.parity import r_function as r_function
    from crosscheck.referee import right as right
    from crosscheck.reports.analysis_frames import analyze as analyze

# Imported on first use, so that `crosscheck --help` and the workers start quickly.
_HOMES = {
    "CrosscheckError": "crosscheck.errors",
    "KnownDifference": "crosscheck.parity",
    "analyze": "crosscheck.reports.analysis_frames",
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
