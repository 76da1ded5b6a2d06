"""An analysis as one picture with several panels."""

import io
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from crosscheck.analysis.results import Results
from crosscheck.errors import InputError
from crosscheck.files import replace_file

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

PANELS = ("arms", "posterior", "intervals", "predictive", "runs", "coverage")
FORMATS = (".png", ".svg", ".pdf")
PANEL_INCHES = (5.8, 3.7)
STYLE: dict[Any, Any] = {
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "legend.fontsize": 8,
    "legend.frameon": False,
    "text.parse_math": False,  # a group may be called "$5 or $10"
    "svg.hashsalt": "crosscheck",
}


def check_plot(path: Path | None, panels: Sequence[str]) -> None:
    if path is not None and path.suffix.lower() not in FORMATS:
        raise InputError(f"cannot write {path}: a plot's name ends in {', '.join(FORMATS)}")
    if unknown := [name for name in panels if name not in PANELS]:
        raise InputError(f"unknown panel {unknown[0]!r}; choose from {', '.join(PANELS)}")


def plot(results: Results, path: Path | None = None, panels: Sequence[str] = ()) -> "Figure":
    """Draws without pyplot, so it needs no display and leaves the caller's figures alone."""
    from matplotlib import style
    from matplotlib.figure import Figure

    check_plot(path, panels)
    painters = [painter for name in dict.fromkeys(panels) for painter in _asked(results, name)]
    painters = painters or [painter for name in _usual(results) for painter in _painters(results, name)]
    columns = min(len(painters), 2)
    rows = -(-len(painters) // columns)
    tall = max(1, len(results.tables["intervals"]) / 16) if "intervals" in (panels or PANELS) else 1
    heights = [
        min(tall, 6) if any(_is_tall(p) for p in painters[r * 2 : r * 2 + 2]) else 1 for r in range(rows)
    ]
    with style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure((PANEL_INCHES[0] * columns, PANEL_INCHES[1] * sum(heights)), layout="constrained")
        grid = figure.add_gridspec(rows, columns, height_ratios=heights, hspace=0.06, wspace=0.05)
        for index, paint in enumerate(painters):
            alone = index == len(painters) - 1 and index % columns == 0
            paint(figure.add_subplot(grid[-1, :] if alone else grid[index]))
        if path is not None:
            kind, picture = path.suffix.lower()[1:], io.BytesIO()
            undated: dict[str, Any] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
            figure.savefig(picture, format=kind, dpi=150, metadata=undated.get(kind))
            replace_file(path, picture.getvalue())
    return figure


def _is_tall(painter: Any) -> bool:
    return painter.func.__name__ == "intervals"


def _usual(results: Results) -> Sequence[str]:
    if len(results.data.groups) == 1:
        return PANELS[1:]
    return ("arms", "intervals", *(("posterior", *PANELS[3:]) if len(results.data.groups) == 2 else ()))


def _asked(results: Results, name: str) -> list[Callable[["Axes"], None]]:
    if painters := list(_painters(results, name)):
        return painters
    needs = {"arms": "two groups", "runs": "up to 1,000 outcomes in order", "coverage": "at least one trial"}
    raise InputError(f"the panel {name} needs {needs[name]}")


def _painters(results: Results, name: str) -> Iterator[Callable[["Axes"], None]]:
    from crosscheck.analysis.views import plot_counts as counts
    from crosscheck.analysis.views import plot_rates as rates

    groups = results.data.groups
    if name == "arms" and len(groups) > 1:
        yield partial(rates.arms, results)
    if name == "intervals":
        yield partial(rates.intervals, results)
    for group in groups:
        if name == "posterior":
            yield partial(rates.posterior, results, group)
        if name == "predictive":
            yield partial(counts.predictive, results, group)
        checks = results.rows("checks", group=group.name, statistic="longest_run")
        if name == "runs" and checks and not checks[0]["right"].absence:
            yield partial(counts.runs, results, group)
    for trials in dict.fromkeys(group.trials for group in groups if group.trials and name == "coverage"):
        yield partial(counts.coverage, results, trials)
