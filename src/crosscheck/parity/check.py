"""`assert_parity`."""

import math
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from hypothesis.errors import InvalidArgument, UnsatisfiedAssumption
from hypothesis.strategies import SearchStrategy

from crosscheck.errors import CrosscheckError, InputError, UnavailableError
from crosscheck.model.tolerance import MOST_DIGITS
from crosscheck.parity import snapshot as snapshots
from crosscheck.parity.compare import Equality
from crosscheck.parity.failure import parity_error
from crosscheck.parity.fingerprint import describe, digest
from crosscheck.parity.function import RFunction, file_digest, locate
from crosscheck.parity.pair import Pair, Trial
from crosscheck.parity.python_side import PythonSide, literal
from crosscheck.parity.replay import confirm, replay
from crosscheck.parity.search import Search, private_storage
from crosscheck.parity.shared_r import shared_r
from crosscheck.parity.snapshot import SnapshotError
from crosscheck.parity.values import clip


@dataclass(frozen=True)
class Parity:
    """What a passing test covered. `replayed` means that R's answers came from the snapshot alone."""

    examples: int
    compared: int
    both_raised: int
    replayed: bool


def assert_parity(
    python: Callable[..., Any],
    r: RFunction,
    inputs: Mapping[str, SearchStrategy[Any]],
    *,
    digits: float = 10,
    zero: float = sys.float_info.min,
    na_is_nan: bool = False,
    examples: int = 200,
    seed: int = 0,
    always: Sequence[Mapping[str, Any]] = (),
    snapshot: str | os.PathLike[str] | None = None,
) -> Parity:
    """Check that `python` and `r` agree to `digits` digits on inputs drawn from strategies, passed by name.

    Numbers no larger than `zero` are equal to each other. `always` lists inputs to try first. `snapshot`
    names a file that records R's answers and stands in for R on a machine without it.

    Raises AssertionError if they differ, and CrosscheckError if they could not be compared.
    """
    __tracebackhide__ = True
    _check_arguments(python, r, inputs, always)
    digits, zero, examples, seed = (np.asarray(each).tolist() for each in (digits, zero, examples, seed))
    _check_numbers(digits, zero, examples, seed)
    pair = Pair(PythonSide(python, inputs, r), r, Equality(digits, zero, na_is_nan))
    search = Search(pair, inputs, examples, seed)
    pinned = [{name: given[name] for name in inputs} for given in always]
    with private_storage():
        if snapshot is None:
            r.load(afresh=True)
            _live(search, pinned, None)
            return _summary(pair, replayed=False)
        return _with_snapshot(search, pinned, locate(snapshot))


def _live(search: Search, pinned: list[dict[str, Any]], passed: list[Trial] | None) -> None:
    __tracebackhide__ = True
    pair = search.pair
    for given in pinned:
        try:
            trial = pair.begin(given)
        except UnsatisfiedAssumption:
            raise InputError(f"{pair.python.name} rejects an input listed in always=") from None
        pair.ask_r([trial])
        if failure := pair.judge(trial):
            raise parity_error(pair, failure, "Input, from always=")
        if passed is not None:
            passed.append(trial)
    if failure := search.first_failure(passed):
        raise parity_error(pair, search.shrink(failure), "Simplest input found")


def _with_snapshot(search: Search, pinned: list[dict[str, Any]], path: Path) -> Parity:
    __tracebackhide__ = True
    pair, mode = search.pair, os.environ.get("CROSSCHECK_SNAPSHOT", "")
    if mode not in ("", "record", "replay"):
        raise InputError(f"CROSSCHECK_SNAPSHOT must be record or replay, not {mode!r}")
    test = _description(search, pinned)
    recorded = None
    if path.exists() and mode == "record":
        snapshots.load(path)  # a mistyped path must not cost the user some other file
    elif path.exists():
        recorded = snapshots.read(path, test, pair.r)
    try:
        if mode == "replay":
            raise UnavailableError("CROSSCHECK_SNAPSHOT=replay keeps R out")
        pair.r.load(afresh=True)
    except UnavailableError as error:
        if mode == "record":
            raise
        if recorded is None:
            raise SnapshotError(f"there is no snapshot {path}, and no R to record it: {error}") from None
        pair.r.formals = recorded.formals
        replay(pair, recorded)
        return _summary(pair, replayed=True)
    trials: list[Trial] = []
    _live(search, pinned, None if recorded else trials)
    if recorded:
        confirm(pair, recorded)
        replay(pair, recorded)
    summary = _summary(pair, replayed=False)
    if not recorded:
        for trial in trials:
            trial.leeway = pair.leeway(trial)
        snapshots.write(path, test, pair.r, shared_r(pair.r.r_version).version(), trials)
    return summary


