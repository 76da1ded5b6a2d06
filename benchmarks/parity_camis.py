"""Ports of the analyses that PSIAIMS/CAMIS compares across languages, against R's own functions.

No R code is written, and each port returns what scipy or statsmodels gives it, labels and all. The inputs are
CAMIS's data sets, whole and in random parts, with their missing values. Pass the `data` folder of a checkout
of github.com/PSIAIMS/CAMIS (measured at 74a06c1).
"""

import argparse
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from hypothesis import strategies as st
from scipy import stats
from statsmodels.multivariate.manova import MANOVA
from statsmodels.stats.contingency_tables import mcnemar

from crosscheck import CrosscheckError, assert_parity, r_function

TEST = {"statistic": "statistic", "pvalue": "p.value"}
T_TEST = TEST | {"df": "parameter"}
CORRELATION = {"statistic": "estimate", "pvalue": "p.value"}
ANOVA = {"df": "Df", "sum_sq": "Sum Sq", "F": "F value", "PR(>F)": "Pr(>F)"}
GROWTH = "HEIGHT ~ SEX * AGE"
SURVIVAL = "cnsr ~ age + sex + time"


def rows(file, arguments=lambda data: {"data": data}):
    """The arguments that come of all of a file's rows, or of most."""
    data = pd.read_csv(file).rename(columns=str.strip)
    parts = st.integers(0, 10**6).map(lambda seed: data.sample(frac=0.9, random_state=seed) if seed else data)
    return parts.map(arguments)


def one_sample(x, mu):
    result = stats.ttest_1samp(x, mu, nan_policy="omit")
    return {"statistic": result.statistic, "pvalue": result.pvalue, "conf_int": result.confidence_interval()}


def two_samples(equal_var):
    def test(data):
        groups = (group["wt.loss"] for _, group in data.groupby("sex"))
        return stats.ttest_ind(*groups, equal_var=equal_var, nan_policy="omit")

    return test


def correlation(test):
    return lambda x, y: test(x[y.notna()], y.dropna())


def binomial(x, n, p):
    result = stats.binomtest(x, n, p)
    return {"statistic": result.statistic, "pvalue": result.pvalue, "conf_int": result.proportion_ci()}


def fisher(x):
    odds = stats.contingency.odds_ratio(x)
    return {"p_value": stats.fisher_exact(x).pvalue, "estimate": odds.statistic}


def kruskal(data):
    return stats.kruskal(*(group.age for _, group in data.groupby("ph.ecog")))


def regression(data):
    fit = smf.ols(GROWTH, data).fit()
    table = pd.concat([fit.params, fit.bse, fit.tvalues, fit.pvalues], axis=1)
    columns = ["Estimate", "Std. Error", "t value", "Pr(>|t|)"]
    return {"coefficients": table.set_axis(columns, axis=1), "r_squared": fit.rsquared}


def manova(data):
    table = MANOVA.from_formula("al + fe + mg + ca + na ~ site", data).mv_test()["site"]["stat"]
    pillai = table.loc["Pillai's trace", ["Value", "F Value", "Num DF", "Den DF", "Pr > F"]]
    groups = data.site.nunique()
    return [[groups - 1, *pillai], [len(data) - groups, *[np.nan] * 5]]


