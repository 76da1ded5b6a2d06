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
