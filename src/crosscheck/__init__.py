"""Checks Beta-Binomial numbers in Python, R and other implementations against a certified referee."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from crosscheck.errors import CrosscheckError as CrosscheckError
    from crosscheck.referee import right as right

# Imported on first use, so that `crosscheck --help` and the workers start quickly.
_HOMES = {
    "CrosscheckError": "crosscheck.errors",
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
