"""A whole check, from settings and a baseline to a report."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib.metadata import version

from crosscheck.engines.restricted import RestrictedEngine
from crosscheck.judge.baseline import Baseline, Entry
from crosscheck.judge.verdicts import Verdict
from crosscheck.pipeline import caveats, offers, plan
from crosscheck.pipeline.accepting import amendments
from crosscheck.pipeline.counts import counts_of, unanswered
from crosscheck.pipeline.describe import ExplainRequest
from crosscheck.pipeline.explain import Explanation, explain
from crosscheck.pipeline.job_workers import JobWorkers
from crosscheck.pipeline.jobs import Jobs
from crosscheck.pipeline.known import opening_totals, replay_requests
from crosscheck.pipeline.replay import replay
from crosscheck.pipeline.report import Finding, Report
from crosscheck.pipeline.settings import Settings
from crosscheck.pipeline.totals import FailureGroup, Totals
from crosscheck.pipeline.work import perform

Progress = Callable[[str, float], None]
"""Told what is being done, and what share of that stage is finished."""

_TITLES = {"python": "Python", "r": "R"}
_FULLY_EXPLAINED = 6  # with more new faults than this, each gets a share of the effort
_QUICK_EFFORT = 0.25
_LEAST_EFFORT = {False: 0.05, True: 0.25}  # by whether they are being accepted


class Interrupted(KeyboardInterrupt):
    """With a report on what had been checked."""

    def __init__(self, report: Report) -> None:
        self.report = report


def check(
    settings: Settings,
    baseline: Baseline | None = None,
    progress: Progress = lambda *_: None,
    *,
    accept: str | None = None,
) -> Report:
    """With a reason to `accept`, the report has new faults as known, and the amendments that list them."""
    run = _Run(settings, baseline or Baseline(), progress, accept)
    try:
        with _jobs(settings) as jobs:
            run.perform(jobs)
    except KeyboardInterrupt:
        raise Interrupted(run.partial_report()) from None
    return run.report()


class _Run:
    def __init__(
        self, settings: Settings, baseline: Baseline, progress: Progress, accept: str | None
    ) -> None:
        self.settings, self.baseline, self.progress, self.accept = settings, baseline, progress, accept
        self.began = time.monotonic()
        self.versions = {"crosscheck": version("crosscheck-stats"), "python-flint": version("python-flint")}
        self.engines: list[str] = []
        self.not_checked: list[str] = []
        self.caveats = list(settings.caveats)
        self.not_offered: list[str] = []
        self.totals = Totals([], [], {})
        self.worked = False
        self.reached = "before any case was checked"
        self.requests: list[ExplainRequest] | None = None
        self.explanations: list[Explanation] = []

    def perform(self, jobs: Jobs) -> None:
        self.progress("starting", 0)
        self.engines, self.not_checked = _start(jobs, self.versions)
        if not self.engines:
            return
        self.drop_what_is_not_offered(jobs)
        if not self.settings.quantities:
            return
        self.replay(jobs)
        self.work(jobs)
        self.worked = True
        self.reached = "while the findings were being narrowed down"
        self.requests = self.first_requests()
        self.explain(jobs, self.requests)
        # Another seed or processor would come upon what the probing did, so that is accepted too.
        pairs = zip(self.requests, self.explanations, strict=True)
        strays = [(request.failure_group.subject, part) for request, found in pairs for part in found.strays]
        further = [self.request(group) for group in self.totals.add_strays(strays)]
        self.requests += further
        self.explain(jobs, further)

    def explain(self, jobs: Jobs, requests: list[ExplainRequest]) -> None:
        for done, explanation in enumerate(jobs.map(explain, requests), 1):
            self.progress("shrinking", done / len(requests))
            self.explanations.append(explanation)

    def drop_what_is_not_offered(self, jobs: Jobs) -> None:
        settings = self.settings
        offered = jobs.map(partial(offers.is_offered, settings=settings), settings.optional)
        self.not_offered = [name for name, there in zip(settings.optional, offered, strict=True) if not there]
        lacking, not_checked = offers.statements(settings.quantities, self.not_offered)
        self.caveats += lacking
        self.not_checked += not_checked
        left = tuple(quantity for quantity in settings.quantities if quantity.name not in self.not_offered)
        self.settings = replace(settings, quantities=left)

    def replay(self, jobs: Jobs) -> None:
        requests, replays = replay_requests(self.settings, self.baseline, self.engines), []
        for result in jobs.map(replay, requests):
            replays.append(result)
            self.progress("replaying the baseline", len(replays) / len(requests))
        self.totals = opening_totals(
            self.settings, self.engines, requests, replays, accepting=bool(self.accept)
        )

    def work(self, jobs: Jobs) -> None:
        settings, deadline = self.settings, self.began + self.settings.hunt_seconds
        total = sum(1 for _ in plan.lots(settings, self.engines))
        for done, results in enumerate(jobs.map(perform, plan.lots(settings, self.engines)), 1):
            name = results[0].subject.quantity_name
            self.progress(name, done / total)
            for result in results:
                self.totals.add(result)
            self.reached = f"at {name}, after {done:,} of {total:,} batches"
        self.reached = "during the hunt"
        searches = ([task] for task in plan.hunt(settings, self.engines, deadline))
        for results in jobs.map(perform, searches, ahead=3):
            self.progress("hunting", min(1, 1 - (deadline - time.monotonic()) / settings.hunt_seconds))
            for result in results:
                self.totals.add(result)

    def first_requests(self) -> list[ExplainRequest]:
        self.totals.finish()
        known = self.totals.to_explain(accepting=bool(self.accept))
        return [*map(self.request, self.totals.new.values()), *(self.request(*pair) for pair in known)]

    def request(self, group: FailureGroup, listed: Entry | None = None) -> ExplainRequest:
        settings, totals, subject, accepting = self.settings, self.totals, group.subject, bool(self.accept)
        akin = (
            [s for s in totals.known if s.engine == subject.engine] if subject.invariant_name else [subject]
        )
        most = _QUICK_EFFORT if settings.quick and not accepting else 1
        return ExplainRequest(
            group,
            totals.passes(subject),
            settings.tolerances,
            [entry for other in akin for entry, _ in totals.known.get(other, ())],
            self.engines,
            settings.gate,
            settings.replay_options,
            settings.like_scipy,
            min(most, max(_FULLY_EXPLAINED / max(len(totals.new), 1), _LEAST_EFFORT[accepting])),
            accepting,
            listed,
            totals.regressed(subject),
        )

    def partial_report(self) -> Report:
        """The workers are gone by now, so the failures that are left get no further questions."""
        self.accept = None
        if self.requests is None:
            self.requests = self.first_requests()
        left = self.requests[len(self.explanations) :]
        self.explanations += [explain(None, replace(request, accepting=False)) for request in left]
        self.not_checked.append(f"interrupted {self.reached}: this report is incomplete")
        return replace(self.report(), incomplete=True)

    def report(self) -> Report:
        settings, totals, requests = self.settings, self.totals, self.requests or []
        found = [finding for explanation in self.explanations for finding in explanation.findings]
        found.sort(key=_urgency)
        changes = []
        if reason := self.accept:
            changes = amendments(
                totals, list(zip(requests, self.explanations, strict=True)), reason, gate=settings.gate
            )
            found = [replace(f, entry=f.entry_for(reason), known=True) if f.acceptable else f for f in found]
        checks = [counts_of(settings, totals, *key) for key in totals.counts]
        replays = totals.replays.values()
        empty = caveats.left_with_nothing(settings, checks, totals.absolute) if self.worked else []
        return Report(
            "gate" if settings.gate else "run",
            self.versions,
            settings.seed,
            time.monotonic() - self.began,
            checks=[counts for counts in checks if not counts.subject.invariant_name],
            invariants=[counts for counts in checks if counts.subject.invariant_name],
            findings=[finding for finding in found if finding.kind is not Verdict.UNDECIDED],
            undecided=[finding for finding in found if finding.kind is Verdict.UNDECIDED],
            fixed=[entry for result in replays for entry in result.fixed],
            not_checked=self.not_checked + unanswered(totals) + empty,
            caveats=caveats.stated(settings, list(totals.absolute.values()), len(self.engines))
            + self.caveats,
            not_offered=self.not_offered,
            name=settings.name or _package(settings.module, self.versions),
            improved=[improvement for result in replays for improvement in result.improved],
            unguarded=[] if self.accept else [entry for result in replays for entry, _ in result.unguarded],
            amendments=changes,
        )


def _package(module: str, versions: dict[str, str]) -> str:
    package = module.partition(".")[0]
    return f"{package} {versions[package]}" if package in versions else ""


def _urgency(finding: Finding) -> tuple[float, ...]:
    invariant = bool(finding.subject.invariant_name)
    return (
        finding.known,
        finding.before is None,
        not finding.decisive,
        invariant,
        finding.entry.worst_digits or 0,
    )


def _jobs(settings: Settings) -> Jobs:
    engines = settings.engines
    if settings.scope.narrows and not settings.given:
        engines = tuple(partial(RestrictedEngine, make, settings.scope.contains) for make in engines)
    if settings.scheduler:
        from crosscheck.pipeline.dask_jobs import DaskJobs

        return DaskJobs(engines, settings.scheduler)
    return Jobs(engines, settings.jobs)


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
