"""The analysis as tables. docs/analyze.md describes each column."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import product
from typing import Any

from crosscheck.analysis.asking import ask
from crosscheck.analysis.data import Data, Group
from crosscheck.analysis.figures import Figure, digits_to_part
from crosscheck.analysis.request import Prior, Request
from crosscheck.errors import InputError
from crosscheck.model.columns import plain

Row = dict[str, Any]
"""Labels and inputs as they are, and every result as a Figure."""

CONFIDENCE_METHODS = ("wald", "wilson", "clopper_pearson")
MOST_MASSES = 1000
NO_DATA = Group("", 0, 0)


@dataclass(frozen=True)
class Results:
    data: Data
    request: Request
    tables: dict[str, list[Row]]

    def rows(self, table: str, **labels: object) -> list[Row]:
        return [row for row in self.tables[table] if all(row[name] == labels[name] for name in labels)]

    def one(self, table: str, group: Group, prior: Prior, **labels: object) -> Row:
        (row,) = self.rows(table, group=group.name, prior=prior.label, **labels)
        return row

    def credible(self, group: Group, prior: Prior) -> Row:
        """The main interval."""
        return self.one("intervals", group, prior, method="equal_tailed", level=self.request.levels[0])

    def digits(self, group: Group) -> int:
        """How many digits tell this group's rates apart."""
        intervals = self.rows("intervals", group=group.name)
        return digits_to_part(((row["lower"], row["upper"]) for row in intervals), self.request.digits)

    def undecided(self) -> list[str]:
        cells = (cell for rows in self.tables.values() for row in rows for cell in row.values())
        reasons = (cell.reason for cell in cells if isinstance(cell, Figure) and cell.absence == "undecided")
        return list(dict.fromkeys(reasons))


def note(row: Row) -> str:
    """Why figures of a row are absent."""
    absent = (cell for cell in row.values() if isinstance(cell, Figure) and cell.absence)
    return "; ".join(dict.fromkeys(f"{figure.absence}: {figure.reason}" for figure in absent))


def compute(data: Data, request: Request) -> Results:
    if request.masses and max(map(request.new_trials, data.groups)) > MOST_MASSES:
        raise InputError(f"predictive masses are listed for up to {MOST_MASSES:,} trials; give --future")
    tables = {"data": [_observed(group) for group in data.groups]}
    for name, rows_for in _TABLES.items():
        tables[name] = [
            {"group": group.name, "prior": prior.label} | row
            for group, prior in product(data.groups, request.priors)
            for row in rows_for(group, prior, request)
        ]
    tables["intervals"] += [row for group in data.groups for row in _confidence(group, request)]
    control, *others = data.groups
    tables["comparison"] = [_comparison(control, *pair) for pair in product(others, request.priors)]
    return Results(data, request, tables)


def _observed(group: Group) -> Row:
    k, n = group.successes, group.trials
    rate = Figure.exact(Fraction(k, n)) if n else Figure.absent("undefined", "there are no trials")
    return {"group": group.name, "successes": k, "trials": n, "rate": rate, "longest_run": group.longest_run}


def _posterior(group: Group, prior: Prior, request: Request) -> Iterator[Row]:
    figures = ask("posterior", **prior.with_data(group), level=request.levels[0])
    row: Row = {name: plain(shape) for name, shape in prior.shapes(group).items()}
    row |= {name: figures[name] for name in ("mean", "sd", "median")} | {"mode": _mode(*prior.updated(group))}
    if request.grid:
        grid = ask("grid_posterior", **prior.with_data(group), points=request.grid, level=request.levels[0])
        row["grid_mean"] = grid["mean"]
    yield row


def _mode(a: Fraction, b: Fraction) -> Figure:
    if a > 1 and b > 1:
        return Figure.exact((a - 1) / (a + b - 2))
    if a == b == 1 or (a < 1 and b < 1):
        return Figure.absent("undefined", "the posterior is flat or U-shaped, so it has no one mode")
    return Figure(Decimal(int(a > b)))


def _intervals(group: Group, prior: Prior, request: Request) -> Iterator[Row]:
    for level in request.levels:
        found = {
            "equal_tailed": ask("posterior", **prior.with_data(group), level=level),
            "hpd": ask("hpd_interval", **prior.shapes(group), level=level),
        }
        if request.grid:
            found["grid"] = ask("grid_posterior", **prior.with_data(group), points=request.grid, level=level)
        for method, ends in found.items():
            yield {"method": method, "level": level, "lower": ends["lower"], "upper": ends["upper"]}


