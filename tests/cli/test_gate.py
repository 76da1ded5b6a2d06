import json
import shlex

import pytest

QUICK = ("--regime", "classroom", "--cases", "100")
MODULE = """
import os, time
from scipy.special import betainc
def beta_cdf(x, a, b):
    value = betainc(a, b, x)
    return {}
"""


@pytest.fixture
def gate(cli, tmp_path):
    def run(expression, *options):
        (tmp_path / "mine é.py").write_text(MODULE.format(expression))
        result = cli("gate", "beta_cdf", "--python", "mine é.py", *QUICK, "--json", "-", *options)
        return json.loads(result.stdout) | {"text": result.stderr}

    return run


def test_a_sound_module_passes_with_every_case_certified(gate):
    report = gate("value")
    (check,) = report["checks"]
    assert (report["status"], check["certified"], check["digits"]) == (0, check["cases"], 6)


def test_after_accept_the_same_fault_passes_and_a_new_one_fails(gate, cli):
    fault = "value * (0.999 if a > 700 else 1)"
    assert gate(fault, "--accept", "known to us")["status"] == 0
    assert gate(fault)["findings"][0]["reason"] == "known to us"
    report = gate(f"{fault} * (0.999 if b == 12 else 1)")
    assert report["status"] == 1
    assert "b = 12" in report["findings"][0]["region"]
    replay = cli(*shlex.split(report["findings"][0]["reproduce"])[1:], "--json", "-")
    assert json.loads(replay.stdout)["engines"]["function"]["verdict"] == "wrong_value"
    assert len(gate("value")["fixed"]) == 1


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("float(f'{value:.5g}')", "too few digits: the answers are right to 5 significant digits"),
        ("round(value, 8)", "too few digits: the answers are right to 8 decimal places"),
        ("betainc(b, a, x)", "swapped arguments: the answers are right for a and b exchanged"),
        ("1 - value", "wrong tail"),
        ("float(__import__('numpy').float32(value))", "single-precision"),
    ],
)
def test_the_usual_mistakes_are_named(gate, expression, cause):
    assert cause in gate(expression, "--cases", "0")["text"]


@pytest.mark.parametrize(
    "expression", ["value * (value > 1e-30)", "1 - (1 - value)", "1.0 if 0.9999 < value else value"]
)
def test_underflow_and_cancellation_are_not_blamed_on_printing_or_swapping(gate, expression):
    findings = gate(expression, "--cases", "0")["findings"]
    assert {finding["cause"] for finding in findings} == {None}


def test_errors_that_would_change_a_decision_come_first(gate):
    findings = gate("value * (1e-3 if value < 1e-50 else 0.5 if b == 12 else 1)", "--cases", "0")["findings"]
    assert [finding["changes_decision"] for finding in findings][:2] == [True, False]
    assert findings[0]["args"]["b"] == 12


def test_a_crash_and_a_hang_are_findings_for_their_cases_alone(gate):
    faults = "os.abort() if (x, a, b) == (0, 1, 1) else time.sleep(600) if (x, a, b) == (1, 1, 1) else value"
    report = gate(faults, "--timeout", "5")
    assert {f["kind"]: f["args"]["x"] for f in report["findings"]} == {"crash": 0, "hang": 1}
    assert report["checks"][0]["certified"] == report["checks"][0]["cases"] - report["checks"][0]["failed"]


@pytest.mark.parametrize(
    ("option", "name", "text", "message"),
    [
        ("--python", "m.py", "def other(): pass", "no function named beta_cdf"),
        ("--python", "m.py", "def (", "SyntaxError"),
        ("--python", "m.py", "raise SystemExit(0)", "exited with status 0"),
        ("--python", "no_such_module", None, "No module named"),
        ("--r", "m.R", "other <- 1", "no function named beta_cdf"),
        ("--r", "m.R", "beta_cdf <- function(", "unexpected end of input"),
    ],
)
def test_source_that_cannot_be_loaded_is_not_a_pass(cli, tmp_path, option, name, text, message):
    if text:
        (tmp_path / name).write_text(text)
    result = cli("gate", "beta_cdf", option, name)
    assert result.returncode == 2
    assert message in result.stdout


