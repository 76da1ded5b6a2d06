"""Tests that compare means, as scipy and statsmodels have them."""

from typing import Any

import numpy as np
from scipy.stats import f_oneway, ttest_1samp, ttest_ind
from statsmodels.stats.power import TTestIndPower

from crosscheck.py_reference.numerics.rows import Values, per_case, per_sample


@per_sample(5, samples=1)
def t_test_one_sample(x: Values, mu: float, level: float) -> tuple[float, ...]:
    return _outputs(ttest_1samp(x, mu), level)


@per_sample(5, samples=2)
def t_test_welch(x: Values, y: Values, level: float) -> tuple[float, ...]:
    return _outputs(ttest_ind(x, y, equal_var=False), level)


@per_sample(5, samples=2)
def t_test_pooled(x: Values, y: Values, level: float) -> tuple[float, ...]:
    return _outputs(ttest_ind(x, y), level)


@per_sample(2, samples=2)
def anova_oneway(y: Values, group: Values) -> tuple[float, float]:
    test = f_oneway(*(np.extract(np.equal(group, label), y) for label in np.unique(group)))
    return test.statistic, test.pvalue


@per_case()
def t_test_power(n: float, effect: float, alpha: float) -> float:
    return TTestIndPower().power(effect, n, alpha)


def _outputs(test: Any, level: float) -> tuple[float, ...]:
    return test.statistic, test.df, test.pvalue, *test.confidence_interval(level)