def _confidence(group: Group, request: Request) -> Iterator[Row]:
    for level, method in product(request.levels, CONFIDENCE_METHODS):
        ends = ask(method, k=group.successes, n=group.trials, level=level)
        yield {"group": group.name, "prior": None, "method": method, "level": level, **ends}


def _above(group: Group, prior: Prior, request: Request) -> Iterator[Row]:
    for threshold in request.thresholds:
        yield {
            "threshold": threshold,
            "probability": ask("beta_sf", x=threshold, **prior.shapes(group))["value"],
        }


def _comparison(control: Group, group: Group, prior: Prior) -> Row:
    arms = {
        f"{name}{n}": shape
        for n, arm in ((1, control), (2, group))
        for name, shape in prior.shapes(arm).items()
    }
    loss = ask("expected_loss", **arms)
    return {
        "group": group.name,
        "versus": control.name,
        "prior": prior.label,
        "prob_b_beats_a": ask("prob_b_beats_a", **arms)["value"],
        "mean_difference": Figure.exact(_mean(group, prior) - _mean(control, prior)),
        "loss_choose_a": loss["choose_a"],
        "loss_choose_b": loss["choose_b"],
    }


def _mean(group: Group, prior: Prior) -> Fraction:
    a, b = prior.updated(group)
    return a / (a + b)


def _predictive(group: Group, prior: Prior, request: Request) -> Iterator[Row]:
    trials = request.new_trials(group)
    for kind, seen in (("prior", NO_DATA), ("posterior", group)):
        shapes, mean = prior.shapes(seen), _mean(seen, prior)
        moments = ask("betabinom_moments", n=trials, **shapes)
        moments |= {
            "sd": moments["variance"].root(),
            "plug_in_variance": Figure.exact(trials * mean * (1 - mean)),
        }
        for level in request.levels:
            tail = (1 - Fraction(repr(level))) / 2
            lower, upper = (
                ask("betabinom_quantile", q=float(q), n=trials, **shapes) for q in (tail, 1 - tail)
            )
            ends = {"level": level, "lower": lower["value"], "upper": upper["value"]}
            yield {"kind": kind, "trials": trials, **moments, **ends}


def _masses(group: Group, prior: Prior, request: Request) -> Iterator[Row]:
    trials = request.new_trials(group)
    for k in range(trials + 1 if request.masses else 0):
        yield {"trials": trials, "successes": k} | {
            f"{kind}_predictive": ask("betabinom_pmf", k=k, n=trials, **prior.shapes(seen))["value"]
            for kind, seen in (("prior", NO_DATA), ("posterior", group))
        }


def _checks(group: Group, prior: Prior, _: Request) -> Iterator[Row]:
    if group.trials:
        yield {"statistic": "sum", "observed": group.successes, **ask("ppc_sum", **prior.with_data(group))}
    if (run := group.longest_run) is not None:
        values = ask("ppc_longest_run", run=run, **prior.with_data(group))
        yield {"statistic": "longest_run", "observed": run, **values}


def _coverage(group: Group, prior: Prior, request: Request) -> Iterator[Row]:
    for level, p in product(request.levels, request.coverage):
        figures = ask("coverage", **prior.with_data(group), p=p, level=level)
        for method, figure in figures.items():
            if figure.value == 1 and 0 < p < 1 and not _always_holds(method, p, group.trials, prior, level):
                figures[method] = replace(figure, gap=Decimal("NaN"))
        yield {"level": level, "p": p, **figures}


def _always_holds(method: str, p: float, n: int, prior: Prior, level: float) -> bool:
    """Both ends grow with the successes, so the two extreme outcomes decide."""
    name = "posterior" if method == "credible" else method
    fewest, most = (ask(name, k=k, n=n, a=prior.a, b=prior.b, level=level) for k in (0, n))
    return float(most["lower"]) <= p <= float(fewest["upper"])


def _calibration(group: Group, prior: Prior, request: Request) -> Iterator[Row]:
    trials = request.new_trials(group)
    for level in request.levels if request.calibration else ():
        held = ask("predictive_calibration", **prior.with_data(group), m=trials, level=level)["value"]
        yield {"trials": trials, "level": level, "held": held}


_TABLES = {
    "posterior": _posterior,
    "intervals": _intervals,
    "above": _above,
    "predictive": _predictive,
    "masses": _masses,
    "checks": _checks,
    "coverage": _coverage,
    "calibration": _calibration,
}
