"""Tests on the order of the values, as scipy has them.

Two-sided, `wilcoxon` gives the smaller of the two rank sums, so the positive one takes a second call.
"""

from scipy.stats import ks_2samp, mannwhitneyu, wilcoxon

from crosscheck.py_reference.numerics.rows import Values, per_sample

_NORMAL = "approx"  # every scipy takes this name for the signed-rank test, and only later ones "asymptotic"


@per_sample(2, samples=2)
def rank_sum_test(x: Values, y: Values) -> tuple[float, ...]:
    return tuple(mannwhitneyu(x, y, method="exact"))


@per_sample(2, samples=2)
def rank_sum_test_normal(x: Values, y: Values) -> tuple[float, ...]:
    return tuple(mannwhitneyu(x, y, method="asymptotic"))


@per_sample(2, samples=1)
def signed_rank_test(x: Values) -> tuple[float, float]:
    return _positive_ranks(x), wilcoxon(x, method="exact").pvalue


@per_sample(2, samples=1)
def signed_rank_test_normal(x: Values) -> tuple[float, float]:
    return _positive_ranks(x), wilcoxon(x, correction=True, method=_NORMAL).pvalue


@per_sample(2, samples=2)
def ks_test(x: Values, y: Values) -> tuple[float, ...]:
    return tuple(ks_2samp(x, y, method="exact"))


def _positive_ranks(x: Values) -> float:
    return wilcoxon(x, alternative="greater", method=_NORMAL).statistic
