"""The figures of two textbook lessons on a Beta-Binomial rate, each from one command."""

import json
import re
from decimal import Decimal

import pytest

SEQUENCE = "001000100101011"


@pytest.fixture
def analyze(cli):
    def run(command):
        done = cli("analyze", *command.split(), "--no-engines", "--json", "-")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout) | {"text": done.stderr}

    return run


def agree(result, table, labels, **printed):
    """One row has these labels, and its figures round to the printed ones."""
    (row,) = [row for row in result[table] if labels.items() <= row.items()]
    assert {
        name: str(Decimal(row[name]).quantize(Decimal(text))) for name, text in printed.items()
    } == printed


def test_a_conversion_rate(analyze):
    result = analyze("18/120 --above 0.10")
    agree(result, "data", {}, rate="0.1500")
    agree(result, "posterior", {"a": 19, "b": 103}, mean="0.1557", median="0.1539")
    agree(result, "intervals", {"method": "equal_tailed"}, lower="0.0973", upper="0.2249")
    agree(result, "intervals", {"method": "wald"}, lower="0.0861", upper="0.2139")
    agree(result, "intervals", {"method": "clopper_pearson"}, lower="0.0914", upper="0.2267")
    agree(result, "above", {}, probability="0.9679")
    assert re.search(r"flat Beta\(1, 1\) prior.*0\.1557.*0\.2249.*0\.9679", result["sentences"]["Beta(1, 1)"])


@pytest.mark.parametrize(
    ("counts", "flat", "informed", "hangs"),
    [
        ("4/20", "5 17 0.2273 0.2189 0.0822 0.4191", "24 196 0.1091 0.1079 0.0715 0.1534", True),
        ("180/1200", "181 1021 0.1506 0.1504 0.1309 0.1713", "200 1200 0.1429 0.1427 0.1250 0.1617", False),
    ],
)
def test_the_prior_decides_with_few_data_only(analyze, counts, flat, informed, hangs):
    result = analyze(f"{counts} --prior 1,1 --prior 20,180")
    for prior, figures in (("Beta(1, 1)", flat), ("Beta(20, 180)", informed)):
        a, b, mean, median, lower, upper = figures.split()
        agree(result, "posterior", {"prior": prior}, a=a, b=b, mean=mean, median=median)
        agree(result, "intervals", {"prior": prior, "method": "equal_tailed"}, lower=lower, upper=upper)
    assert result["sensitivity"]["hangs_on_prior"] is hangs
    assert ("hangs on the prior" in result["text"]) is hangs


def test_two_variants(analyze):
    result = analyze("18/120 --versus 30/125")
    agree(result, "posterior", {"group": "B", "a": 31, "b": 96}, mean="0.2441", median="0.2427")
    agree(result, "intervals", {"group": "B", "method": "equal_tailed"}, lower="0.1737", upper="0.3221")
    agree(result, "comparison", {}, prob_b_beats_a="0.9610", mean_difference="0.0884")
    (row,) = result["comparison"]
    losses = Decimal(row["loss_choose_a"]) - Decimal(row["loss_choose_b"])
    assert abs(losses - Decimal(row["mean_difference"])) < Decimal("1e-19")


def test_fifteen_outcomes_on_a_grid(analyze):
    result = analyze(f"--sequence {SEQUENCE} --grid 2001 --level 0.95 --level 0.8")
    agree(result, "posterior", {"a": 7, "b": 10}, mean="0.4118", grid_mean="0.4118", mode="0.4000")
    # 0.6457 rounds to 0.65. The 0.64 that is often printed comes from rounding the grid's end twice.
    agree(result, "intervals", {"method": "equal_tailed", "level": 0.95}, lower="0.20", upper="0.65")
    agree(result, "intervals", {"method": "grid", "level": 0.95}, lower="0.1975", upper="0.6455")
    agree(result, "intervals", {"method": "hpd", "level": 0.95}, lower="0.1909", upper="0.6381")
    agree(result, "intervals", {"method": "equal_tailed", "level": 0.8}, lower="0.263", upper="0.565")
    agree(result, "intervals", {"method": "grid", "level": 0.8}, lower="0.2630", upper="0.5655")
    assert "0.1975 to 0.6457" in result["text"]


def test_fifteen_outcomes_predicted_and_checked(analyze):
    result = analyze(f"--sequence {SEQUENCE} --prior flat --prior 1,4 --masses --calibration")
    flat, sceptical = {"prior": "Beta(1, 1)"}, {"prior": "Beta(1, 4)"}
    before, after = {"kind": "prior"}, {"kind": "posterior"}
    agree(
        result, "predictive", flat | after, mean="6.18", sd="2.5", variance="6.459", plug_in_variance="3.633"
    )
    agree(result, "predictive", flat | after, sampling_variance="3.431", parameter_variance="3.028")
    agree(result, "predictive", flat | before, mean="7.500")
    for successes in range(16):
        agree(result, "masses", flat | {"successes": successes}, prior_predictive="0.06250000")
    agree(result, "checks", flat | {"statistic": "sum", "observed": 6}, right="0.589", doubled="0.822")
    run = flat | {"statistic": "longest_run", "observed": 2}
    agree(result, "checks", run, right="0.813", doubled="0.373", two_sided="1.000")
    agree(result, "calibration", flat, held="0.975")
    agree(result, "posterior", sceptical | {"a": 7, "b": 13}, mean="0.3500")
    agree(result, "predictive", sceptical | after, mean="5.250")
    agree(result, "predictive", sceptical | before, mean="3.000")


def test_the_next_outcome_is_a_success_with_the_posterior_mean(analyze):
    agree(analyze("6/15 --future 1 --masses"), "masses", {"successes": 1}, posterior_predictive="0.4118")


def test_a_prior_packed_on_one_half_never_covers_another_rate(analyze):
    (row,) = analyze("6/15 --prior 1e9,1e9 --coverage 0.3")["coverage"]
    assert row["credible"] == "0"
    assert float(row["clopper_pearson"]) >= 0.95
