"""`crosscheck gate`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from crosscheck.cli import gate_samplers, options
from crosscheck.cli.output import JsonOption
from crosscheck.cli.publish import Destinations, Html, Junit
from crosscheck.errors import InputError


def command(
    context: typer.Context,
    quantities: Annotated[list[str], typer.Argument(metavar="QUANTITY...")],
    adapter: options.Command = None,
    python: options.PythonSource = None,
    interpreter: options.Interpreter = None,
    like: options.Like = None,
    batch: options.Batch = False,
    r: options.RSource = None,
    table: Annotated[Path | None, typer.Option(metavar="FILE", help="Results in a CSV or xlsx file.")] = None,
    name: Annotated[str, typer.Option(metavar="TEXT", help="What the reports call it: 'jstat 1.9.6'.")] = "",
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
    dtype: options.Dtype = "float64",
    where: options.Where = None,
    absolute: options.Absolute = 0,
    quick: options.Quick = False,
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
    from crosscheck.cli.checking import check_and_report, publish_report
    from crosscheck.cli.targets import Target
    from crosscheck.families import lookup_all
    from crosscheck.model.dtypes import lookup_dtype
    from crosscheck.model.regimes import lookup_regimes
    from crosscheck.pipeline.offers import optional_among
    from crosscheck.pipeline.scope import Scope
    from crosscheck.pipeline.settings import Settings, default_jobs

    gate_samplers.refuse_stray_options(context)
    destinations = Destinations(json_to, junit, html)
    destinations.check(python, r, table, *draws or ())
    if interpreter is not None and python is None:
        raise InputError("--interpreter needs --python")
    number_type = lookup_dtype(dtype)
    target = Target(
        command=adapter,
        python=python,
        r=r,
        r_version=r_version,
        timeout=timeout,
        interpreter=interpreter,
        like=like,
        batch=batch,
        dtype=dtype,
    )
    if draws or simulated is not None:
        if simulated is None:
            report = gate_samplers.draws_gate(
                quantities, draws or (), data=data, prior=prior, column=column, logit=logit, alpha=alpha
            )
        else:
            report = gate_samplers.simulated_gate(
                quantities,
                simulated,
                target,
                regimes=regimes,
                cases=cases,
                seed=seed,
                fixtures=fixtures,
                at=at,
                alpha=alpha,
            )
        return publish_report(replace(report, name=name), destinations, [], [], verbose=verbose)

    chosen, optional = lookup_all(quantities), optional_among(quantities)
    found = target.engine(chosen, optional)
    if (found is None) == (table is None):
        raise InputError("give exactly one of --command, --python, --r and --table")
    settings = Settings(
        chosen,
        (found,) if found else (),
        gate=True,
        regimes=lookup_regimes(regimes) or number_type.regimes,
        cases=cases,
        seed=seed,
        digits=digits,
        jobs=default_jobs(quickly=len(chosen) * quick) if jobs is None else jobs,
        fixtures=fixtures,
        hunt_seconds=hunt,
        scheduler=scheduler,
        scope=Scope.of(chosen, number_type, options.region(where)),
        absolute=absolute,
        quick=quick,
        replay_options=target.replay_options,
        optional=optional,
        module=target.module,
        like_scipy=target.module if like else "",
        name=name,
    )
    problems: list[str] = []
    if table is not None:
        from crosscheck.cli.gate_table import from_table

        settings, problems = from_table(settings, table, regime_named=bool(regimes))
    return check_and_report(settings, baseline, accept, destinations, problems, verbose=verbose)
