"""Known differences are accepted once, and may then get no worse."""

import math

import pytest
from hypothesis import strategies as st

import crosscheck
from crosscheck import KnownDifference
from crosscheck.errors import InputError
from crosscheck.parity import SnapshotError

LARGE = KnownDifference("a series from 100 on", where=lambda k: k >= 100, fields="half")


def port(error=lambda k: 1e-6 * (k >= 100), double=lambda k: 2 * k):
    return lambda k: {"half": k / 2 * (1 + error(k)), "double": double(k)}


@pytest.fixture
def run(r, tmp_path, monkeypatch):
    def run(python, mode="", known=(LARGE,)):
        monkeypatch.setenv("CROSSCHECK_SNAPSHOT", mode)
        original = r("function(k) list(half = k / 2, double = 2 * k)")
        inputs = {"k": st.integers(81, 120)}  # all are tried, so the same on every machine
        return crosscheck.assert_parity(python, original, inputs, examples=40, snapshot=run.file, known=known)

    run.file = tmp_path / "s.json"
    return run


def test_nothing_is_excused_until_it_is_accepted(run):
    for mode in ("", "record"):
        with pytest.raises(AssertionError, match=r"not been accepted yet.*CROSSCHECK_SNAPSHOT=accept"):
            run(port(), mode)
    assert 0 < run(port(), "accept").known < 40
    recorded = run.file.read_bytes()
    assert run(port()).known == run(port(), "replay").known > 0
    run(port(), "accept")
    assert run.file.read_bytes() == recorded


@pytest.mark.parametrize("mode", ["", "replay", "accept"])
@pytest.mark.parametrize(
    "wrong",
    [
        port(error=lambda k: 1e-6),
        port(double=lambda k: 2 * k + (k >= 100)),
        lambda k: port()(k) if k < 100 else 1 / 0,
    ],
)
def test_other_inputs_and_fields_are_never_excused(run, mode, wrong):
    run(port(), "accept")
    with pytest.raises(AssertionError):
        run(wrong, mode)


@pytest.mark.parametrize("mode", ["", "replay"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (lambda k: 1e-6, lambda k: 2e-5),
        (lambda k: 1e-6, lambda k: 2e-6),  # a little, but everywhere
        (lambda k: 1e-3 if k % 2 else 1e-8, lambda k: 1e-3),  # within the worst
        (lambda k: 1e-3 * (k % 2), lambda k: 1e-3),  # where it agreed
        (lambda k: -0.1, lambda k: 0.98),  # a large error cannot grow tenfold
        (lambda k: 1e-6, lambda k: math.nan),
        (lambda k: math.nan if k % 2 else 1e-3, lambda k: 1e-3),  # NaN excuses no number
        (lambda k: math.nan if k % 2 else 1e-3, lambda k: math.nan),
    ],
)
def test_it_may_not_get_worse(run, mode, before, after):
    run(port(lambda k: before(k) if k >= 100 else 0), "accept")
    with pytest.raises(
        AssertionError, match=r"The known difference 'a series from 100 on' (is worse|goes beyond)"
    ):
        run(port(lambda k: after(k) if k >= 100 else 0), mode)


def test_noise_and_a_fix_are_no_alarm(run):
    run(port(lambda k: 1e-6 * (k >= 100) * (1 + 2 * (k % 2))), "accept")
    run(port(lambda k: 1e-6 * (k >= 100) * (3 - 2 * (k % 2))))
    run(port(lambda k: 1e-6 * (k >= 115)))
    with pytest.warns(UserWarning, match="no recorded input shows the known difference"):
        run(port(lambda k: 0))


def test_an_error_can_be_known_but_not_a_broken_program(run):
    known = [KnownDifference("refused", where=lambda k: k >= 115)]
    run(lambda k: port(lambda k: 0)(k) if k < 115 else 1 / 0, "accept", known)
    assert run(lambda k: port(lambda k: 0)(k) if k < 115 else 1 / 0, "", known).known
    with pytest.raises(AssertionError, match="goes beyond"):
        run(port(lambda k: k >= 115), "", known)
    with pytest.raises(AssertionError, match="ModuleNotFoundError"):
        run(lambda k: port(lambda k: 0)(k) if k < 115 else __import__("absent"), "accept", known)
    with pytest.raises(crosscheck.CrosscheckError, match="nothing was compared: a known difference"):
        run(lambda k: 1 / 0, "accept", [KnownDifference("all")])


def test_a_wider_region_must_be_accepted_anew(run):
    run(port(), "accept")
    run(port(), known=[KnownDifference("in other words", where=LARGE.where, fields=["half"])])
    with pytest.raises(SnapshotError, match=r"known differences have changed.*=accept"):
        run(port(), known=[KnownDifference(LARGE.reason, where=lambda k: k >= 50, fields="half")])


def test_bad_declarations_are_named(run, check):
    with pytest.raises(InputError, match="need snapshot="):
        check(1, "1", known=[LARGE])
    with pytest.raises(InputError, match="where= of 'typo' raised TypeError"):
        run(port(), "accept", [KnownDifference("typo", where=lambda n: n > 0)])
