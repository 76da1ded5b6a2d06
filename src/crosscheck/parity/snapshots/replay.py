"""Holding Python, and today's R, to a snapshot."""

from dataclasses import replace

from hypothesis.errors import UnsatisfiedAssumption

from crosscheck.parity.comparing.broken import is_broken_r
from crosscheck.parity.comparing.trial import Trial
from crosscheck.parity.pair import FunctionPair
from crosscheck.parity.snapshots.snapshot import CURE, Snapshot, SnapshotError
from crosscheck.parity.values.literals import literal
from crosscheck.parity.views.failure import parity_error
from crosscheck.text import shorten


def replay(pair: FunctionPair, snapshot: Snapshot) -> list[Trial]:
    __tracebackhide__ = True
    failures, passed = [], []
    for example in snapshot.examples:
        if is_broken_r(example.r.error or ""):
            raise _stale(
                snapshot, f"R was broken ({shorten(example.r.error or '', 100)!r}) for", example.inputs
            )
        try:
            trial = Trial(
                example.inputs, b"", pair.python.answer(example.inputs), example.r, example.allowance
            )
        except UnsatisfiedAssumption:
            raise _stale(snapshot, f"{pair.python.name} now rejects", example.inputs) from None
        if failure := pair.judge(trial):
            failures.append(failure)
        else:
            passed.append((example.deviations, trial))
    for trial, note in pair.accepted.regressions(passed) if pair.accepted else ():
        if failure := pair.any_difference(trial):
            failures.append(replace(failure, note=note))
    if failures:
        # Shrinking would need new answers from R.
        simplest = min(failures, key=lambda failure: len(literal(failure.trial.inputs)))
        count = f"{len(failures)} of {len(snapshot.examples)} inputs"
        origin = f"{count} recorded from R {snapshot.r_version} in {snapshot.path.name} fail. The shortest"
        raise parity_error(pair, simplest, origin)
    return [trial for _, trial in passed]


def confirm(pair: FunctionPair, snapshot: Snapshot) -> None:
    """R can change in ways that no digest shows: a new version, a package, a data file."""
    # The recorded answer takes Python's place, and is judged against today's as Python's would be.
    trials = [Trial(each.inputs, pair.r.request(each.inputs), each.r) for each in snapshot.examples]
    pair.ask_r(trials)
    for example, trial in zip(snapshot.examples, trials, strict=True):
        if snapshot.format == 1 and any(each.isna().any(axis=None) for each in pair.pandas_in(trial)):
            # R was sent NaN where it now gets NA, so the port is held to today's answer.
            example.r, example.allowance = trial.r, None
        elif pair.any_difference(trial):
            raise _stale(snapshot, f"R no longer answers as R {snapshot.r_version} did for", trial.inputs)


def _stale(snapshot: Snapshot, cause: str, inputs: object) -> SnapshotError:
    return SnapshotError(f"snapshot {snapshot.path} is stale: {cause} {shorten(literal(inputs))}; {CURE}")
