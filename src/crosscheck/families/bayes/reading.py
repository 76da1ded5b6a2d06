"""What a case of the Beta-Binomial model means, for regions, reports and invariants."""

import math
from collections.abc import Mapping

import numpy as np

from crosscheck.families.bayes.parameters import Prior, Rate, Shape, Trials
from crosscheck.model import Case, Cases, Column, Output, Quantity
from crosscheck.model.columns import size
from crosscheck.model.domains import UnitInterval


def combinations(quantity: Quantity, c: Cases) -> dict[str, Column]:
    found = {}
    if "k" in quantity.names and "n" in quantity.names:
        found["n-k"] = c["n"] - c["k"]
        if quantity.having(Prior):
            found["a+k"], found["b+n-k"] = c["a"] + c["k"], c["b"] + (c["n"] - c["k"])
    shapes = [parameter.name for parameter in quantity.having(Shape)]
    for a, b in zip(shapes[::2], shapes[1::2], strict=True):
        found[f"{a}+{b}"], found[f"{a}/{b}"] = c[a] + c[b], c[a] / c[b]
    return found


def spread(quantity: Quantity, case: Case, right: Mapping[str, float]) -> float:
    counts = any(output.whole for output in quantity.outputs.values())
    if counts and quantity.having(Rate):
        return math.sqrt(case["n"] * case["p"] * (1 - case["p"]))
    # A confidence interval has no prior; Jeffreys' gives it a spread that is never zero.
    a, b = case.get("a", 0.5), case.get("b", 0.5)
    if "k" in case:
        a, b = a + case["k"], b + case["n"] - case["k"]
    variance = a * b / ((a + b) ** 2 * (a + b + 1))
    return math.sqrt(variance * case["n"] * (a + b + case["n"]) if counts else variance)


def story(quantity: Quantity, case: Case) -> str:
    """The data that lead to a Beta distribution, where a usual prior does."""
    if len(shapes := quantity.having(Shape)) != 2 or quantity.having(Trials):
        return ""
    a, b = (case[parameter.name] for parameter in shapes)
    for prior, name in ((1, "a flat prior"), (0.5, "Jeffreys' prior")):
        k, failures = a - prior, b - prior
        if min(k, failures) >= 0 and k + failures > 0 and k % 1 == failures % 1 == 0:
            return f"{k:,.0f} {'success' if k == 1 else 'successes'} in {k + failures:,.0f} with {name}"
    return ""


def condition(quantity: Quantity, cases: Cases, output: Output, answers: Column) -> Column:
    """A tail of 1e-308 lies 38 standard deviations out, so its logarithm moves by at most about
    40 sqrt(size) + 1000 times an input's relative change; near 1, that change is taken from 1 - x.
    """
    growth = np.full(size(cases), 1000.0)
    if not output.is_point:
        growth += 40 * np.sqrt(sum(cases[p.name] for p in quantity.having(Shape, Prior, Trials)))
    gap = np.ones(size(cases))
    for parameter in quantity.having(UnitInterval):
        values = cases[parameter.name]
        gap = np.minimum(gap, np.where(values < 1, 1 - values, 1))
    return growth / gap
