"""What a check is asked to do."""

import math
from dataclasses import dataclass, field
from numbers import Integral, Real

from crosscheck.engines.answers import OpenEngine
from crosscheck.errors import InputError
from crosscheck.judge.baseline import Implementation
from crosscheck.model import Cases, Quantity
from crosscheck.model.regimes import DEFAULT_REGIMES, REGIMES, Regime
from crosscheck.model.tolerance import MOST_DIGITS, Tolerance
from crosscheck.pipeline.scope import EVERYTHING, Scope
from crosscheck.workers.process import most_jobs

MOST_CASES = 10**10
MOST_JOBS = 256
MOST_SECONDS = 7 * 24 * 3600


def default_jobs(*, quickly: int = 0) -> int:
    """Starting one takes as long as checking a dozen quantities `quickly`."""
    return min(most_jobs(), math.ceil(quickly / 12)) if quickly else most_jobs()


@dataclass(frozen=True)
class Settings:
    quantities: tuple[Quantity, ...]
    engines: tuple[OpenEngine, ...]
    gate: bool = False
    """Certify every case, at the gate's digits, and check no invariants."""
    regimes: tuple[Regime, ...] = DEFAULT_REGIMES
    cases: int | None = None
    seed: int = 0
    digits: int | None = None
    jobs: int = field(default_factory=default_jobs)
    fixtures: bool = True
    hunt_seconds: float = 0
    scheduler: str | None = None
    scope: Scope = EVERYTHING
    absolute: float = 0
    quick: bool = False
    given: dict[str, Cases] = field(default_factory=dict)
    """By quantity: a table's cases, which take the place of generated ones."""
    replay_options: str = ""
    """What `crosscheck eval` needs to reach the same engine."""
    optional: tuple[str, ...] = ()
    """The quantities that a gate's code need not offer, as only their distribution was named."""
    module: str = ""
    """The one that a gate imports. With no `name`, the reports give its package and version."""
    like_scipy: str = ""
    """The module with scipy.stats' names that a gate calls, for reproducers."""
    name: str = ""
    """What the reports call a gate's implementation."""
    caveats: tuple[str, ...] = ()
    """What is left out besides, one sentence each, for every report to state."""

    def __post_init__(self) -> None:
        for name, value, least, most in (
            ("cases", self.cases, 0, MOST_CASES),
            ("seed", self.seed, 0, 2**64 - 1),
            ("digits", self.digits, 1, MOST_DIGITS),
            ("jobs", self.jobs, 1, MOST_JOBS),
            ("time", self.hunt_seconds, 0, MOST_SECONDS),
        ):
            if name != "time" and not isinstance(value, Integral | None):
                raise InputError(f"{name} must be an int, not {value!r}")
            if value is not None and not least <= value <= most:
                raise InputError(f"{name} must be from {least} to {most:,}, not {value}")
        if not (isinstance(self.absolute, Real) and 0 <= self.absolute < math.inf):
            raise InputError(f"absolute must be a finite number, 0 or more, not {self.absolute!r}")
        if self.quick and (self.cases is not None or self.hunt_seconds):
            raise InputError("quick sets the number of cases itself, so it does not go with cases or time")

    @property
    def implementation(self) -> Implementation:
        return Implementation.called(self.name, self.scope.dtype.name)

    @property
    def tolerances(self) -> dict[Regime, Tolerance]:
        """For every regime, as a baseline may hold cases of any."""
        return {regime: self.tolerance(regime) for regime in REGIMES.values()}

    def tolerance(self, regime: Regime) -> Tolerance:
        dtype = self.scope.dtype
        digits = self.digits or dtype.digits or (regime.gate_digits if self.gate else regime.run_digits)
        return Tolerance(digits, max(regime.zero, dtype.zero), dtype, float(self.absolute))
