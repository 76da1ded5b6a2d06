"""Where cases come from: fixtures, patterns, sweeps and mutation; and how a failing one is shrunk."""

import numpy as np

from crosscheck.cases.patterns import fixed
from crosscheck.model import Cases, Quantity
from crosscheck.model.generator import CaseSource
from crosscheck.model.regimes import Regime

__all__ = ["fixed", "sweep"]


def sweep(quantity: Quantity, regime: Regime, rng: np.random.Generator, size: int) -> Cases:
    """Exactly `size` random cases of the regime."""
    return CaseSource(quantity, regime, rng).sweep(size)
