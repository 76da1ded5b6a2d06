"""The panels that have the rate on their axis: densities and intervals."""

import math
from collections.abc import Iterable

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator
from matplotlib.transforms import Bbox, TransformedBbox

from crosscheck.analysis.curves import Density, span
from crosscheck.analysis.data import Group
from crosscheck.analysis.request import Prior, percent
from crosscheck.analysis.results import NO_DATA, Results
from crosscheck.analysis.views.terminal import METHODS
from crosscheck.model.columns import plain

# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#882255", "#999933")
INK = "#333333"

Window = tuple[float, float]


def colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def colour_of(results: Results, group: Group, prior: Prior) -> str:
    """Colours tell priors apart or, if there is only one, groups."""
    priors = results.request.priors
    return colour(priors.index(prior) if len(priors) > 1 else results.data.groups.index(group))


def beta_name(a: float, b: float) -> str:
    """Short enough for a legend."""
    shapes = (text if len(text := str(plain(shape))) <= 11 else f"{shape:.4g}" for shape in (a, b))
    return f"Beta({', '.join(shapes)})"


def short_name(group: Group) -> str:
    return group.name if len(group.name) <= 20 else f"{group.name[:10]}…{group.name[-9:]}"


def title_for(group: Group, title: str) -> str:
    return f"{short_name(group)}: {title}" if group.name else title[0].upper() + title[1:]


def legend_above(axes: Axes, top: float) -> None:
    """Leave room for the legend over the data, so that it hides none."""
    handles, labels = axes.get_legend_handles_labels()
    columns = 2 if max(map(len, labels)) < 30 else 1
    share = min(0.6, 0.04 + 0.065 * math.ceil(len(labels) / columns))
    axes.set_ylim(0, (top or 1) / (1 - share))
    below = TransformedBbox(Bbox.from_bounds(0, 0, 1, 1 - share), axes.transAxes)
    for artist in (*axes.lines, *axes.collections):
        artist.set_clip_box(below)
    axes.legend(
        handles, labels, loc="upper right", ncols=columns, borderaxespad=0, columnspacing=1.2
    ).set_in_layout(False)


def posterior(results: Results, group: Group, axes: Axes) -> None:
    priors = results.request.priors
    window = _window(results, [span(prior.shapes(group)) for prior in priors])
    top = 0.0
    for prior in priors:
        before, tint = Density.of(prior.shapes(NO_DATA), window), colour_of(results, group, prior)
        axes.plot(
            before.x, before.y, color=tint, ls="--", lw=1.1, label=f"prior {beta_name(prior.a, prior.b)}"
        )
        label = f"posterior {beta_name(**prior.shapes(group))}"
        height = _shaded(results, group, prior, window, axes, tint, label)
        top = max(top, height, min(before.height, 2 * height))
    _finish(results, window, axes, top)
    axes.set_title(
        title_for(group, f"prior and posterior, {percent(results.request.levels[0])} interval shaded")
    )


def arms(results: Results, axes: Axes) -> None:
    prior, groups = results.request.priors[0], results.data.groups
    window = _window(results, [span(prior.shapes(group)) for group in groups])
    top = max(
        _shaded(
            results,
            g,
            prior,
            window,
            axes,
            colour(index),
            f" {short_name(g)}: {g.successes:,} / {g.trials:,}",
        )
        for index, g in enumerate(groups)
    )
    _finish(results, window, axes, top)
    title = f"Posteriors under {beta_name(prior.a, prior.b)}"
    if len(groups) == 2:
        chance = results.one("comparison", groups[1], prior)["prob_b_beats_a"].show(4)
        claim = f"P({short_name(groups[1])} > {short_name(groups[0])}) = {chance}"
        title += f": {claim}" if len(title + claim) < 56 else f"\n{claim}"
    axes.set_title(title)


