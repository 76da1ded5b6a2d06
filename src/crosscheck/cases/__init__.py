"""Where cases come from: fixtures, patterns, sweeps and mutation; and how a failing one is shrunk."""

from crosscheck.cases.patterns import fixed
from crosscheck.cases.sweeps import generator, sweep

__all__ = ["fixed", "generator", "sweep"]
