import os
import shutil
import subprocess
import sys


def pytest_in(folder, *arguments, **env):
    command = [sys.executable, "-m", "pytest", "-q", "-pno:cacheprovider", *arguments]
    return subprocess.run(command, cwd=folder, env={**os.environ, **env}, capture_output=True, text=True)


def test_the_real_pairs_pass_and_their_differing_defaults_are_found(root, tmp_path):
    folder = shutil.copytree(root / "examples" / "parity", tmp_path / "parity")
    done = pytest_in(folder, "-s")
    assert done.returncode == 0, done.stdout
    assert "ttest_ind differs from R's t.test" in done.stdout


def test_the_shipped_snapshot_replays(root, tmp_path):
    folder = shutil.copytree(root / "examples" / "parity", tmp_path / "parity")
    done = pytest_in(folder, "test_shrunk_rate.py", CROSSCHECK_SNAPSHOT="replay")
    assert "1 passed" in done.stdout, done.stdout