def test_an_r_file_may_return_outputs_by_name_and_its_errors_are_findings(cli, tmp_path):
    (tmp_path / "it's é.R").write_text("""jeffreys <- function(k, n, level) {
      if (n == 13) stop("unlucky")
      c(upper = qbeta((1 - level) / 2, k + 0.5, n - k + 0.5, lower.tail = FALSE),
        lower = qbeta((1 - level) / 2, k + 0.5, n - k + 0.5))
    }""")
    (finding,) = json.loads(cli("gate", "jeffreys", "--r", "it's é.R", *QUICK, "--json", "-").stdout)[
        "findings"
    ]
    assert (finding["kind"], finding["region"], finding["message"]) == (
        "error",
        "n = 13",
        "RCallError: unlucky",
    )


TABLE = "x,a,b,value\n0.5,2,3,0.6875\n0.25,1,1,0.25\n"


@pytest.mark.parametrize(
    ("more", "status", "message"),
    [
        ("", 0, "PASSED"),
        ("0.5,2,3,0.6876\n", 1, "rows       4"),
        ("0.5,2,3,NA\n", 1, "NaN in 1 case"),
        ("0.5,2,3,\n", 2, "row 4"),
        ("1.5,2,3,1\n", 2, "row 4: x must be from 0 to 1"),
        ("0.3,2.5,3,0.2412\n0.4,2.5,3,0.4124\n", 1, "too few digits"),
    ],
)
def test_a_table_is_judged_row_by_row(cli, tmp_path, more, status, message):
    (tmp_path / "t.csv").write_text(TABLE + more)
    result = cli("gate", "beta_cdf", "--table", "t.csv")
    assert result.returncode == status
    assert message in result.stdout


def test_a_table_s_accepted_row_excuses_no_other(cli, tmp_path):
    (tmp_path / "t.csv").write_text(TABLE + "0.5,4,4,0.6\n")
    for options in (("--accept", "typo"), ()):
        assert cli("gate", "beta_cdf", "--table", "t.csv", *options).returncode == 0
    (tmp_path / "t.csv").write_text(TABLE + "0.5,4,4,0.6\n0.5,5,5,0.6\n")
    assert cli("gate", "beta_cdf", "--table", "t.csv").returncode == 1
    (tmp_path / "t.csv").write_text(TABLE + "0.5,4,4,0.5\n")
    assert "Fixed" in cli("gate", "beta_cdf", "--table", "t.csv").stdout


def test_a_table_with_no_usable_row_is_not_a_pass(cli, tmp_path):
    (tmp_path / "t.csv").write_text("x,a,b,value\n2,2,3,0.6875\n")
    assert cli("gate", "beta_cdf", "--table", "t.csv").returncode == 2


def test_a_table_s_accepted_rows_do_not_excuse_a_row_between_them(cli, tmp_path):
    def gate(middle, *options):
        (tmp_path / "t.csv").write_text(f"x,a,b,value\n0.2,1,1,0.1\n0.6,1,1,0.3\n0.4,1,1,{middle}\n")
        return cli("gate", "beta_cdf", "--table", "t.csv", *options).returncode

    assert [gate(0.4, "--accept", "typos"), gate(0.4), gate(0.2)] == [0, 0, 1]


def test_a_repeated_row_is_fixed_once_every_copy_is(cli, tmp_path):
    def gate(first, second, *options):
        (tmp_path / "t.csv").write_text(f"x,a,b,value\n0.2,1,1,{first}\n0.2,1,1,{second}\n")
        result = cli("gate", "beta_cdf", "--table", "t.csv", *options)
        return result.returncode, "Fixed" in result.stdout

    assert gate(0.2, 0.1, "--accept", "typo") == gate(0.2, 0.1) == (0, False)
    assert (gate(0.1, 0.1), gate(0.2, 0.2)) == ((1, False), (0, True))
