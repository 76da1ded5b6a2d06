import json
import os
import shlex
import signal
import subprocess
import sys
import time

import psutil
import pytest

QUICK = ("--regime", "classroom", "--cases", "100")
COMMAND = [sys.executable, "-m", "crosscheck"]


def test_the_default_run_passes_with_the_repository_s_baseline(cli, root, tmp_path):
    result = cli("run", "--baseline", root / "crosscheck-baseline.toml", "--json", "report.json")
    report = json.loads((tmp_path / "report.json").read_text())
    assert result.returncode == 0, result.stdout
    assert "Known faults" in result.stdout and "flat_prior_predictive" in result.stdout
    assert (report["fixed"], report["undecided"]) == ([], [])
    assert all(check["certified"] + check["failed"] >= 20 for check in report["checks"])
    assert all(check["held"] for check in report["invariants"])
    assert sorted(path.name for path in tmp_path.iterdir()) == ["report.json"]


def test_the_generators_find_scipy_s_faults_and_clear_r(cli):
    result = cli("run", "beta_quantile", "betabinom_sf", "--no-fixtures", "--json", "-")
    findings = json.loads(result.stdout)["findings"]
    assert result.returncode == 1
    assert {finding["engine"] for finding in findings} == {"python"}
    quantile = next(f for f in findings if "a = 1000" in f["region"] and not f["invariant"])
    tail = next(f for f in findings if f["quantity"] == "betabinom_sf" and f["worst_digits"] == 0)
    for finding in (quantile, tail):
        assert finding["others"]["r"]["verdict"] == "right"
        replay = json.loads(cli(*shlex.split(finding["reproduce"])[1:], "--json", "-").stdout)
        assert replay["right"] == finding["right"]
        assert replay["engines"]["python"]["verdict"] == "wrong_value"


def test_the_report_does_not_depend_on_the_number_of_jobs(cli):
    one, three = (cli("run", "clopper_pearson", "--jobs", jobs, "--json", "-").stdout for jobs in (1, 3))
    assert json.loads(one)["findings"]
    assert one == three


@pytest.mark.parametrize("broken", [False, True], ids=["absent", "broken"])
def test_without_r_python_is_still_checked_and_the_status_says_so(cli, tmp_path, broken):
    if broken:
        (tmp_path / "r-4.5.3").mkdir()
        (tmp_path / "r-4.5.3" / "crosscheck-complete").touch()
    result = cli(
        "run", "wald", *QUICK, "--r-version", "4.5", "--json", "-", env={"CROSSCHECK_HOME": str(tmp_path)}
    )
    (check,) = json.loads(result.stdout)["checks"]
    assert result.returncode == 2
    assert (check["engine"], check["certified"]) == ("python", check["cases"])
    assert "R was not checked" in result.stderr and "crosscheck install-r" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run beta_quantil", "did you mean beta_quantile?"),
        ("run --regime huge", "unknown regime"),
        ("run --engine julia", "unknown engine"),
        ("run --cases -1", "cases must be from 0"),
        ("run --cases many", "whole number"),
        ("run --cases 1e20", "cases must be from 0"),
        ("run --digits 30", "digits must be from 1 to 15"),
        ("run --jobs 0", "jobs must be from 1"),
        ("run --seed -1", "seed must be from 0"),
        ("run --time soon", "a time looks like"),
        ("run --r-version new", "an R version looks like"),
        ("run --accept ' '", "needs a reason"),
        ("run --baseline absent.toml", "there is no baseline"),
        ("run --json absent/report.json", "there is no folder"),
        ("run --colour", "No such option"),
        ("eval binom_pmf k=5 n=4 p=0.5", "k must not exceed n"),
        ("eval beta_cdf x=0.5 a=-1 b=1", "a must be from"),
        ("eval wald k=1 n=4 level=95", "write 0.95"),
        ("eval wald k=1 n=1e14 level=0.9", "n must be a whole number from 1"),
        ("eval wald k=1 n=4", "missing: level"),
        ("eval wald 1 4 0.9", "name=value"),
        ("eval wald k=1 k=2 n=4 level=0.9", "given twice"),
        ("eval hpd_interval a=1 b=1 level=0.9", "not unique"),
        ("eval betabinom_pmf k=1 n=2 a=3 b=1 --invariant flat_prior_predictive", "does not apply"),
        ("gate beta_cdf", "exactly one of"),
        ("gate beta_cdf --python a.py --command b", "only one of"),
        ("gate beta_cdf --r absent.R", "there is no file"),
        ("list betta", "did you mean beta?"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(cli, arguments, message):
    result = cli(*shlex.split(arguments))
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr


def busy_run(survivors, tmp_path, *arguments):
    """A run, once its R worker has done some work."""
    env = os.environ | survivors.env | {"TMPDIR": str(tmp_path)}
    command = [*COMMAND, "run", "beta_quantile", "--regime", "classroom", *arguments]
    process = subprocess.Popen(command, env=env, cwd=tmp_path, stdout=-1, stderr=-1, text=True)
    while process.poll() is None:
        for child in survivors.now():
            try:
                if "R_HOME" in child.info["environ"] and child.cpu_times().user > 1.5:
                    return process, child
            except psutil.Error:
                continue
        time.sleep(0.05)
    pytest.fail(f"the run ended early: {process.communicate()}")


@pytest.mark.parametrize(
    ("jobs", "sign"), [("1", signal.SIGINT), ("2", signal.SIGINT), ("2", signal.SIGTERM)]
)
def test_ctrl_c_leaves_nothing_behind(survivors, tmp_path, jobs, sign):
    process, _ = busy_run(survivors, tmp_path, "--cases", "1e9", "--jobs", jobs)
    process.send_signal(sign)
    report, complaint = process.communicate(timeout=60)
    assert complaint == "crosscheck: interrupted\n"
    assert "this report is incomplete" in report and "PASSED" not in report
    assert process.returncode == 130
    assert not survivors.now()
    assert not list(tmp_path.iterdir())


def test_an_r_worker_killed_midway_loses_no_case(survivors, tmp_path):
    process, r = busy_run(
        survivors, tmp_path, "--cases", "3e6", "--jobs", "1", "--digits", "6", "--json", "-"
    )
    r.kill()
    checks = json.loads(process.communicate(timeout=600)[0])["checks"]
    assert process.returncode == 0
    assert [check["certified"] + check["agreed"] for check in checks] == [checks[0]["cases"]] * 2


def test_a_closed_pipe_does_not_change_the_status(tmp_path):
    with subprocess.Popen([*COMMAND, "run", "wald", *QUICK], cwd=tmp_path, stdout=-1, stderr=-1) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_full_disk_is_named_and_is_not_a_pass(cli):
    result = cli("run", "wald", *QUICK, "--json", "/dev/full")
    assert result.returncode == 2
    assert "No space left" in result.stderr


def test_a_hunt_adds_cases_until_its_time_is_up(cli):
    began = time.monotonic()
    plain = cli("run", "wald", *QUICK, "--engine", "r", "--json", "-")
    longer = f"{3 * (time.monotonic() - began) + 2:.0f}s"
    hunted = cli("run", "wald", *QUICK, "--engine", "r", "--json", "-", "--time", longer)
    assert json.loads(hunted.stdout)["checks"][0]["cases"] > json.loads(plain.stdout)["checks"][0]["cases"]
