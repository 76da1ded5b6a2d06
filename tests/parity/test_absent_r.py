"""When a snapshot stands in for R, and how CI forbids that."""

import pytest
from hypothesis import strategies as st

import crosscheck
from crosscheck.errors import UnavailableError
from crosscheck.parity import ReplayWarning

USES = [
    "f <- function(k) loadNamespace(NAME)$toTitleCase(k)",
    'f <- function(k) eval(call("::", as.name(NAME), quote(toTitleCase)))(k)',
    "library(NAME, character.only = TRUE); f <- function(k) toTitleCase(k)",
    "require(NAME, character.only = TRUE); f <- function(k) toTitleCase(k)",
    "f <- function(k) { require(NAME, character.only = TRUE); toTitleCase(k) }",
]


@pytest.fixture
def run(tmp_path):
    """The package's name is in a data file, so that it can be lost with no change to the code."""
    package = tmp_path / "package.txt"
    package.write_text("tools\n")

    def run(use=USES[0], port=lambda k: k.title()):
        original = crosscheck.r_function("f", code=f'NAME <- readLines("{package}"); {use}')
        return crosscheck.assert_parity(port, original, {"k": st.just("data")}, snapshot=tmp_path / "s.json")

    run.lose_package = lambda: package.write_text("absent\n")
    return run


@pytest.mark.parametrize("use", USES)
def test_a_lost_package_is_replayed_aloud_unless_live_r_is_demanded(run, use, monkeypatch):
    monkeypatch.setenv("CROSSCHECK_SNAPSHOT", "live")
    assert not run(use).replayed
    run.lose_package()
    with pytest.raises(UnavailableError, match=r"live needs R: .*no package called"):
        run(use)
    monkeypatch.delenv("CROSSCHECK_SNAPSHOT")
    with pytest.warns(ReplayWarning, match="absent"):
        assert run(use).replayed
    with pytest.raises(AssertionError, match="recorded from R"):
        run(use, lambda k: k)


def test_live_r_can_be_demanded_where_there_is_no_r(run, monkeypatch, without_r):
    run()
    without_r()
    monkeypatch.setenv("CROSSCHECK_SNAPSHOT", "live")
    with pytest.raises(UnavailableError, match="live needs R"):
        run()
