import math

import pytest

from crosscheck.calls import RecordedCall, recognise
from crosscheck.calls.rulings import USUAL_TOLERANCE, certify_readings

ULP = math.ulp(1e9)
UNDECIDED = "the referee could not decide it"


def ruling(function, got, **arguments):
    call = RecordedCall(
        "r" if "::" in function else "python", function, arguments=arguments, result={"value": got}, size=1
    )
    (found,) = certify_readings(list(recognise(call)), USUAL_TOLERANCE)
    return found


@pytest.mark.parametrize(
    ("got", "verdict"),
    [(1e9 + math.log(4), "certified"), (1e9 + math.log(4) + 100 * ULP, "wrong_value"), (math.nan, "nan")],
)
def test_a_location_costs_only_its_last_places(got, verdict):
    assert ruling("scipy.stats.chi2.ppf", got, at=0.5, df=2.0, loc=1e9).verdict.word == verdict


@pytest.mark.parametrize(("loc", "verdict"), [(0.0, "wrong_value"), (0.1, "certified")])
def test_a_count_must_be_exact_unless_its_location_is_not_whole(loc, verdict):
    got = math.nextafter(2 + loc, 3)
    assert ruling("scipy.stats.binom.ppf", got, at=0.5, n=4.0, p=0.5, loc=loc).verdict.word == verdict


def test_the_right_value_and_its_allowance_are_in_the_library_s_terms():
    found = ruling("scipy.stats.chi2.ppf", 0.0, at=0.5, df=2.0, scale=10.0)
    assert found.right["value"] == pytest.approx(10 * math.log(4))
    assert found.allowed["value"] == pytest.approx(1e-5 * math.log(4), rel=1e-3)


def test_ill_conditioning_excuses_an_answer_unless_the_rounding_may_be_ours():
    assert ruling("stats::pnorm", 0.501, at=1e13, mean=1e13, sd=1.0).verdict.word == "certified"
    at_a_tie = {"at": math.log(0.25), "size": 2.0, "prob": 0.5, "log.p": True}
    found = [ruling("stats::qbinom", got, **at_a_tie) for got in (0.0, 1.0, 2.0)]
    assert [each.verdict.word for each in found] == ["certified", "undecided", "wrong_value"]
    assert "our rounding" in found[1].unknown


def test_what_the_referee_cannot_judge_has_its_reason(monkeypatch):
    assert ruling("stats::punif", 0.5, at=1.0, min=2.0, max=1.0).unknown not in ("", UNDECIDED)
    monkeypatch.setattr("crosscheck.referee.loop.PRECISIONS", (8,))
    assert ruling("stats::pgamma", 0.5, at=1.0, shape=2.5).unknown == UNDECIDED
