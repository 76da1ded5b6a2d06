import json
import shlex
import sys

import numpy as np
import pytest

POSTERIOR = ("gate", "posterior", "--draws", "draws.csv", "--data", "6/15")


@pytest.fixture(autouse=True)
def draws(tmp_path):
    np.savetxt(tmp_path / "draws.csv", np.random.default_rng(1).beta(7, 10, 4000))


@pytest.fixture
def adapter(root):
    return lambda draws: shlex.join(
        [sys.executable, str(root / "examples/simulation/ab_test.py"), str(draws)]
    )


def test_a_pass_states_the_false_alarm_rate_and_the_visible_bias(cli, adapter):
    simulated = ("gate", "prob_b_beats_a", "--command", adapter(1000), "--simulated", "1e3", "--cases", 10)
    for arguments in (simulated, (*POSTERIOR, "--prior", "1,1")):
        result = cli(*arguments, "--json", "-")
        document = json.loads(result.stdout)
        assert (result.returncode, document["format"], document["findings"]) == (0, 1, [])
        assert all(check["cases"] == check["certified"] > 0 for check in document["checks"])
        assert document["sampler"]["false_alarm_rate"] == 1e-6
        assert f"could have seen: {document['sampler']['smallest_visible_bias']:.2g}" in result.stderr
        assert "1e-06" in result.stderr


def test_a_finding_can_be_replayed(cli, adapter):
    simulated = ("gate", "prob_b_beats_a", "--command", adapter(3), "--simulated", 100_000, "--cases", 10)
    for arguments in (simulated, (*POSTERIOR, "--prior", "1,4")):
        result = cli(*arguments, "--json", "-")
        finding = json.loads(result.stdout)["findings"][0]
        assert (result.returncode, finding["kind"], finding["known"]) == (1, "wrong_value", False)
        assert (finding["region"], finding["worst_digits"], finding["digits"]) == (None, None, None)
        assert finding["got"].keys() == finding["right"].keys()
        assert cli(*shlex.split(finding["reproduce"])[1:]).returncode == 1


def test_too_few_draws_are_not_checked(cli, tmp_path):
    np.savetxt(tmp_path / "draws.csv", np.random.default_rng(1).beta(7, 10, 50))
    result = cli(*POSTERIOR, "--prior", "flat")
    assert result.returncode == 2
    assert "too few effective draws" in result.stdout


@pytest.mark.parametrize(("command", "cause"), [("no-such-adapter", "not found"), (None, "skip")])
def test_an_adapter_that_answers_nothing_does_not_pass(cli, adapter, command, cause):
    result = cli("gate", "beta_cdf", "--command", command or adapter(100), "--simulated", 100, "--cases", 5)
    assert result.returncode == 2
    assert cause in result.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("posterior --draws draws.csv --data 6/15", "--prior"),
        ("beta_cdf --draws draws.csv --data 6/15 --prior 1,1", "gate posterior"),
        ("posterior --draws draws.csv --data 16/15 --prior 1,1", "exceed"),
        ("posterior --draws draws.csv --data 6/15 --prior 1,1 --command cat", "--command does not go"),
        ("posterior --draws missing.csv --data 6/15 --prior 1,1", "missing.csv"),
        ("posterior --command cat --data 6/15", "--data needs --draws"),
        ("beta_cdf --simulated 100", "--command"),
        ("beta_cdf --command cat --simulated many", "whole number"),
        ("beta_cdf --command cat --simulated 100 --accept why", "--accept does not go"),
        ("beta_cdf --command cat --simulated 100 --at x=0.5", "missing: a b"),
    ],
)
def test_a_misunderstanding_gets_one_line(cli, arguments, cause):
    result = cli("gate", *arguments.split())
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr
