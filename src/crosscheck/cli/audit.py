"""`crosscheck audit`."""

from pathlib import Path
from typing import Annotated

import typer

from crosscheck.cli.output import JsonOption, check_writable
from crosscheck.cli.publish import Destinations, Html, Junit
from crosscheck.errors import InputError


def command(
    program: Annotated[
        list[str], typer.Argument(metavar="-- COMMAND...", help="The program to run, with its arguments.")
    ],
    digits: Annotated[int, typer.Option(metavar="D", min=1, max=15, help="Correct digits to demand.")] = 6,
    keep: Annotated[
        int, typer.Option(metavar="N", min=1, help="Values to certify at each place before sampling starts.")
    ] = 1000,
    baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Accepted findings. By default crosscheck-audit.toml.")
    ] = None,
    accept: Annotated[
        str | None, typer.Option(metavar="REASON", help="Write today's findings to the baseline.")
    ] = None,
    json_to: JsonOption = None,
    junit: Junit = None,
    html: Html = None,
) -> int:
    """Run a Python or R program unchanged, and certify its calls to distributions and tests.

    For example: crosscheck audit -- pytest. The program keeps standard output, and the report goes to
    standard error.
    """
    if accept is not None and not accept.strip():
        raise InputError("--accept needs a reason")

    from crosscheck.audit.baseline import DEFAULT_PATH, AuditBaseline
    from crosscheck.audit.check import audit
    from crosscheck.audit.views import json_report, terminal
    from crosscheck.audit.views.ci_summary import audit_page, audit_summary
    from crosscheck.calls.rulings import USUAL_TOLERANCE
    from crosscheck.model.tolerance import Tolerance

    if baseline is None and (accept or DEFAULT_PATH.exists()):
        baseline = DEFAULT_PATH
    destinations = Destinations(json_to, junit, html, text_to_stderr=True)
    destinations.check(baseline, *filter(_is_file, program))
    check_writable(baseline if accept else None)
    report = audit(
        program,
        tolerance=Tolerance(digits, USUAL_TOLERANCE.zero),
        keep=keep,
        baseline=AuditBaseline(baseline, may_be_new=bool(accept)) if baseline else None,
        accept=accept,
        output_to_stderr=json_to == "-",
    )
    ci_summary = audit_summary(report)
    with destinations.publish(
        json_report.document(report), ci_summary, lambda: audit_page(report, ci_summary)
    ) as console:
        for line in terminal.lines(report):
            console.print(line)
    return report.status


def _is_file(word: str) -> bool:
    try:
        return Path(word).is_file()
    except OSError:  # too long for a name, as the text of a program may be
        return False