def intervals(results: Results, axes: Axes) -> None:
    groups, priors, level = results.data.groups, results.request.priors, results.request.levels[0]
    labels: list[str] = []
    ends: list[Window] = []
    for group in groups:
        for row in results.rows("intervals", group=group.name, level=level):
            if len(groups) > 2 and row["method"] != "equal_tailed":
                continue
            prior = next((prior for prior in priors if prior.label == row["prior"]), None)
            label = METHODS[row["method"]] + (
                f", {beta_name(prior.a, prior.b)}" if prior and len(priors) > 1 else ""
            )
            tint = colour_of(results, group, prior) if prior else "#777777"
            y, lower, upper = -len(labels), float(row["lower"]), float(row["upper"])
            label = f"{short_name(group)}: {label}" if group.name else label
            labels.append(label if len(label) < 34 else label.replace(", Beta", ",\nBeta"))
            if absence := row["lower"].absence or row["upper"].absence:
                axes.text(
                    0.5, y, absence, transform=axes.get_yaxis_transform(), ha="center", va="center", color=INK
                )
                continue
            centre = (
                results.one("posterior", group, prior)["mean"] if prior else group.successes / group.trials
            )
            axes.plot([lower, upper], [y, y], color=tint, lw=2, marker="|", ms=7, clip_on=False)
            axes.plot([float(centre)], [y], "o", color=tint, ms=4.5, clip_on=False)
            ends += [(lower, upper), (float(centre), float(centre))]
    axes.set_yticks([-index for index in range(len(labels))], labels)
    axes.set_ylim(0.4 - len(labels), 0.6)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x", color="#E8E8E8")
    _rate_axis(results, _window(results, ends), axes)
    axes.set_title(f"{percent(level)} intervals")
    axes.set_xlabel("rate (dot: posterior mean; in grey, observed rate)" if len(groups) < 3 else "rate")


def _shaded(
    results: Results, group: Group, prior: Prior, window: Window, axes: Axes, tint: str, label: str
) -> float:
    row = results.credible(group, prior)
    lower, upper = float(row["lower"]), float(row["upper"])
    curve = Density.of(prior.shapes(group), window, (lower, upper))
    axes.plot(curve.x, curve.y, color=tint, lw=1.7, label=label, zorder=3)
    inside = (curve.x >= lower) & (curve.x <= upper)
    axes.fill_between(curve.x[inside], curve.y[inside], color=tint, alpha=0.18, lw=0)
    return curve.height


def _window(results: Results, spans: Iterable[Window]) -> Window:
    """The spans, with a margin and any threshold that is near them."""
    points = [end for ends in spans for end in ends] or [0, 1]
    low, high = min(points), max(points)
    width = max(high - low, 1e-13 * high, 1e-300)
    points += [rate for rate in results.request.thresholds if low - width <= rate <= high + width]
    low, high = min(points) - 0.08 * width, max(points) + 0.08 * width
    return (0.0 if low < 0.15 * width else low), (1.0 if 1 - high < 0.15 * width else high)


def _finish(results: Results, window: Window, axes: Axes, top: float) -> None:
    _rate_axis(results, window, axes)
    legend_above(axes, top * 1.03)
    axes.yaxis.set_major_formatter(FuncFormatter(lambda y, _: f"{y:,.0f}" if 100 <= y < 1e6 else f"{y:.3g}"))
    axes.set_xlabel("rate")
    axes.set_ylabel("density")


def _rate_axis(results: Results, window: Window, axes: Axes) -> None:
    low, high = window
    room = 0.015 * (high - low)  # or a peak at 0 or 1 hides behind the frame
    axes.set_xlim(low - room, high + room)
    for rate in results.request.thresholds:
        if low <= rate <= high:
            axes.axvline(rate, color=INK, ls=":", lw=1, label=f"threshold {plain(rate)}")

    def label(rate: float, _: object) -> str:
        if low > 1 - 1e-4 and 1 - high < 20 * (high - low):
            return f"1 − {1 - rate:.3g}" if abs(1 - rate) > 1e-3 * (high - low) else "1"
        return f"{rate:.14g}" if abs(rate) > 1e-3 * (high - low) else "0"

    ticks = MaxNLocator(7 if high - low > 1e-3 else 5, steps=[1, 2, 5, 10]).tick_values(low, high)
    axes.set_xticks([tick for tick in ticks if low - room <= tick <= high + room])
    axes.xaxis.set_major_formatter(FuncFormatter(label))
