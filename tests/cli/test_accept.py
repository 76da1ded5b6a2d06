"""After --accept the same check passes, and a further fault fails it."""

import itertools
import json
import math
import re
import shlex
import zlib
from concurrent.futures import ThreadPoolExecutor
from functools import partial, partialmethod
from pathlib import Path

import pytest
from scipy.special import betainc, betaincinv, ndtri

from crosscheck import assert_conforms
from crosscheck.cli.checking import check_and_report
from crosscheck.cli.publish import Destinations
from crosscheck.engines.python import FunctionEngine
from crosscheck.errors import InputError
from crosscheck.families import lookup
from crosscheck.judge import baseline, verdicts
from crosscheck.model import Cost
from crosscheck.model.dtypes import lookup_dtype
from crosscheck.model.regimes import CLASSROOM, PRODUCTION
from crosscheck.pipeline import plan, probing, totals
from crosscheck.pipeline.check import check
from crosscheck.pipeline.job_workers import JobWorkers
from crosscheck.pipeline.scope import Scope
from crosscheck.pipeline.settings import Settings

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

TOML, RECORD = Path("crosscheck-baseline.toml"), Path("crosscheck-baseline.answers.jsonl")


def wilson(k, n, level, z95=1.959963984540054):
    z = z95 if level == 0.95 else -float(ndtri((1 - level) / 2))
    centre, half = k + z * z / 2, z * math.sqrt(k * (n - k) / n + z * z / 4)
    return [max(0.0, (centre - half) / (n + z * z)), min(1.0, (centre + half) / (n + z * z))]


SOUND = {
    "beta_cdf": lambda x, a, b: float(betainc(a, b, x)),
    "beta_quantile": lambda p, a, b: float(betaincinv(a, b, p)),
    "binom_sf": lambda k, n, p: float(betainc(k + 1, n - k, p)) if k < n else 0.0,
    "wilson": wilson,
}


def faulty(quantity, faults):
    """Each fault takes the value so far and the case."""

    def function(*case):
        value = SOUND[quantity](*case)
        for fault in faults:
            value = fault(value, *case)
        return value

    return function


def settings_for(*faults, quantity="beta_cdf", regimes=(CLASSROOM,), **options):
    engines = (partial(FunctionEngine, faulty(quantity, faults)),)
    return Settings((lookup(quantity),), engines, gate=True, regimes=regimes, jobs=1, **options)


@pytest.fixture
def gate(tmp_path, monkeypatch):
    """A small gate in an empty folder, with the referee in this process."""
    monkeypatch.setitem(plan._CERTIFIED, Cost.CALL, plan.Budget(600, 0, 200, 0, 40, 0, batch=2000))
    monkeypatch.setitem(probing._PROBES, Cost.CALL, 30)
    monkeypatch.setitem(probing._SHRINK_STEPS, Cost.CALL, 30)
    monkeypatch.setattr(JobWorkers, "rule", lambda _, *arguments: verdicts.rule(*arguments))
    monkeypatch.setattr(JobWorkers, "start", partialmethod(JobWorkers.start, referee=False))
    monkeypatch.chdir(tmp_path)

    def run(*faults, accept=None, **options):
        check_and_report(settings_for(*faults, **options), None, accept, Destinations("report.json"))
        return json.loads((tmp_path / "report.json").read_text())

    return run


def new(report):
    return [finding for finding in report["findings"] if not finding["known"]]


def stored():
    return TOML.read_bytes(), RECORD.read_bytes()


def one_in(count, *case):
    return zlib.crc32(repr(case).encode()) % count == 0


def halved_in_the_middle(v, x, a, b):
    return v / 2 if 0.3 < x < 0.7 and 0.1 < v < 0.9 and 3 < a < 100 and 3 < b < 100 else v


def mild_everywhere(v, x, a, b):
    return v * (1 - 1e-5)


