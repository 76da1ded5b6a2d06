import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, configuration, settings

configuration.set_hypothesis_home_dir(Path(tempfile.gettempdir()) / "crosscheck-tests-hypothesis")
settings.register_profile(
    "crosscheck", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("crosscheck")

for variable in ("GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY"):
    os.environ.pop(variable, None)


@pytest.fixture(scope="session")
def root():
    """The checkout."""
    return Path(__file__).parents[1]


@pytest.fixture
def cli(tmp_path):
    """Runs the real command in an empty folder: cli("eval", "beta_cdf", ...)."""

    def run(*arguments, cwd=tmp_path, env=None):
        return subprocess.run(
            [sys.executable, "-P", "-m", "crosscheck", *map(str, arguments)],
            cwd=cwd,
            env={**os.environ, **(env or {})},
            capture_output=True,
            text=True,
            timeout=900,
        )

    return run
