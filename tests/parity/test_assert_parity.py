import math
import os
import subprocess
import sys
import warnings

import numpy as np
import pytest
from hypothesis import assume
from hypothesis import strategies as st

import crosscheck
from crosscheck.errors import CrosscheckError, InputError, UnavailableError

K = {"k": st.integers(0, 1000)}


def test_a_failure_is_shrunk_and_shows_field_values_warnings_and_code(r, tmp_path):
    source = tmp_path / 'my "stats".R'
    source.write_text(
        'f <- function(k, rate) { if (k > 36) warning("large k"); list(n = k, mean = k * rate) }'
    )

    def port(k, rate):
        return {"n": k, "mean": min(k, 36) * rate}

    with pytest.raises(AssertionError) as failure:
        crosscheck.assert_parity(port, crosscheck.r_function("f", source=source), {**K, "rate": st.just(0.1)})
    message = str(failure.value)
    assert failure.value.inputs == {"k": 37, "rate": 0.1}
    for part in ("k = 37", "result['mean']", "python  3.6", "r       3.7", "R warned: large k"):
        assert part in message
    python_lines, r_lines = message.split("In Python:\n")[1].split("In R:\n")
    assert eval(python_lines.strip(), {"port": port}) == port(37, 0.1)
    assert r("function(code) suppressWarnings(eval(parse(text = code)))")(r_lines) == {
        "n": 37,
        "mean": 37 * 0.1,
    }


def test_a_difference_late_in_the_run_is_found(r):
    seen = []

    def note(k):
        seen.append(k)
        return k

    crosscheck.assert_parity(note, r("function(k) k"), K)
    assert len(seen) == 200
    for rare in (seen[7], seen[8], seen[135], seen[136], seen[-1]):
        with pytest.raises(AssertionError, match=f"k = {rare}"):
            crosscheck.assert_parity(lambda k: k, r(f"function(k) k + (k == {rare})"), K)


def test_an_error_on_one_side_is_a_failure(r):
    with pytest.raises(AssertionError, match=r"(?s)k = 11.*Only R raised.*too many"):
        crosscheck.assert_parity(lambda k: k, r('function(k) if (k > 10) stop("too many") else k'), K)
    with pytest.raises(AssertionError, match=r"(?s)k = 0.*Only Python raised.*ZeroDivisionError"):
        crosscheck.assert_parity(lambda k: 1 / k, r("function(k) 1 / k"), K)


def test_errors_on_both_sides_agree_but_are_not_enough(r):
    root = r("function(k) { stopifnot(k >= 0); sqrt(k) }")
    summary = crosscheck.assert_parity(lambda k: math.sqrt(k), root, {"k": st.integers(-3, 4)})
    assert (summary.compared, summary.both_raised) == (5, 3)
    with pytest.raises(CrosscheckError, match="both sides raised an error on all 3 inputs"):
        crosscheck.assert_parity(lambda k: math.sqrt(k), root, {"k": st.integers(-3, -1)})


def test_a_python_warning_is_not_an_error_even_where_warnings_are(r):
    def noisy(k):
        warnings.warn("careful", stacklevel=1)
        return k

    with warnings.catch_warnings(action="error"):
        crosscheck.assert_parity(noisy, r("function(k) k"), K, examples=5)


def test_assume_rejects_an_input(r):
    crosscheck.assert_parity(lambda k: assume(k % 2) and 1, r("function(k) k %% 2"), K)
    with pytest.raises(InputError, match="no input"):
        crosscheck.assert_parity(lambda k: assume(False), r("function(k) k"), K)


def test_listed_inputs_are_always_tried(r):
    with pytest.raises(AssertionError, match="k = 5000"):
        crosscheck.assert_parity(lambda k: min(k, 1000), r("function(k) k"), K, always=[{"k": 5000}])


def test_a_function_that_fails_only_once_still_fails(r):
    answers = iter([-1])
    with pytest.raises(AssertionError):
        crosscheck.assert_parity(lambda k: next(answers, k), r("function(k) k"), K)


