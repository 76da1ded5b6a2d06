import itertools
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from scipy import special

from crosscheck.engines.answers import Answers
from crosscheck.families import lookup
from crosscheck.judge.baseline import Baseline
from crosscheck.judge.baseline.record import pack
from crosscheck.judge.outcomes import Subject
from crosscheck.judge.verdicts import AcceptedRanges, Verdict
from crosscheck.model.randomness import stream
from crosscheck.model.regimes import CLASSROOM
from crosscheck.model.tolerance import Tolerance
from crosscheck.pipeline import consequences, plan, totals
from crosscheck.pipeline.check import Interrupted, check
from crosscheck.pipeline.examine import compare, examine
from crosscheck.pipeline.job_workers import JobWorkers
from crosscheck.pipeline.search import search
from crosscheck.pipeline.settings import Settings

CDF = lookup("beta_cdf")


class Faulty:
    """scipy's tails times 1 - error(cases)."""

    def __init__(self, error=lambda c: 0, name="first"):
        self.error, self.name = error, name

    def start(self):
        return {}

    def answer(self, quantity, c):
        answers = Answers.blank(quantity, len(c["x"]))
        tail = special.betainc if quantity is CDF else special.betaincc
        answers.values["value"] = tail(c["a"], c["b"], c["x"]) * (1 - self.error(c))
        return answers

    abort = close = start


def run(*errors, baseline=None, accept=None, **options):
    engines = tuple(
        partial(Faulty, error, name) for error, name in zip(errors, ("first", "second"), strict=False)
    )
    options = {"regimes": (CLASSROOM,), "cases": 500, "jobs": 1, "digits": 6} | options
    return check(Settings(engines=engines, **{"quantities": (CDF,)} | options), baseline, accept=accept)


def accepting(*errors, **options):
    amendments = run(*errors, accept="x", **options).amendments
    record = {Baseline().key(each.subject): pack(each.subject, each.answers) for each in amendments}
    return Baseline([entry for each in amendments for entry in each.added], record)


def direct(report):
    return [finding for finding in report.findings if not finding.subject.invariant_name]


def sound(c):
    return 0


def large_a(c):
    return 1e-4 * (c["a"] > 900)


def test_the_referee_blames_the_engine_that_is_wrong():
    report = run(sound, large_a)
    assert {finding.subject.engine for finding in report.findings} == {"second"}
    (finding,) = direct(report)
    assert str(finding.entry.region).startswith("a >= 900")
    assert finding.others["first"].verdict is Verdict.CERTIFIED
    assert finding.count == report.checks[1].failed
    for c in report.checks:
        assert c.cases == c.certified + c.agreed + c.undecided + c.skipped + c.failed


def test_two_engines_that_share_a_fault_are_both_caught_by_the_audit():
    report = run(*[lambda c: 1e-4 * (c["b"] > 100)] * 2)
    assert {finding.subject.engine for finding in direct(report)} == {"first", "second"}


@pytest.fixture(scope="module")
def accepted():
    return accepting(sound, large_a)


def test_an_accepted_fault_is_shown_as_known(accepted):
    report = run(sound, large_a, baseline=accepted)
    assert report.status == 0
    assert [finding.known for finding in report.findings] == [True] * len(accepted.entries)


@pytest.mark.parametrize(
    "error",
    [
        lambda c: 20 * large_a(c),
        lambda c: large_a(c) + 1e-4 * (c["b"] == 7),
        lambda c: np.where((c["a"] > 900) & (c["b"] == 7), np.nan, large_a(c)),
    ],
    ids=["worse", "elsewhere", "another kind"],
)
def test_a_new_or_worse_fault_in_the_same_quantity_fails(accepted, error):
    assert run(sound, error, baseline=accepted).status == 1


def test_an_entry_excuses_only_its_own_engine(accepted):
    assert run(large_a, large_a, baseline=accepted).status == 1


