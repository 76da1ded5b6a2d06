"""Asking the referee for figures."""

from dataclasses import replace
from decimal import Decimal

from crosscheck.analysis.figures import NEAR_ONE, WIDE, Figure
from crosscheck.families import lookup
from crosscheck.model import Case, Quantity
from crosscheck.model.columns import plain, spell
from crosscheck.referee import certify

Figures = dict[str, Figure]

_OPPOSITE = {"lower": "upper", "upper": "lower", "mean": "mean", "median": "median"}
_UNDEFINED = {
    "grid_posterior": "a grid cannot hold a prior whose density is infinite at 0 or 1",
    "hpd_interval": "the posterior is flat or evenly U-shaped, so no one interval is the shortest",
}


def ask(name: str, **arguments: float) -> Figures:
    """A quantity's outputs. Where the referee has none, each figure says why."""
    quantity = lookup(name)
    case = {parameter: float(arguments[parameter]) for parameter in quantity.names}
    figures = _certified(quantity, case)
    for output, figure in figures.items():
        near_one = not figure.absence and 0 <= WIDE.subtract(1, figure.value) < NEAR_ONE
        if near_one and (other := _complement(name, case, output)):
            gap = _certified(lookup(other[0]), other[1])[other[2]]
            figures[output] = gap if gap.absence else replace(figure, gap=gap.value)
    return figures


def _certified(quantity: Quantity, case: Case) -> Figures:
    if quantity.complaint(case):
        return dict.fromkeys(quantity.outputs, _outside(quantity, case))
    if (right := certify(quantity, case)) is None:
        reason = f"the referee could not prove {quantity.name} {spell(case)} within its work limit"
        return dict.fromkeys(quantity.outputs, Figure.absent("undecided", reason))
    return {output: Figure(Decimal(value.text)) for output, value in right.items()}


def _outside(quantity: Quantity, case: Case) -> Figure:
    for parameter in reversed(quantity.parameters):
        if case[parameter.name] > parameter.domain.high:
            limit = f"{parameter.name} = {plain(parameter.domain.high):,}"
            return Figure.absent("past limit", f"{quantity.name} is computed up to {limit}")
    if case.get("n") == 0 and quantity.name not in _UNDEFINED:
        return Figure.absent("undefined", "there are no trials")
    return Figure.absent("undefined", _UNDEFINED.get(quantity.name) or str(quantity.complaint(case)))


def _complement(name: str, case: Case, output: str) -> tuple[str, Case, str] | None:
    """The quantity, case and output whose value is 1 less this one's."""
    if name == "beta_sf":
        return "beta_cdf", case, output
    if name == "prob_b_beats_a":
        return name, {"a1": case["a2"], "b1": case["b2"], "a2": case["a1"], "b2": case["b1"]}, output
    if name in ("posterior", "hpd_interval", "wald", "wilson", "clopper_pearson") and output in _OPPOSITE:
        return name, _mirrored(case), _OPPOSITE[output]
    if name == "grid_posterior" and output == "mean":
        return name, _mirrored(case), output
    if name in ("ppc_sum", "ppc_longest_run") and output in ("right", "left"):
        statistic = "k" if name == "ppc_sum" else "run"
        beyond = case[statistic] + (1 if output == "left" else -1)
        if not 0 <= beyond <= case["n"]:
            return None
        if name == "ppc_longest_run":
            return name, case | {"run": beyond}, "right" if output == "left" else "left"
        shapes = {"a": case["a"] + case["k"], "b": case["b"] + (case["n"] - case["k"])}
        tail = "betabinom_sf" if output == "left" else "betabinom_cdf"
        return tail, {"k": min(beyond, case["k"]), "n": case["n"], **shapes}, "value"
    return None


def _mirrored(case: Case) -> Case:
    """The same case with successes and failures exchanged."""
    counts = {"k": case["n"] - case["k"]} if "k" in case else {}
    return case | counts | ({"a": case["b"], "b": case["a"]} if "a" in case else {})
