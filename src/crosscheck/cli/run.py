"""`crosscheck run`."""

import shlex
from typing import Annotated

import typer

from crosscheck.cli import options
from crosscheck.cli.output import JsonOption
from crosscheck.cli.publish import Destinations, Html, Junit


def command(
    quantities: Annotated[
        list[str] | None, typer.Argument(metavar="[QUANTITY]...", help="[default: all]")
    ] = None,
    engines: options.Engines = None,
    regimes: options.Regimes = None,
    cases: options.CaseCount = None,
    seed: options.Seed = 0,
    digits: options.Digits = None,
    where: options.Where = None,
    absolute: options.Absolute = 0,
    quick: options.Quick = False,
    jobs: options.JobCount = None,
    interpreter: options.Interpreter = None,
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
    """Check Python against R, with the referee and the invariants."""
    from crosscheck.cli.checking import check_and_report
    from crosscheck.engines.reference import reference_engines
    from crosscheck.families import QUANTITIES, lookup_all
    from crosscheck.model.dtypes import FLOAT64
    from crosscheck.model.regimes import lookup_regimes
    from crosscheck.pipeline.scope import Scope
    from crosscheck.pipeline.settings import Settings, default_jobs
    from crosscheck.workers.python import active_environment

    interpreter = active_environment("scipy") if interpreter is None else interpreter
    chosen = lookup_all(quantities or list(QUANTITIES))
    voices = {"--r-version": r_version, "--interpreter": interpreter}
    settings = Settings(
        chosen,
        reference_engines(
            chosen, engines or (), r_version=r_version, interpreter=interpreter, timeout=timeout
        ),
        regimes=lookup_regimes(regimes) or FLOAT64.regimes,
        cases=cases,
        seed=seed,
        digits=digits,
        jobs=default_jobs(quickly=len(chosen) * quick) if jobs is None else jobs,
        fixtures=fixtures,
        hunt_seconds=hunt,
        scheduler=scheduler,
        scope=Scope.of(chosen, FLOAT64, options.region(where)),
        absolute=absolute,
        quick=quick,
        replay_options=" ".join(
            f"{option} {shlex.quote(value)}" for option, value in voices.items() if value
        ),
    )
    return check_and_report(settings, baseline, accept, Destinations(json_to, junit, html), verbose=verbose)