@pytest.mark.parametrize(
    "other", [{"name": "theirs 1.0"}, {"name": "ours 1.0", "scope": Scope(lookup_dtype("float32"))}]
)
def test_implementations_that_share_a_baseline_neither_excuse_nor_drop_each_others_faults(
    gate, other, capsys
):
    gate(halved_in_the_middle, name="Ours 1.0", accept="ours")
    before = stored()
    assert gate(**other, accept="sound")["fixed"] == [] and stored() == before
    assert gate(halved_in_the_middle, **other)["status"] == 1
    assert "lists beta_cdf for ours in float64, which" in " ".join(capsys.readouterr().out.split())
    gate(FAULTS["nan"], **other, accept="theirs")
    assert gate(FAULTS["nan"], **other)["status"] == 0
    assert gate(halved_in_the_middle, name="ours@2.0-rc1")["status"] == 0
    gate(name="ours 2.1", accept="fixed")
    assert {entry.reason for entry in baseline.read(TOML).entries} == {"theirs"}


def test_a_missing_name_matches_the_only_one_listed(gate):
    gate(halved_in_the_middle, name="ours", accept="ours")
    assert gate(halved_in_the_middle)["status"] == 0
    gate(halved_in_the_middle, FAULTS["nan"], accept="more")
    assert {entry.implementation.name for entry in baseline.read(TOML).entries} == {"ours"}


FAULTS = {
    "gross": lambda v, x, a, b: v / 2 if a > 300 else v,
    "everywhere": mild_everywhere,
    "nan": lambda v, x, a, b: math.nan if a < 0.9 else v,
    "exception": lambda v, x, a, b: v / (b != 2),
    "sporadic": lambda v, x, a, b: v / 2 if one_in(15, x, a, b) else v,
    "few decimals": lambda v, x, a, b: round(v, 8),
}


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_an_accepted_fault_passes_with_other_seeds_and_a_second_one_fails(gate, fault):
    assert len(gate(fault, accept="known")["findings"]) == 1
    assert gate(fault, seed=1, cases=600)["status"] == 0
    assert gate(fault, halved_in_the_middle)["status"] == 1


def z_is_2(_, k, n, level):
    return wilson(k, n, level, 2.0)


def underflow(v, *_):
    return v * (v >= 1e-30)


def test_an_interval_accepted_for_its_constant_fails_with_its_ends_swapped(gate, capsys):
    gate(z_is_2, quantity="wilson", accept="z = 2")
    (finding,) = new(gate(z_is_2, lambda v, k, n, level: v[::-1] if level == 0.95 else v, quantity="wilson"))
    assert list(finding["before"]["got"].values()) == list(finding["got"].values())[::-1]
    assert re.search(r"regression: wrong value.*\n.*\n  before +lower=", capsys.readouterr().out)


@pytest.mark.parametrize("later", [1.0, 1e-20, math.nan])
def test_a_tail_accepted_for_underflowing_fails_at_any_other_answer(gate, later):
    gate(underflow, accept="underflow")
    (finding,) = new(gate(lambda v, *_: later if 0 < v < 1e-30 else v))
    assert finding["before"]["got"] == {"value": 0}


def test_a_recorded_nan_excuses_no_number_even_inside_another_fault(gate):
    gate(FAULTS["nan"], lambda v, *_: v / 2, accept="two faults")
    report = gate(lambda v, *_: v / 2)
    assert [finding["before"]["got"] for finding in new(report)] == [{"value": "nan"}]


def test_a_regression_fails_in_one_regime_of_two_and_is_blamed_on_an_input_that_changed(gate):
    gate(FAULTS["sporadic"], regimes=(CLASSROOM, PRODUCTION), accept="both")
    (finding,) = new(gate(FAULTS["sporadic"], halved_in_the_middle))
    assert finding["before"]["got"] != finding["got"]
    assert halved_in_the_middle(0.5, *finding["args"].values()) == 0.25
    gate(FAULTS["sporadic"], halved_in_the_middle, accept="second")
    assert gate(FAULTS["sporadic"], halved_in_the_middle)["status"] == 0
    assert gate(FAULTS["sporadic"], regimes=(PRODUCTION,))["status"] == 0


