"""What `run` and `gate` do once their options are parsed."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from rich.text import Text

from crosscheck.cli.output import check_writable
from crosscheck.cli.publish import Destinations
from crosscheck.errors import InputError
from crosscheck.judge import baseline
from crosscheck.pipeline.check import Interrupted, Progress, check
from crosscheck.pipeline.report import Report
from crosscheck.pipeline.settings import Settings
from crosscheck.reports.checks.baseline_lines import baseline_lines
from crosscheck.reports.checks.ci_summary import check_summary
from crosscheck.reports.checks.json_report import check_document
from crosscheck.reports.checks.page import check_page
from crosscheck.reports.checks.terminal import check_lines


def check_and_report(
    settings: Settings,
    path: Path | None,
    accept: str | None,
    destinations: Destinations,
    problems: Sequence[str] = (),
    *,
    verbose: bool = False,
) -> int:
    """`problems` are parts of the input that could not be used."""
    if accept is not None and not accept.strip():
        raise InputError("--accept needs a reason that a reviewer can read")
    if path and not accept and not path.exists():
        raise InputError(f"there is no baseline {path}; `--accept REASON` would create it")
    path = path or baseline.DEFAULT_PATH
    destinations.check(path, baseline.record_path(path))
    check_writable(*((path, baseline.record_path(path)) if accept else ()))
    known = baseline.Baseline(path=path, checked=settings.implementation)
    if path.exists():
        known = baseline.read(path, settings.implementation, accepting=bool(accept))
    try:
        with _progress_bar() as progress:
            report = check(settings, known, progress, accept=accept)
    except Interrupted as interruption:
        publish_report(interruption.report, destinations, problems, [], verbose=verbose)
        raise
    if report.amendments:
        baseline.amend(known, report.amendments)
    advice = baseline_lines(report, known, accepted=bool(accept))
    return publish_report(report, destinations, problems, advice, verbose=verbose)


def publish_report(
    report: Report,
    destinations: Destinations,
    problems: Sequence[str],
    advice: Sequence[str],
    *,
    verbose: bool,
) -> int:
    report = replace(report, not_checked=[*problems, *report.not_checked])
    ci_summary = check_summary(report)
    with destinations.publish(
        check_document(report), ci_summary, lambda: check_page(report, ci_summary)
    ) as console:
        for line in (*check_lines(report, console.width, verbose=verbose), *map(Text, advice)):
            console.print(line)
    return report.status


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        "{task.description}",
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=1.0001)  # never quite finished, since another stage may follow
        yield lambda doing, share: bar.update(task, description=doing, completed=share)
