import os
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import psutil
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


@pytest.fixture(scope="session")
def workers():
    """Python, real R and the referee."""
    from crosscheck.engines.reference import reference_engines
    from crosscheck.pipeline.job_workers import JobWorkers

    workers = JobWorkers(reference_engines([]))
    assert all(isinstance(state, dict) for state in workers.start().values()), "run `crosscheck install-r`"
    yield workers
    workers.close()


@pytest.fixture
def survivors():
    """Marks a command's environment, and lists the marked processes that are still alive."""
    mark = uuid.uuid4().hex

    def marked():
        found = psutil.process_iter(["environ", "status"])
        return [p for p in found if (p.info["environ"] or {}).get("TEST_MARK") == mark]

    def alive():
        return psutil.wait_procs(marked(), timeout=10)[1] and marked()

    alive.env, alive.now = {"TEST_MARK": mark}, marked
    return alive
