import math
import os
from pathlib import Path

import pytest

UNCHANGED = """
import copy, inspect, pickle, sys, warnings
import numpy as np
from scipy import special, stats
from statsmodels.stats.proportion import proportion_confint
warnings.simplefilter("always")
np.random.seed(1)
print(repr(stats.norm.cdf(np.random.rand(5000)).sum()), stats.t(3).rvs(), np.random.rand())
stats.pearsonr([1, 1, 1], [1, 2, 3])
for function in (stats.ttest_ind, stats.norm.cdf, stats.poisson.sf, proportion_confint):
    print(inspect.getfullargspec(function), function.__name__, len(function.__doc__))
for thing in (stats.ttest_ind, special.ndtr, proportion_confint):
    print(pickle.loads(pickle.dumps(thing)) is thing, copy.deepcopy(thing) is thing)
print(pickle.loads(pickle.dumps(stats.gamma(2))).cdf(1))
print(b"recorder" in pickle.dumps((stats.norm.cdf, special.ndtr)))
print(special.ndtr, isinstance(special.ndtr, np.ufunc), special.stdtr.nin, special.stdtr.outer([1, 2], [3]))
print(sys.modules["sitecustomize"].MARK, [entry for entry in sys.path if "recorders" in entry])
with np.errstate(all="raise"):
    print(stats.norm.logcdf([np.nan, np.inf, 0] * 900)[:3])
stats.binomtest(5, 3)
"""

PLACES = """import os, subprocess, sys, threading
import numpy as np
from scipy import special, stats
import helper
helper.tail()
stats.gamma(2, scale=3).interval(0.5)
stats.norm.cdf(np.array([[0], [1]]), loc=[1, 2])
stats.ttest_ind([1, 2, 3], [4, 5, 9]).confidence_interval(0.9)
class Own(stats.rv_continuous):
    def _cdf(self, x): return x
Own(name="norm").cdf(0.5)
thread = threading.Thread(target=lambda: special.ndtr(2.0))
thread.start(); thread.join()
for x in range(5000):
    stats.chisq.cdf(1, 1) if x < 0 else special.stdtr(1e9 if x == 3333 else 5, 1.0)
wide = np.full(100_000, 0.5); wide[77_777] = 1e-30; wide[12_345] = np.nan
stats.beta.ppf(wide, 2, 3)
if not os.fork():
    stats.expon.sf(7); os._exit(0)
os.wait()
subprocess.run([sys.executable, "-c", "import os, scipy.special as s; s.pdtr(1, 2); os.kill(os.getpid(), 9)"])
from statsmodels.stats.power import ttest_power
ttest_power(0.5, 20, 0.05)
ttest_power(0.5, 30, 0.05)
for x in range(100):
    stats.logistic.cdf(wide)
"""


@pytest.fixture(scope="module")
def recorded(record):
    helper = "from scipy.stats import poisson\ndef tail():\n    return 1 + poisson.sf(3, mu=2.5)\n"
    process, calls = record({"main.py": PLACES, "helper.py": helper})
    assert process.returncode == 0, process.stderr
    assert not [call.problem for call in calls if call.problem]
    return lambda name: [call for call in calls if call.function.endswith(name)]


def test_a_program_behaves_the_same(record, tmp_path):
    files = {"main.py": UNCHANGED, "site/sitecustomize.py": "MARK = 'the hidden one ran'"}
    env = {"PYTHONPATH": str(tmp_path / "site") + os.pathsep + os.environ.get("PYTHONPATH", "")}
    (plain, _), (watched, calls) = (
        record(files, recording=on, env=env, folder=tmp_path) for on in (False, True)
    )
    assert "the hidden one ran" in plain.stdout and "main.py:9: ConstantInputWarning" in plain.stderr
    assert (watched.stdout, watched.stderr, watched.returncode) == (plain.stdout, plain.stderr, 1)
    assert calls


def test_a_call_in_a_module_has_its_place_and_text(recorded):
    [call] = recorded("poisson.sf")
    assert (Path(call.place.file).name, call.place.line) == ("helper.py", 3)
    assert (call.place.code, call.arguments) == ("poisson.sf(3, mu=2.5)", {"at": 3, "mu": 2.5})


def test_a_frozen_distribution_is_placed_at_the_users_line(recorded):
    found = [(call.place.line, call.arguments) for call in recorded("gamma.ppf")]
    assert found == [(6, {"at": at, "a": 2, "scale": 3}) for at in (0.25, 0.75)]


def test_arguments_are_broadcast(recorded):
    [call] = recorded("scipy.stats.norm.cdf")
    assert call.arguments == {"at": [0, 0, 1, 1], "loc": [1, 2, 1, 2]}


def test_a_users_class_does_not_pass_for_scipys(recorded):
    assert [call.function for call in recorded("Own.cdf")] == ["__main__.Own.cdf"]


def test_an_interval_carries_its_tests_samples(recorded):
    [call] = recorded("confidence_interval")
    assert (call.arguments["b"], call.arguments["interval_confidence_level"]) == ([4, 5, 9], 0.9)


def test_the_librarys_calls_to_itself_are_left_out(recorded):
    assert [call.place.line for call in recorded("special.ndtr")] == [12]


def test_a_loop_is_sampled_and_counted_and_keeps_its_extreme(recorded):
    calls = recorded("special.stdtr")
    assert sum(call.size for call in calls) < 300
    assert sum(call.size + call.passed_over for call in calls) == 5000
    assert any(call.arguments.get("0") == 1e9 for call in calls)


def test_a_long_vector_keeps_its_extremes(recorded):
    [call] = recorded("beta.ppf")
    assert call.size < 1100 and call.size + call.passed_over == 100_000
    assert 1e-30 in call.arguments["at"] and any(map(math.isnan, call.arguments["at"]))


def test_long_vectors_in_a_loop_are_kept_more_rarely(recorded):
    calls = recorded("logistic.cdf")
    assert len(calls) < 20 and sum(call.size + call.passed_over for call in calls) == 100 * 100_000


def test_a_call_in_a_package_has_each_users_line(recorded):
    places = [call.place for call in recorded("t.isf")]
    assert {place.inside for place in places} == {"statsmodels.stats.power.ttest_power"}
    assert [(Path(place.via[0]).name, place.via[1]) for place in places] == [("main.py", 23), ("main.py", 24)]


def test_children_that_end_abruptly_are_recorded(recorded):
    assert len(recorded("expon.sf")) == len(recorded("special.pdtr")) == 1
