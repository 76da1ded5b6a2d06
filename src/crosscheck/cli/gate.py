"""`crosscheck gate`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crosscheck.cli import gate_samplers, options
from crosscheck.cli.output import JsonOption
from crosscheck.cli.publish import Destinations, Html, Junit
from crosscheck.errors import InputError

if TYPE_CHECKING:
    from crosscheck.pipeline.settings import Settings

_PROBLEMS_SHOWN = 50


def command(
    context: typer.Context,
    quantities: Annotated[list[str], typer.Argument(metavar="QUANTITY...")],
    adapter: options.Command = None,
    python: options.PythonSource = None,
    r: options.RSource = None,
    table: Annotated[Path | None, typer.Option(metavar="FILE", help="Results in a CSV or xlsx file.")] = None,
    simulated: gate_samplers.Simulated = None,
    at: gate_samplers.At = None,
    draws: gate_samplers.DrawFiles = None,
    data: gate_samplers.Data = None,
    prior: gate_samplers.Prior = None,
    column: gate_samplers.ColumnName = None,
    logit: gate_samplers.Logit = False,
    alpha: gate_samplers.Alpha = None,
    regimes: options.Regimes = None,
    cases: options.CaseCount = None,
    seed: options.Seed = 0,
    digits: options.Digits = None,
    jobs: options.JobCount = None,
    r_version: options.RVersion = None,
    hunt: options.Hunt = 0,
    timeout: options.Timeout = 10,
    fixtures: options.Fixtures = True,
    scheduler: options.Scheduler = None,
    baseline: options.Baseline = None,
    accept: options.Accept = None,
    verbose: options.Verbose = False,
    json_to: JsonOption = None,
    junit: Junit = None,
    html: Html = None,
) -> int:
    """Certify another implementation, case by case."""
    from crosscheck.cli.checking import check_and_report, publish_report, quantities_named, regimes_named
    from crosscheck.cli.targets import target
    from crosscheck.pipeline.settings import Settings, default_jobs

    gate_samplers.refuse_stray_options(context)
    destinations = Destinations(json_to, junit, html)
    destinations.check(python, r, table, *draws or ())
    if draws or simulated is not None:
        if simulated is None:
            report = gate_samplers.draws_gate(
                quantities, draws or (), data=data, prior=prior, column=column, logit=logit, alpha=alpha
            )
        else:
            report = gate_samplers.simulated_gate(
                quantities,
                simulated,
                (adapter, python, r),
                r_version=r_version,
                timeout=timeout,
                regimes=regimes,
                cases=cases,
                seed=seed,
                fixtures=fixtures,
                at=at,
                alpha=alpha,
            )
        return publish_report(report, destinations, [], [], verbose=verbose)

    chosen = quantities_named(quantities)
    found = target(chosen, adapter, python, r, r_version=r_version, timeout=timeout)
    if (found is None) == (table is None):
        raise InputError("give exactly one of --command, --python, --r and --table")
    settings = Settings(
        chosen,
        found[:1] if found else (),
        gate=True,
        regimes=regimes_named(regimes),
        cases=cases,
        seed=seed,
        digits=digits,
        jobs=default_jobs() if jobs is None else jobs,
        fixtures=fixtures,
        hunt_seconds=hunt,
        scheduler=scheduler,
        replay_options=found[1] if found else "",
    )
    problems: list[str] = []
    if table is not None:
        settings, problems = _from_table(settings, table, regime_named=bool(regimes))
    return check_and_report(settings, baseline, accept, destinations, problems, verbose=verbose)


def _from_table(settings: "Settings", path: Path, *, regime_named: bool) -> tuple["Settings", list[str]]:
    from dataclasses import replace
    from functools import partial

    from crosscheck.engines.table import TableEngine
    from crosscheck.families import QUANTITIES
    from crosscheck.model.regimes import PRODUCTION
    from crosscheck.tables import read_cases
    from crosscheck.tables.header import key

    if settings.cases is not None or settings.hunt_seconds or (regime_named and len(settings.regimes) > 1):
        raise InputError(
            "a table brings its own cases: leave out --cases and --time, and name one --regime at most"
        )
    tables = {}
    problems: dict[tuple[int, str], None] = {}
    caveats = []
    for quantity in settings.quantities:
        read = read_cases(path, quantity, outputs=True)
        tables[quantity.name] = (read.cases | {"row": read.row_numbers.astype(float)}, read.answers)
        problems |= dict.fromkeys(read.problems)
        if unread := [title for title in read.source.other_sheets if key(title) not in QUANTITIES]:
            caveats.append(
                f"For {quantity.name}, only the sheet of that name was read, not {', '.join(unread)}."
            )
    lines = [f"{path}, row {number}: {cause}" for number, cause in problems]
    if rest := [str(number) for number, _ in list(problems)[_PROBLEMS_SHOWN:]]:
        shown = " ".join(rest[:1000]) + (" ..." if rest[1000:] else "")
        lines[_PROBLEMS_SHOWN:] = [f"{path}: {len(rest):,} more rows cannot be used: {shown}"]
    return replace(
        settings,
        engines=(partial(TableEngine, tables),),
        regimes=settings.regimes if regime_named else (PRODUCTION,),
        caveats=(*settings.caveats, *caveats),
        replay_options=f"--table {shlex.quote(str(path))}",
        given={name: cases for name, (cases, _) in tables.items()},
    ), lines
