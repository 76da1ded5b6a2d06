import os
import subprocess
import sys
from collections import defaultdict
from dataclasses import replace

import numpy as np
import pytest

from crosscheck import calls
from crosscheck.calls.rulings import USUAL_TOLERANCE, certify_readings
from crosscheck.judge.verdicts import Verdict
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


@pytest.fixture(scope="session")
def labelled(record):
    """Runs a program whose lines end in `# right`, `# wrong` or `# unknown`, and holds each to its label.

    What is right must also turn wrong when any number that it rests on is moved.
    """

    def check(name, text):
        process, recorded = record({name: text})
        assert process.returncode == 0, process.stderr
        assert not [call.problem for call in recorded if call.problem]
        lines, found = text.splitlines(), defaultdict(set)
        for call in recorded:
            if call.place.file.endswith(name) and call.size:
                rulings = certify_call(call)
                found[lines[call.place.line - 1]] |= {_label(ruling) for ruling in rulings}
                for index, ruling in enumerate(rulings[:3]):
                    for field, _ in ruling.reading.fields.values() if _label(ruling) == "right" else ():
                        field = "rvalue" if field == "r_squared" else field
                        moved = np.nan_to_num(call.result[field], posinf=5, neginf=-5) * 1.001 + 1e-4
                        changed = replace(call, result={**call.result, field: moved.tolist()})
                        assert _label(certify_call(changed)[index]) == "wrong", (call, field)
        expected = {line: set(line.partition("  # ")[2].split()) for line in lines if "  # " in line}
        assert {line: found[line] for line in expected if found[line] != expected[line]} == {}

    return check


def certify_call(call):
    return certify_readings(list(calls.recognise(call)), USUAL_TOLERANCE)


def _label(ruling):
    return "unknown" if ruling.unknown else "right" if ruling.verdict is Verdict.CERTIFIED else "wrong"
