"""The posterior of a rate."""

from scipy.stats import beta

from crosscheck.catalog.columns import Column


def posterior(k: Column, n: Column, a: Column, b: Column, level: Column) -> tuple[Column, ...]:
    shapes = a + k, b + (n - k)
    mean, variance = beta.stats(*shapes, moments="mv")
    return mean, variance**0.5, beta.median(*shapes), *beta.interval(level, *shapes)
