"""Calling both functions on nudged inputs, to learn which differences are rounding error."""

import contextlib
from collections.abc import Sequence
from typing import Any

from hypothesis.errors import UnsatisfiedAssumption

from crosscheck.errors import InputError
from crosscheck.model.tolerance import ULPS
from crosscheck.parity.comparing import rounding
from crosscheck.parity.comparing.align import ShapeError, align
from crosscheck.parity.comparing.compare import Difference
from crosscheck.parity.comparing.rounding import RoundingAllowance
from crosscheck.parity.comparing.trial import Trial
from crosscheck.parity.python_side import PythonSide
from crosscheck.parity.r_side.function import RFunction
from crosscheck.parity.values.forms import Inputs, Value, leaves
from crosscheck.workers.worker import WorkerError

_PROBE_SECONDS = 5.0


class Probing:
    def __init__(self, python: PythonSide, r: RFunction) -> None:
        self.python, self.r = python, r
        self._probing = True

    def allowance(self, trial: Trial, digits: float) -> RoundingAllowance:
        """All that a replay could need to know about the rounding in R's answer."""
        base = leaves(trial.r.value)
        places = [at for at, item in enumerate(base) if type(item) is float and abs(item) < float("inf")]
        if not places:
            return RoundingAllowance()
        slack = rounding.slack(trial.inputs, base, places, self._r_results)
        relative = 10.0**-digits
        slack = {at: size for at, size in slack.items() if size > relative * abs(base[at])}
        # A replay cannot try a large gap on nudged inputs, so it gets only the room that this port needed.
        known = {each.leaf for each in trial.deviations}
        for at in [at for at in slack if at in known or None in known]:  # a known difference needs none
            slack[at] = min(slack[at], rounding.RESIDUE)
        large = [at for at, size in slack.items() if size > rounding.RESIDUE]
        ours = _aligned(trial.python.value, trial.r.value) if large else []
        for at, nearby in self._gaps(trial, large).items():
            needed = max(abs(gap) for gap in (ours[at] - base[at], *nearby))
            slack[at] = min(slack[at], max(ULPS * needed, rounding.RESIDUE))
        stored = {at: float(f"{size:.3g}") for at, size in slack.items()}
        return RoundingAllowance(stored, rounding.residues(trial.inputs, base, places, self._r_results))

    def beyond_rounding(self, trial: Trial, differences: list[Difference]) -> list[Difference]:
        inexact = {each.leaf: each for each in differences if each.inexact}
        if not inexact:
            return differences
        base, known = leaves(trial.r.value), trial.allowance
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
                requests = [self.r.request(inputs) for inputs in batch]
                answers = self.r.run(self.r.tags(batch[0]), requests, min(self.r.timeout, _PROBE_SECONDS))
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


def _less(ours: Sequence[Any] | None, theirs: Sequence[Any]) -> list[float | None]:
    return [
        x - y if type(x) in (int, float) and type(y) is float else None
        for x, y in zip(ours or (), theirs, strict=False)
    ]


def _aligned(python: Value, r: Value) -> list[Any]:
    return [item for _, ours, _ in align(python, r) for item in ours.items]