def _description(search: Search, pinned: list[dict[str, Any]]) -> dict[str, Any]:
    """All that decides which questions R is asked and what it answers."""
    r = search.pair.r
    try:
        inputs = {name: describe(strategy) for name, strategy in search.strategies.items()}
    except InvalidArgument as error:
        raise InputError(f"a strategy is not valid: {error}") from None
    return {
        "function": r.label,
        "source": file_digest(r.source) if r.source else r.code and digest(r.code),
        "fixed": {name: snapshots.stored(value) for name, value in r.fixed.items()},
        "fields": next(iter(r.fields)) if r.fields and r.lone_field else r.fields,
        "r_version": r.r_version,
        "inputs": inputs,
        "always": [literal(given) for given in pinned],
        "examples": search.examples,
        "seed": search.seed,
        "digits": search.pair.recorded_digits,
    }


def _summary(pair: Pair, *, replayed: bool) -> Parity:
    tally = pair.tally
    if tally.compared:
        return Parity(tally.examples, tally.compared, tally.both_raised, replayed)
    if (trial := tally.last_raised) and tally.both_raised == tally.examples:
        errors = [clip(" ".join((answer.error or "").split())) for answer in (trial.python, trial.r)]
        raise CrosscheckError(
            f"nothing was compared: both sides raised an error on all {tally.examples} inputs, such as"
            f" {errors[0]!r} in Python and {errors[1]!r} in R"
        )
    raise CrosscheckError(f"nothing was compared: none of {tally.examples} inputs gave a value on both sides")


def _check_arguments(python: object, r: object, inputs: object, always: object) -> None:
    if not isinstance(r, RFunction):
        raise InputError(f"the second argument must come from crosscheck.r_function, not be {r!r}")
    if not callable(python):
        raise InputError(f"the first argument must be a Python function, not {python!r}")
    if not isinstance(inputs, Mapping) or not inputs:
        raise InputError(f"inputs must map at least one argument name to a strategy, not be {inputs!r}")
    for name, strategy in inputs.items():
        if not isinstance(name, str) or not name:
            raise InputError(f"the keys of inputs must be argument names, not {name!r}")
        if not isinstance(strategy, SearchStrategy):
            raise InputError(
                f"inputs[{name!r}] must be a Hypothesis strategy, not {clip(repr(strategy))};"
                " st.just(value) gives a constant"
            )
    if not isinstance(always, Sequence) or not all(
        isinstance(given, Mapping) and given.keys() == inputs.keys() for given in always
    ):
        raise InputError(f"always must be a list of dicts with the keys {', '.join(inputs)}")


def _check_numbers(digits: object, zero: object, examples: object, seed: object) -> None:
    if not isinstance(digits, int | float) or not 1 <= digits <= MOST_DIGITS:
        raise InputError(f"digits must be from 1 to {MOST_DIGITS}, not {digits!r}")
    if not isinstance(zero, int | float) or not 0 <= zero < math.inf:
        raise InputError(f"zero must be a finite number, 0 or more, not {zero!r}")
    if type(examples) is not int or examples < 1:
        raise InputError(f"examples must be a whole number, 1 or more, not {examples!r}")
    if type(seed) is not int:
        raise InputError(f"seed must be a whole number, not {seed!r}")
