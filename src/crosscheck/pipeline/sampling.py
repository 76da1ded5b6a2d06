"""What a report holds where answers are random, and so are held to a statistical test and not to digits."""

from dataclasses import dataclass, field

from crosscheck.judge.outcomes import Subject
from crosscheck.judge.verdicts import Verdict
from crosscheck.model import Case
from crosscheck.model.regimes import Regime


@dataclass(frozen=True)
class Share:
    """One test: an observed share or mean, and the range that would pass."""

    event: str
    got: float
    right: float
    low: float
    high: float
    passed: bool


@dataclass(frozen=True)
class Sampling:
    """The acceptance rule, and what it promises."""

    subject: str
    """What was tested, in a phrase."""
    alpha: float
    """The chance that a perfect sampler fails the whole gate."""
    draws: int
    tests: int
    visible_bias: float | None
    """A shift this large in any one answer is caught with probability `power`."""
    power: float
    shares: list[Share]
    """The single tests, where they are few enough to show."""
    effective_draws: float | None = None


@dataclass(frozen=True)
class RandomFault:
    """Stands where other findings have a baseline's entry. It has no region and no digits."""

    subject: Subject
    kind: Verdict
    outputs: tuple[str, ...]
    witness: Case
    regime: Regime
    region: None = field(default=None, init=False)
    worst_digits: None = field(default=None, init=False)
    reason: str = field(default="", init=False)
    infinite: bool = field(default=False, init=False)
