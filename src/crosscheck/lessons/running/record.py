"""What running a document leaves behind. Both workers send their steps in this shape."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from crosscheck.calls.records import RecordedCall, read_lines
from crosscheck.lessons.document import Chunk, Expression

MOST_OUTPUT = 1_000_000  # bytes kept of what one statement prints
MOST_CALL_VALUES = 200  # that the recorder keeps of one call in the code, before it takes a sample
RESTS_ON_FAILURE = "rests on code that failed"


class Trust(IntEnum):
    """How far a result can be expected to come out the same again. It is the worst of what went into it."""

    EXACT = 0
    SEEDED = 1
    UNSEEDED = 2  # also the clock and the machine
    BROKEN = 3  # rests on code that failed


@dataclass(frozen=True)
class Integral:
    """An integral whose integrand used the Beta distributions in `shapes`. `probes` are some (x, f(x))."""

    code: str
    limits: list[float]
    value: float
    tolerances: list[float]  # absolute and relative, as asked of the integrator
    shapes: list[list[float]]
    probes: list[list[float]]


@dataclass
class Step:
    """One top-level statement, which starts on `line` of its chunk, counted from 0.

    `values` are named vectors of unrounded numbers; `rounded` are the results of rounding them.
    It `binds` names afresh and `changes` others, or `clears` them all.
    `missing` names a package that it could not load, and `optional` one that it did without.
    `rich` is the text of the HTML that a notebook shows in place of some of its `output`.
    """

    line: int = 0
    output: str = ""
    rich: str = ""
    messages: str = ""
    error: str = ""
    missing: str = ""
    optional: str = ""
    skipped: bool = False
    cut_short: bool = False
    timed_out: bool = False
    trust: Trust = Trust.EXACT
    reads: list[str] = field(default_factory=list)
    binds: list[str] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    clears: bool = False
    defines_function: bool = False
    values: list[tuple[str, list[float]]] = field(default_factory=list)
    rounded: list[float] = field(default_factory=list)
    result: list[float] = field(default_factory=list)
    calls: list[RecordedCall] = field(default_factory=list)
    integrals: list[Integral] = field(default_factory=list)

    @classmethod
    def of(cls, sent: dict[str, Any]) -> "Step":
        step = cls(**sent)
        step.line, step.trust = int(step.line), Trust(int(step.trust))
        step.calls = [call for call in read_lines(sent.get("calls", ())) if not call.place.inside]
        step.values += _results(step.calls)
        step.integrals = [Integral(**integral) for integral in sent.get("integrals", ())]
        return step


def _results(calls: list[RecordedCall]) -> Iterator[tuple[str, list[float]]]:
    """What the calls gave. Of a long vector, such as a plot's grid, only a sample was kept."""
    for call in calls:
        for answer in call.result.values() if call.size <= 1 or not call.passed_over else ():
            numbers = [n for n in (answer if isinstance(answer, list) else [answer]) if isinstance(n, float)]
            if numbers:
                yield call.place.code[:80], numbers


@dataclass(frozen=True)
class Outcome:
    """`failure` says why the code did not run to its end, and `hint` what to do about it.

    Code that was `passed_over` is switched off or pseudo-code. If its worker was `lost`, nothing is known.
    """

    steps: tuple[Step, ...] = ()
    failure: str = ""
    hint: str = ""
    line: int = 0
    passed_over: str = ""
    lost: bool = False
    lacks_package: bool = False  # some package failed to load before, so names may mean something else

    @property
    def ran(self) -> bool:
        return not self.failure and not self.passed_over

    @property
    def trust(self) -> Trust:
        return max((step.trust for step in self.steps), default=Trust.EXACT)


Run = dict[Chunk | Expression, Outcome]
