"""A whole check, from settings and a baseline to a report."""

import itertools
import math
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib.metadata import version

from crosscheck.judge.baseline import Entry
from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.judge.verdicts import Verdict
from crosscheck.model.columns import from_rows
from crosscheck.model.regimes import Regime
from crosscheck.model.tolerance import stated_digits
from crosscheck.pipeline import plan
from crosscheck.pipeline.examine import examine
from crosscheck.pipeline.explain import ExplainRequest, explain
from crosscheck.pipeline.job_workers import JobWorkers
from crosscheck.pipeline.jobs import Jobs
from crosscheck.pipeline.report import Check, Finding, Report
from crosscheck.pipeline.settings import Settings
from crosscheck.pipeline.totals import FailureGroup, Totals
from crosscheck.pipeline.work import is_fixed, perform

Progress = Callable[[str, float], None]
"""Told what is being done, and what share of that stage is finished."""

_TITLES = {"python": "Python", "r": "R"}


def check(settings: Settings, baseline: Sequence[Entry] = (), progress: Progress = lambda *_: None) -> Report:
    began = time.monotonic()
    versions = {"crosscheck": version("crosscheck-stats"), "python-flint": version("python-flint")}
    command = "gate" if settings.gate else "run"
    with _jobs(settings) as jobs:
        progress("starting", 0)
        engines, not_checked = _start(jobs, versions)
        if not engines:
            return Report(command, versions, settings.seed, time.monotonic() - began, not_checked=not_checked)

        names = {quantity.name for quantity in settings.quantities}
        relevant = [e for e in baseline if e.subject.engine in engines and e.subject.quantity_name in names]
        cured = list(jobs.map(_witness_passes, relevant))
        in_force = [entry for entry, passes in zip(relevant, cured, strict=True) if not passes]
        totals = Totals(in_force, _fixed_cases(settings, engines))

        _work(jobs, settings, engines, totals, began + settings.hunt_seconds, progress)
        requests = _requests(settings, engines, totals)
        found: list[Finding] = []
        for done, findings in enumerate(jobs.map(explain, requests), 1):
            progress("shrinking", done / len(requests))
            found += findings
    found.sort(key=lambda f: (f.known, not f.decisive, bool(f.subject.invariant_name), f.entry.worst_digits))
    found = _counted(found, totals)
    checks = [_check(settings, totals, *key) for key in totals.counts]
    return Report(
        command,
        versions,
        settings.seed,
        time.monotonic() - began,
        checks=[counts for counts in checks if not counts.subject.invariant_name],
        invariants=[counts for counts in checks if counts.subject.invariant_name],
        findings=[finding for finding in found if finding.kind is not Verdict.UNDECIDED],
        undecided=[finding for finding in found if finding.kind is Verdict.UNDECIDED],
        fixed=list(itertools.compress(relevant, cured)),
        not_checked=not_checked + _unanswered(totals),
        caveats=list(settings.caveats),
        name=settings.name,
    )


def _jobs(settings: Settings) -> Jobs:
    if settings.scheduler:
        from crosscheck.pipeline.dask_jobs import DaskJobs

        return DaskJobs(settings.engines, settings.scheduler)
    return Jobs(settings.engines, settings.jobs)


def _start(jobs: Jobs, versions: dict[str, str]) -> tuple[list[str], list[str]]:
    """The engines that start in every job, and a sentence on each of the others."""
    states = list(jobs.map(JobWorkers.start, [None] * jobs.count))
    engines, not_checked = [], []
    for name in states[0]:
        if causes := [cause for state in states if isinstance(cause := state[name], str)]:
            not_checked.append(f"{_TITLES.get(name, f'the {name} engine')} was not checked: {causes[0]}")
        else:
            engines.append(name)
            versions.update(dict(states[0][name]))  # type: ignore[arg-type]
    return engines, not_checked


def _witness_passes(workers: JobWorkers, entry: Entry) -> bool:
    cases = from_rows(entry.witness, [entry.witness])
    outcomes: Outcomes = examine(workers, entry.subject, cases, entry.tolerance)
    return bool(outcomes.verdicts[0] < Verdict.SKIPPED)


def _fixed_cases(settings: Settings, engines: list[str]) -> Counter[str]:
    counts = Counter[str]()
    for task in filter(is_fixed, plan.tasks(replace(settings, cases=0), engines)):
        counts[task.quantity] += task.size
    return counts


def _work(
    jobs: Jobs, settings: Settings, engines: list[str], totals: Totals, deadline: float, progress: Progress
) -> None:
    total = sum(1 for _ in plan.tasks(settings, engines))
    for done, results in enumerate(jobs.map(perform, plan.tasks(settings, engines)), 1):
        progress(results[0].subject.quantity_name, done / total)
        for result in results:
            totals.add(result)
    for results in jobs.map(perform, plan.hunt(settings, engines, deadline), ahead=3):
        progress("hunting", min(1, 1 - (deadline - time.monotonic()) / settings.hunt_seconds))
        for result in results:
            totals.add(result)


def _requests(settings: Settings, engines: list[str], totals: Totals) -> list[ExplainRequest]:
    tolerances = {regime: settings.tolerance(regime) for regime in settings.regimes}
    failure_groups: list[tuple[FailureGroup, Entry | None]] = [
        (failure_group, None) for failure_group in totals.new.values()
    ]
    failure_groups += [
        (failure_group, entry)
        for failure_group, entry in zip(totals.known, totals.entries, strict=True)
        if failure_group.count
    ]
    shared = (tolerances, totals.entries, engines, settings.gate, settings.replay_options)
    return [
        ExplainRequest(failure_group, totals.passes(failure_group.subject), *shared, entry)
        for failure_group, entry in failure_groups
    ]


def _counted(found: list[Finding], totals: Totals) -> list[Finding]:
    """--accept lists them in this order, and a failure counts for the first entry that covers it."""
    counted: list[Finding] = []
    for finding in found:
        earlier = [other.entry for other in counted if other.acceptable]
        entry = finding.entry if finding.known else totals.counted(finding.entry, earlier)
        counted.append(replace(finding, entry=entry))
    return counted


def _check(settings: Settings, totals: Totals, subject: Subject, regime: Regime) -> Check:
    counts, worst = totals.counts[subject, regime].tolist(), totals.worst_digits[subject, regime]
    return Check(
        subject,
        regime.name,
        settings.tolerance(regime).digits,
        cases=sum(counts),
        certified=counts[Verdict.CERTIFIED],
        agreed=counts[Verdict.AGREED],
        held=counts[Verdict.HELD],
        undecided=counts[Verdict.UNDECIDED],
        skipped=counts[Verdict.SKIPPED] + counts[Verdict.UNANSWERED],
        failed=sum(counts[Verdict.UNDECIDED + 1 :]),
        unanswered=counts[Verdict.UNANSWERED],
        worst_digits=stated_digits(worst) if math.isfinite(worst) else None,
    )


def _unanswered(totals: Totals) -> list[str]:
    return [
        f"{quantity}: {count:,} case{'s' * (count != 1)} got no answer from {engine}: {reason}"
        for (engine, quantity), reasons in totals.unanswered.items()
        for reason, count in reasons.items()
    ]
