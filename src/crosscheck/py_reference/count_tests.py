"""Tests on tables of counts, as scipy and statsmodels have them."""

import numpy as np
from scipy.stats import chi2_contingency, contingency, fisher_exact
from statsmodels.stats.contingency_tables import mcnemar

from crosscheck.py_reference.numerics.rows import Values, per_case, per_sample


@per_case(3)
def fisher_test(k1: float, n1: float, k2: float, n2: float) -> tuple[float, ...]:
    table = _table(k1, n1, k2, n2)
    return tuple(fisher_exact(table, side).pvalue for side in ("two-sided", "less", "greater"))


@per_case(3)
def odds_ratio(k1: float, n1: float, k2: float, n2: float, level: float) -> tuple[float, ...]:
    ratio = contingency.odds_ratio(_table(k1, n1, k2, n2))
    return ratio.statistic, *ratio.confidence_interval(level)


@per_case(4)
def chisq_test_2x2(k1: float, n1: float, k2: float, n2: float) -> tuple[float, ...]:
    table = _table(k1, n1, k2, n2)
    plain, yates = chi2_contingency(table, correction=False), chi2_contingency(table)
    return plain.statistic, plain.pvalue, yates.statistic, yates.pvalue


@per_case(3)
def mcnemar_test(b: float, c: float) -> tuple[float, ...]:
    corrected = mcnemar([[0, b], [c, 0]], exact=False)
    return corrected.statistic, corrected.pvalue, mcnemar([[0, b], [c, 0]]).pvalue


@per_sample(3, samples=1)
def chisq_test(counts: Values, rows: float) -> tuple[float, ...]:
    test = chi2_contingency(np.reshape(counts, (int(rows), -1)), correction=False)
    return test.statistic, test.dof, test.pvalue


def _table(k1: float, n1: float, k2: float, n2: float) -> list[list[int]]:
    return [[int(k1), int(n1 - k1)], [int(k2), int(n2 - k2)]]
