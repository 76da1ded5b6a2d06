"""Confidence intervals for a rate, as statsmodels has them."""

from statsmodels.stats.proportion import proportion_confint

from crosscheck.py_reference.numerics.rows import Column

Interval = tuple[Column, Column]


def wald(k: Column, n: Column, level: Column) -> Interval:
    return proportion_confint(k, n, alpha=1 - level, method="normal")


def wilson(k: Column, n: Column, level: Column) -> Interval:
    return proportion_confint(k, n, alpha=1 - level, method="wilson")


def jeffreys(k: Column, n: Column, level: Column) -> Interval:
    return proportion_confint(k, n, alpha=1 - level, method="jeffreys")


def clopper_pearson(k: Column, n: Column, level: Column) -> Interval:
    return proportion_confint(k, n, alpha=1 - level, method="beta")
