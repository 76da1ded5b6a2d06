"""Intervals for a Poisson rate, as statsmodels and scipy have them."""

from scipy.stats import gamma
from statsmodels.stats.rates import confint_poisson

from crosscheck.py_reference.numerics.rows import Column


def poisson_interval(k: Column, exposure: Column, level: Column) -> tuple[Column, Column]:
    return confint_poisson(k, exposure, method="exact-c", alpha=1 - level)


def poisson_posterior(
    k: Column, exposure: Column, shape: Column, rate: Column, level: Column
) -> tuple[Column, ...]:
    posterior = gamma(shape + k, scale=1 / (rate + exposure))
    return posterior.mean(), posterior.std(), posterior.median(), *posterior.interval(level)
