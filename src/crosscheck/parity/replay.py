"""Holding Python, and today's R, to a snapshot."""

from hypothesis.errors import UnsatisfiedAssumption

from crosscheck.parity.failure import parity_error
from crosscheck.parity.pair import Pair, Trial
from crosscheck.parity.python_side import literal
from crosscheck.parity.snapshot import CURE, Snapshot, SnapshotError
from crosscheck.parity.values import clip


def replay(pair: Pair, snapshot: Snapshot) -> None:
    __tracebackhide__ = True
    failures = []
    for example in snapshot.examples:
        try:
            trial = Trial(example.inputs, b"", pair.python.answer(example.inputs), example.r, example.leeway)
        except UnsatisfiedAssumption:
            raise _stale(snapshot, f"{pair.python.name} now rejects", example.inputs) from None
        if failure := pair.judge(trial):
            failures.append(failure)
    if failures:
        # Shrinking would need new answers from R.
        simplest = min(failures, key=lambda failure: len(literal(failure.trial.inputs)))
        count = f"{len(failures)} of {len(snapshot.examples)} inputs"
        origin = f"{count} recorded from R {snapshot.r_version} in {snapshot.path.name} fail. The shortest"
        raise parity_error(pair, simplest, origin)


def confirm(pair: Pair, snapshot: Snapshot) -> None:
    """R can change in ways that no digest shows: a new version, a package, a data file."""
    # The recorded answer takes Python's place, and is judged against today's as Python's would be.
    trials = [Trial(each.inputs, pair.request(each.inputs), each.r) for each in snapshot.examples]
    pair.ask_r(trials)
    apart = Pair(pair.python, pair.r, pair.equality)  # with a tally of its own
    for trial in trials:
        if apart.judge(trial):
            raise _stale(snapshot, f"R no longer answers as R {snapshot.r_version} did for", trial.inputs)


def _stale(snapshot: Snapshot, cause: str, inputs: object) -> SnapshotError:
    return SnapshotError(f"snapshot {snapshot.path} is stale: {cause} {clip(literal(inputs))}; {CURE}")
