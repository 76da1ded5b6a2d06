from collections import Counter
from dataclasses import replace

import numpy as np

from crosscheck.judge.baseline import Entry
from crosscheck.judge.origins import noted, regime_of
from crosscheck.judge.outcomes import Outcomes, Subject
from crosscheck.judge.regions import Region
from crosscheck.judge.verdicts import Verdict
from crosscheck.model.regimes import CLASSROOM, PRODUCTION
from crosscheck.pipeline import totals as module
from crosscheck.pipeline.totals import FailureGroup, Totals
from crosscheck.pipeline.work import TaskResult

SUBJECT, WRONG = Subject("beta_cdf", "table"), Verdict.WRONG_VALUE


def outcomes(a, digits=0.0, kind=WRONG, faulty=1):
    a = np.array(a, dtype=float)
    halves, ones = np.full(len(a), 0.5), np.ones(len(a), dtype=np.int8)
    cases, values = {"x": halves, "a": a, "b": halves}, {"value": halves}
    return Outcomes(cases, values, values, kind * ones, digits * ones, faulty * ones)


def result(failures=(), passes=(), subject=SUBJECT, regime=PRODUCTION, fixed=True, worst=9, why=(), **how):
    counts = np.array([len(passes), len(failures)])
    failures, passes = (
        noted(outcomes(failures, **how), regime, 6, fixed=fixed),
        noted(outcomes(passes), regime, 6),
    )
    return TaskResult(subject, regime, counts, worst, failures, passes, Counter(why))


def entry(low, high, **changes):
    witness = {"x": 0.5, "a": low, "b": 0.5}
    whole = Entry(SUBJECT, WRONG, ("value",), Region({"a": (low, high)}), 0, witness, PRODUCTION, 6, "")
    return replace(whole, **changes)


def filled(entries, *results):
    totals = Totals(entries, [], {"beta_cdf": 50})
    for each in results:
        totals.add(each)
    return totals


def shapes(failure_group):
    return failure_group.outcomes().cases["a"].tolist()


def test_counts_add_up_and_the_worst_digits_stay():
    totals = filled([], result([1], [2, 3], worst=2), result([4], [5], worst=4))
    assert totals.counts[SUBJECT, PRODUCTION].tolist() == [3, 2]
    assert totals.worst_digits[SUBJECT, PRODUCTION] == 2


def test_a_failure_goes_to_the_first_entry_that_covers_it_or_to_its_kind_s_pile():
    other = replace(SUBJECT, engine="r")
    results = result([1, 2, 3, 4]), result([1], kind=Verdict.NAN), result([1], subject=other)
    totals = filled([entry(1, 2), entry(2, 3)], *results)
    assert [shapes(failure_group) for _, failure_group in totals.known[SUBJECT]] == [[1, 2], [3]]
    assert {(key[0], key[1].kind): shapes(failure_group) for key, failure_group in totals.new.items()} == {
        (SUBJECT, WRONG): [4], (SUBJECT, Verdict.NAN): [1], (other, WRONG): [1],
    }  # fmt: skip


def test_fixed_cases_beyond_an_entry_s_count_are_new():
    results = result([1, 2], fixed=False), result([3, 4]), result([99, 5, 6]), result([7], fixed=False)
    totals = filled([entry(1, 9, failed=3, out_of=50)], *results)
    assert (shapes(totals.known[SUBJECT][0][1]), shapes(totals.new[SUBJECT, (WRONG, False)])) == (
        [1, 2, 3, 4, 5, 7],
        [99, 6],
    )


def test_an_overflowing_group_keeps_its_count_and_its_bounds():
    group = FailureGroup(SUBJECT, 8)
    group.add(noted(outcomes(range(30, 60), digits=5.0), CLASSROOM, 6, fixed=True))
    group.add(noted(outcomes([1, 40.5, 99], digits=np.array([5, 0, 5])), CLASSROOM, 6))
    assert (group.count, group.fixed) == (33, 30)
    assert {1, 40.5, 99} <= set(shapes(group))
    assert len(shapes(group)) < 12


def test_passing_cases_are_sampled_per_subject_and_regime(monkeypatch):
    monkeypatch.setattr(module, "_PASSES_KEPT", 2)
    other = result(passes=[9], subject=replace(SUBJECT, engine="r"))
    results = result(passes=[1, 2]), result(passes=[3]), result(passes=[4], regime=CLASSROOM), other
    passes = filled([], *results).passes(SUBJECT)
    assert passes.cases["a"].tolist() == [1, 2, 4]
    assert [regime_of(passes, index) for index in (0, 2)] == [PRODUCTION, CLASSROOM]


def test_every_missing_answer_is_counted_under_one_of_a_few_causes():
    totals = filled([], result(why="abc"), result(why="ade"))
    assert totals.unanswered["table", "beta_cdf"] == {"a": 2, "b": 1, "c": 1, "other causes": 2}
