"""Snapshots that version 0.1.0 wrote stay valid."""

import runpy
import shutil
from pathlib import Path

import pytest

from crosscheck.parity import SnapshotError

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


def test_with_r_a_port_is_held_to_rs_answer_for_na_and_not_to_the_recorded_one_for_nan(tmp_path):
    shutil.copy(FOLDER / "nan_as_a_group.json", tmp_path)
    RELEASED["run"]("nan_as_a_group", tmp_path, lambda data: data.x.nunique())
    with pytest.raises(AssertionError):
        RELEASED["run"]("nan_as_a_group", tmp_path)


def test_a_recording_of_a_broken_r_is_stale(tmp_path, without_r):
    shutil.copy(FOLDER / "both_broken.json", tmp_path)
    without_r()
    with pytest.raises(SnapshotError, match=r"R was broken .*no package"):
        RELEASED["run"]("both_broken", tmp_path)
