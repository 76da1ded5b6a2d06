"""The gate as a test assertion."""

from collections.abc import Callable, Sequence
from functools import partial
from os import PathLike
from pathlib import Path

from crosscheck.engines.python import FunctionEngine
from crosscheck.errors import InputError, UndecidedError
from crosscheck.families import lookup
from crosscheck.judge.baseline import Baseline, read
from crosscheck.model.regimes import lookup_regimes
from crosscheck.pipeline.check import check
from crosscheck.pipeline.report import FAILED, PASSED
from crosscheck.pipeline.settings import Settings
from crosscheck.reports.terminal import finding_lines

_SHOWN = 5


def assert_conforms(
    function: Callable[..., object],
    quantity: str,
    *,
    regime: str | Sequence[str] = ("classroom", "production"),
    cases: int | None = None,
    digits: int | None = None,
    seed: int = 0,
    baseline: str | PathLike[str] | None = None,
) -> None:
    """Raise AssertionError unless the referee certifies `function` on every case of the gate.

    The function takes one case's parameters in order, and returns a number or a sequence of outputs.
    `baseline` is a file written by `crosscheck gate --python ... --accept`.
    """
    __tracebackhide__ = True
    if not callable(function):
        raise InputError(f"function must be callable, not {function!r}")
    regimes = lookup_regimes([regime] if isinstance(regime, str) else regime)
    if not regimes:
        raise InputError("regime must name at least one regime")
    engines = (partial(FunctionEngine, function),)
    settings = Settings(
        (lookup(quantity),),
        engines,
        gate=True,
        regimes=regimes,
        cases=cases,
        seed=seed,
        digits=digits,
        jobs=1,
    )
    report = check(settings, read(Path(baseline)) if baseline else Baseline())
    if report.status != PASSED:
        new = [f for f in (report.findings if report.status == FAILED else report.undecided) if not f.known]
        lines = [line.plain for finding in new[:_SHOWN] for line in finding_lines(report, finding)]
        lines += [f"and {len(new) - _SHOWN} more findings"] if new[_SHOWN:] else []
        raise (AssertionError if report.status == FAILED else UndecidedError)("\n".join(lines).strip())
