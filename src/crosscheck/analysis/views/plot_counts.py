"""The panels about repeated trials: predictive distributions and coverage."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from crosscheck.analysis import curves
from crosscheck.analysis.data import Group
from crosscheck.analysis.request import percent
from crosscheck.analysis.results import NO_DATA, Results
from crosscheck.analysis.views.plot_rates import INK, beta_name, colour, colour_of, legend_above, title_for
from crosscheck.text import counted

COVERAGE_POINTS = 400
EVEN_AXIS_TRIALS = 500
"""With more trials, coverage departs from its level only near 0 and 1, which a logit axis spreads out."""


def predictive(results: Results, group: Group, axes: Axes) -> None:
    priors, trials = results.request.priors, results.request.new_trials(group)
    spans = [curves.count_span(trials, prior.shapes(group)) for prior in priors]
    observed = group.successes * trials / group.trials if group.trials else None
    points = [end for ends in spans for end in ends] + ([] if observed is None else [observed])
    margin = max(2, 0.08 * (max(points) - min(points)))
    low, high = max(0, math.floor(min(points) - margin)), min(trials, math.ceil(max(points) + margin))
    if trials <= 30:
        low, high = 0, trials
    counts = np.concatenate([np.linspace(*ends, curves.POINTS) for ends in [(low, high), *spans]])
    counts = np.unique(counts.round())
    bars, top = high - low <= curves.MOST_BARS, 0.0
    for index, prior in enumerate(priors):
        tint, which = (
            colour_of(results, group, prior),
            f", {beta_name(prior.a, prior.b)}" if len(priors) > 1 else "",
        )
        before, after = (curves.masses(trials, prior.shapes(seen), counts) for seen in (NO_DATA, group))
        marker = "o" if high - low <= 30 else ""
        axes.plot(counts, before, color=tint, ls="--", lw=1.1, marker=marker, ms=3, label=f"prior{which}")
        if bars:
            width = 0.8 / len(priors)
            places = counts + (index - (len(priors) - 1) / 2) * width
            axes.bar(places, after, width, color=tint, alpha=0.5, lw=0, label=f"posterior{which}")
        else:
            axes.plot(counts, after, color=tint, lw=1.7, label=f"posterior{which}")
            axes.fill_between(counts, after, color=tint, alpha=0.18, lw=0)
        top = max(
            top,
            np.nanmax(after, initial=0),
            min(np.nanmax(before, initial=0), 2 * np.nanmax(after, initial=0)),
        )
    if observed is not None:
        same = trials == group.trials
        _mark(axes, observed, f"observed: {group.successes:,}" if same else "at the observed rate")
    axes.set_xlim(low - 0.7, high + 0.7)
    _finish(axes, top, f"successes in {counted(trials, 'new trial')}", high)
    axes.set_title(title_for(group, "prior and posterior predictive"))


def runs(results: Results, group: Group, axes: Axes) -> None:
    prior, observed = results.request.priors[0], group.longest_run or 0
    edges, masses = curves.run_masses(group, prior)
    step = edges[1]
    axes.bar(
        edges[:-1] + (step - 1) / 2,
        masses,
        0.8 * step,
        color=colour_of(results, group, prior),
        alpha=0.5,
        label=f"under {beta_name(prior.a, prior.b)}",
    )
    _mark(axes, observed, f"observed: {observed:,}")
    grouped = f", in steps of {step:.0f}" if step > 1 else ""
    _finish(
        axes, np.nanmax(masses), f"longest run of ones in {group.trials:,} new trials{grouped}", edges[-1]
    )
    axes.set_title(title_for(group, "posterior predictive of the longest run"))


def coverage(results: Results, trials: int, axes: Axes) -> None:
    priors, level = results.request.priors, results.request.levels[0]
    if trials <= EVEN_AXIS_TRIALS:
        rates = (np.arange(COVERAGE_POINTS) + 0.5) / COVERAGE_POINTS
        axes.set_xlim(0, 1)
    else:
        reach = math.log(10 * trials)
        rates = 1 / (1 + np.exp(-np.linspace(-reach, reach, COVERAGE_POINTS)))
        _logit_axis(axes, math.floor(math.log10(10 * trials)))
        axes.set_xlim(rates[0], rates[-1])
    found = [curves.coverage(trials, prior, level, rates) for prior in priors]
    for method, label, tint in (
        ("wald", "Wald", "#BBBBBB"),
        ("wilson", "Wilson", "#AA4499"),
        ("clopper_pearson", "Clopper-Pearson", "#555555"),
    ):
        axes.plot(rates, found[0][method], color=tint, lw=0.8, label=label)
    for index, prior in enumerate(priors):
        axes.plot(
            rates,
            found[index]["credible"],
            color=colour(index),
            lw=1.1,
            label=f"credible, {beta_name(prior.a, prior.b)}",
        )
    axes.axhline(level, color="black", ls=":", lw=1)
    typical = np.nanmin([np.quantile(each["credible"], 0.1) for each in found] + [level])
    floor = max(0.0, min(level - 3 * (1 - level), typical - (1 - level)))
    room = 0.03 + 0.08 * math.ceil((3 + len(priors)) / 2)
    axes.set_ylim(floor - 0.02 * (1 - floor), 1 + room * (1 - floor))
    axes.set_yticks(
        [
            tick
            for tick in MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(floor, 1)
            if floor - 1e-12 <= tick <= 1 + 1e-12
        ]
    )
    axes.legend(loc="upper right", ncols=2, borderaxespad=0).set_in_layout(False)
    axes.set_xlabel("true rate")
    axes.set_ylabel("coverage")
    axes.set_title(f"Coverage of {percent(level)} intervals in {counted(trials, 'trial')}")


def _logit_axis(axes: Axes, decades: int) -> None:
    powers = (decades, decades // 2)
    ticks = (
        {0.5: "0.5"} | {10.0**-n: f"1e-{n}" for n in powers} | {1 - 10.0**-n: f"1 − 1e-{n}" for n in powers}
    )
    axes.set_xscale("logit")
    axes.set_xticks(list(ticks), list(ticks.values()))
    axes.xaxis.set_minor_locator(NullLocator())


def _mark(axes: Axes, count: float, label: str) -> None:
    axes.axvline(count, color=INK, lw=1.3, label=label)


def _finish(axes: Axes, top: float, label: str, largest: float) -> None:
    legend_above(axes, top * 1.03)
    axes.xaxis.set_major_locator(MaxNLocator(8 if largest < 1e5 else 4, integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda count, _: f"{count + 0.0:,.0f}"))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda mass, _: f"{mass:.3g}"))
    axes.set_xlabel(label)
    axes.set_ylabel("probability")
