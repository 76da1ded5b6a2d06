"""crosscheck gate beta_cdf betabinom_moments t_test_welch --python functions.py

Each function has a quantity's name, and takes one case's parameters in order.
"""

from scipy import special, stats


def beta_cdf(x, a, b):
    return special.betainc(a, b, x)


def betabinom_moments(n, a, b):
    """Several outputs come back as a sequence."""
    mean = n * a / (a + b)
    sampling = mean * b / (a + b + 1)
    parameter = sampling * n / (a + b)
    return mean, sampling + parameter, sampling, parameter


def t_test_welch(x, y, level):
    """A sample is a list."""
    test = stats.ttest_ind(x, y, equal_var=False)
    return test.statistic, test.df, test.pvalue, *test.confidence_interval(level)
