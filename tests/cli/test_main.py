"""The exit status and the messages hold whatever the surroundings are."""

import os
import shlex
import signal
import subprocess
import sys
import time

import pytest

COMMAND = f"{shlex.quote(sys.executable)} -m crosscheck"
GATE = "gate beta_cdf --table t.csv"


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        (f"{COMMAND} {GATE} <&- >&- 2>&-", 0, ""),
        (f"{COMMAND} run nothing 2>&-", 2, ""),
        (f"{COMMAND} run nothing 2>/dev/full", 2, ""),
        (f"{COMMAND} --help >/dev/full", 2, "No space left on device"),
        (f"{COMMAND} {GATE} >/dev/full", 2, "No space left on device"),
        (f"mkdir gone; cd gone; rmdir ../gone; {COMMAND} list", 2, "the working folder no longer exists"),
        (f"echo 'raise KeyError' | tee typer.py >random.py; {COMMAND} {GATE}", 0, ""),
        (f"{COMMAND} {GATE} --baseline /dev/zero", 2, "over the limit of 5 MiB"),
        (f"{COMMAND} gate beta_cdf --table /dev/zero", 2, "over the limit of 256 MiB"),
    ],
    ids=lambda value: str(value).replace(COMMAND, "crosscheck"),
)
def test_odd_surroundings_give_the_right_status_and_at_most_one_line(tmp_path, line, status, message):
    (tmp_path / "t.csv").write_text("x,a,b,value\n0.5,2,3,0.6875\n")
    result = subprocess.run(line, shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (status, bool(message)), result.stderr
    assert message in result.stderr


@pytest.mark.parametrize(("argument", "status"), [("list", 0), ("--help", 2)])
def test_a_reader_that_has_left_is_not_a_finding(argument, status):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(f"{COMMAND} {argument}", shell=True, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (status, b"")


def test_repeated_signals_do_not_leave_it_waiting_for_a_busy_worker(tmp_path, survivors):
    (tmp_path / "slow.py").write_text("import time; open('began', 'w'); time.sleep(100); open('ended', 'w')")
    command = [*shlex.split(COMMAND), "gate", "beta_cdf", "--python", "slow.py", "--jobs", "2"]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | survivors.env, stderr=-1) as process:
        while process.poll() is None and not (tmp_path / "began").exists():
            time.sleep(0.05)
        for _ in range(50):
            process.send_signal(signal.SIGTERM)
            time.sleep(0.0001)
        assert process.stderr.read() == b"crosscheck: interrupted\n"
    assert not (tmp_path / "ended").exists()
    assert not survivors()
