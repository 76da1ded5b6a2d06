"""Snapshots that version 0.1.0 wrote stay valid."""

import runpy
import shutil
from pathlib import Path

import pytest

FOLDER = Path(__file__).with_name("format_1")
RELEASED = runpy.run_path(str(FOLDER / "cases.py"))


@pytest.mark.parametrize("name", RELEASED["CASES"])
def test_it_passes_with_and_without_r_and_catches_a_wrong_port(name, tmp_path, without_r):
    file = Path(shutil.copy(FOLDER / f"{name}.json", tmp_path))
    assert '"format": 1' in file.read_text()
    assert not RELEASED["run"](name, tmp_path).replayed
    without_r()
    assert RELEASED["run"](name, tmp_path).replayed
    with pytest.raises(AssertionError, match="recorded from R"):
        RELEASED["run"](name, tmp_path, lambda **inputs: 0.125)
    assert file.read_bytes() == (FOLDER / file.name).read_bytes()
