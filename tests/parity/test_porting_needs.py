"""Missing values, formulas, dependent arguments, digits by field and dates, from end to end."""

import datetime
import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import strategies as st
from scipy import stats

import crosscheck
from crosscheck.errors import InputError

TRIAL = pd.DataFrame({"y": [1, 2, 4, 3, 7, 9, 5, 6.5], "g": [1, 1, 1, 2, 2, 2, math.nan, math.nan]})
DATA = {"data": st.just(TRIAL)}


def anova(data, dropna=True):
    return stats.f_oneway(*(rows.y for _, rows in data.groupby("g", dropna=dropna))).statistic


@pytest.fixture
def live_and_replayed(tmp_path, without_r):
    def run(*pair, **options):
        crosscheck.assert_parity(*pair, snapshot=tmp_path / "s.json", **options)
        assert not crosscheck.assert_parity(*pair, snapshot=tmp_path / "s.json", **options).replayed
        without_r()
        assert crosscheck.assert_parity(*pair, snapshot=tmp_path / "s.json", **options).replayed

    return run


def test_a_missing_group_is_no_group(r):
    original = r("function(data) anova(lm(y ~ factor(g), data))$F[1]")
    crosscheck.assert_parity(anova, original, DATA)
    with pytest.raises(AssertionError):
        crosscheck.assert_parity(lambda data: anova(data, dropna=False), original, DATA)


def test_with_pandas_inputs_the_ports_nan_matches_na(r, live_and_replayed):
    live_and_replayed(lambda data: data.g.to_numpy() * 2, r("function(data) data$g * 2"), DATA)


@pytest.mark.parametrize("name", ["kruskal.test", "t.test", "oneway.test"])
def test_a_fixed_formula_picks_the_method_for_formulas(name, live_and_replayed):
    test = stats.kruskal if name == "kruskal.test" else lambda x, y: stats.ttest_ind(x, y, equal_var=False)
    original = crosscheck.r_function(name, fixed={"formula": "y ~ g"}, fields="p.value")
    live_and_replayed(lambda data: test(data.y[:3], data.y[3:6]).pvalue, original, DATA)


def test_the_users_own_code_gets_a_formula_when_asked(r):
    code = "function(data, formula) t.test(formula, data)$parameter"
    with pytest.raises(AssertionError, match="r_formula"):
        crosscheck.assert_parity(lambda data: 2.0, r(code, fixed={"formula": "y ~ g"}), DATA)
    assert r(code, fixed={"formula": crosscheck.r_formula("y ~ g")})(data=TRIAL) == pytest.approx(2.941176)
    assert r("function(formula) class(formula)")(crosscheck.r_formula("~ g")) == "formula"


def test_a_formula_is_not_run_as_other_code(r, tmp_path):
    text = crosscheck.r_formula(f'file.create("{tmp_path}/~")')
    with pytest.raises(crosscheck.CrosscheckError, match="not a formula"):
        r("function(x) 1")(text)
    assert not list(tmp_path.iterdir())


def test_a_result_can_go_through_a_second_function():
    table = crosscheck.r_function("lm", fixed={"formula": "y ~ factor(g)"}, then="anova", fields="F value")
    crosscheck.assert_parity(lambda data: [anova(data), math.nan], table, DATA)
    with pytest.raises(AssertionError, match=r'anova\(lm\(formula = as.formula\("y ~ factor\(g\)"\), data'):
        crosscheck.assert_parity(lambda data: [1.0, math.nan], table, DATA)


@st.composite
def counts(draw):
    n = draw(st.integers(1, 500))
    return {"k": draw(st.integers(0, n)), "n": n} | draw(st.sampled_from([{}, {"prior_count": 2}]))


def test_one_strategy_draws_arguments_that_depend_on_each_other(r, live_and_replayed):
    rate = r("function(k, n, prior.count = 1) { stopifnot(k <= n); (k + prior.count) / n }")
    with pytest.raises(AssertionError) as failure:
        crosscheck.assert_parity(lambda k, n, prior_count=0: (k + prior_count) / n, rate, counts())
    assert failure.value.inputs == {"k": 0, "n": 1}
    with pytest.raises(InputError, match="must give dicts"):
        crosscheck.assert_parity(lambda k: k, rate, st.integers())
    options = {"examples": 30, "min_compared": 1, "always": [{"k": 1, "n": 1}]}
    live_and_replayed(lambda k, n, prior_count=1: (k + prior_count) / n, rate, counts(), **options)


@pytest.mark.parametrize(
    "expression",
    ["list(p.value = 1, se = 1)", "c(p.value = 1, se = 1)", "cbind(p.value = 1, se = 1)", "c(1, 1)"],
)
def test_digits_can_be_given_by_field(check, expression):
    check({"p_value": 1 + 1e-5, "se": 1.0}, expression, digits={"p.value": 4})
    check({"p_value": 1.0, "se": 1 + 1e-5}, expression, digits={"*": 4, "p_value": 14})
    with pytest.raises(AssertionError, match=r"'se'\]: \d digits agree, 10 needed"):
        check({"p_value": 1.0, "se": 1 + 1e-5}, expression, digits={"p.value": 4})
    with pytest.raises(InputError, match="digits names 'pvalue', which no result has"):
        check({"p_value": 1.0, "se": 1.0}, expression, digits={"pvalue": 14})


@pytest.mark.parametrize(("fields", "result"), [("p.value", 1.001), ({"p": "p.value"}, {"p": 1.001})])
def test_a_chosen_field_has_digits_under_rs_name(r, fields, result):
    original = r("function(k) list(p.value = 1)", fields=fields)
    crosscheck.assert_parity(lambda k: result, original, {"k": st.just(1)}, digits={"p.value": 2})


def test_dates_are_drawn_compared_and_recorded(r, live_and_replayed):
    days = st.dates(datetime.date(1900, 1, 1), datetime.date(2100, 1, 1))
    original = r('function(day) list(day + 30, as.integer(format(day, "%u")))')
    with pytest.raises(AssertionError, match=r"import datetime\n.*day=datetime.date\(2000, 1, 1\)"):
        crosscheck.assert_parity(lambda day: (day, day.isoweekday()), original, {"day": days})
    live_and_replayed(
        lambda day: (day + datetime.timedelta(30), day.isoweekday()), original, {"day": days}, examples=30
    )


def test_r_reads_an_instant_in_its_own_zone(r):
    india = datetime.timezone(datetime.timedelta(hours=5, minutes=30))
    noon = datetime.datetime(2024, 1, 1, 12, tzinfo=india)
    assert r('function(t) format(t, "%H:%M")')(noon) == "12:00"
    assert r("function(t) t")(noon) == datetime.datetime(2024, 1, 1, 6, 30)
    days = r("function(day) day + 0:1")(datetime.date(2024, 1, 1))
    np.testing.assert_array_equal(days, np.array(["2024-01-01", "2024-01-02"], "datetime64[D]"), strict=True)