@pytest.mark.parametrize(("body", "words"), [('q("no")', "exited"), ("repeat {}", "no answer")])
def test_an_r_that_stops_or_hangs_is_an_error_that_names_the_input(r, body, words):
    stuck = r(f"function(k) if (k == 2) {body} else k", timeout=1.5)
    with pytest.raises(CrosscheckError, match=rf"{words}.*f\(k=2\)"):
        crosscheck.assert_parity(lambda k: k, stuck, {"k": st.integers(0, 3)})
    assert stuck(k=1) == 1


def test_a_batch_that_r_answers_in_parts_is_checked_in_full(r):
    slow = r("function(k) { Sys.sleep(0.3); k }")
    assert crosscheck.assert_parity(lambda k: k, slow, K, examples=6).compared == 6


def test_no_r_is_an_error(r, without_r):
    without_r()
    with pytest.raises(UnavailableError, match="install-r"):
        crosscheck.assert_parity(lambda k: k, r("function(k) k"), K)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"inputs": {}}, "at least one"),
        ({"inputs": {"k": [1, 2]}}, "must be a Hypothesis strategy"),
        ({"inputs": {**K, "n": st.integers()}}, "do not fit"),
        ({"inputs": {"k": st.integers(5, 1)}}, "not valid"),
        ({"inputs": {"k": st.nothing()}}, "no input"),
        ({"r": abs}, "r_function"),
        ({"python": 3}, "Python function"),
        ({"digits": 0}, "digits"),
        ({"digits": math.nan}, "digits"),
        ({"zero": math.inf}, "zero"),
        ({"examples": 0}, "examples"),
        ({"always": [{"n": 1}]}, "always"),
    ],
)
def test_bad_arguments_are_named(r, change, words):
    with pytest.raises(InputError, match=words):
        crosscheck.assert_parity(**{"python": lambda k: k, "r": r("function(k) k"), "inputs": K, **change})


SUITE = """
import os, pathlib, psutil, pytest, crosscheck
from hypothesis import strategies as st

@pytest.mark.parametrize("copy", range(6))
def test_port(copy):
    def my_fn(k, rate):
        return k * rate
    crosscheck.assert_parity(my_fn, crosscheck.r_function("my_fn", source="stats.R"),
        inputs={"k": st.integers(0, 50), "rate": st.floats(0.01, 0.99)}, examples=20, snapshot="shared.json")
    crosscheck.assert_parity(lambda x: len(x), crosscheck.r_function("nchar"), {"x": st.text()}, examples=20)
    (worker,) = [c for c in psutil.Process().children() if "serve.py" in " ".join(c.cmdline())]
    pathlib.Path(f"worker-{os.getpid()}-{worker.pid}").touch()
"""


def test_under_xdist_each_process_has_one_r_and_the_project_stays_clean(tmp_path):
    (tmp_path / "stats.R").write_text("my_fn <- function(k, rate) k * rate\n")
    (tmp_path / "test_port.py").write_text(SUITE)
    env = {name: value for name, value in os.environ.items() if not name.startswith(("HYPOTHESIS", "PYTEST"))}
    command = [sys.executable, "-B", "-m", "pytest", "-q", "-n2", "-pno:cacheprovider"]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert "6 passed" in done.stdout, done.stdout
    workers = {path.name for path in tmp_path.glob("worker-*")}
    assert len(workers) == 2
    assert {path.name for path in tmp_path.iterdir()} - workers == {"stats.R", "test_port.py", "shared.json"}


def test_a_lone_input_reaches_a_function_that_names_it_otherwise():
    data = st.lists(st.integers(0, 9), min_size=1)
    found = crosscheck.assert_parity(
        np.median, crosscheck.r_function("median"), {"x": data}, examples=np.int64(10), digits=np.int64(8)
    )
    assert found.compared == 10
