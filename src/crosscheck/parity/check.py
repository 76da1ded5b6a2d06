"""`assert_parity`."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from crosscheck.parity import options
from crosscheck.parity.comparing.compare import USUAL_DIGITS
from crosscheck.parity.comparing.counts import Parity
from crosscheck.parity.known_differences.declared import KnownDifference
from crosscheck.parity.live import LiveTest
from crosscheck.parity.pair import FunctionPair
from crosscheck.parity.paths import locate
from crosscheck.parity.python_side import PythonSide
from crosscheck.parity.r_side.function import RFunction
from crosscheck.parity.search.drawing import private_storage
from crosscheck.parity.snapshots.modes import run_with_snapshot


def assert_parity(
    python: Callable[..., Any],
    r: RFunction,
    inputs: options.Strategies,
    *,
    digits: float | Mapping[str, float] = USUAL_DIGITS,
    zero: float = sys.float_info.min,
    na_is_nan: bool = False,
    examples: int = 200,
    min_compared: float = 0.2,
    seed: int = 0,
    always: Sequence[Mapping[str, Any]] = (),
    snapshot: str | os.PathLike[str] | None = None,
    known: Sequence[KnownDifference] = (),
) -> Parity:
    """Check that `python` and `r` agree to `digits` digits on inputs drawn from strategies, passed by name.

    `inputs` has a strategy for each argument, or is one strategy of dicts. `digits` may be given by field.
    Numbers no larger than `zero` are equal to each other. At least the share `min_compared` of the inputs
    must give values. `always` lists inputs to try first. `snapshot` names a file that records R's answers
    and stands in for R on a machine without it. It also records and guards the `known` differences.

    Raises AssertionError if they differ, and CrosscheckError if they could not be compared.
    """
    __tracebackhide__ = True
    options.check_functions(python, r)
    options.check_known(known, snapshot)
    with private_storage():
        options.check_strategies(inputs)
        pair = FunctionPair(PythonSide(python, r), r, options.equality_for(r, digits, zero, na_is_nan))
        if isinstance(inputs, Mapping):
            pair.python.fit(inputs)
        pinned = options.pinned_inputs(always, inputs)
        test = LiveTest(pair, inputs, pinned, *options.checked_counts(examples, seed, min_compared))
        return test.run() if snapshot is None else run_with_snapshot(test, locate(snapshot), known)
