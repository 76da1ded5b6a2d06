"""Native Windows, simulated: its name for the platform, and none of the modules that only Unix has."""

import subprocess
import sys

import pytest

AS_WINDOWS = """
import runpy, sys
sys.platform = "win32"
sys.modules.update(dict.fromkeys(["fcntl", "resource", "pwd", "grp", "termios"]))
"""


def on_windows(code):
    return subprocess.run([sys.executable, "-P", "-c", AS_WINDOWS + code], capture_output=True, text=True)


@pytest.mark.parametrize(
    "way_in",
    [
        "from crosscheck.cli import main; main()",
        "runpy.run_module('crosscheck', run_name='__main__')",
        "import crosscheck",
        "from crosscheck.py_reference.comparison import prob_b_beats_a",
    ],
)
def test_every_way_in_asks_for_wsl_in_one_line(way_in):
    done = on_windows(way_in)
    [line] = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "")
    assert "needs WSL" in line


def test_a_program_can_go_on_without_crosscheck_and_keeps_its_own_tracebacks():
    done = on_windows("try: import crosscheck\nexcept ImportError as error: print(error)\n1 / 0")
    assert "needs WSL" in done.stdout
    assert done.returncode == 1
    assert "Traceback" in done.stderr and "ZeroDivisionError" in done.stderr
