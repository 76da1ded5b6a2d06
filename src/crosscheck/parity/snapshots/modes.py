"""A test with a snapshot: when to record it, and when it stands in for R."""

import os
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from crosscheck.errors import InputError, UnavailableError
from crosscheck.parity.comparing.broken import MissingPackageError
from crosscheck.parity.comparing.counts import Parity
from crosscheck.parity.comparing.trial import Trial
from crosscheck.parity.known_differences.accepted import AcceptedDifferences
from crosscheck.parity.known_differences.declared import KnownDifference
from crosscheck.parity.live import LiveTest
from crosscheck.parity.options import by_name
from crosscheck.parity.paths import file_digest
from crosscheck.parity.r_side.shared_r import shared_r
from crosscheck.parity.snapshots import snapshot as snapshots
from crosscheck.parity.snapshots.fingerprint import describe, digest
from crosscheck.parity.snapshots.replay import confirm, replay
from crosscheck.parity.snapshots.snapshot import Snapshot, SnapshotError
from crosscheck.parity.values.as_json import stored
from crosscheck.parity.values.literals import literal

_MODES = ("record", "replay", "live", "accept")


class ReplayWarning(UserWarning):
    """R is there but lacks a package, so a test used its snapshot alone."""


def run_with_snapshot(test: LiveTest, path: Path, known: Sequence[KnownDifference]) -> Parity:
    __tracebackhide__ = True
    pair, mode = test.pair, os.environ.get("CROSSCHECK_SNAPSHOT", "")
    if mode not in ("", *_MODES):
        raise InputError(f"CROSSCHECK_SNAPSHOT must be one of {', '.join(_MODES)}, not {mode!r}")
    recorded, accepting = None, mode == "accept" and bool(known)
    if path.exists() and (mode == "record" or accepting):
        snapshots.load(path)  # a mistyped path must not cost the user some other file
    elif path.exists():
        recorded = snapshots.read(path, lambda format: _description(test, known, format), pair.r)
    # Now, before running can change what the strategies hold.
    description = {} if recorded else _description(test, known, snapshots.FORMAT)
    if known:
        deviations = (
            [each for example in recorded.examples for each in example.deviations] if recorded else []
        )
        lone_field = next(iter(pair.r.fields or ())) if pair.r.lone_field else None
        pair.accepted = AcceptedDifferences(known, None if accepting else deviations, lone_field)
    trials: list[Trial] = []
    try:
        if mode == "replay":
            raise UnavailableError("CROSSCHECK_SNAPSHOT=replay keeps R out")
        summary = test.run(None if recorded else trials)
        if recorded:
            confirm(pair.anew(), recorded)
    except UnavailableError as error:
        if mode in ("record", "live", "accept"):
            raise UnavailableError(f"CROSSCHECK_SNAPSHOT={mode} needs R: {error}") from None
        if recorded is None:
            raise SnapshotError(f"there is no snapshot {path}, and no R to record it: {error}") from None
        return _without_r(test, recorded, error)
    if recorded:
        _warn_of_idle(known, replay(pair.anew(), recorded))
        return summary
    for trial in trials:
        trial.allowance = pair.probing.allowance(trial, pair.recorded_digits)
    snapshots.write(path, description, pair.r, shared_r(pair.r.r_version).version(), trials)
    _warn_of_idle(known, trials)
    return summary


def _without_r(test: LiveTest, recorded: Snapshot, cause: UnavailableError) -> Parity:
    __tracebackhide__ = True
    pair = test.pair.anew()
    pair.r.formals, pair.live = recorded.formals, False
    replay(pair, recorded)
    summary = pair.counts.summary(test.min_compared, replayed=True)
    if isinstance(cause, MissingPackageError):
        warnings.warn(f"only {recorded.path.name} was replayed: {cause}", ReplayWarning, stacklevel=4)
    return summary


def _warn_of_idle(known: Sequence[KnownDifference], trials: list[Trial]) -> None:
    used = {each.known for trial in trials for each in trial.deviations}
    for at, each in enumerate(known):
        if at not in used:
            warnings.warn(f"no recorded input shows the known difference {each.reason!r}", stacklevel=4)


def _description(test: LiveTest, known: Sequence[KnownDifference], format: int) -> dict[str, Any]:
    """All that decides which questions R is asked and what it answers."""
    r = test.pair.r
    return {
        "function": r.label,
        "source": file_digest(r.source) if r.source else r.code and digest(r.code),
        "fixed": {name: stored(value) for name, value in r.fixed.items()},
        "fields": next(iter(r.fields)) if r.fields and r.lone_field else r.fields,
        "then": r.then,
        "r_version": r.r_version,
        "inputs": {
            name: describe(each, format_1=format == 1) for name, each in by_name(test.strategies).items()
        },
        "always": [literal(given) for given in test.pinned],
        "examples": test.examples,
        "seed": test.seed,
        "digits": test.pair.recorded_digits,
        # A function's digest is the same after the test that holds it is renamed.
        "known": [[describe(each.where).rpartition("#")[2], each.field_names] for each in known] or None,
    }
