"""A Python function and an R function: calling both, and judging their answers to one input."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from hypothesis.errors import UnsatisfiedAssumption

from crosscheck.errors import CrosscheckError, InputError
from crosscheck.model.tolerance import ULPS
from crosscheck.parity import rounding
from crosscheck.parity.align import ShapeError, align
from crosscheck.parity.compare import Difference, Equality, compare
from crosscheck.parity.function import RFunction, encode_arguments
from crosscheck.parity.python_side import PythonSide, literal
from crosscheck.parity.rounding import Inputs, Leeway
from crosscheck.parity.values import Response, Value, clip, leaves
from crosscheck.workers.worker import WorkerError

_PROBE_SECONDS = 5.0
_USUAL_DIGITS = 10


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
    kind: Literal["python error", "r error", "shape", "value"]
    trial: Trial
    shape: ShapeError | None = None
    differences: list[Difference] = field(default_factory=list)


@dataclass
class Tally:
    examples: int = 0
    compared: int = 0
    both_raised: int = 0
    last_raised: Trial | None = None


class Pair:
    def __init__(self, python: PythonSide, r: RFunction, equality: Equality) -> None:
        self.python, self.r, self.equality = python, r, equality
        self.tally = Tally()
        self.recorded_digits = float(max(equality.digits, _USUAL_DIGITS))
        """A snapshot holds the leeway that is needed for up to this many digits."""
        self._probing = True

    def begin(self, inputs: Inputs) -> Trial:
        """A trial with Python's answer in it."""
        return Trial(inputs, self.request(inputs), self.python.answer(inputs))

    def ask_r(self, trials: list[Trial]) -> None:
        if not trials:
            return
        try:
            answers = self.r.run(self._tags(trials[0].inputs), [trial.request for trial in trials])
        except WorkerError as error:
            if len(trials) == 1:
                given = ", ".join(f"{name}={literal(thing)}" for name, thing in trials[0].inputs.items())
                raise CrosscheckError(f"{error} in {self.r.label}({clip(given)})") from None
            for trial in trials:
                self.ask_r([trial])
            return
        for trial, answer in zip(trials, answers, strict=True):
            trial.r = answer

    def judge(self, trial: Trial) -> Failure | None:
        self.tally.examples += 1
        if trial.python.error is not None and trial.r.error is not None:
            self.tally.both_raised += 1
            self.tally.last_raised = trial
            return None
        if trial.python.error is not None or trial.r.error is not None:
            return Failure("python error" if trial.r.error is None else "r error", trial)
        try:
            differences, count = compare(trial.python.value, trial.r.value, self.equality)
        except ShapeError as shape:
            return Failure("shape", trial, shape)
        self.tally.compared += count > 0
        if differences and (differences := self._beyond_rounding(trial, differences)):
            return Failure("value", trial, differences=differences)
        return None

    def leeway(self, trial: Trial) -> Leeway:
        """All that a replay could need to know about the rounding in R's answer."""
        base = leaves(trial.r.value)
        places = [at for at, item in enumerate(base) if type(item) is float and abs(item) < float("inf")]
        if not places:
            return Leeway()
        slack = rounding.slack(trial.inputs, base, places, self._r_results)
        relative = 10.0**-self.recorded_digits
        slack = {at: size for at, size in slack.items() if size > relative * abs(base[at])}
        # A replay cannot try a large gap on nudged inputs, so it gets only the room that this port needed.
        ours = _aligned(trial.python.value, trial.r.value)
        large = [at for at, size in slack.items() if size > rounding.RESIDUE]
        for at, nearby in self._gaps(trial, large).items():
            needed = max(abs(gap) for gap in (ours[at] - base[at], *nearby))
            slack[at] = min(slack[at], max(ULPS * needed, rounding.RESIDUE))
        stored = {at: float(f"{size:.3g}") for at, size in slack.items()}
        return Leeway(stored, rounding.residues(trial.inputs, base, places, self._r_results))

    def _beyond_rounding(self, trial: Trial, differences: list[Difference]) -> list[Difference]:
        inexact = {each.leaf: each for each in differences if each.inexact}
        if not inexact:
            return differences
        base, known = leaves(trial.r.value), trial.leeway
        slack = known.slack if known else rounding.slack(trial.inputs, base, inexact, self._r_results)
        apart = {at: each.python - each.r for at, each in inexact.items()}
        forgiven = {at for at, gap in apart.items() if abs(gap) <= slack.get(at, 0.0)}
        # Where large inputs cancel, the slack can exceed the answer, and would excuse any mistake.
        large = [] if known else [at for at in forgiven if abs(apart[at]) > rounding.RESIDUE]
        for at, nearby in self._gaps(trial, large).items():
            if not rounding.is_erratic(apart[at], nearby, slack[at]):
                forgiven.remove(at)
        tiny = [at for at in inexact.keys() - forgiven if abs(inexact[at].python) <= rounding.RESIDUE]
        if tiny:
            noisy = known.residues if known else rounding.residues(trial.inputs, base, tiny, self._r_results)
            zeros = {at for at in tiny if base[at] == 0} | set(tiny).intersection(noisy)
            ours = _aligned(trial.python.value, trial.r.value)
            forgiven |= {at for at in zeros if ours[at] == 0}
            forgiven.update(
                rounding.residues(
                    trial.inputs, ours, zeros, lambda batch: [self._python_result(x, trial) for x in batch]
                )
            )
        return [each for each in differences if each.leaf not in forgiven]

    def _gaps(self, trial: Trial, places: list[int]) -> dict[int, list[float]]:
        """Python's items less R's, on nudged inputs."""

        def evaluate(batch: list[Inputs]) -> list[Sequence[Any] | None]:
            return [
                theirs and _less(self._python_result(inputs, trial), theirs)
                for inputs, theirs in zip(batch, self._r_results(batch), strict=False)
            ]

        return rounding.gaps(trial.inputs, leaves(trial.r.value), places, evaluate) if places else {}

    def _r_results(self, batch: list[Inputs]) -> list[Sequence[Any] | None]:
        if self._probing:
            try:
                requests = [self.request(inputs) for inputs in batch]
                answers = self.r.run(self._tags(batch[0]), requests, min(self.r.timeout, _PROBE_SECONDS))
                return [leaves(answer.value) if answer.error is None else None for answer in answers]
            except WorkerError:  # a loop that counts down to exactly 0 never ends on a nudged count
                self._probing = False
            except InputError:
                pass
        return []

    def _python_result(self, inputs: Inputs, trial: Trial) -> list[Any] | None:
        with contextlib.suppress(ShapeError, InputError, UnsatisfiedAssumption):
            answer = self.python.answer(inputs)
            if answer.error is None:
                return _aligned(answer.value, trial.r.value)
        return None

    def request(self, inputs: Inputs) -> bytes:
        return encode_arguments(self.r.arguments(list(inputs.items())))

    def _tags(self, inputs: Inputs) -> list[str]:
        return [self.r.formals.tag(name) for name in (*inputs, *self.r.fixed)]


def _less(ours: Sequence[Any] | None, theirs: Sequence[Any]) -> list[float | None]:
    return [
        x - y if type(x) in (int, float) and type(y) is float else None
        for x, y in zip(ours or (), theirs, strict=False)
    ]


def _aligned(python: Value, r: Value) -> list[Any]:
    return [item for _, ours, _ in align(python, r) for item in ours.items]