def comparisons(folder):
    """Name, port, R's function, inputs and any options."""
    lung, pressure = folder / "lung_cancer.csv", folder / "blood_pressure.csv"
    ages = rows(lung, lambda data: {"x": data.age, "y": data["meal.cal"]})
    pairs = rows(pressure, lambda data: {"x": data.bp_before, "y": data.bp_after})
    table = rows(lung, lambda data: {"x": pd.crosstab(data.sex, data.wt_cat).to_numpy()})
    by_sex = {"formula": "wt.loss ~ sex"}
    two_way = "y ~ factor(drug) * factor(disease)"
    yield (
        "one-sample t",
        one_sample,
        r_function("t.test", fields=TEST | {"conf_int": "conf.int"}),
        rows(lung, lambda data: {"x": data["wt.loss"], "mu": 8}),
    )
    yield (
        "paired t",
        lambda x, y: stats.ttest_rel(x, y),
        r_function("t.test", fixed={"paired": True}, fields=T_TEST),
        pairs,
    )
    pooled = r_function("t.test", fixed=by_sex | {"var_equal": True}, fields=T_TEST)
    yield "Student's t", two_samples(True), pooled, rows(lung)
    yield "Welch's t", two_samples(False), r_function("t.test", fixed=by_sex, fields=T_TEST), rows(lung)
    yield (
        "binomial test",
        binomial,
        r_function("binom.test", fields=CORRELATION | {"conf_int": "conf.int"}),
        rows(lung, lambda data: {"x": (data.status == 1).sum(), "n": len(data), "p": 0.19}),
    )
    chi_square = r_function("chisq.test", fields=TEST | {"dof": "parameter", "expected_freq": "expected"})
    yield "chi-square", stats.chi2_contingency, chi_square, table
    # R finds the odds ratio with uniroot's default tolerance.
    exact = r_function("fisher.test", fields=["p.value", "estimate"])
    yield "Fisher's exact", fisher, exact, table, {"digits": {"estimate": 3}}
    yield (
        "McNemar",
        lambda x: mcnemar(x, exact=False),
        r_function("mcnemar.test", fields=TEST),
        rows(folder / "colds.csv", lambda data: {"x": pd.crosstab(data.age12, data.age14).to_numpy()}),
    )
    for method, test in (
        ("pearson", stats.pearsonr),
        ("spearman", stats.spearmanr),
        ("kendall", stats.kendalltau),
    ):
        original = r_function("cor.test", fixed={"method": method}, fields=CORRELATION)
        yield f"{method.title()}'s correlation", correlation(test), original, ages
    ranks = r_function("kruskal.test", fixed={"formula": "age ~ ph.ecog"}, fields=TEST)
    yield "Kruskal-Wallis", kruskal, ranks, rows(lung)
    yield (
        "linear regression",
        regression,
        r_function("lm", fixed={"formula": GROWTH}, then="summary", fields=["coefficients", "r.squared"]),
        rows(folder / "htwt.csv"),
    )
    yield (
        "logistic regression",
        lambda data: smf.logit(SURVIVAL, data).fit(disp=False),
        r_function(
            "glm",
            fixed={"formula": SURVIVAL, "family": "binomial"},
            fields={"params": "coefficients", "aic": "aic"},
        ),
        rows(lung),
        {"digits": {"params": 5}},  # glm stops when the deviance has settled to 1e-8
    )
    yield (
        "two-way ANOVA",
        lambda data: sm.stats.anova_lm(smf.ols(two_way.replace("factor", "C"), data).fit()),
        r_function("lm", fixed={"formula": two_way}, then="anova", fields=ANOVA),
        rows(folder / "sas_disease.csv"),
    )
    yield (
        "ANCOVA",
        lambda data: sm.stats.anova_lm(smf.ols("post ~ drug + pre", data).fit()),
        r_function("lm", fixed={"formula": "post ~ drug + pre"}, then="anova", fields=ANOVA),
        rows(folder / "drug_trial.csv"),
    )
    yield (
        "MANOVA",
        manova,
        r_function(
            "manova", fixed={"formula": "cbind(al, fe, mg, ca, na) ~ site"}, then="summary", fields="stats"
        ),
        rows(folder / "manova1.csv"),
    )
    yield (
        "percentiles",
        lambda x, probs, na_rm: x.quantile(probs).to_numpy(),
        r_function("quantile"),
        rows(lung, lambda data: {"x": data["meal.cal"], "probs": [0.25, 0.4, 0.75], "na_rm": True}),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--examples", type=int, default=200)
    options = parser.parse_args()
    passed = []
    for name, port, original, inputs, *settings in comparisons(options.data):
        try:
            outcome = assert_parity(port, original, inputs, examples=options.examples, **dict(*settings))
        except (AssertionError, CrosscheckError) as error:
            outcome = error
        passed.append(not isinstance(outcome, Exception))
        print(f"{name:24}{outcome}", flush=True)
    print(f"{sum(passed)} of {len(passed)} pass")
    return not all(passed)


if __name__ == "__main__":
    sys.exit(main())
