"""A sample as a parameter: what is refused, drawn, forgiven and shrunk, and how it reaches each interface."""

import json
import math
from functools import partial

import numpy as np
import pytest
from hypothesis import Phase, find, settings
from scipy import special, stats

from crosscheck import assert_conforms, right, strategies
from crosscheck.cases import fixed
from crosscheck.cases.shrinking import shrink
from crosscheck.errors import InputError
from crosscheck.families import lookup
from crosscheck.judge.verdicts import Verdict, judge_case
from crosscheck.model.columns import row, size, spell
from crosscheck.model.regimes import PRODUCTION
from crosscheck.model.tolerance import Tolerance
from crosscheck.tables import read_cases

TOLERANCE = Tolerance(6, PRODUCTION.zero)
X, Y = [4.1, 5.3, 6.2, 4.8], [6.8, 7.9, 5.5, 9.4]


def case_of(name, *arguments):
    return lookup(name).case(dict(zip(lookup(name).names, arguments, strict=True)))


def verdict(name, arguments, **changed):
    case = case_of(name, *arguments)
    return judge_case(lookup(name), case, {**right(name, **case), **changed}, TOLERANCE)


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("t_test_one_sample", ([5], 0, 0.95), "x must have at least 2 values, but has 1"),
        ("t_test_one_sample", ("", 0, 0.95), "but has 0"),
        ("t_test_one_sample", (5, 0, 0.95), "x must be a list of numbers, not 5"),
        ("t_test_one_sample", ({1, 2}, 0, 0.95), "x must be a list of numbers"),
        ("t_test_one_sample", (np.eye(2), 0, 0.95), "flat list"),
        ("t_test_one_sample", ("1,,2", 0, 0.95), "each value of x must be a number, not ''"),
        ("t_test_one_sample", ([1, math.nan], 0, 0.95), "x must hold finite numbers, not nan"),
        ("t_test_one_sample", ([0.1] * 3000, 0, 0.95), r"no variance.*,\.\.\. \(3,000 values\) mu=0"),
        ("t_test_one_sample", (X, X, 0.95), "mu must be a number"),
        ("t_test_welch", ([1, 1], [2, 2], 0.95), "no variance"),
        ("pearson_test", (X[:3], Y[:3], 0.95), "at least 4"),
        ("linear_fit", (X, Y[:3]), "equally long"),
        ("linear_fit", (X, [2] * 4), "y has no variance"),
        ("anova_oneway", (X, [1, 1, 1, 1]), "two groups or more"),
        ("anova_oneway", (X, [1, 2, 3, 4]), "no variance within groups"),
        ("anova_oneway", (X, [1, 1, 2]), "a label for each value"),
        ("anova_oneway", (X, [1, 1, 2, 2.5]), "whole numbers.*not 2.5"),
        ("chisq_test", ([1, 2, 3, 4, 5], 2), "must fill the rows"),
        ("chisq_test", ([1, 0, 3, 0], 2), "empty margin"),
        ("fisher_test", (0, 5, 0, 7), "empty margin"),
        ("mcnemar_test", (0, 0), "discordant pair"),
        ("rank_sum_test", ([1, 2], [2, 3]), "no ties"),
        ("rank_sum_test", (range(300), range(300, 600)), "up to 40,000 pairs"),
        ("signed_rank_test", ([1, -1, 2],), "no ties"),
        ("signed_rank_test", ([0, 1],), "no zeros"),
        ("signed_rank_test", (range(1, 502),), "at most 500 values"),
        ("rank_sum_test_normal", ([1, 1], [1]), "no variance"),
    ],
)
def test_degenerate_input_is_refused_with_its_cause(name, arguments, message):
    with pytest.raises(InputError, match=message):
        case_of(name, *arguments)


@pytest.mark.parametrize("x", ["4.1,5.3, 6.2,4.8", np.array(X), tuple(X), iter(X)])
def test_a_sample_may_be_text_or_any_sequence(x):
    assert lookup("signed_rank_test").arguments(case_of("signed_rank_test", x)) == (X,)


