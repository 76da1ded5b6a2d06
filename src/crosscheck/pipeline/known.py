"""What a check takes from its baseline before the work starts."""

from collections import Counter, defaultdict

import numpy as np

from crosscheck.judge.baseline import Baseline, Entry
from crosscheck.judge.origins import by_tolerance, inputs
from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.model import Mask
from crosscheck.model.columns import size
from crosscheck.pipeline import plan
from crosscheck.pipeline.replay import Replay, ReplayRequest
from crosscheck.pipeline.settings import Settings
from crosscheck.pipeline.totals import Totals


def replay_requests(settings: Settings, baseline: Baseline, engines: list[str]) -> list[ReplayRequest]:
    """One for each of the check's subjects that has entries."""
    names = {quantity.name for quantity in settings.quantities}
    listed: defaultdict[Subject, list[Entry]] = defaultdict(list)
    for entry in baseline.entries:
        if (
            entry.subject.engine in engines
            and entry.subject.quantity_name in names
            and baseline.applies(entry)
        ):
            listed[entry.subject].append(entry)
    requests = []
    for subject, entries in listed.items():
        recorded, table = baseline.answers(entries[0].key), settings.given.get(subject.quantity_name)
        wanted = None if recorded is None else _wanted(settings, subject, recorded)
        requests.append(ReplayRequest(subject, entries, recorded, wanted, settings.tolerances, table))
    return requests


def opening_totals(
    settings: Settings,
    engines: list[str],
    requests: list[ReplayRequest],
    replays: list[Replay],
    *,
    accepting: bool,
) -> Totals:
    """With the entries in force: those that the replays did not find fixed."""
    pairs = zip(requests, replays, strict=True)
    in_force = [entry for request, result in pairs for entry in request.entries if entry not in result.fixed]
    counted = any(entry.failed is not None for entry in in_force)
    return Totals(in_force, replays, _fixed_cases(settings, engines) if counted else {}, accepting=accepting)


def _wanted(settings: Settings, subject: Subject, recorded: Outcomes) -> Mask:
    """The recorded cases that were sent in one of this check's regimes, or lie in one."""
    wanted = np.full(len(recorded), bool(settings.given))
    for rows, regime, _ in by_tolerance(recorded):
        wanted[rows] |= regime in settings.regimes
    for regime in () if wanted.all() else settings.regimes:
        wanted |= regime.contains(subject.quantity, inputs(subject.quantity, recorded))
    return wanted


def _fixed_cases(settings: Settings, engines: list[str]) -> Counter[str]:
    counts = Counter({name: size(table) for name, table in settings.given.items()})
    for quantity in () if settings.given else settings.quantities:
        allowed = plan.budget(settings, quantity, len(engines))
        counts[quantity.name] = (allowed.fixed + allowed.patterns) * len(settings.regimes)
    return counts
