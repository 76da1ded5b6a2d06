"""A Python function and an R function: calling both, and judging their answers to one input."""

from typing import Any

from crosscheck.errors import CrosscheckError
from crosscheck.parity.comparing.align import ShapeError, align
from crosscheck.parity.comparing.broken import (
    MissingPackageError,
    is_broken_python,
    is_broken_r,
    missing_package,
)
from crosscheck.parity.comparing.compare import USUAL_DIGITS, Equality, compare
from crosscheck.parity.comparing.counts import ComparisonCounts
from crosscheck.parity.comparing.probing import Probing
from crosscheck.parity.comparing.trial import Failure, Trial
from crosscheck.parity.known_differences.accepted import AcceptedDifferences
from crosscheck.parity.python_side import PythonSide
from crosscheck.parity.r_side.dots import DotsWatcher
from crosscheck.parity.r_side.function import RFunction
from crosscheck.parity.values.forms import Inputs
from crosscheck.parity.values.from_python import pandas_in
from crosscheck.parity.values.literals import literal
from crosscheck.text import shorten
from crosscheck.workers.worker import WorkerError


class FunctionPair:
    def __init__(self, python: PythonSide, r: RFunction, equality: Equality) -> None:
        self.python, self.r, self.equality = python, r, equality
        self.accepted: AcceptedDifferences | None = None
        self.live = True  # whether R can be asked
        self.counts = ComparisonCounts(equality.by_field)
        self.dots = DotsWatcher(r)
        self.recorded_digits = float(max(equality.digits, *equality.by_field.values(), USUAL_DIGITS))
        """A snapshot holds the allowance that is needed for up to this many digits."""
        self.probing = Probing(python, r)

    def anew(self) -> "FunctionPair":
        """The same two functions, with nothing counted yet."""
        pair = FunctionPair(self.python, self.r, self.equality)
        pair.accepted = self.accepted
        return pair

    def begin(self, inputs: Inputs, request: bytes) -> Trial:
        """A trial with Python's answer in it."""
        return Trial(inputs, request, self.python.answer(inputs))

    def ask_r(self, trials: list[Trial]) -> None:
        """Raises MissingPackageError, and CrosscheckError if R crashes or hangs."""
        batches: dict[tuple[str, ...], list[Trial]] = {}
        for trial in trials:
            batches.setdefault(tuple(trial.inputs), []).append(trial)
        for batch in batches.values():
            self._ask_r(batch)
            self.dots.watch(self.r.tags(batch[0].inputs), [(trial.inputs, trial.r) for trial in batch])

    def _ask_r(self, trials: list[Trial]) -> None:
        try:
            answers = self.r.run(self.r.tags(trials[0].inputs), [trial.request for trial in trials])
        except WorkerError as error:
            if len(trials) == 1:
                given = ", ".join(f"{name}={literal(thing)}" for name, thing in trials[0].inputs.items())
                raise CrosscheckError(f"{error} in {self.r.label}({shorten(given)})") from None
            for trial in trials:
                self._ask_r([trial])
            return
        for trial, answer in zip(trials, answers, strict=True):
            trial.r = answer
            if answer.error and (
                words := missing_package(answer.error, answer.warnings + self.r.load_warnings)
            ):
                raise MissingPackageError(self.r.label, words)

    def judge(self, trial: Trial) -> Failure | None:
        failure = self.any_difference(trial)
        if failure is None or self.accepted is None:
            return failure
        self.counts.count_known(compared=failure.kind == "value")
        return self.accepted.unexcused(failure)

    def any_difference(self, trial: Trial) -> Failure | None:
        ours, theirs = trial.python.error, trial.r.error
        if ours is not None and theirs is not None:
            self.counts.count_errors(ours, theirs)
            if is_broken_python(ours) or is_broken_r(theirs):
                return Failure("broken python" if is_broken_python(ours) else "broken r", trial)
            return None
        if ours is not None or theirs is not None:
            return Failure("python error" if theirs is None else "r error", trial)
        try:
            blocks = list(align(trial.python.value, trial.r.value))
        except ShapeError as shape:
            return Failure("shape", trial, shape)
        self.counts.count_results(blocks, lambda name: self._has_empty_column(trial, name))
        differences = compare(blocks, self.equality)
        # R was sent NA for pandas' NaN, so the port's NaN may be that same missing value.
        if any(each.is_nan_for_na for each in differences) and self.pandas_in(trial):
            differences = [each for each in differences if not each.is_nan_for_na]
        if differences and (differences := self.probing.beyond_rounding(trial, differences)):
            return Failure("value", trial, differences=differences)
        return None

    def _has_empty_column(self, trial: Trial, name: str) -> bool:
        frames = (each for each in self.pandas_in(trial) if name in getattr(each, "columns", ()))
        return any(frame[name].isna().all(axis=None) for frame in frames)

    def pandas_in(self, trial: Trial) -> list[Any]:
        return self.r.fixed_pandas + pandas_in(trial.inputs)
