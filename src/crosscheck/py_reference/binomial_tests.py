"""Exact binomial tests, as scipy has them. `binomtest` wants its counts as ints."""

from scipy.stats import binomtest

from crosscheck.py_reference.numerics.rows import per_case


@per_case()
def binom_test(k: float, n: float, p: float) -> float:
    return binomtest(int(k), int(n), p).pvalue


@per_case()
def binom_test_less(k: float, n: float, p: float) -> float:
    return binomtest(int(k), int(n), p, alternative="less").pvalue


@per_case()
def binom_test_greater(k: float, n: float, p: float) -> float:
    return binomtest(int(k), int(n), p, alternative="greater").pvalue