@pytest.mark.parametrize(
    ("name", "arguments", "output"),
    [
        ("t_test_one_sample", ([0, 2], 0, 0.5), "lower"),
        ("t_test_one_sample", ([-3, -1, 3, 5, 6], 0, 0.6875), "lower"),
        ("t_test_pooled", ([-2, 0, 2], [-1, 1], 0.95), "statistic"),
        ("t_test_one_sample", ([0, 0, -1, 0, 1, 0], 0, 0.9), "statistic"),
        ("linear_fit", ([1, 2, 4], [3, 6, 12]), "intercept"),
        ("pearson_test", ([-1, 0, 0, 1], [1, 0, 0, 1], 0.95), "estimate"),
    ],
)
def test_an_exact_zero_is_found_exactly(name, arguments, output):
    assert right(name, **case_of(name, *arguments))[output].text == "0"


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("t_test_one_sample", lambda f: (f["x.offset"] >= 9e7) & (f["x.size"] > 100)),
        ("t_test_one_sample", lambda f: f["x.size"] == 2000),
        ("t_test_welch", lambda f: f["x.size"] > 100 * f["y.size"]),
        ("t_test_welch", lambda f: (f["y.sd"] > 0) & (f["x.sd"] > 1000 * f["y.sd"])),
        ("t_test_welch", lambda f: f["x.sd"] == 0),
        ("linear_fit", lambda f: (f["scatter"] > 1e-12) & (f["scatter"] < 1e-7)),
        ("anova_oneway", lambda f: f["groups"] > 20),
        ("rank_sum_test_normal", lambda f: f["ties"] > 1000),
        ("signed_rank_test_normal", lambda f: (f["zeros"] > 1) & (f["ties"] > f["zeros"])),
    ],
)
def test_the_cases_that_every_seed_sends_reach_the_hard_samples(name, wanted):
    assert wanted(lookup(name).features(fixed(lookup(name), PRODUCTION, with_fixtures=False))).any()


def test_all_values_may_move_at_once_but_not_far():
    x = 1e8 + np.random.default_rng(0).standard_normal(500)
    for units, expected in ((15, Verdict.CERTIFIED), (40, Verdict.WRONG_VALUE)):
        moved = right("t_test_one_sample", x=x + units * np.spacing(x), mu=1e8, level=0.95)
        assert verdict("t_test_one_sample", (x, 1e8, 0.95), statistic=moved["statistic"]) is expected


def test_means_that_rounding_could_make_equal_may_have_a_p_value_of_one():
    for units, expected in ((3, Verdict.CERTIFIED), (300, Verdict.WRONG_VALUE)):
        x, y = np.tile([1e9, 1e9 + 2], 800), np.tile([1e9, 1e9 + 2], 800) + units * np.spacing(1e9)
        assert verdict("t_test_welch", (x, y, 0.95), p_value=1) is expected


def test_ranks_are_never_moved():
    assert verdict("rank_sum_test", ([1, 3], [1 + 2**-52]), statistic=2) is Verdict.WRONG_VALUE


def test_a_large_rank_sum_may_not_be_off_by_a_half():
    arguments = (np.arange(2000) + 1000.5, np.arange(2000))
    statistic = right("rank_sum_test_normal", x=arguments[0], y=arguments[1])["statistic"]
    assert verdict("rank_sum_test_normal", arguments, statistic=statistic + 0.5) is Verdict.WRONG_VALUE


def test_an_interval_far_from_zero_is_judged_by_its_width():
    arguments = ([1e8 + v for v in X], 0, 0.95)
    lower = right("t_test_one_sample", **case_of("t_test_one_sample", *arguments))["lower"]
    assert verdict("t_test_one_sample", arguments, lower=lower + 1e-4) is Verdict.WRONG_VALUE


def test_a_fit_that_is_perfect_but_for_rounding_may_be_called_perfect():
    line, bent = ([0.1, 0.2, 0.3, 0.4], [0.3, 0.6, 0.9, 1.2]), ([1, 2, 3, 4], [3, 6, 9, 12 + 1e-11])
    assert verdict("linear_fit", line, slope_se=0, intercept_se=0, p_value=0) is Verdict.CERTIFIED
    assert (
        verdict("linear_fit", ([0, 0, 6], [0, 0, 2]), intercept=-1e-16, slope_se=5e-17) is Verdict.CERTIFIED
    )
    assert verdict("linear_fit", line, slope_se=1e-8) is Verdict.WRONG_VALUE
    assert verdict("linear_fit", bent, slope_se=0) is Verdict.WRONG_VALUE


def test_a_chi_square_of_zero_allows_for_rounded_expectations_only():
    assert verdict("chisq_test_2x2", (10, 30, 20, 60), statistic=1e-30) is Verdict.CERTIFIED
    assert verdict("chisq_test_2x2", (10, 30, 20, 60), statistic=1e-20) is Verdict.WRONG_VALUE


def test_pairs_shrink_together_to_a_few_round_values():
    quantity, rng = lookup("linear_fit"), np.random.default_rng(1)
    messy = case_of("linear_fit", 3.7e7 + rng.standard_normal(400), rng.lognormal(size=400))
    simple = shrink(quantity, messy, quantity.admits, lambda c: quantity.features(c)["x.offset"] > 1e7, 180)
    assert simple["x"].size == 3
    assert len(spell(simple)) <= len("x=10000000,10000001,10000002 y=0,0,1")


