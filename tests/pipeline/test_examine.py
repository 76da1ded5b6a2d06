import numpy as np
import pytest

from crosscheck.engines.answers import Answers
from crosscheck.families import lookup
from crosscheck.judge.outcomes import Subject
from crosscheck.judge.verdicts import AcceptedRanges, Verdict, rule
from crosscheck.model.claims import AcceptedInterval, Relation
from crosscheck.model.invariant import Invariant
from crosscheck.model.tolerance import Tolerance
from crosscheck.pipeline.examine import compare, examine

CDF, SIX = lookup("beta_cdf"), Tolerance(6, 1e-100)


class Scripted:
    """Workers whose engines give the listed replies. The referee leaves `undecided` rows open."""

    def __init__(self, undecided=False, **replies):
        self.replies, self.undecided, self.refereed = replies, undecided, 0

    def answer(self, engine, quantity, cases):
        answers = Answers.blank(quantity, len(cases["x"]))
        for index, reply in enumerate(self.replies[engine]):
            if reply == "skip":
                answers.skipped[index] = True
            elif reply == "silent":
                answers.unanswered[index] = "why"
            elif reply == "crash":
                answers.troubles[index] = ("crash", "how")
            else:
                answers.values["value"][index] = reply
        return answers

    def rule(self, quantity, cases, tolerance, answers):
        self.refereed += len(cases["x"])
        accepted = AcceptedRanges.undecided(quantity, cases)
        if not self.undecided:
            accepted.place(np.arange(len(cases["x"])), rule(quantity, cases, tolerance, answers))
        return accepted


def halves(count):
    """Cases whose right value is 0.5."""
    return {"x": np.full(count, 0.5), "a": np.ones(count), "b": np.ones(count)}


def compared(workers, audit=0):
    return compare(workers, ["one", "two"], CDF, halves(len(workers.replies["one"])), SIX, audit=audit)


def words(outcomes):
    return " ".join(Verdict(verdict).word for verdict in outcomes.verdicts)


def test_each_sort_of_reply_gets_its_verdict_and_the_other_engine_is_refereed():
    workers = Scripted(
        one=[0.5, 0.4, "skip", "silent", "crash", "skip"], two=[0.5, 0.5, 0.5, 0.4, 0.5, "skip"]
    )
    one, two = compared(workers).values()
    assert words(one) == "agreed wrong_value skipped unanswered crash skipped"
    assert words(two) == "agreed certified certified wrong_value certified skipped"
    assert (one.messages, workers.refereed) == ({3: "why", 4: "how"}, 4)
    assert one.faulty[:2].tolist() == [0, 1]
    np.testing.assert_array_equal(one.right["value"], [np.nan, 0.5, 0.5, 0.5, 0.5, np.nan])


def test_the_audit_takes_the_first_agreeing_cases():
    found = compared(Scripted(one=[0.3, 0.4, 0.4], two=[0.5, 0.4, 0.4]), audit=1)
    assert words(found["two"]) == "certified wrong_value agreed"


def test_an_undecided_audit_stays_agreed_but_an_undecided_disagreement_does_not():
    one = compared(Scripted(undecided=True, one=[0.5, 0.4], two=[0.5, 0.5]), audit=2)["one"]
    assert words(one) == "agreed undecided"
    assert np.isnan(one.digits[1])


def test_an_infinity_from_both_engines_is_refereed_unless_the_support_ends_there():
    cases = halves(2) | {"x": np.array([0.0, 0.5])}
    workers = Scripted(one=[-np.inf] * 2, two=[-np.inf] * 2)
    found = compare(workers, ["one", "two"], lookup("beta_logcdf"), cases, SIX, audit=0)
    assert words(found["one"]) == "agreed wrong_value"


def test_one_engine_has_nothing_to_agree_with():
    assert words(examine(Scripted(one=[0.5, 0.4]), Subject("beta_cdf", "one"), halves(2), SIX)) == (
        "certified wrong_value"
    )


def test_an_agreed_case_has_the_digits_that_the_engines_share():
    workers = Scripted(one=[0.5 + 5e-9, 0.5 + 2e-13, 0.5 + 1e-14, 1e-120], two=[0.5, 0.5, 0.5, 2e-120])
    assert compared(workers)["one"].digits == pytest.approx([8, 12.4, 15, 15], abs=0.01)


@pytest.mark.filterwarnings("error")
def test_absurd_answers_are_findings_and_raise_no_warning():
    workers = Scripted(one=[1.7e308, np.inf, np.inf], two=[-1.7e308, np.inf, -np.inf])
    assert {words(outcomes) for outcomes in compared(workers).values()} == {" ".join(["out_of_range"] * 3)}


@pytest.fixture
def claimed(monkeypatch):
    """Tests the claims that each answer equals each of `expected`."""

    def test(replies, *expected):
        def claims(ask, cases):
            got = ask("beta_cdf", **cases)["value"]
            return [Relation(got, AcceptedInterval.exact(np.full(len(replies), value))) for value in expected]

        monkeypatch.setattr(Subject, "invariant", Invariant("it", "beta_cdf", "", claims))
        return examine(Scripted(one=replies), Subject("beta_cdf", "one", "it"), halves(len(replies)), SIX)

    return test


def test_an_invariant_holds_breaks_or_is_not_tested(claimed):
    found = claimed([0.5, 0.5005, "crash", "skip", 5.0], 0.5)
    assert words(found) == "held invariant invariant skipped invariant"
    assert found.digits == pytest.approx([15, 3, 0, 15, 0])
    assert (found.got["found"][1], found.got["expected"][1]) == (0.5005, 0.5)


@pytest.mark.parametrize("expected", [(0.5, 0.5005, 0.55), (0.55, 0.5005, 0.5)])
def test_of_several_claims_the_most_broken_is_shown(claimed, expected):
    found = claimed([0.5], *expected)
    assert (words(found), found.got["expected"][0]) == ("invariant", 0.55)


def test_a_missing_answer_leaves_an_invariant_unchecked(claimed):
    found = claimed([0.5, "silent", 0.4], 0.5)
    assert (words(found), found.messages) == (" ".join(["unanswered"] * 3), dict.fromkeys(range(3), "why"))
