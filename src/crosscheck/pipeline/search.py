"""The guided search: it breeds cases where the error is largest, and halves the gaps where it jumps."""

from collections.abc import Callable

import numpy as np

from crosscheck.cases.mutation import between, coordinates, mutate
from crosscheck.judge.outcomes import Outcomes
from crosscheck.judge.verdicts import Verdict
from crosscheck.model import Cases, Column, Quantity
from crosscheck.model.columns import distinct, join, take
from crosscheck.model.regimes import Regime
from crosscheck.pipeline.scope import EVERYTHING, Scope

_ROUNDS = 10
_PARENTS = 12
_NOISE = 13  # more digits than this differ only by rounding, which varies between processors
_JUMP = 2


def search(
    quantity: Quantity,
    regime: Regime,
    rng: np.random.Generator,
    count: int,
    compare: Callable[[Cases], dict[str, Outcomes]],
    scope: Scope = EVERYTHING,
) -> dict[str, Outcomes]:
    """The outcomes of about `count` cases. Only passing ones breed: a failure is already found."""
    regime = scope.drawn_as(regime)
    seen = compare(scope.sweep(quantity, regime, rng, count // 4))
    rounds = min(_ROUNDS, count // 16)
    for _ in range(rounds):
        cases = next(iter(seen.values())).cases
        passing = np.all([outcomes.verdicts <= Verdict.SKIPPED for outcomes in seen.values()], axis=0)
        judged = [np.where(o.verdicts < Verdict.SKIPPED, o.digits, _NOISE) for o in seen.values()]
        scores = np.where(passing, np.minimum(np.round(np.min(judged, axis=0), 1), _NOISE), np.nan)
        parents = np.argsort(scores + rng.random(len(scores)) / 10)[: min(_PARENTS, passing.sum())]
        if not len(parents):
            break
        children = [
            mutate(quantity, regime, rng, take(cases, parents), count * 3 // (4 * rounds)),
            _across_jumps(quantity, regime, cases, scores, parents),
        ]
        new = compare(distinct(scope.fit(quantity, join(children))))
        seen = {name: Outcomes.join([outcomes, new[name]]) for name, outcomes in seen.items()}
    return seen


def _across_jumps(
    quantity: Quantity, regime: Regime, cases: Cases, scores: Column, parents: np.ndarray
) -> Cases:
    """Halfway from each parent to the nearest case that is far more accurate.

    A jump marks a switch of formula, and a formula is at its worst at the edge of its range.
    """
    points = coordinates(quantity, cases)
    distances = np.abs(points[parents, None] - points).sum(axis=2)
    distances[~(scores >= scores[parents, None] + _JUMP)] = np.inf
    paired = np.isfinite(distances.min(axis=1))
    return between(
        quantity, regime, take(cases, parents[paired]), take(cases, distances.argmin(axis=1)[paired])
    )
