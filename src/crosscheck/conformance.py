"""The gate as a test assertion."""

from collections.abc import Sequence
from functools import partial
from os import PathLike
from pathlib import Path

from crosscheck.engines import user_side
from crosscheck.engines.python import Calling, FunctionEngine
from crosscheck.errors import InputError, UndecidedError
from crosscheck.families import DISTRIBUTIONS, lookup_all
from crosscheck.judge.baseline import Baseline, read
from crosscheck.model import Quantity
from crosscheck.model.dtypes import lookup_dtype
from crosscheck.model.regimes import lookup_regimes
from crosscheck.pipeline.check import check
from crosscheck.pipeline.offers import optional_among
from crosscheck.pipeline.report import FAILED, PASSED
from crosscheck.pipeline.scope import Scope
from crosscheck.pipeline.settings import Settings
from crosscheck.reports.checks.terminal import finding_lines

_SHOWN = 5


def assert_conforms(
    function: object,
    quantity: str,
    *,
    regime: str | Sequence[str] | None = None,
    cases: int | None = None,
    digits: int | None = None,
    seed: int = 0,
    baseline: str | PathLike[str] | None = None,
    dtype: object = "float64",
    batch: bool = False,
    like: str | None = None,
    where: str | None = None,
    absolute: float = 0,
    quick: bool = False,
    name: str = "",
) -> None:
    """Raise AssertionError unless the referee certifies `function` on every case of the gate.

    The function takes one case's parameters in order, and returns a number or a sequence of outputs. In its
    place may stand a module, as for `crosscheck gate --python`; `quantity` may then name a distribution.
    The keywords are that command's options, and `baseline` is a file that its `--accept` wrote.
    What they leave out or excuse is printed.
    """
    __tracebackhide__ = True
    quantities, number_type = lookup_all([quantity]), lookup_dtype(dtype)
    if regime is None:
        regimes = number_type.regimes
    elif not (regimes := lookup_regimes([regime] if isinstance(regime, str) else regime)):
        raise InputError("regime must name at least one regime")
    if like not in (None, "scipy"):
        raise InputError(f'like must be "scipy" or None, not {like!r}')
    calling = Calling(bool(like), batch, number_type.name)
    engine = partial(FunctionEngine, _functions(function, quantity, quantities, calling), calling)
    settings = Settings(
        quantities,
        (engine,),
        gate=True,
        regimes=regimes,
        cases=cases,
        seed=seed,
        digits=digits,
        jobs=1,
        scope=Scope.of(quantities, number_type, where),
        absolute=absolute,
        quick=quick,
        optional=optional_among([quantity]),
        like_scipy=getattr(function, "__name__", "") if like else "",
        name=name,
    )
    report = check(settings, read(Path(baseline), settings.implementation) if baseline else Baseline())
    if report.status != PASSED:
        new = [f for f in (report.findings if report.status == FAILED else report.undecided) if not f.known]
        lines = [line.plain for finding in new[:_SHOWN] for line in finding_lines(report, finding)]
        lines += [f"and {len(new) - _SHOWN} more findings"] if new[_SHOWN:] else []
        message = "\n".join([*lines, *report.not_checked, *report.caveats]).strip()
        raise (AssertionError if report.status == FAILED else UndecidedError)(message)
    for caveat in report.caveats:
        print(f"crosscheck, {quantity}: {caveat}")


def _functions(
    code: object, named: str, quantities: Sequence[Quantity], calling: Calling
) -> dict[str, user_side.Function]:
    is_distribution = named in DISTRIBUTIONS
    if callable(code) and not (is_distribution or calling.like_scipy or hasattr(code, named)):
        return {named: code}
    wanted = {quantity.name: calling.expression(quantity.name) for quantity in quantities}
    try:
        found = user_side.find(code, wanted, [] if is_distribution else [named])
    except LookupError as error:
        raise InputError(f"function must be callable, or a module; of {code!r:.80}, {error}") from None
    if not found:
        hint = "like scipy.stats" if calling.like_scipy else f"such as {', '.join(wanted)}"
        raise InputError(
            f"{named} is a distribution, and {code!r:.80} is no module with its functions, {hint}"
        )
    return found
