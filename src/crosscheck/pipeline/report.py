"""The record of a check. Every report format is a view of it."""

from dataclasses import dataclass, field, replace

from crosscheck.judge.baseline import Amendment, Entry
from crosscheck.judge.outcomes import Subject
from crosscheck.judge.regions import Region
from crosscheck.judge.verdicts import Verdict
from crosscheck.model import Case, Cases, Column
from crosscheck.pipeline.sampling import RandomFault, Sampling

PASSED, FAILED, NOT_CHECKED = 0, 1, 2


@dataclass(frozen=True)
class Check:
    """Counts for one subject in one regime. `cases` is the sum of the six counts after it."""

    subject: Subject
    regime: str
    digits: int | None
    """Demanded; None where the report's `sampling` is the rule."""
    cases: int
    certified: int
    agreed: int
    held: int
    """For an invariant, in place of `certified` and `agreed`."""
    undecided: int
    skipped: int
    failed: int
    """Known faults included."""
    unanswered: int
    """The part of `skipped` that no stated size limit accounts for."""
    worst_digits: float | None
    """Among the cases that the referee decided."""


@dataclass(frozen=True)
class Answer:
    """What one engine made of one case. For an invariant, `got` holds `found` and `expected`."""

    got: dict[str, float]
    verdict: Verdict
    digits: float | None
    message: str | None = None
    spreads_off: float | None = None
    """A quantile's error in standard deviations."""


@dataclass(frozen=True)
class PlottedCases:
    """Some hundreds of cases with their correct digits, for an error map. Failures end with the witness."""

    cases: Cases
    digits: Column
    features: dict[str, Column] = field(default_factory=dict)


@dataclass(frozen=True)
class Example:
    """A finding's worst case."""

    args: Case
    answer: Answer
    right: dict[str, str]
    decisive: bool
    before: Answer | None = None


@dataclass(frozen=True)
class Finding:
    """One cause's failures in one subject. `entry` is the fault as a baseline states it, witness included."""

    entry: Entry | RandomFault
    known: bool
    count: int
    answer: Answer
    """At the witness."""
    right: dict[str, str]
    """Empty for an invariant, or if the referee could not say."""
    others: dict[str, Answer]
    """The other engine, at the witness."""
    reproduce: str
    decisive: bool = False
    """Whether the error at the witness would change a decision. It does if any of those examined would."""
    failing: PlottedCases | None = None
    passing: PlottedCases | None = None
    cause: str | None = None
    rows: tuple[int, ...] = ()
    """In a table, the first rows at fault."""
    erratic: bool = False
    """The witness passed when it was asked again, so an entry for it would at once count as fixed."""
    seen_in: Region | None = None
    """The tight region around a new finding's cases; its entry's leaves room for other seeds."""
    worst: Example | None = None
    """None if the witness is as bad as any."""
    before: Answer | None = None
    """For a regression, the recorded answer at the witness."""
    mechanism: str | None = None
    """A usual way to go wrong that the answers show. Findings in other quantities may share it."""
    call: str | None = None
    """A line of Python or R that gives the answer without crosscheck."""

    @property
    def region(self) -> Region | None:
        return self.seen_in or self.entry.region

    def entry_for(self, reason: str) -> Entry:
        """What accepting it puts into the baseline."""
        assert isinstance(self.entry, Entry), "a sampler gate has no baseline"
        return replace(self.entry, reason=reason)

    @property
    def acceptable(self) -> bool:
        return not (self.known or self.erratic)

    @property
    def subject(self) -> Subject:
        return self.entry.subject

    @property
    def kind(self) -> Verdict:
        return self.entry.kind

    @property
    def args(self) -> Case:
        return self.entry.witness


@dataclass(frozen=True)
class Improvement:
    """Of an entry's `recorded` wrong answers, `better` ones are now right or much nearer."""

    entry: Entry
    better: int
    recorded: int


@dataclass(frozen=True)
class Report:
    command: str
    versions: dict[str, str]
    seed: int
    seconds: float
    checks: list[Check] = field(default_factory=list)
    invariants: list[Check] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    """New ones first, and among them those that would change a decision."""
    undecided: list[Finding] = field(default_factory=list)
    fixed: list[Entry] = field(default_factory=list)
    """Baseline entries whose recorded failures all pass now. They no longer excuse anything."""
    not_checked: list[str] = field(default_factory=list)
    """What was asked for and could not be checked, one sentence each."""
    caveats: list[str] = field(default_factory=list)
    """What the options left out or excused, one sentence each. They do not change the status."""
    not_offered: list[str] = field(default_factory=list)
    """The functions of a named distribution that the code does not have. `caveats` says so too."""
    name: str = ""
    """What to call a gate's implementation, such as `jstat 1.9.6`."""
    improved: list[Improvement] = field(default_factory=list)
    unguarded: list[Entry] = field(default_factory=list)
    """Entries that excused failures without recorded answers to guard them, as in format 1."""
    incomplete: bool = False
    """The check was interrupted; `not_checked` says so too."""
    amendments: list[Amendment] = field(default_factory=list)
    """What `--accept` is to change in the baseline."""
    sampling: Sampling | None = None

    @property
    def status(self) -> int:
        if any(not finding.known for finding in self.findings):
            return FAILED
        if self.not_checked or any(not finding.known for finding in self.undecided) or not self.checks:
            return NOT_CHECKED
        return PASSED
