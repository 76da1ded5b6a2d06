"""What an audit found."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from crosscheck.calls import Place, Reading, Ruling
from crosscheck.calls.rulings import right_outputs
from crosscheck.judge.causes import changes_decision
from crosscheck.model import Quantity
from crosscheck.referee import Certified


@dataclass
class FunctionCount:
    """One function's answers. A test is one answer, and a vectorised call is as many as it has values."""

    function: str
    certified: int = 0
    wrong: int = 0
    not_sampled: int = 0
    unknown: Counter[str] = field(default_factory=Counter)
    """By the reason why the referee cannot say."""
    quantities: set[str] = field(default_factory=set)

    @property
    def answers(self) -> int:
        return self.certified + self.wrong + self.not_sampled + self.unknown.total()


@dataclass(frozen=True)
class CallFinding:
    """The wrong answers for one quantity at one place in the program."""

    place: Place
    function: str
    quantity: Quantity
    failures: Sequence[Ruling]
    """One for each distinct input, the worst first."""
    count: int
    reason: str | None = None
    """The baseline's, if that lists these answers."""
    note: str = ""

    @property
    def known(self) -> bool:
        return self.reason is not None

    @property
    def worst(self) -> Ruling:
        return self.failures[0]

    @property
    def reading(self) -> Reading:
        assert self.worst.reading
        return self.worst.reading

    @cached_property
    def right(self) -> dict[str, Certified]:
        return right_outputs(self.reading)

    @property
    def decisive(self) -> bool:
        """Whether someone acting on the worst answer could act differently."""
        reading = self.reading
        got, right = (
            {name: (values[name] - reading.shift) / reading.stretch for name in reading.got}
            for values in (reading.got, self.worst.right)
        )
        return changes_decision(self.quantity, reading.case, got, right)


@dataclass(frozen=True)
class AuditReport:
    command: Sequence[str]
    command_status: int
    """Negative if a signal ended it."""
    digits: int
    libraries: Sequence[str]
    counts: Sequence[FunctionCount]
    findings: Sequence[CallFinding]
    seconds: float
    fixed: Sequence[str] = ()
    """The baseline's entries whose calls were made, and gave no wrong answer."""
    unseen: Sequence[Sequence[str]] = ()
    """The commands of the processes that ran scipy or R without the recorder."""

    @property
    def certified(self) -> int:
        return sum(count.certified for count in self.counts)

    @property
    def refereed(self) -> bool:
        return bool(self.certified or self.findings)

    @property
    def status(self) -> int:
        if not all(finding.known for finding in self.findings):
            return 1
        return 0 if self.refereed and self.command_status == 0 and not self.unseen else 2