def test_a_fault_is_fixed_only_when_all_its_recorded_failures_pass(accepted):
    assert run(sound, sound, baseline=accepted).fixed == accepted.entries
    witness = accepted.entries[0].witness
    report = run(sound, lambda c: large_a(c) * (c["a"] != witness["a"]), baseline=accepted)
    assert (report.status, report.fixed) == (0, [])


def test_the_referee_is_not_asked_about_recorded_answers_that_are_unchanged(accepted, monkeypatch):
    asked, rule = [], JobWorkers.rule
    monkeypatch.setattr(
        JobWorkers, "rule", lambda self, q, c, *rest: asked.append(len(c["x"])) or rule(self, q, c, *rest)
    )
    monkeypatch.setattr(plan, "lots", lambda *_: [])
    report = run(sound, large_a, baseline=accepted)
    assert all(finding.known for finding in report.findings)
    assert sum(asked) < 10 < direct(report)[0].count


def test_an_overflowing_pile_is_still_counted_and_covered(monkeypatch):
    monkeypatch.setattr(totals, "_FAILURES_KEPT", 40)
    report = run(sound, large_a, cases=3000)
    assert direct(report)[0].count == report.checks[1].failed > 200
    assert run(sound, large_a, baseline=accepting(sound, large_a)).status == 0


def test_an_undecided_disagreement_is_not_a_pass_unless_listed(monkeypatch):
    monkeypatch.setattr(JobWorkers, "rule", lambda self, q, cases, *_: AcceptedRanges.undecided(q, cases))
    assert run(sound, sound).status == 0  # an undecided audit leaves its case agreed
    report = run(large_a, gate=True)
    assert (report.status, report.findings, report.checks[0].certified) == (2, [], 0)
    assert run(large_a, gate=True, baseline=accepting(large_a, gate=True)).status == 0


def test_the_search_climbs_to_a_fault_that_sweeps_miss():
    def peak(c):
        distance = np.abs(np.log(c["a"] / 313.7)) + np.abs(np.log(c["b"] / 41.3))
        return 10 ** -(5.8 + 3 * np.sqrt(distance))

    workers = JobWorkers([Faulty, partial(Faulty, peak, "second")])
    compared = partial(compare, workers, ["first", "second"], CDF, tolerance=Tolerance(6, 1e-100), audit=0)
    try:
        found = [search(CDF, CLASSROOM, stream(seed), 3000, compared)["second"] for seed in range(5)]
        assert sum(Verdict.WRONG_VALUE in outcomes.verdicts for outcomes in found) >= 4
        starts = [{name: column[:750] for name, column in outcomes.cases.items()} for outcomes in found]
        subject = Subject("beta_cdf", "second")
        assert not any(examine(workers, subject, c, Tolerance(6, 1e-100)).faulty.any() for c in starts)
    finally:
        workers.close()


def test_an_interrupted_check_reports_what_it_has_and_accepts_nothing():
    calls = itertools.count()

    def interrupted(c):
        if next(calls) == 1:
            raise KeyboardInterrupt
        return large_a(c)

    with pytest.raises(Interrupted) as stop:
        run(interrupted, gate=True, accept="x")
    report = stop.value.report
    assert (report.incomplete, report.status, report.amendments) == (True, 1, [])
    assert report.findings[0].count == report.checks[0].failed
    assert "interrupted at beta_cdf, after 1 of" in report.not_checked[0]


def test_an_invariant_that_a_known_fault_breaks_is_known_and_one_that_a_new_fault_breaks_is_not(monkeypatch):
    monkeypatch.setattr(consequences, "_MOST_FAILURES", 1000)
    both = {"quantities": (CDF, lookup("beta_sf"))}
    known = accepting(sound, large_a, **both)
    answers_only = replace(
        known, entries=[entry for entry in known.entries if not entry.subject.invariant_name]
    )
    assert answers_only != known
    assert run(sound, large_a, baseline=answers_only, **both).status == 0
    report = run(sound, lambda c: large_a(c) + 1e-4 * (c["b"] == 2), baseline=answers_only, **both)
    assert any(finding.subject.invariant_name and not finding.known for finding in report.findings)
