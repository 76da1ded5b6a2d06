import contextlib
import shlex
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
import pytest

from crosscheck.engines.command import CommandEngine
from crosscheck.errors import InputError, UnavailableError
from crosscheck.families import lookup
from crosscheck.model.columns import from_rows

# Replies with x itself, and misbehaves where a = 2.
ADAPTER = """
import os, sys, time
for line in sys.stdin:
    id, name, x, a, b = line.split()
    if name != "beta_cdf":
        print("=", id, "skip", flush=True)
    elif a == "2":
        {mischief}
    else:
        print("=", id, x, flush=True)
"""
PYTHON = f"{shlex.quote(sys.executable)} -IS"


@pytest.fixture
def adapter(tmp_path):
    def write(mischief="pass", source=ADAPTER):
        path = tmp_path / "adapter.py"
        path.write_text(source.format(mischief=mischief))
        return f"{PYTHON} {shlex.quote(str(path))}"

    return write


def ask(command, shapes=(1, 2, 3), **options):
    a = np.array(shapes, dtype=float)
    with contextlib.closing(CommandEngine(command, **options)) as engine:
        engine.start()
        return engine.answer(lookup("beta_cdf"), {"x": 1 / (a + 1), "a": a, "b": a})


def assert_only_the_middle_case_is_lost(answers):
    np.testing.assert_array_equal(answers.values["value"], [0.5, np.nan, 0.25])
    assert [*answers.troubles, *answers.unanswered] == [1]


def assert_ended(pid_file):
    for pid in map(int, pid_file.read_text().split()):
        with contextlib.suppress(psutil.NoSuchProcess):
            process = psutil.Process(pid)
            for _ in range(100):
                if process.status() == psutil.STATUS_ZOMBIE:
                    break
                psutil.wait_procs([process], timeout=0.1)
            assert process.status() == psutil.STATUS_ZOMBIE


def test_more_cases_than_a_pipe_holds_come_back_exactly(adapter):
    shapes = np.arange(3.0, 10_000)
    np.testing.assert_array_equal(ask(adapter(), shapes).values["value"], 1 / (shapes + 1))


def test_noise_on_both_streams_is_ignored(adapter):
    noise = (
        'print("== x = 1\\n" * 30000); print("w" * 300000, file=sys.stderr); print("=", id, x, flush=True)'
    )
    answers = ask(adapter(noise))
    assert answers.values["value"].tolist() == [1 / 2, 1 / 3, 1 / 4]


@pytest.mark.parametrize(
    ("mischief", "kind", "cause"),
    [
        ("os.kill(os.getpid(), 9)", "crash", "signal 9"),
        ("sys.exit(0)", "crash", "status 0"),
        ("1 / 0", "crash", "ZeroDivisionError"),
        ('print("=", id, x, end="", flush=True); sys.exit(3)', "crash", "status 3"),
        ('os.system("sleep 60 &"); sys.exit(3)', "crash", "status 3"),
        ("time.sleep(60)", "hang", "no reply"),
        ("pass", "hang", "no reply"),
        ('print("=", id, "error no convergence", flush=True)', "error", "no convergence"),
        ('big = b"x" * 2**27; time.sleep(60)', "memory", "100 MiB"),
    ],
)
def test_a_trouble_belongs_to_exactly_its_case(adapter, mischief, kind, cause):
    answers = ask(adapter(mischief), timeout=2 if kind == "hang" else 20, memory_limit=100 * 2**20)
    assert_only_the_middle_case_is_lost(answers)
    assert answers.troubles[1][0] == kind
    assert cause in answers.troubles[1][1]


@pytest.mark.parametrize(
    ("mischief", "cause"),
    [
        ('print("=", id, "skip", flush=True)', "skip"),
        ('print("=", id, x.replace(".", ","), flush=True)', "decimal comma"),
        ('print("=", id, x, x, flush=True)', "2 values"),
        ('print("=", int(id) + 1, x, flush=True)', "wrong id"),
        ('print("=", id, x)', "flush"),
        ('print("=", id, x, end="", flush=True)', "newline"),
        ('print("working...=", id, x, flush=True)', "new line"),
        ('while True: print("1" * 9999, end="")', "endless line"),
        ('while True: print("noise\\n" * 9999)', "flooded standard output"),
        ('while True: print("noise\\n" * 9999, file=sys.stderr)', "flooded standard error"),
    ],
)
def test_a_case_without_a_proper_reply_is_unanswered_with_the_cause(adapter, mischief, cause):
    answers = ask(adapter(mischief), timeout=20 if "while" in mischief else 2)
    assert_only_the_middle_case_is_lost(answers)
    assert cause in answers.unanswered[1]


def test_a_second_reply_is_not_taken_for_the_next_case(adapter):
    answers = ask(adapter('print(f"= {id} {x}\\n" * 2, flush=True)'))
    assert "wrong id" in answers.unanswered[2]


def test_an_exit_between_requests_is_not_blamed_on_the_next_case(adapter):
    answers = ask(adapter('print("=", id, x, flush=True); sys.exit()'))
    assert not answers.troubles
    assert "before it read the request" in answers.unanswered[2]


