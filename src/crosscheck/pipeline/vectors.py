"""Certified test vectors: cases with their right values and the range of right answers."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from crosscheck.engines.narrowing import narrow
from crosscheck.errors import InputError
from crosscheck.families import lookup
from crosscheck.judge.verdicts import full_ranges
from crosscheck.model import Case, Cases, Cost, Quantity
from crosscheck.model.columns import distinct, join, row, size, take
from crosscheck.model.randomness import stream
from crosscheck.model.regimes import Regime
from crosscheck.model.tolerance import Tolerance
from crosscheck.pipeline.job_workers import JobWorkers
from crosscheck.pipeline.jobs import Jobs
from crosscheck.pipeline.scope import EVERYTHING, Scope
from crosscheck.referee import certify
from crosscheck.workers.worker import WorkerError

MOST_VECTORS = 1_000_000
USUAL_COUNT = {Cost.CALL: 1000, Cost.LOOP: 400, Cost.HEAVY: 100}
_BATCH = {Cost.CALL: 250, Cost.LOOP: 50, Cost.HEAVY: 10}
_SECONDS = 600.0  # only guards against a fault in the referee, whose own work limits are far lower


@dataclass(frozen=True)
class Vector:
    case: Case
    right: dict[str, str]
    """Twenty digits per output. Empty if the referee could not decide."""
    accepted: dict[str, tuple[float, float]]


def check_count(count: int) -> None:
    if not 1 <= count <= MOST_VECTORS:
        raise InputError(f"the number of vectors must be from 1 to {MOST_VECTORS:,}, not {count:,}")


def generate(
    quantity: Quantity, regimes: Sequence[Regime], count: int, seed: int, scope: Scope = EVERYTHING
) -> list[tuple[Regime, Cases]]:
    """`count` different cases, shared among the regimes: up to half are fixed cases, the rest swept.

    There are fewer if the scope does not hold that many.
    """
    check_count(count)
    shares, chosen = [], take(scope.fixed(quantity, regimes[0]), slice(0))
    for index, regime in enumerate(regimes):
        start, stop = size(chosen), -(-count * (index + 1) // len(regimes))
        chosen = take(distinct(join([chosen, scope.fixed(quantity, regime)])), slice((start + stop + 1) // 2))
        rng = stream(seed, quantity.name, regime.name, "vectors")
        fruitless = 0
        while (had := size(chosen)) < stop and fruitless < (2 if scope.where else math.inf):
            swept = scope.sweep(quantity, regime, rng, stop - start)
            chosen = take(distinct(join([chosen, swept])), slice(stop))
            fruitless += size(chosen) == had
        shares.append((regime, take(chosen, slice(start, stop))))
    if not size(chosen):
        raise InputError(
            f"no case of {' or '.join(regime.name for regime in regimes)} has {scope.where_text}"
        )
    return shares


def certify_all(quantity: Quantity, shares: Sequence[tuple[Tolerance, Cases]], jobs: int) -> Iterator[Vector]:
    """A vector for each case, in order."""
    step = _BATCH[quantity.cost]
    batches = (
        (tolerance, take(cases, slice(start, start + step)))
        for tolerance, cases in shares
        for start in range(0, size(cases), step)
    )
    with Jobs((), jobs) as running:
        for vectors in running.map(partial(_in_worker, name=quantity.name), batches):
            yield from vectors


def _in_worker(workers: JobWorkers, batch: tuple[Tolerance, Cases], *, name: str) -> list[Vector]:
    tolerance, cases = batch
    found: dict[int, Vector] = {}

    def attempt(rows: np.ndarray) -> bool:
        part = take(cases, rows)
        try:
            vectors = workers.referee.call(f"{__name__}:_vectors", name, tolerance, part, seconds=_SECONDS)
        except WorkerError:
            return False
        found.update(zip(rows.tolist(), vectors, strict=True))
        return True

    narrow([np.arange(size(cases))], attempt, parts=size(cases))
    return [found.get(index) or Vector(row(cases, index), {}, {}) for index in range(size(cases))]


def _vectors(name: str, tolerance: Tolerance, cases: Cases) -> list[Vector]:
    quantity, rows = lookup(name), [row(cases, index) for index in range(size(cases))]
    proved = [certify(quantity, case) or {} for case in rows]
    right = {name: np.array([each.get(name, math.nan) for each in proved]) for name in quantity.outputs}
    accepted = full_ranges(quantity, cases, tolerance, right)
    ends = {n: list(zip(accepted.low[n].tolist(), accepted.high[n].tolist(), strict=True)) for n in right}
    return [
        Vector(case, {n: proved[at][n].text for n in right}, {n: ends[n][at] for n in right})
        if not any(math.isnan(ends[n][at][0]) for n in right)
        else Vector(case, {}, {})
        for at, case in enumerate(rows)
    ]
