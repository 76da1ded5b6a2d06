import pytest
from hypothesis import strategies as st

import crosscheck


@pytest.fixture
def r():
    """r("function(x) x + 1") is that R function."""
    return lambda code, **options: crosscheck.r_function("f", code=f"f <- {code}", **options)


@pytest.fixture
def check(r):
    """Compares a Python result with an R expression."""

    def run(result, expression, **options):
        return crosscheck.assert_parity(
            lambda x: result, r(f"function(x) {expression}"), {"x": st.just(1.0)}, **options
        )

    return run


@pytest.fixture
def without_r(monkeypatch, tmp_path):
    """Call it, and from then on the machine has no R."""

    def remove():
        monkeypatch.setenv("CROSSCHECK_HOME", str(tmp_path / "empty"))
        monkeypatch.setattr("crosscheck.workers.r.find_spec", lambda name: None)

    return remove


@pytest.fixture(autouse=True)
def _default_snapshot_mode(monkeypatch):
    monkeypatch.delenv("CROSSCHECK_SNAPSHOT", raising=False)
