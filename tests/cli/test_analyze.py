import json
import re

import pytest


def cell(done, label):
    return re.search(rf"^  {re.escape(label)}  +(.*)$", done.stdout, re.MULTILINE)[1]


def test_the_interval_is_right_whatever_scipy_says(cli, tmp_path):
    from scipy.stats import beta

    done = cli("analyze", "999/10118", "--json", "out.json")
    assert (done.returncode, cell(done, "95% equal-tailed")) == (0, "0.09308 to 0.1047")
    engines = json.loads((tmp_path / "out.json").read_text())["engines"]
    faulty = abs(beta.ppf(0.975, 1000, 9120) - 0.1047025453204122) > 1e-7
    assert (engines["python"]["verdict"], engines["r"]["verdict"]) == (
        "wrong" if faulty else "right",
        "right",
    )
    assert ("gives a wrong credible interval" in done.stdout) == faulty


def test_a_missing_r_is_named_and_changes_nothing(cli, tmp_path):
    done = cli("analyze", "18/120", env={"CROSSCHECK_HOME": str(tmp_path)})
    assert (done.returncode, cell(done, "mean")) == (0, "0.1557")
    assert "R was not compared" in done.stdout


def test_a_large_test_on_which_the_textbook_integral_fails(cli):
    assert (
        cell(cli("analyze", "3000/100000", "--versus", "3100/100000", "--no-engines"), "P(B > A)") == "0.9032"
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "exactly one way"),
        ("1/2 --sequence 01", "exactly one way"),
        ("18", "successes/trials"),
        ("121/120", "must not exceed"),
        ("1.5/3", "whole number"),
        ("1/1e14", "from 0 to 1e+13"),
        ("--sequence 012", "item 3 is '2'"),
        ("1/2 --prior 0,1", "the prior's a must be"),
        ("1/2 --prior 0,5,0,5", "a prior is A,B"),
        ("1/2 --level 95", "write 95% or 0.95"),
        ("1/2 --above nan", "above must be"),
        ("1/2 --plot p.jpg", "ends in .png"),
        ("1/2 --plot p.png --panel arms", "needs two groups"),
        ("1/2000 --masses", "give --future"),
        ("1/2 --group arm", "need --csv"),
        ("--csv none.csv", "cannot read none.csv"),
        ("--csv t.csv --json t.csv", "the table being read"),
    ],
)
def test_bad_input_gets_one_line(cli, tmp_path, arguments, message):
    (tmp_path / "t.csv").write_text("y\n1\n")
    done = cli("analyze", *arguments.split(), "--no-engines")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


def test_the_columns_that_were_read_are_named_first(cli, tmp_path):
    (tmp_path / "t.csv").write_text("arm,Y,N\nA,10,90\nB,20,80\n")
    done = cli("analyze", "--csv", "t.csv", "--successes", "Y", "--failures", "N", "--no-engines")
    assert done.stdout.startswith("Read from t.csv: successes in 'Y', failures in 'N', groups in 'arm'.\n")
