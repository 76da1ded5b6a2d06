"""Parity tests: any Python function against any R function. docs/parity.md is the reference."""

from crosscheck.parity.check import Parity, assert_parity
from crosscheck.parity.failure import ParityError
from crosscheck.parity.function import RError, RFunction, RWarning, r_function
from crosscheck.parity.snapshot import SnapshotError

__all__ = [
    "Parity",
    "ParityError",
    "RError",
    "RFunction",
    "RWarning",
    "SnapshotError",
    "assert_parity",
    "r_function",
]
