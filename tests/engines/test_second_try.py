import sys
from contextlib import closing

import numpy as np
import pytest

from crosscheck.engines.command import CommandEngine
from crosscheck.engines.failure_budget import SECOND_TRIES
from crosscheck.engines.python import PythonModuleEngine
from crosscheck.engines.r import RFileEngine
from crosscheck.families import lookup

# Each process dies at a case that has a mark, and takes the mark with it.
PYTHON = """
import os, sys
def binom_pmf(k, n, p):
    if os.path.exists(mark := f"FOLDER/{k:.0f}"):
        os.remove(mark)
        os.kill(os.getpid(), 9)
    return k / 100
if __name__ == "__main__":
    for number, name, *words in map(str.split, sys.stdin):
        print("=", number, binom_pmf(*map(float, words)) if name == "binom_pmf" else "skip", flush=True)
"""
R = """
binom_pmf <- function(k, n, p) {
  if (file.exists(mark <- file.path("FOLDER", k))) {
    file.remove(mark)
    tools::pskill(Sys.getpid(), 9)
  }
  k / 100
}
"""
WAYS = {
    "python": ("code.py", PYTHON, lambda path: PythonModuleEngine(str(path), ["binom_pmf"])),
    "r": ("code.R", R, lambda path: RFileEngine(path, ["binom_pmf"])),
    "command": ("adapter.py", PYTHON, lambda path: CommandEngine(f"{sys.executable} {path}")),
}


def answers(folder, way, killed):
    name, source, engine = WAYS[way]
    (folder / name).write_text(source.replace("FOLDER", str(folder)))
    for k in killed:
        (folder / str(k)).touch()
    with closing(engine(folder / name)) as running:
        found = running.answer(
            lookup("binom_pmf"), {"k": np.arange(8.0), "n": np.full(8, 9.0), "p": np.full(8, 0.5)}
        )
    assert not any((folder / str(k)).exists() for k in killed)
    return found


@pytest.mark.parametrize("way", WAYS)
def test_a_case_whose_process_was_killed_once_is_judged_on_the_second_try(tmp_path, way):
    found = answers(tmp_path, way, [2])
    assert (found.troubles, found.values["value"].tolist()) == ({}, [k / 100 for k in range(8)])


def test_code_that_keeps_dying_at_random_is_not_forgiven(tmp_path):
    found = answers(tmp_path, "command", range(SECOND_TRIES + 1))
    assert {row: kind for row, (kind, _) in found.troubles.items()} == {SECOND_TRIES: "crash"}
