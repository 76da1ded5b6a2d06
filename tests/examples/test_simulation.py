import json
import subprocess
import sys

import pytest

from crosscheck.workers import r_install

CHECKS = ("ppc_sum", "ppc_longest_run")
CALIBRATION = ("credible_calibration", "forecast_calibration", "predictive_calibration", "coverage")
languages = pytest.mark.parametrize(("option", "suffix"), [("--python", "py"), ("--r", "R")])


@pytest.fixture
def gate(cli, root):
    def run(quantities, option, file, *more):
        path = root / "examples/simulation" / file
        result = cli("gate", *quantities, option, path, "--simulated", 5000, "--json", "-", *more)
        return json.loads(result.stdout)

    return run


@languages
def test_the_simulation_matches_the_exact_values_and_is_calibrated(gate, option, suffix):
    document = gate(CHECKS + CALIBRATION, option, f"simulation.{suffix}", "--cases", 15)
    assert (document["status"], document["findings"]) == (0, [])
    assert [check["quantity"] for check in document["checks"]] == [*CHECKS, *CALIBRATION]


@languages
def test_drawing_from_the_mode_is_caught_even_at_six_of_fifteen(gate, option, suffix):
    document = gate(CHECKS, option, f"mode_mistake.{suffix}", "--cases", 10)
    assert [(f["quantity"], f["kind"]) for f in document["findings"]] == [(q, "wrong_value") for q in CHECKS]
    assert gate(["ppc_sum"], option, f"mode_mistake.{suffix}", "--at", "k=6 n=15 a=1 b=1")["status"] == 1


@languages
def test_a_prior_packed_on_a_half_never_covers_three_tenths(gate, option, suffix):
    document = gate(
        ["coverage"], option, f"simulation.{suffix}", "--at", "p=0.3 n=15 a=1000 b=1000 level=0.95"
    )
    credible = document["sampler"]["shares"][0]
    assert (document["status"], credible["event"], credible["got"], credible["right"]) == (
        0,
        "credible",
        0,
        0,
    )


def test_an_interval_from_the_wrong_prior_is_not_calibrated(cli, root, tmp_path):
    source = (root / "examples/simulation/simulation.py").read_text()
    (tmp_path / "flat.py").write_text(source.replace("a + k, b + n - k, level", "1 + k, 1 + n - k, level"))
    assert cli("gate", "credible_calibration", "--python", "flat.py", "--simulated", 5000).returncode == 1


@pytest.mark.parametrize("suffix", ["py", "R"])
def test_the_scripts_print_the_worked_example(root, suffix):
    program = sys.executable if suffix == "py" else r_install.installed(None) / "bin/Rscript"
    output = subprocess.check_output([program, root / f"examples/simulation/simulation.{suffix}"], text=True)
    shares = [float(line.split()[0]) for line in output.splitlines()]
    assert shares[2] == pytest.approx(0.95, abs=0.016)
    assert shares[4] == pytest.approx(0.5, abs=0.036)
    assert shares[-1] == 0
