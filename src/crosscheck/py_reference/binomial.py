"""The binomial distribution, as scipy has it."""

from scipy.stats import binom

from crosscheck.py_reference.numerics.rows import Column


def binom_pmf(k: Column, n: Column, p: Column) -> Column:
    return binom.pmf(k, n, p)


def binom_cdf(k: Column, n: Column, p: Column) -> Column:
    return binom.cdf(k, n, p)


def binom_sf(k: Column, n: Column, p: Column) -> Column:
    return binom.sf(k, n, p)


def binom_quantile(q: Column, n: Column, p: Column) -> Column:
    return binom.ppf(q, n, p)
