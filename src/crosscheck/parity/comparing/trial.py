"""One input with both sides' answers, and how they may fail to agree."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from crosscheck.parity.comparing.align import ShapeError
from crosscheck.parity.comparing.compare import Difference
from crosscheck.parity.comparing.rounding import RoundingAllowance
from crosscheck.parity.values.forms import Inputs, Response


class Deviation(NamedTuple):
    """An item, or with no `leaf` a whole answer, that differs as the known difference at `known` allows.

    Two numbers have no `symptom`. Anything else has one, and then `python` is only a text to know it by.
    """

    known: int
    leaf: int | None
    symptom: str
    python: float | str
    r: float = 0.0
    allowed: float = 0.0  # the error that would count as equal


@dataclass(slots=True)
class Trial:
    """One input. `allowance` is set only when it comes from a snapshot or goes into one."""

    inputs: Inputs
    request: bytes
    python: Response
    r: Response = field(default_factory=Response)
    allowance: RoundingAllowance | None = None
    deviations: list[Deviation] = field(default_factory=list)


@dataclass
class Failure:
    kind: Literal["python error", "r error", "broken python", "broken r", "shape", "value"]
    trial: Trial
    shape: ShapeError | None = None
    differences: list[Difference] = field(default_factory=list)
    note: str = ""
