"""Correlation and the straight line of least squares, as scipy has them."""

from scipy.stats import linregress, pearsonr

from crosscheck.py_reference.numerics.rows import Values, per_sample


@per_sample(4, samples=2)
def pearson_test(x: Values, y: Values, level: float) -> tuple[float, ...]:
    test = pearsonr(x, y)
    return test.statistic, test.pvalue, *test.confidence_interval(level)


@per_sample(6, samples=2)
def linear_fit(x: Values, y: Values) -> tuple[float, ...]:
    fit = linregress(x, y)
    return fit.intercept, fit.slope, fit.intercept_stderr, fit.stderr, fit.rvalue**2, fit.pvalue
