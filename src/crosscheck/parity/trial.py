"""One input with both sides' answers, and how they may fail to agree."""

from dataclasses import dataclass, field
from typing import Literal

from crosscheck.parity.align import ShapeError
from crosscheck.parity.compare import Difference
from crosscheck.parity.rounding import Leeway
from crosscheck.parity.values import Inputs, Response


@dataclass(slots=True)
class Trial:
    """One input. `leeway` is set only when it comes from a snapshot or goes into one."""

    inputs: Inputs
    request: bytes
    python: Response
    r: Response = field(default_factory=Response)
    leeway: Leeway | None = None


@dataclass
class Failure:
    kind: Literal["python error", "r error", "broken python", "broken r", "shape", "value"]
    trial: Trial
    shape: ShapeError | None = None
    differences: list[Difference] = field(default_factory=list)
