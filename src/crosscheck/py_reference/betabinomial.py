"""The beta-binomial distribution, as scipy has it."""

from scipy.stats import betabinom

from crosscheck.py_reference.numerics.rows import Column


def betabinom_pmf(k: Column, n: Column, a: Column, b: Column) -> Column:
    return betabinom.pmf(k, n, a, b)


def betabinom_cdf(k: Column, n: Column, a: Column, b: Column) -> Column:
    return betabinom.cdf(k, n, a, b)


def betabinom_sf(k: Column, n: Column, a: Column, b: Column) -> Column:
    return betabinom.sf(k, n, a, b)


def betabinom_quantile(q: Column, n: Column, a: Column, b: Column) -> Column:
    return betabinom.ppf(q, n, a, b)


def betabinom_moments(n: Column, a: Column, b: Column) -> tuple[Column, Column, Column, Column]:
    """scipy's mean and variance, then the variance's two parts: E[n p (1 - p)] and Var[n p]."""
    mean, variance = betabinom.stats(n, a, b, moments="mv")
    rate_variance = a / (a + b) * b / (a + b) / (a + b + 1)
    return mean, variance, rate_variance * n * (a + b), rate_variance * n * n
