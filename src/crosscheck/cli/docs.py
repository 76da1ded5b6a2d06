"""`crosscheck docs`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from crosscheck.cli import options
from crosscheck.cli.output import JsonOption, check_writable, emit
from crosscheck.cli.publish import Destinations, Html, Junit
from crosscheck.errors import InputError
from crosscheck.text import printable


def command(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Lessons (.qmd, .Rmd, .md, .ipynb), or folders of them."),
    ],
    setup: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A .R or .py file to run before each lesson's code."),
    ] = None,
    exclude: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PATTERN",
            help="Leave out the files or folders that match, such as 'drafts' or '*-old.qmd'.",
        ),
    ] = None,
    baseline: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Known findings, and numbers that must go on matching."),
    ] = None,
    accept: Annotated[
        str | None,
        typer.Option(metavar="REASON", help="Write today's findings and matched numbers to the baseline."),
    ] = None,
    decimal_comma: Annotated[
        bool | None,
        typer.Option(
            "--decimal-comma/--decimal-point",
            help="How to read 0,65. By default the lesson's `lang` decides.",
        ),
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="List every number, not only the findings.")
    ] = False,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="The time limit for each chunk.")] = 120,
    memory: Annotated[
        int, typer.Option(metavar="MIB", min=100, help="The memory limit for each worker.")
    ] = 2048,
    jobs: options.JobCount = None,
    interpreter: Annotated[
        str | None,
        typer.Option(metavar="PATH", help="Use this Python or venv. It needs IPython and numpy."),
    ] = None,
    r_version: options.RVersion = None,
    rscript: Annotated[
        str | None, typer.Option(metavar="PATH", help="Use this Rscript, with its own packages and profile.")
    ] = None,
    json_to: JsonOption = None,
    junit: Junit = None,
    html: Html = None,
) -> int:
    """Check the numbers in teaching material. This EXECUTES the lessons' code, with your rights.

    Stored output is held against fresh output, R against Python, prose against unrounded values, and
    calls to distributions and tests against the referee. Check only code that you would run yourself.
    """
    if not timeout > 0:
        raise InputError(f"--timeout must be above 0, not {timeout:g}")
    if jobs is not None and jobs < 1:
        raise InputError(f"--jobs must be at least 1, not {jobs}")
    if accept is not None and not accept.strip():
        raise InputError("--accept needs a reason")
    if rscript is not None and r_version is not None:
        raise InputError("give --rscript or --r-version, not both")

    from crosscheck.lessons.baseline import DEFAULT_PATH, Baseline
    from crosscheck.lessons.check import check_lessons
    from crosscheck.lessons.running.programs import Limits, find_python, find_rscript
    from crosscheck.lessons.views import json_report, terminal
    from crosscheck.lessons.views.ci_summary import lesson_summary
    from crosscheck.lessons.views.page import lesson_page
    from crosscheck.workers.process import most_jobs

    if baseline is None and (accept or DEFAULT_PATH.exists()):
        baseline = DEFAULT_PATH
    destinations = Destinations(json_to, junit, html)
    destinations.check(baseline, *setup or ())
    check_writable(baseline if accept else None)
    known = Baseline(baseline, may_be_new=bool(accept)) if baseline else None
    limits = Limits(
        seconds=timeout,
        memory=memory << 20,
        jobs=jobs or most_jobs(),
        r_version=r_version,
        rscript=None if rscript is None else find_rscript(rscript),
        interpreter=find_python(interpreter),
    )
    report = check_lessons(
        paths,
        setup=setup or (),
        limits=limits,
        decimal_comma=decimal_comma,
        outputs=destinations.files,
        exclude=exclude or (),
        progress=_progress,
    )
    if known and accept:
        known.accept(known.applied(report), accept)
    if known:
        report = known.applied(report)
    ci_summary = lesson_summary(report)
    with destinations.publish(
        json_report.document(report), ci_summary, lambda: lesson_page(report, ci_summary)
    ) as console:
        terminal.show(console, report, everything=everything)
    return report.exit_status


def _progress(done: int, total: int, path: Path, seconds: float) -> None:
    """Plain lines, so that a CI log shows how far a book has come."""
    if total > 1:
        name = printable(os.path.relpath(path))
        emit(f"[{done}/{total}] ran {name} in {seconds:.1f} s\n", to_stderr=True)
