"""The exit status and the messages hold whatever the surroundings are."""

import contextlib
import os
import pty
import re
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
        (f"yes [ | head -9999 | sed 1s/^/x=/ >b; {COMMAND} {GATE} --baseline b", 2, "not valid TOML"),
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


def test_a_narrow_terminal_gets_whole_numbers_and_a_replay_line_that_can_be_pasted(tmp_path):
    (tmp_path / "t.csv").write_text(
        "k,n,level,lower,upper\n123456,1234567,0.95,0.01234567891,0.98765432198\n"
    )
    command = [*shlex.split(COMMAND), "gate", "clopper_pearson", "--table", "t.csv"]
    ours, theirs = pty.openpty()
    env, shown = os.environ | {"COLUMNS": "60", "TERM": "xterm"}, b""
    with subprocess.Popen(command, cwd=tmp_path, env=env, stdout=theirs), contextlib.suppress(OSError):
        os.close(theirs)
        while chunk := os.read(ours, 4096):
            shown += chunk
    os.close(ours)
    lines = re.sub(r"\x1b\[[0-9;]*m", "", shown.decode()).splitlines()
    assert [line.split()[0] for line in lines if len(line) > 60] == ["replay"]
    assert "clopper_pearson" in lines
    assert any("upper=0.98765432198" in line for line in lines)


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
