import math
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import crosscheck
from crosscheck.analysis import asking


def interval(result, method):
    return result.intervals.set_index("method").loc[method]


def test_every_way_of_giving_data_gives_the_same_frames():
    outcomes = [0, 1, 1, 0, 0]
    expected = crosscheck.analyze("2/5", prior="Beta(2, 3)", above="10%")
    assert expected.posterior["mean"].tolist() == [0.4]
    for data in (
        {"counts": (2, 5)},
        *({"sequence": kind(outcomes)} for kind in (list, str, np.array, pd.Series)),
    ):
        result = crosscheck.analyze(**data, prior=(2, 3), above=0.1)
        for table in ("posterior", "intervals", "above", "predictive"):
            pd.testing.assert_frame_equal(result[table], expected[table])


@pytest.mark.parametrize("prior", ["flat", "jeffreys"])
def test_without_data_the_undefined_rows_say_so(prior):
    result = crosscheck.analyze("0/0", prior=prior)
    assert result.posterior["median"].tolist() == [0.5]
    for method in ("hpd", "wald", "wilson", "clopper_pearson"):
        assert math.isnan(interval(result, method).lower)
        assert interval(result, method).note.startswith("undefined: ")
    assert re.search(r"95% Wald +undefined \[1\].*\n\[1\] there are no trials", str(result), re.DOTALL)


@pytest.mark.parametrize("prior", ["flat", "jeffreys"])
@pytest.mark.parametrize("n", [1, 20, 10**9])
def test_no_successes_mirror_no_failures(prior, n):
    none, every = (crosscheck.analyze((k, n), prior=prior) for k in (0, n))
    assert none.intervals.upper.tolist() == pytest.approx((1 - every.intervals.lower).tolist(), abs=2e-16)
    assert (interval(none, "hpd").lower, interval(every, "hpd").upper) == (0, 1)
    assert not re.search(
        r"95% equal-tailed +\S+ to 1(\.0*)?$", str(every).split("Confidence")[0], re.MULTILINE
    )


def test_a_near_certainty_keeps_its_distance_from_one():
    result = crosscheck.analyze("199/199", above=0.5)  # P(rate <= 0.5) = 2^-200
    assert "exceeds 0.5 is 1 - 6.223e-61" in result.sentence
    assert float(result.to_dict()["above"][0]["one_minus_probability"]) == 2.0**-200


def test_coverage_reads_as_one_only_when_it_is():
    def shown(counts, prior):
        return re.search(r"credible  +(.*)", str(crosscheck.analyze(counts, prior=prior, coverage=0.5)))[1]

    assert shown("1/2", "flat") == "1"
    assert shown("1/1000", (1e4, 1e4)) == "1 - 1e-19"
    assert shown("1/1000", (2e4, 2e4)) == "> 0.9999999999999999999"


def test_a_row_past_its_limit_says_so():
    checks = crosscheck.analyze(sequence="01" * 501).checks.set_index("statistic")
    assert checks.note.to_dict() == {
        "sum": "",
        "longest_run": "past limit: ppc_longest_run is computed up to n = 1,000",
    }


def test_an_undecided_row_says_so(monkeypatch):
    certify = asking.certify
    monkeypatch.setattr(asking, "certify", lambda q, case: None if q.name == "beta_sf" else certify(q, case))
    result = crosscheck.analyze("180/1200", prior=["flat", "jeffreys"], above=0.1)
    assert result.above.note.str.startswith("undecided").all()
    assert result.hangs_on_prior is None


def test_a_decision_can_hang_on_the_prior_though_the_estimate_does_not():
    priors = ["flat", (20, 180)]
    assert crosscheck.analyze("180/1200", prior=priors, above=0.1).hangs_on_prior is False
    assert crosscheck.analyze("180/1200", prior=priors, above=0.13).hangs_on_prior is True


def test_equal_means_differ_by_exactly_nothing():
    result = crosscheck.analyze("1/10", versus=["2/20", (3, 30)], prior=(0.1, 0.9))
    assert result.comparison.set_index("group").mean_difference.to_dict() == {"B": 0, "C": 0}


def test_the_numbers_need_no_scipy():
    code = (
        "import sys, crosscheck; sys.modules['scipy'] = None; print(crosscheck.analyze('999/10118').sentence)"
    )
    assert (
        "0.09308 to 0.1047"
        in subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    )
