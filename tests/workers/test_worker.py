import os
import signal
import subprocess
import sys

import psutil
import pytest

from crosscheck.errors import UnavailableError
from crosscheck.workers import r_install
from crosscheck.workers.r import r_version, r_worker
from crosscheck.workers.worker import Worker, WorkerError

SCRIPT = """
import ctypes, os, subprocess, sys, time
def echo(value): print("noise" * 50000); return value
def error(): raise ValueError("two\\nlines")
def crash(): ctypes.string_at(0)
def leave(): print("goodbye", flush=True); os._exit(0)
def hang(): time.sleep(600)
def chatter():
    while True: print("x" * 1000)
def memory(): hoard = b"x" * 300_000_000; time.sleep(600)
def child(): return subprocess.Popen(["sleep", "600"]).pid, os.environ["TMPDIR"]
def silent(): print("Fatal error: the cause\\na dump", flush=True); raise StopIteration
def c_calls_of_a_view():
    from rpy2 import rinterface
    vector, called = rinterface.FloatSexpVector([1.0, 2.0]), []
    sys.setprofile(lambda _, event, function: event == "c_call" and called.append(function.__name__))
    view = vector.memoryview()
    sys.setprofile(None)
    return view.tolist(), called
def r(code):
    from rpy2 import rinterface
    return list(rinterface.evalr(code))
"""


@pytest.fixture
def script(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    return tmp_path / "script.py"


@pytest.mark.parametrize(
    ("function", "seconds", "kind", "message"),
    [
        ("error", 60, "error", "ValueError: two lines"),
        ("silent", 60, "error", "StopIteration: Fatal error: the cause$"),
        ("crash", 60, "crash", "killed by signal 11"),
        ("leave", 60, "crash", "exited with status 0: goodbye"),
        ("hang", 0.3, "hang", "no answer in 0.3 s"),
        ("chatter", 0.3, "hang", "no answer"),
        ("memory", 60, "memory", "over 200 MiB"),
    ],
)
def test_a_failure_is_named_and_the_next_call_works(script, function, seconds, kind, message):
    with Worker("it", memory_limit=200 * 2**20) as worker:
        with pytest.raises(WorkerError, match=message) as caught:
            worker.call(f"{script}:{function}", seconds=seconds)
        assert caught.value.kind == kind
        assert worker.call(f"{script}:echo", [1, "é"], seconds=60) == [1, "é"]


def test_closing_ends_grandchildren_and_removes_the_temporary_folder(script):
    with Worker("it") as worker:
        pid, scratch = worker.call(f"{script}:child", seconds=60)
        grandchild = psutil.Process(pid)
    assert not psutil.wait_procs([grandchild], timeout=10)[1] or grandchild.status() == psutil.STATUS_ZOMBIE
    assert not os.path.exists(scratch)  # noqa: PTH110


def test_a_busy_worker_does_not_outlive_a_killed_parent(script, survivors):
    program = (
        "from crosscheck.workers.worker import Worker; w = Worker('it');"
        f"w.call('{script}:child', seconds=60); print(flush=True); w.call('{script}:hang', seconds=600)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", program], env=os.environ | survivors.env, stdout=-1
    ) as parent:
        parent.stdout.readline()
        assert len(survivors.now()) >= 3
        parent.send_signal(signal.SIGKILL)
    assert not survivors()


def test_a_failed_setup_makes_the_worker_unavailable(script):
    with pytest.raises(UnavailableError, match="it did not start: ValueError"):
        Worker("it", setup=[(f"{script}:error", ())]).start()


def test_r_ignores_the_user_s_profile_and_locale(script, tmp_path, monkeypatch):
    (tmp_path / ".Rprofile").write_text("qbeta <- function(...) 0; options(OutDec = ',')")
    (tmp_path / ".Renviron").write_text("FROM_RENVIRON=yes")
    for name in ("R_PROFILE", "R_PROFILE_USER"):
        monkeypatch.setenv(name, str(tmp_path / ".Rprofile"))
    for name, value in {"HOME": tmp_path, "LC_ALL": "de_DE.UTF-8", "LANGUAGE": "de"}.items():
        monkeypatch.setenv("CROSSCHECK_HOME", str(r_install.home()))
        monkeypatch.setenv(name, str(value))
    code = """c(format(qbeta(0.5, 2, 2)), Sys.getenv('FROM_RENVIRON'),
                tryCatch(log('a'), error = conditionMessage))"""
    with r_worker(cwd=tmp_path) as worker:
        assert worker.call(f"{script}:r", code, seconds=60) == [
            "0.5",
            "",
            "non-numeric argument to mathematical function",
        ]


@pytest.mark.parametrize("name", ["a b", 'a"b', "caf\udce9"])
def test_r_starts_in_any_folder_and_with_any_tmpdir(script, tmp_path, monkeypatch, name):
    (folder := tmp_path / name).mkdir()
    (folder / "here").touch()
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    monkeypatch.setenv("SOME_FOLDER", str(folder))
    with r_worker(cwd=folder) as worker:
        assert worker.call(f"{script}:r", "list.files()", seconds=60) == ["here"]


def test_reading_a_vector_avoids_the_rpy2_call_that_aborts_python_3_11(script):
    with r_worker() as worker:
        values, called = worker.call(f"{script}:c_calls_of_a_view", seconds=60)
    assert values == [1.0, 2.0]
    assert "cast" in called
    assert "memoryview_swapstrides" not in called


def test_quitting_r_is_a_crash_and_r_comes_back(script):
    with r_worker() as worker:
        with pytest.raises(WorkerError) as caught:
            worker.call(f"{script}:r", "q('no')", seconds=60)
        assert caught.value.kind == "crash"
        assert r_version(worker).startswith("4.")
