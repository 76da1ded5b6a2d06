"""The Beta distribution, as scipy has it."""

from scipy.stats import beta

from crosscheck.py_reference.numerics.rows import Column


def beta_pdf(x: Column, a: Column, b: Column) -> Column:
    return beta.pdf(x, a, b)


def beta_cdf(x: Column, a: Column, b: Column) -> Column:
    return beta.cdf(x, a, b)


def beta_sf(x: Column, a: Column, b: Column) -> Column:
    return beta.sf(x, a, b)


def beta_quantile(p: Column, a: Column, b: Column) -> Column:
    return beta.ppf(p, a, b)


def beta_upper_quantile(p: Column, a: Column, b: Column) -> Column:
    return beta.isf(p, a, b)
