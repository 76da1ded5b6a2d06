"""Parity tests: any Python function against any R function. docs/parity.md is the reference."""

from crosscheck.parity.check import assert_parity
from crosscheck.parity.comparing.counts import Parity
from crosscheck.parity.known_differences.declared import KnownDifference
from crosscheck.parity.r_side.function import RError, RFunction, RWarning
from crosscheck.parity.r_side.r_function import r_formula, r_function
from crosscheck.parity.snapshots.modes import ReplayWarning
from crosscheck.parity.snapshots.snapshot import SnapshotError
from crosscheck.parity.views.failure import ParityError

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
