"""The correct digits of every library, distribution, function and regime, in shades of grey."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle

from crosscheck.families import lookup

from .measure import REGIMES, fewest_digits

COLUMNS = ("density", "cdf", "sf", "quantile", "upper_quantile", "log_density", "logcdf", "logsf")
GREYS = [
    (10, "#f4f4f4", "10 or more digits"),
    (6, "#bdbdbd", "6 to 10"),
    (3, "#696969", "3 to 6"),
    (0, "#000000", "under 3, or no number"),
]
WIDTH, HEIGHT = 9.8, 2.7  # of a cell, in squares


def square(column: int, row: int, function: str, regime: str, grey: str) -> Rectangle:
    place = COLUMNS.index(function)
    corner = (column * WIDTH + place + 0.4 * function.startswith("log"), row * HEIGHT + REGIMES.index(regime))
    return Rectangle(corner, 1, 1, facecolor=grey, edgecolor="#a0a0a0", linewidth=0.4)


def draw(results: dict[str, dict[str, dict]], distributions: list[str], path: Path) -> None:
    """`results` are by library, then by quantity."""
    figure = Figure(figsize=(11, 7.4))
    axes = figure.add_axes((0.085, 0.1, 0.91, 0.86), aspect="equal", frameon=False)
    for column, measured in enumerate(results.values()):
        axes.axvline(column * WIDTH - 0.7, color="black", linewidth=0.6)
        for name, result in measured.items():
            quantity = lookup(name)
            for regime in REGIMES:
                grey = next(grey for least, grey, _ in GREYS if fewest_digits(result, regime) >= least)
                row = distributions.index(quantity.family)
                axes.add_patch(square(column, row, quantity.function, regime, grey))
    axes.set(xlim=(-0.5, len(results) * WIDTH - 1), ylim=(len(distributions) * HEIGHT, -0.5))
    axes.set_xticks([column * WIDTH + 4.2 for column in range(len(results))], results, weight="bold")
    axes.set_yticks([row * HEIGHT + 1 for row in range(len(distributions))], distributions)
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    shades = [Patch(facecolor=grey, edgecolor="#a0a0a0", label=label) for _, grey, label in GREYS]
    shades.append(Patch(facecolor="none", label="no square: not offered"))
    figure.legend(handles=shades, loc="center", bbox_to_anchor=(0.53, 0.08), ncols=5, frameon=False)
    key = (
        "In a block: density, cdf, sf, quantile, upper quantile; then log density, log cdf, log sf.\n"
        "Upper row: classroom. Lower row: production."
    )
    figure.text(0.53, 0.01, key, ha="center")
    figure.savefig(path, dpi=100, metadata={"Software": None})
