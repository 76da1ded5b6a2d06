"""Parity tests: any Python function against any R function. docs/parity.md is the reference."""

from crosscheck.parity.check import assert_parity
from crosscheck.parity.coverage import Parity
from crosscheck.parity.failure import ParityError
from crosscheck.parity.function import RError, RFunction, RWarning
from crosscheck.parity.known import KnownDifference
from crosscheck.parity.originals import r_formula, r_function
from crosscheck.parity.recording import ReplayWarning
from crosscheck.parity.snapshot import SnapshotError

__all__ = [
    "KnownDifference",
    "Parity",
    "ParityError",
    "RError",
    "RFunction",
    "RWarning",
    "ReplayWarning",
    "SnapshotError",
    "assert_parity",
    "r_formula",
    "r_function",
]
