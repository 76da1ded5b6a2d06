"""For each output, the way in which each value of a sample must move to change it most.

These are gradients, of which only the signs are used. They steer the search for ill-conditioning and are
no answers: whichever way they point, it is the referee that says what the moved sample gives.
"""

from collections.abc import Iterator

import numpy as np

from crosscheck.model import Case, Column
from crosscheck.model.sample import Sample

Direction = dict[str, Column]
_CRITICAL_VALUES = (2, -2, 10, -10)  # stand in for the level's own


def of_t_test(case: Case, *, pooled: bool = False) -> Iterator[Direction]:
    """Every output depends on the estimate and its standard error, and Welch's df on the two variances."""
    samples: dict[str, Sample] = {name: case[name] for name in ("x", "y") if name in case}
    sides = {"x": 1, "y": -1}
    weights = {name: 1 / (s.size * (s.size - 1)) for name, s in samples.items()}
    if pooled:
        m, n = (sample.size for sample in samples.values())
        weights = dict.fromkeys(samples, (1 / m + 1 / n) / (m + n - 2))
    gaps = {name: _centred(sample) for name, sample in samples.items()}
    error = np.sqrt(sum(weights[name] * gap @ gap for name, gap in gaps.items()))
    statistic = (sum(sides[name] * s.mean for name, s in samples.items()) - case.get("mu", 0)) / error
    for pull in (-statistic, *_CRITICAL_VALUES):
        yield {n: sides[n] / len(gap) + pull * weights[n] * gap / error for n, gap in gaps.items()}
    yield gaps
    yield {name: sides[name] * gap for name, gap in gaps.items()}


def of_fit(case: Case) -> Iterator[Direction]:
    """Of the slope, the intercept, the correlation, and the two standard errors."""
    x, y = _centred(case["x"]), _centred(case["y"])
    slope, centre = (x @ y) / (x @ x), case["x"].mean
    residual = y - slope * x
    tilt = {"x": (residual - slope * x) / (x @ x), "y": x / (x @ x)}
    yield tilt
    yield {"x": -slope / len(x) - centre * tilt["x"], "y": 1 / len(x) - centre * tilt["y"]}
    yield {"x": residual, "y": x - y * (x @ y) / (y @ y)}
    if np.any(residual):
        yield {"x": -slope * residual / (residual @ residual) - x / (x @ x), "y": residual}
    # A perfect fit's residuals are no guide: any move that bends the line will do.
    bend = np.where(x.argsort().argsort() % 2, 1.0, -1.0)
    yield {"x": -slope * bend, "y": bend}


def of_anova(case: Case) -> Iterator[Direction]:
    between, within = split_by_group(case["y"], case["group"])
    yield {"y": between * (within @ within) - within * (between @ between)}
    # With equal means, any move that parts the groups will do.
    ranks = np.unique(case["group"].values, return_inverse=True)[1]
    yield {"y": np.where(ranks % 2, 1.0, -1.0)}


def split_by_group(y: Sample, group: Sample) -> tuple[Column, Column]:
    """For each value, how far its group's mean is from the whole mean, and how far it is from its group's."""
    gaps, index = _centred(y), np.unique(group.values, return_inverse=True)[1]
    between = (np.bincount(index, gaps) / np.bincount(index))[index]
    return between, gaps - between


def _centred(sample: Sample) -> Column:
    gaps = sample.values - sample.mean
    return gaps - gaps.mean()
