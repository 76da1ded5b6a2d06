"""`crosscheck analyze`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from crosscheck.cli.output import JsonOption, check_writable, emit, write_json
from crosscheck.errors import InputError, UndecidedError


def _one(name: str, metavar: str, text: str) -> Any:
    return typer.Option(name, metavar=metavar, help=text, show_default=False)


def _flag(name: str, text: str) -> Any:
    return typer.Option(name, help=text)


Text = str | None
Texts = list[str] | None


# fmt: off
def command(
    counts: Annotated[Text, typer.Argument(metavar="K/N", help="Successes and trials: 18/120.")] = None,
    sequence: Annotated[Text, _one("--sequence", "0110", "Outcomes in order.")] = None,
    csv: Annotated[Path | None, _one("--csv", "FILE", "A CSV or xlsx table of outcomes or counts.")] = None,
    versus: Annotated[Texts, _one("--versus", "K/N", "A second group, B; repeat for C and more.")] = None,
    prior: Annotated[Texts, _one("--prior", "A,B", "A Beta prior, or flat (default), or jeffreys; "
                                 "repeatable.")] = None,
    level: Annotated[Texts, _one("--level", "L", "The intervals' level (0.95); repeatable.")] = None,
    above: Annotated[Texts, _one("--above", "C", "Give P(rate > C); repeatable.")] = None,
    future: Annotated[Text, _one("--future", "M", "Predict M new trials, not as many as were seen.")] = None,
    masses: Annotated[bool, _flag("--masses", "List the predictive probability of every count.")] = False,
    grid: Annotated[Text, _one("--grid", "POINTS", "Also give the posterior on an even grid.")] = None,
    coverage: Annotated[Texts, _one("--coverage", "P", "Give coverage at a true rate; repeatable.")] = None,
    calibration: Annotated[bool, _flag("--calibration", "Calibrate the predictive interval.")] = False,
    digits: Annotated[int, _one("--digits", "D", "The fewest significant digits, 4 (default) to 12.")] = 4,
    group: Annotated[Text, _one("--group", "COLUMN", "The table's column of groups.")] = None,
    outcome: Annotated[Text, _one("--outcome", "COLUMN", "The table's column of outcomes.")] = None,
    success: Annotated[Text, _one("--success", "LABEL", "The outcome that counts as a success.")] = None,
    successes: Annotated[Text, _one("--successes", "COLUMN", "The table's column of successes.")] = None,
    trials: Annotated[Text, _one("--trials", "COLUMN", "The table's column of trials.")] = None,
    failures: Annotated[Text, _one("--failures", "COLUMN", "Its failures, in place of --trials.")] = None,
    frequency: Annotated[Text, _one("--frequency", "COLUMN", "How many trials a row of outcomes stands "
                                    "for; or 1.")] = None,
    control: Annotated[Text, _one("--control", "GROUP", "The group to compare the others with.")] = None,
    pool: Annotated[bool, _flag("--pool", "Take the whole table as one group.")] = False,
    drop_missing: Annotated[bool, _flag("--drop-missing", "Leave out rows with no outcome.")] = False,
    keep_totals: Annotated[bool, _flag("--keep-totals", "Count rows that look like totals.")] = False,
    plot: Annotated[Path | None, _one("--plot", "FILE", "Draw a PNG, SVG or PDF.")] = None,
    panel: Annotated[Texts, _one("--panel", "NAME", "Draw only arms, posterior, intervals, predictive, "
                                 "runs or coverage; repeatable.")] = None,
    no_engines: Annotated[bool, _flag("--no-engines", "Do not ask scipy and R for their answers.")] = False,
    json_to: JsonOption = None,
) -> int:
    # fmt: on
    """Analyze a rate or an A/B test, with certified numbers."""
    from crosscheck.analysis.from_table.layouts import Choices
    from crosscheck.analysis.request import Request
    from crosscheck.analysis.results import compute
    from crosscheck.analysis.second_opinion import remarks, second_opinions
    from crosscheck.analysis.sources import gather
    from crosscheck.analysis.views import json_report, terminal
    from crosscheck.analysis.views import plot as plotting
    from crosscheck.tables.writer import check_not_source

    if panel and plot is None:
        raise InputError("--panel needs --plot")
    check_writable(plot, json_to)
    check_not_source(csv, plot, json_to)
    plotting.check_plot(plot, panel or ())
    request = Request.parse(
        priors=prior or (),
        levels=level or (),
        thresholds=above or (),
        future=future,
        grid=grid,
        coverage=coverage or (),
        masses=masses,
        calibration=calibration,
        digits=digits,
    )
    choices = Choices(
        group, outcome, successes, trials, failures, frequency, success, pool, drop_missing, keep_totals
    )
    results = compute(gather(counts, sequence, csv, versus or (), choices, control), request)
    with second_opinions(results, asked=not no_engines) as collect:
        if plot is not None:
            plotting.plot(results, plot, panel or ())
        opinions = collect()
    emit(terminal.render(results, remarks(opinions)), to_stderr=json_to == "-")
    write_json(json_to, json_report.document(results, opinions))
    if undecided := results.undecided():
        raise UndecidedError(undecided[0])
    return 0
