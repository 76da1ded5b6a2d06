"""After --accept the same check passes, and a further fault fails it."""

import itertools
import json
import math
import zlib
from functools import partial

import pytest
from scipy.special import betainc, betaincinv

from crosscheck.cli.checking import check_and_report
from crosscheck.cli.publish import Destinations
from crosscheck.engines.python import FunctionEngine
from crosscheck.families import lookup
from crosscheck.model import Cost
from crosscheck.model.regimes import CLASSROOM
from crosscheck.pipeline import explain, plan, totals
from crosscheck.pipeline.settings import Settings

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture
def gate(tmp_path, monkeypatch):
    """A small gate of scipy's function with each fault, which takes the value so far and the case."""
    monkeypatch.setitem(plan._CERTIFIED, Cost.CALL, plan.Budget(800, 0, 200, 0, 40, 0, batch=2000))
    monkeypatch.setitem(explain._PROBES, Cost.CALL, 40)
    monkeypatch.chdir(tmp_path)

    def run(*faults, accept=None, quantity="beta_cdf"):
        def function(x, a, b):
            value = float((betainc if quantity == "beta_cdf" else betaincinv)(a, b, x))
            for fault in faults:
                value = fault(value, x, a, b)
            return value

        engines = (partial(FunctionEngine, function),)
        settings = Settings((lookup(quantity),), engines, gate=True, regimes=(CLASSROOM,), jobs=1)
        check_and_report(settings, None, accept, Destinations("report.json"))
        return json.loads((tmp_path / "report.json").read_text())

    return run


def one_in(count, *case):
    return zlib.crc32(repr(case).encode()) % count == 0


def halved_in_the_middle(v, x, a, b):
    return v / 2 if 0.3 < x < 0.7 and 0.1 < v < 0.9 and 3 < a < 100 and 3 < b < 100 else v


def mild_everywhere(v, x, a, b):
    return v * (1 - 1e-5)


FAULTS = {
    "gross": lambda v, x, a, b: v / 2 if a > 300 else v,
    "everywhere": mild_everywhere,
    "nan": lambda v, x, a, b: math.nan if a < 0.9 else v,
    "exception": lambda v, x, a, b: v / (b != 2),
    "sporadic": lambda v, x, a, b: v / 2 if one_in(15, x, a, b) else v,
    "few decimals": lambda v, x, a, b: round(v, 8),
}


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_an_accepted_fault_passes_and_a_second_one_fails(gate, fault):
    assert gate(fault, accept="known")["findings"]
    assert gate(fault)["status"] == 0
    assert gate(fault, halved_in_the_middle)["status"] == 1


def test_a_fault_that_spreads_inside_its_region_is_named_and_can_be_accepted_too(gate):
    faults = FAULTS["sporadic"], halved_in_the_middle
    gate(faults[0], accept="first")
    second = [f for f in gate(*faults, accept="second")["findings"] if f["reason"] == "second"]
    assert any("more cases fail" in (finding["cause"] or "") for finding in second)
    assert gate(*faults)["status"] == 0


def test_a_vast_mild_fault_does_not_lend_its_region_to_a_gross_one(gate, monkeypatch):
    monkeypatch.setattr(totals, "_NEW_KEPT", 100)
    faults = mild_everywhere, FAULTS["gross"]
    report = gate(*faults, accept="known")
    assert sum(finding["count"] for finding in report["findings"]) == report["checks"][0]["failed"]
    assert gate(*faults)["status"] == 0
    assert gate(*faults, halved_in_the_middle)["status"] == 1


def test_a_fault_at_one_input_is_listed_at_that_input_alone(gate):
    report = gate(lambda v, *case: 0.4 if case == (0.5, 2, 2) else v)
    assert [finding["region"] for finding in report["findings"]] == ["x = 0.5, a = 2, b = 2"]


def test_a_fault_that_depends_on_earlier_calls_is_named_and_not_listed(gate, tmp_path):
    calls = itertools.count(1)
    report = gate(lambda v, *_: math.nan if next(calls) == 100 else v, accept="known")
    assert (report["status"], list(tmp_path.glob("*.toml"))) == (1, [])
    assert "depends on earlier calls" in report["findings"][0]["cause"]


def test_the_largest_double_as_a_quantile_can_be_reported(gate):
    report = gate(lambda v, p, a, b: 1.7e308 if a == 2 else v, quantity="beta_quantile")
    assert [f["standard_deviations_off"] for f in report["findings"] if f["kind"] == "out_of_range"] == [None]