def test_a_one_pass_variance_is_shown_on_a_few_values():
    def t_test(x, mu, level):
        n, mean = len(x), np.mean(x)
        error = math.sqrt(abs(np.dot(x, x) / n - mean**2) / (n - 1)) or 1e-300
        ends = mean + error * special.stdtrit(n - 1, [(1 - level) / 2, (1 + level) / 2])
        return (mean - mu) / error, n - 1, 2 * special.stdtr(n - 1, -abs(mean - mu) / error), *ends

    with pytest.raises(AssertionError, match=r"(?s)x\.offset.*simplest +x=[^ ,]+(,[^ ,]+){1,3} mu="):
        assert_conforms(t_test, "t_test_one_sample", regime="production", cases=10)


def test_the_strategies_give_lists():
    assert sorted(find(strategies.samples(), lambda x: True)) == [0, 1]
    unshrunk = settings(phases=[Phase.generate])
    case = find(strategies.cases("anova_oneway"), lambda case: len(set(case["group"])) > 2, settings=unshrunk)
    assert all(type(label) is int for label in case["group"])
    assert len(case["y"]) == len(case["group"])


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1.5 2 4,3 7\n",
        "X;Y\n1,5 2 4;3 7\n",
        'x,y\n"1.5, 2, 4"," 3  7 "\n',
        "Title\n\nx\ty\n1.5 2 4\t3 7\n",
    ],
)
def test_a_cell_holds_a_sample(tmp_path, text):
    (tmp_path / "t.csv").write_text(text)
    table = read_cases(tmp_path / "t.csv", lookup("ks_test"), outputs=False)
    assert (spell(row(table.cases, 0)), size(table.cases), table.problems) == ("x=1.5,2,4 y=3,7", 1, [])


@pytest.mark.parametrize(
    ("cell", "cause"),
    [('"1,2"', "with spaces"), ("[1 2]", "not a number"), ("", "is empty"), ("1 NA", "finite")],
)
def test_a_bad_cell_is_named(tmp_path, cell, cause):
    (tmp_path / "t.csv").write_text(f"x,y\n{cell},3 7\n")
    ((number, problem),) = read_cases(tmp_path / "t.csv", lookup("ks_test"), outputs=False).problems
    assert (number, cause in problem) == (2, True)


def test_a_table_of_one_long_sample(tmp_path):
    (tmp_path / "t.csv").write_text("x\n" + " ".join(map(str, range(1, 50_001))) + "\n1 2 -3\n")
    table = read_cases(tmp_path / "t.csv", lookup("signed_rank_test_normal"), outputs=False)
    assert [sample.size for sample in table.cases["x"]] == [50_000, 3]


def test_vectors_can_be_answered_and_gated_as_a_table(cli, tmp_path):
    assert cli("vectors", "ks_test", "--cases", 12, "--jobs", 1, "--out", "v.json").returncode == 0
    lines = ["x,y,statistic,p_value"]
    for vector in json.loads((tmp_path / "v.json").read_text())["vectors"]:
        test = stats.ks_2samp(*vector["args"].values(), method="exact")
        cells = [" ".join(map(str, sample)) for sample in vector["args"].values()]
        lines.append(",".join([*cells, str(test.statistic), str(test.pvalue)]))
    (tmp_path / "t.csv").write_text("\n".join([*lines, "1 2,3 4,1,0.5"]))
    result = cli("gate", "ks_test", "--table", "t.csv", "--jobs", 1, "--json", "-")
    (finding,) = json.loads(result.stdout)["findings"]
    assert (result.returncode, finding["args"]) == (1, {"x": [1, 2], "y": [3, 4]})


def test_a_fault_on_samples_is_accepted_and_then_guarded(cli, tmp_path):
    source = (
        "import crosscheck\n"
        "def signed_rank_test_normal(x):\n"
        "    statistic, p_value = crosscheck.right('signed_rank_test_normal', x=x).values()\n"
        "    return statistic, p_value * ({} if 0 in x else 1)\n"
    )
    gate = partial(
        cli, "gate", "signed_rank_test_normal", "--python", "f.py", "--regime", "classroom", "--jobs", 1
    )
    (tmp_path / "f.py").write_text(source.format(0.9999))
    assert gate("--cases", 50, "--accept", "zeros", "--html", "r.html").returncode == 0
    assert 'region = "zeros >= ' in (tmp_path / "crosscheck-baseline.toml").read_text()
    assert gate("--cases", 50, "--seed", 5).returncode == 0
    (tmp_path / "f.py").write_text(source.format(0.9))
    assert gate("--cases", 50).returncode == 1
