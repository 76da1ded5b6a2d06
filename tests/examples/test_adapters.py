"""Every example adapter goes through the real gate."""

import json
import os
import shlex
import shutil
import subprocess
import sys

import pytest

from crosscheck.workers import r_install

MODEST = ("--cases", 100, "--jobs", 1, "--json", "-")


@pytest.fixture
def examples(root):
    return root / "examples/adapters"


def tool(name):
    if not shutil.which(name):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return name


def assert_sound(cli, quantities, *source):
    result = cli("gate", *quantities.split(), *source, *MODEST)
    assert result.returncode == 0, result.stderr
    checks = json.loads(result.stdout)["checks"]
    assert len(checks) == 2 * len(quantities.split())
    assert all(check["certified"] == check["cases"] > 100 for check in checks)


def test_javascript(cli, examples):
    command = shlex.join([tool("node"), str(examples / "adapter.js")])
    assert_sound(cli, "beta_pdf beta_cdf beta_quantile binom_pmf binom_sf", "--command", command)


def test_c(cli, examples, tmp_path):
    subprocess.run(
        [tool("cc"), "-O2", "-Wall", "-Werror", examples / "adapter.c", "-o", tmp_path / "c"], check=True
    )
    assert_sound(cli, "binom_cdf", "--command", "./c")


def test_java(cli, examples):
    assert_sound(
        cli, "betabinom_moments", "--command", shlex.join([tool("java"), str(examples / "Adapter.java")])
    )


def test_r(cli, examples):
    command = shlex.join([str(r_install.installed(None) / "bin/Rscript"), str(examples / "adapter.R")])
    assert_sound(cli, "beta_cdf", "--command", command)


def test_python(cli, examples):
    command = shlex.join([sys.executable, str(examples / "adapter.py")])
    assert_sound(cli, "wald wilson rank_sum_test_normal", "--command", command)


def test_python_functions(cli, examples):
    assert_sound(cli, "betabinom_moments t_test_welch", "--python", examples / "functions.py")


def test_r_functions(cli, examples):
    assert_sound(cli, "wald t_test_welch", "--r", examples / "functions.R")


def test_the_textbook_integral_fails(cli, examples):
    result = cli("gate", "prob_b_beats_a", "--python", examples / "textbook_integral.py", *MODEST)
    worst = json.loads(result.stdout)["findings"][0]
    assert (result.returncode, worst["kind"], worst["changes_decision"]) == (1, "wrong_value", True)