def test_a_rare_pattern_inside_a_fault_is_guarded(gate, monkeypatch):
    monkeypatch.setattr("crosscheck.pipeline.accepting._MOST_IN_GATE", 200)
    gate(FAULTS["sporadic"], accept="known")
    assert gate(FAULTS["sporadic"], lambda v, x, a, b: 0.49 if x == 0.5 and a == b else v)["status"] == 1


def summed(order):
    def fault(v, k, n, p):
        terms = [math.comb(n, j) * p**j * (1 - p) ** (n - j) for j in range(k + 1)] if k < n <= 200 else None
        return 1 - sum(order(terms)) if terms else v

    return fault


def test_a_reordered_sum_passes_and_changes_no_file(gate):
    gate(summed(list), quantity="binom_sf", accept="1 - sum")
    before, report = stored(), gate(summed(reversed), quantity="binom_sf", accept="again")
    assert (report["improved"], report["fixed"], stored()) == ([], [], before)


def test_two_faults_may_trade_cases_evenly_as_rounding_makes_them(gate):
    def by_chance(salt, nans=3):
        return lambda v, x, a, b: v if a < 50 else math.nan if one_in(nans, salt, x, a, b) else v / 2

    gate(by_chance(0), accept="cancellation")
    assert gate(by_chance(1))["status"] == 0
    assert gate(by_chance(1, nans=1))["status"] == 1


def test_an_improvement_passes_is_reported_and_can_be_locked_in(gate, capsys):
    whole, part, other = FAULTS["gross"], lambda v, x, a, b: v / 2 if a > 700 else v, FAULTS["nan"]
    gate(whole, other, accept="first")
    TOML.write_text(TOML.read_text().replace('reason = "first"', '# a note\nreason = "edited"  # why'))
    report = gate(part)
    assert (report["status"], len(report["improved"]), [e["kind"] for e in report["fixed"]]) == (
        0,
        1,
        ["nan"],
    )
    assert "To lock in" in capsys.readouterr().out
    assert gate(whole)["status"] == 0
    gate(part, accept="second")
    assert [(entry.kind.word, entry.reason) for entry in baseline.read(TOML).entries] == [
        ("wrong_value", "edited")
    ]
    assert '# a note\nreason = "edited"  # why' in TOML.read_text()
    assert (gate(part)["improved"], gate(whole)["status"]) == ([], 1)
    gate(accept="third")
    assert (baseline.read(TOML).entries, RECORD.exists()) == ([], False)


def test_the_files_are_the_same_bytes_when_nothing_has_changed(gate):
    gate(mild_everywhere, accept="known")
    first = stored()
    gate(mild_everywhere, accept="again", seed=5)
    assert stored() == first
    TOML.unlink(), RECORD.unlink()
    gate(mild_everywhere, accept="known")
    assert stored() == first


def test_several_acceptances_at_once_all_count(gate):
    faults = {"beta_cdf": underflow, "binom_sf": underflow, "wilson": z_is_2}
    asked = [settings_for(fault, quantity=name) for name, fault in faults.items()]
    asked.append(settings_for(underflow, regimes=(PRODUCTION,)))
    empty = baseline.Baseline(path=TOML)
    amendments = [check(settings, empty, accept="x").amendments for settings in asked]
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(partial(baseline.amend, empty), amendments))
    known = baseline.read(TOML)
    assert len(known.entries) == 4
    assert set(known.answers(known.key(amendments[0][0].subject)).cases["regime"]) == {0, 1}


FORMAT_1 = """\
format = 1

[[known]]  # ours
engine = "function"
quantity = "beta_cdf"
kind = "wrong_value"
region = "right <= 1e-30"
worst_digits = 0
failed = 500
out_of = 600
witness = {x = 0.01, a = 20, b = 1}
reason = "old"
"""


def test_format_1_excuses_what_it_did_until_accepting_again_adds_the_guard(gate, capsys):
    def one_for_zero(v, *_):
        return 1.0 if 1e-100 < v < 1e-30 else v

    TOML.write_text(FORMAT_1)
    assert gate(one_for_zero)["status"] == 0
    assert "Accepting again (--accept REASON) adds the guard" in capsys.readouterr().out
    assert TOML.read_text() == FORMAT_1
    gate(underflow, accept="new")
    assert [(entry.reason, entry.recorded) for entry in baseline.read(TOML).entries] == [("old", True)]
    assert "[[known]]  # ours" in TOML.read_text()
    assert (gate(underflow)["unguarded"], gate(one_for_zero)["status"]) == ([], 1)


