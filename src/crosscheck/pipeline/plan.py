"""Cuts a check into tasks. The cut depends on neither the number of jobs nor the clock."""

import itertools
import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from crosscheck.cases.fixtures import count_fixtures
from crosscheck.families import invariants_of
from crosscheck.model import Cases, Cost, Quantity
from crosscheck.model.columns import size, take
from crosscheck.model.regimes import Regime
from crosscheck.model.tolerance import Tolerance
from crosscheck.pipeline.scope import Scope
from crosscheck.pipeline.settings import Settings


@dataclass(frozen=True)
class Budget:
    """Cases per quantity and regime."""

    fixed: int  # the fixtures and the first patterns, all certified
    patterns: int  # further patterns, compared like swept cases
    sweep: int
    audit: int
    search: int
    invariant: int
    batch: int

    def share(self, share: float) -> "Budget":
        """The certified cases are few already, and give up less."""
        kept = math.sqrt(share)
        return replace(
            self,
            fixed=max(int(self.fixed * kept), 20),
            patterns=int(self.patterns * share),
            sweep=int(self.sweep * share),
            audit=int(self.audit * kept),
            search=int(self.search * share),
            invariant=int(self.invariant * share),
        )

    def cut(self, *, patterns: int, sweep: int, fixtures: int) -> "Budget":
        """For a small check. The fixtures all stay."""
        fixed = min(self.fixed, fixtures + patterns)
        return replace(
            self,
            fixed=fixed,
            patterns=min(self.patterns, fixtures + patterns - fixed),
            sweep=sweep,
            search=min(self.search, sweep),
            invariant=min(self.invariant, sweep),
        )


_PATTERNS_PER_SWEPT = 10
_CELLS_PER_JOB = 8
_MOST_TOGETHER = 12
_QUICK = {Cost.CALL: (160, 48), Cost.LOOP: (60, 16), Cost.HEAVY: (12, 4)}  # patterns and swept cases
_COMPARED = {
    Cost.CALL: Budget(
        fixed=300, patterns=30_000, sweep=20_000, audit=200, search=3000, invariant=1000, batch=50_000
    ),
    Cost.LOOP: Budget(fixed=100, patterns=400, sweep=300, audit=40, search=100, invariant=80, batch=250),
    Cost.HEAVY: Budget(fixed=30, patterns=50, sweep=50, audit=20, search=30, invariant=20, batch=50),
}
_CERTIFIED = {
    Cost.CALL: Budget(fixed=8000, patterns=0, sweep=4000, audit=0, search=2000, invariant=1000, batch=2000),
    Cost.LOOP: Budget(fixed=1500, patterns=0, sweep=800, audit=0, search=400, invariant=40, batch=250),
    Cost.HEAVY: Budget(fixed=160, patterns=0, sweep=80, audit=0, search=40, invariant=12, batch=40),
}


@dataclass(frozen=True)
class Task:
    source: Literal["fixed", "sweep", "search", "invariant", "given"]
    quantity: str
    regime: Regime
    tolerance: Tolerance
    engines: tuple[str, ...]
    seed: int
    fixtures: bool
    scope: Scope
    start: int = 0
    """Where the task begins in its source. It also names the task's random stream."""
    size: int = 0
    audit: int = 0
    invariant: str = ""
    given: Cases | None = None


def budget(settings: Settings, quantity: Quantity, engines: int) -> Budget:
    """With one engine the referee sees every case, so there are fewer; fewer still if each is a search."""
    chosen = (_COMPARED if engines == 2 else _CERTIFIED)[quantity.cost]
    searches = sum(output.takes_search for output in quantity.outputs.values())
    thinning = 1 + searches / 5 if quantity.cost is Cost.CALL else 1.0
    if engines == 1:
        thinning *= 1 if settings.gate else 5
        chosen = replace(chosen, sweep=int(chosen.sweep / thinning), search=int(chosen.search / thinning))
    chosen = replace(chosen, fixed=int(chosen.fixed / thinning))
    if not settings.gate:
        chosen = chosen.share(quantity.run_share)
    if settings.quick:
        patterns, sweep = _QUICK[quantity.cost]
    elif settings.cases is None:
        return chosen
    elif 0 < settings.cases < chosen.sweep:
        patterns, sweep = _PATTERNS_PER_SWEPT * settings.cases, settings.cases
    else:
        return replace(chosen, sweep=settings.cases)
    return chosen.cut(patterns=patterns, sweep=sweep, fixtures=settings.fixtures * count_fixtures(quantity))


def is_cut(settings: Settings, quantity: Quantity, engines: int) -> bool:
    """Whether a small sweep has cost it some patterns."""
    asked, usual = (budget(s, quantity, engines) for s in (settings, replace(settings, cases=None)))
    return asked.fixed + asked.patterns < usual.fixed + usual.patterns


def lots(settings: Settings, engines: Sequence[str]) -> Iterator[list[Task]]:
    """The tasks in lots, each for one job.

    Those of one quantity and regime start from the same patterns. If there is work enough for all the jobs,
    the first few stay together, so that only one job has to draw those.
    """
    plenty = len(settings.quantities) * len(settings.regimes) >= _CELLS_PER_JOB * settings.jobs
    for cell in (_tasks_of(settings, *each) for each in _cells(settings, engines)):
        if plenty and not settings.scheduler:
            yield list(itertools.islice(cell, _MOST_TOGETHER))
        yield from ([task] for task in cell)


def hunt(settings: Settings, engines: Sequence[str], deadline: float) -> Iterator[Task]:
    """Further guided searches, each from a fresh sweep, in turn over the quantities until the deadline."""
    cells = list(_cells(settings, engines))
    for lap in itertools.count(1):
        for _, base, allowed in cells:
            if time.monotonic() >= deadline:
                return
            yield replace(base, source="search", start=lap, size=allowed.search * min(lap, 8), audit=2)


def _tasks_of(settings: Settings, quantity: Quantity, base: Task, allowed: Budget) -> Iterator[Task]:
    if (given := settings.given.get(quantity.name)) is not None:
        for part in _batches(replace(base, source="given"), 0, size(given), allowed.batch):
            yield replace(part, given=take(given, slice(part.start, part.start + part.size)))
        return
    yield from _batches(replace(base, audit=allowed.fixed), 0, allowed.fixed, allowed.batch)
    yield from _batches(base, allowed.fixed, allowed.patterns, allowed.batch)
    for part in _batches(replace(base, source="sweep"), 0, allowed.sweep, allowed.batch):
        yield replace(part, audit=0 if part.start else allowed.audit)
    yield replace(base, source="search", size=allowed.search)
    for invariant in () if settings.gate else invariants_of(quantity.name):
        count = max(4, int(allowed.invariant * invariant.share))
        yield replace(base, source="invariant", size=count, invariant=invariant.name)


def _cells(settings: Settings, engines: Sequence[str]) -> Iterator[tuple[Quantity, Task, Budget]]:
    for quantity, regime in itertools.product(settings.quantities, settings.regimes):
        tolerance = settings.tolerance(regime)
        base = Task(
            "fixed",
            quantity.name,
            regime,
            tolerance,
            tuple(engines),
            settings.seed,
            settings.fixtures,
            settings.scope,
        )
        yield quantity, base, budget(settings, quantity, len(engines))


def _batches(base: Task, first: int, count: int, batch: int) -> Iterator[Task]:
    for start in range(first, first + count, batch):
        yield replace(base, start=start, size=min(batch, first + count - start))
