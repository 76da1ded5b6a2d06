"""Which of a named distribution's functions the code offers."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from crosscheck.families import DISTRIBUTIONS, lookup_all
from crosscheck.model import Quantity
from crosscheck.model.columns import size, take
from crosscheck.model.randomness import stream
from crosscheck.pipeline.job_workers import JobWorkers
from crosscheck.pipeline.settings import Settings

_CASES_TRIED = 300  # in each regime


def optional_among(names: Collection[str]) -> tuple[str, ...]:
    """The quantities that are named only through their distribution."""
    implied = lookup_all(name for name in names if name in DISTRIBUTIONS)
    return tuple(quantity.name for quantity in implied if quantity.name not in names)


def is_offered(workers: JobWorkers, name: str, *, settings: Settings) -> bool:
    """A command can only decline case by case, so it gets many chances."""
    (engine,), (quantity,) = workers.engines, lookup_all([name])
    if isinstance(workers.start()[engine], str):
        return True  # its cases will say why they got no answer
    if settings.given:
        return name in settings.given
    declined = False
    for regime in settings.regimes:
        cases = settings.scope.sweep(quantity, regime, stream(0, name, "offered"), _CASES_TRIED)
        for some in (take(cases, slice(1)), take(cases, slice(1, None))):
            if size(some) and not (declined := workers.answer(engine, quantity, some).absent):
                return True
    return not declined


def statements(named: Iterable[Quantity], absent: Collection[str]) -> tuple[list[str], list[str]]:
    """A report's caveats, and for distributions of which nothing is offered, what was not checked."""
    by_family = defaultdict(list)
    for quantity in named:
        by_family[quantity.distribution and quantity.distribution.name].append(quantity.name)
    caveats, not_checked = [], []
    for family, names in by_family.items():
        if (missing := [name for name in names if name in absent]) == names:
            not_checked.append(f"{family}: the code offers none of {', '.join(missing)}")
        elif missing:
            caveats.append(f"Not offered, so not checked: {', '.join(missing)}.")
    return caveats, not_checked
