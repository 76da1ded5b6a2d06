import os
import subprocess
import sys

import pytest

from crosscheck import calls
from crosscheck.workers import r_install


@pytest.fixture(scope="session")
def rscript():
    return str(r_install.installed(None) / "bin" / "Rscript")


@pytest.fixture(scope="session")
def record(rscript, tmp_path_factory):
    """record({"main.py": text, ...}) runs the first file, and gives the process and its recorded calls."""

    def run(files, *, recording=True, env=None, folder=None):
        folder, records = folder or tmp_path_factory.mktemp("program"), tmp_path_factory.mktemp("records")
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        main = next(iter(files))
        base = {**os.environ, **(env or {})}
        process = subprocess.run(
            [sys.executable, main] if main.endswith(".py") else [rscript, "--vanilla", main],
            cwd=folder,
            env=calls.recording_environment(records, base=base) if recording else base,
            capture_output=True,
            text=True,
            timeout=300,
        )
        return process, list(calls.read_folder(records))

    return run
