import math

import pytest

from crosscheck.audit.baseline import AuditBaseline
from crosscheck.audit.totals import CallTotals
from crosscheck.calls import Place, RecordedCall
from crosscheck.calls.rulings import USUAL_TOLERANCE
from crosscheck.errors import InputError


@pytest.fixture
def path(tmp_path):
    return tmp_path / "accepted.toml"


def tallied(path, answers, *, line=3, code="punif(x)"):
    """The right answer at x is x."""
    place, tally = Place(str(path.parent / "main.R"), line, code), CallTotals(USUAL_TOLERANCE)
    tally.add(RecordedCall("r", "stats::punif", place, {"at": x}, {"value": got}, 1) for x, got in answers)
    return tally


def accept(path, answers, reason="upstream"):
    AuditBaseline(path, may_be_new=True).accept(tallied(path, answers).findings(), reason)


def known(path, answers, **place):
    return [each.known for each in AuditBaseline(path).applied(tallied(path, answers, **place).findings())]


@pytest.mark.parametrize(
    ("accepted", "now", "excused"),
    [
        (0.5001, 0.5001, True),
        (0.5001, 0.50002, True),
        (0.5001, 0.502, False),
        (0.45, 0.99, False),
        (0.5001, math.nan, False),
        (math.nan, math.nan, True),
        (math.nan, 0.6, False),
    ],
)
def test_an_accepted_answer_may_not_get_worse(path, accepted, now, excused):
    accept(path, [(0.5, accepted)])
    assert known(path, [(0.5, now)]) == [excused]


def test_a_call_may_move_but_not_change(path):
    accept(path, [(0.5, 0.5001)])
    assert known(path, [(0.5 + 1e-16, 0.5001)], line=40) == [True]
    assert known(path, [(0.5, 0.5001)], code="punif(y)") == [False]


def test_another_input_is_new_unless_the_entry_allows_any(path):
    accept(path, [(0.5, 0.5001)])
    assert known(path, [(0.5, 0.5001), (0.4, 0.4001)]) == [False, True]
    path.write_text(path.read_text().replace("any_input = false", "any_input = true"))
    assert known(path, [(0.4, 0.4001)]) == [True]
    assert (
        known(path, [(0.4, 0.41)]) == known(path, [(1e-9, 0.0)]) == known(path, [(0.4, math.nan)]) == [False]
    )


def test_accepting_again_keeps_what_was_there(path):
    accept(path, [(0.5, 0.5001)])
    path.write_text(text := "# ours\n" + path.read_text())
    accept(path, [(0.5, 0.5001)], "again")
    assert path.read_text() == text
    accept(path, [(0.4, 0.3), (0.5, 0.6)], "again")
    assert "# ours" in path.read_text() and known(path, [(0.4, 0.3), (0.5, 0.6)]) == [True]


def test_an_entry_whose_call_is_right_is_reported(path):
    accept(path, [(0.5, 0.5001)])
    fixed, elsewhere = tallied(path, [(0.5, 0.5)]), tallied(path, [(0.5, 0.5)], code="punif(y)")
    assert AuditBaseline(path).fixed(fixed.refereed(), []) == ["main.R · punif(x) · uniform_cdf"]
    assert AuditBaseline(path).fixed(elsewhere.refereed(), []) == []


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("format = 1", "format = 2", "upgrade crosscheck"),
        ("format = 1", "format", "not valid TOML"),
        ("reason =", "raeson =", "reason is missing"),
        ("any_input = false", 'any_input = "false"', "any_input is of the wrong type"),
        ("= 0.5001", '= "0.5001"', "must be a number"),
    ],
)
def test_a_damaged_file_is_refused(path, old, new, said):
    accept(path, [(0.5, 0.5001)])
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(InputError, match=said):
        AuditBaseline(path)


@pytest.mark.parametrize(
    ("accepted", "now"),
    [
        ((0.5, 0.5001), (1e-3, 1.01e-3)),  # a larger relative error
        ((1e-3, 1.01e-3), (0.5, 0.505)),  # a larger absolute one
        ((0.5, 0.45), (0.5, 0.2)),  # under ten times, but large already
    ],
)
def test_any_input_is_held_to_each_of_the_worst_errors(path, accepted, now):
    accept(path, [accepted])
    path.write_text(path.read_text().replace("any_input = false", "any_input = true"))
    assert known(path, [(now[0] * 1.001, now[1] * 1.001)]) == [False]


def call_of(function, result, **arguments):
    return RecordedCall("python", f"scipy.stats.{function}", Place("main.py"), arguments, result, 1)


def t_test(first, **result):
    return call_of("ttest_1samp", result, a=[first, *range(30)], popmean=0.0, alternative="two-sided")


@pytest.mark.parametrize(
    ("accepted", "now"),
    [
        [call_of("chi2.cdf", {"value": 0.9}, at=at, df=2.0) for at in (1.0, 1.00001)],
        [call_of("chi2.ppf", {"value": 9.0}, at=0.5, df=2.0, loc=loc) for loc in (1.0, 2.0)],
        [t_test(first, statistic=1.0) for first in (1.0, 2.0)],
        [t_test(1.0, statistic=1.0, df=df) for df in (30.0, 29.0)],
    ],
)
def test_a_near_input_another_location_sample_or_output_is_new(path, accepted, now):
    def findings(call):
        totals = CallTotals(USUAL_TOLERANCE)
        totals.add([call])
        return totals.findings()

    AuditBaseline(path, may_be_new=True).accept(findings(accepted), "upstream")
    found = AuditBaseline(path).applied([*findings(accepted), *findings(now)])
    assert [each.known for each in found] == [True, False]