def test_format_1_still_counts_its_fixed_cases(gate):
    TOML.write_text(FORMAT_1.replace("failed = 500", "failed = 1"))
    assert "more cases fail" in new(gate(underflow))[0]["cause"]


def test_a_missing_or_damaged_record_is_no_pass(gate):
    gate(underflow, accept="known")
    line = RECORD.read_text()
    for text in (
        f"<<<<<<< HEAD\n{line}",
        line[:-40] + line[-20:],
        line.replace('"cases": ', '"cases": 1'),
        "",
    ):
        RECORD.write_text(text)
        with pytest.raises(InputError, match=r"damaged|lacks the answers"):
            gate(underflow)
    RECORD.unlink()
    with pytest.raises(InputError, match="is missing"):
        gate(underflow)
    gate(underflow, accept="again")
    assert [entry.reason for entry in baseline.read(TOML).entries] == ["known"]


def test_a_deleted_entry_excuses_nothing(gate):
    gate(underflow, accept="known")
    TOML.write_text("format = 2\n")
    assert gate(underflow)["status"] == 1


def test_an_entry_for_another_way_in_is_pointed_out(gate, capsys):
    TOML.write_text(FORMAT_1.replace('"function"', '"python"'))
    assert gate(underflow)["status"] == 1
    assert "for the engine python, which this check does not use" in capsys.readouterr().out


def test_assert_conforms_replays_the_record(gate):
    gate(underflow, accept="known")
    conforms = partial(assert_conforms, quantity="beta_cdf", regime="classroom", baseline=TOML)
    conforms(faulty("beta_cdf", [underflow]), seed=3)
    with pytest.raises(AssertionError, match=r"before +0"):
        conforms(faulty("beta_cdf", [lambda v, *_: 1.0 if 0 < v < 1e-30 else v]))


def test_a_table_row_is_guarded_wherever_it_moves(cli, tmp_path):
    def status(*rows, accept=()):
        (tmp_path / "t.csv").write_text("\n".join(["k,n,p,value", *rows]))
        return cli("gate", "binom_cdf", "--table", "t.csv", "--jobs", 1, *accept).returncode

    wrong, right = ["0,1,0.5,0.45", "2,5,0.5,0.45"], "1,3,0.5,0.5"
    assert status(*wrong, right, accept=("--accept", "known")) == 0
    assert status(right, "0,2,0.5,0.25", *wrong[::-1]) == 0
    assert status("0,1,0.5,0.99", wrong[1], right) == 1
    assert status(*wrong, wrong[0], "1,3,0.5,0.5") == 1


def test_a_table_s_replay_line_shows_the_table_s_answer(cli, tmp_path):
    (tmp_path / "my table.csv").write_text("k,n,p,value\n0,1,0.5,0.4321\n")
    report = cli("gate", "binom_cdf", "--table", "my table.csv", "--jobs", 1, "--accept", "x", "--json", "-")
    assert "0.4321" in cli(*shlex.split(json.loads(report.stdout)["findings"][0]["reproduce"])[1:]).stdout


def test_a_library_s_error_is_whole_in_json_and_short_in_the_terminal(gate, capsys):
    def fault(value, x, a, b):
        raise ValueError("a long story " * 100 + "ends here")

    assert gate(fault)["findings"][0]["message"].endswith("ends here")
    assert "ends here" not in capsys.readouterr().out


def test_a_vast_mild_fault_does_not_lend_its_region_to_a_gross_one(gate, monkeypatch):
    monkeypatch.setattr(totals, "_FAILURES_KEPT", 400)
    faults = mild_everywhere, FAULTS["gross"]
    report = gate(*faults, accept="known")
    assert len(report["findings"]) == 2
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