def test_a_crash_late_in_a_pipeline_is_a_crash(adapter):
    answers = ask(f"cat | {adapter('os.kill(os.getpid(), 9)')}", timeout=2)
    assert_only_the_middle_case_is_lost(answers)
    assert answers.troubles[1][0] == "crash"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("no-such-adapter", "not found"),
        ("true", "status 0"),
        ("sleep 60", "did not read its input"),
        ("cat", "no reply of the form"),
        ("yes", "flooded|did not read"),
        ("yes = 1 skip", "wrong id"),
        ("cat /dev/zero", "endless line"),
        ('read id rest; echo "= $id skip"', "go on reading"),
        ('while read id rest; do echo "= $id skip"; echo "= $id skip"; done', "reply once"),
        ('while read id rest; do echo "= $id skip"; done | tr a a', "flush"),
        ('while read id rest; do echo "= $id skip" >&2; done', "no reply of the form"),
    ],
)
def test_a_failed_start_names_the_cause(command, cause):
    with pytest.raises(UnavailableError, match=cause):
        CommandEngine(command, timeout=1).start()


def test_jobs_that_queue_behind_a_failed_start_share_it(tmp_path):
    engines = [CommandEngine(f"echo >> {tmp_path}/starts; cat", timeout=2) for _ in range(4)]
    with ThreadPoolExecutor(4) as jobs:
        failures = [start.exception() for start in [jobs.submit(engine.start) for engine in engines]]
    assert all("no reply" in str(failure) for failure in failures)
    assert (tmp_path / "starts").read_text() == "\n"


def test_a_slow_start_is_allowed_for(adapter):
    assert ask(f"sleep 2.5; {adapter()}", [1], timeout=2).values["value"][0] == 0.5


def test_endless_hangs_end_in_giving_up(adapter):
    answers = ask(adapter("time.sleep(60)"), [2] * 1000, timeout=0.5)
    assert len(answers.troubles) + len(answers.unanswered) == 1000
    assert "gave up" in answers.unanswered[999]


@pytest.mark.parametrize(("first", "crashes"), [(2, 200), (1, 209)])
def test_crashes_end_in_giving_up_only_if_nothing_else_ever_came(first, crashes):
    script = 'while read id name x a b; do [ "$a" = 2 ] && exit 3; echo "= $id $x"; done'
    answers = ask(script, [first] + [2] * 209, timeout=60)
    assert len(answers.troubles) == crashes


def test_a_broken_protocol_is_not_tried_for_ever(adapter, tmp_path):
    starts = tmp_path / "starts"
    answers = ask(f"echo >> {starts}; " + adapter('print("= 0", x, flush=True)'), [2] * 1000)
    assert len(answers.unanswered) == 1000
    assert len(starts.read_text()) < 10


def test_an_adapter_that_cannot_start_again_leaves_the_rest_unanswered(adapter, tmp_path):
    answers = ask(f"mkdir {tmp_path}/once && {adapter('sys.exit(1)')}")
    assert list(answers.troubles) == [1]
    assert "at start-up" in answers.unanswered[2]


@pytest.mark.parametrize("mischief", ['print("=", id, x, flush=True)', "sys.exit(1)"])
def test_wrappers_leave_nothing_running(adapter, tmp_path, mischief):
    pids = tmp_path / "pids"
    ask(f"sleep 60 & echo $! >> {pids}; setsid sleep 60 & echo $! >> {pids}; {adapter(mischief)}")
    assert_ended(pids)


def test_abort_ends_a_wait_for_good(adapter):
    engine = CommandEngine(adapter("time.sleep(600)"), timeout=600)
    engine.start()
    threading.Timer(0.2, engine.abort).start()
    with pytest.raises(UnavailableError, match="stopped"):
        engine.answer(lookup("beta_cdf"), dict.fromkeys("xab", np.array([2.0, 2.0])))
    engine.close()


@pytest.mark.parametrize(("command", "timeout"), [(" ", 1), ("cat", 0), ("cat", float("nan"))])
def test_bad_arguments_are_refused(command, timeout):
    with pytest.raises(InputError):
        CommandEngine(command, timeout=timeout)


def test_samples_come_after_their_lengths_even_if_they_overfill_the_pipe(adapter):
    source = """
import sys
for line in sys.stdin:
    id, name, *words = line.split()
    m = int(words[0])
    print("=", id, *([words[m], words[m + 1]] if name == "ks_test" else ["skip"]), flush=True)
"""
    rows = [{"x": [1.5, 2], "y": [3]}, {"x": (np.arange(30_000) / 7).tolist(), "y": [1, 2]}] * 2
    with contextlib.closing(CommandEngine(adapter(source=source))) as engine:
        answers = engine.answer(lookup("ks_test"), from_rows("xy", rows))
    assert answers.values["statistic"].tolist() == [2, 29_999 / 7] * 2
    assert answers.values["p_value"].tolist() == [1, 2] * 2
