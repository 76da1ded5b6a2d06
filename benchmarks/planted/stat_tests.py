"""Faults in tests on counts and samples: textbook slips first, then ones that show only in a corner.

They were model-written, with sight of the generators, and not tried against the gate until all stood here.
"""

from math import asinh, erfc, hypot, sqrt, tanh

import numpy as np
from scipy import special, stats

from planted.fault import Fault, exact, when


def one_pass(x):
    return (sum(v * v for v in x) - sum(x) ** 2 / len(x)) / (len(x) - 1)


def variance(x):
    return np.var(x, ddof=1)


def t_test(estimate, null, error, df, level):
    margin = -special.stdtrit(df, (1 - level) / 2) * error
    t = (estimate - null) / error
    return [t, df, 2 * special.stdtr(df, -abs(t)), estimate - margin, estimate + margin]


def one_sample(mean=np.mean, variance=variance):
    return lambda _, x, mu, level: t_test(mean(x), mu, sqrt(abs(variance(x)) / len(x)), len(x) - 1, level)


def welch(variance=variance, df=lambda df, m, n: df):
    def answer(_, x, y, level):
        u, v = abs(variance(x)) / len(x), abs(variance(y)) / len(y)
        free = df((u + v) ** 2 / (u * u / (len(x) - 1) + v * v / (len(y) - 1)), len(x), len(y))
        return t_test(np.mean(x) - np.mean(y), 0, sqrt(u + v), free, level)

    return answer


def changed(index, change):
    """Right but for one output, which `change` makes from all the right ones and the case."""
    return lambda right, *case: [change(right, *case) if i == index else v for i, v in enumerate(right)]


def unweighted_pool(_, x, y, level):
    error = sqrt((variance(x) + variance(y)) / 2 * (1 / len(x) + 1 / len(y)))
    return t_test(np.mean(x) - np.mean(y), 0, error, len(x) + len(y) - 2, level)


def normal_ranks(right, x, y, ties=1, correction=0.5):
    size, counts = len(x) + len(y), np.unique([*x, *y], return_counts=True)[1]
    spread = len(x) * len(y) / 12 * (size + 1 - ties * np.sum(counts**3.0 - counts) / (size * (size - 1)))
    return [right[0], erfc(max(0, abs(right[0] - len(x) * len(y) / 2) - correction) / sqrt(2 * spread))]


def untied_signed_ranks(right, x):
    n = np.count_nonzero(x)
    excess = max(0, abs(right[0] - n * (n + 1) / 4) - 0.5)
    return [right[0], erfc(excess / sqrt(n * (n + 1) * (2 * n + 1) / 12))]


def yates_past_zero(right, k1, n1, k2, n2):
    total, successes = n1 + n2, k1 + k2
    statistic = (
        total * (abs(k1 * n2 - k2 * n1) - total / 2) ** 2 / (n1 * n2 * successes * (total - successes))
    )
    return [*right[:2], statistic, erfc(sqrt(statistic / 2))]


def fisher_without_slack(right, k1, n1, k2, n2):
    if min(n1, n2) > 300 or n1 + n2 > 1e4:
        return right
    masses = stats.hypergeom.logpmf(np.arange(min(n1, k1 + k2) + 1), n1 + n2, n1, k1 + k2)
    return [min(1, np.exp(masses[masses <= masses[k1]]).sum()), *right[1:]]


def one_pass_r(right, x, y, level):
    n, sx, sy = len(x), sum(x), sum(y)
    r = (sum(a * b for a, b in zip(x, y, strict=True)) - sx * sy / n) / (n - 1)
    return [r / sqrt(abs(one_pass(x) * one_pass(y))), *right[1:]]


def fisher_z(right, x, y, level, less):
    if abs(right[0]) > 0.999:
        return right
    z, margin = asinh(right[0] / sqrt(1 - right[0] ** 2)), special.erfinv(level) * sqrt(2 / (len(x) - less))
    return [*right[:2], tanh(z - margin), tanh(z + margin)]


def raw_anova(right, y, group):
    y, group = np.array(y), np.array(group)
    fitted = sum(y[group == g].sum() ** 2 / np.sum(group == g) for g in set(group))
    count = len(set(group))
    return [(fitted - y.sum() ** 2 / len(y)) / (count - 1) / ((y @ y - fitted) / (len(y) - count)), right[1]]


def unweighted_grand_mean(right, y, group):
    parts = [np.extract(np.equal(group, g), y) for g in set(group)]
    means = np.array([part.mean() - y[0] for part in parts])
    between = [
        sum(len(p) * (m - c) ** 2 for p, m in zip(parts, means, strict=True))
        for c in (means.mean(), np.mean(y) - y[0])
    ]
    return [right[0] * between[0] / between[1], right[1]] if right[0] > 0.01 else right


def single_mean(x):
    return float(np.mean(np.float32(x), dtype=np.float64))


X, Y, FAR = [4.1, 5.3, 6.2, 4.8], [6.8, 7.9, 5.5, 9.4, 12.0], [1e8 + 0.1, 1e8 + 1.3, 1e8 + 2.9, 1e8 + 0.7]
LONG = [i * 37 % 1201 + 0.5 for i in range(1100)]
TIED = ([1, 2, 2, 3], [2, 3, 3, 4, 5])
ARMS = (18, 120, 30, 125)

FAULTS = [
    Fault(
        "t_test_one_sample",
        "cancellation",
        "a one-pass variance",
        one_sample(variance=one_pass),
        (FAR, 1e8, 0.95),
    ),
    Fault("t_test_welch", "cancellation", "a one-pass variance", welch(one_pass), (FAR, FAR[:3], 0.95)),
    Fault("t_test_one_sample", "formula", "n for n - 1", one_sample(variance=np.var), (X, 5, 0.95)),
    Fault(
        "t_test_welch",
        "definition",
        "the pooled test for Welch's",
        lambda _, *case: exact("t_test_pooled", *case),
        (X, Y, 0.95),
    ),
    Fault(
        "rank_sum_test_normal",
        "formula",
        "no tie correction",
        lambda *case: normal_ranks(*case, ties=0),
        TIED,
    ),
    Fault("chisq_test_2x2", "formula", "Yates's correction passes zero", yates_past_zero, (1573, 1576, 4, 4)),
    Fault(
        "fisher_test",
        "definition",
        "the smaller tail doubled",
        changed(0, lambda right, *_: min(1, 2 * min(right[1:]))),
        ARMS,
    ),
    Fault(
        "t_test_welch", "formula", "df rounded down", welch(df=lambda df, m, n: max(1, df // 1)), (X, Y, 0.95)
    ),
    Fault(
        "t_test_pooled",
        "formula",
        "the two variances averaged without weights",
        unweighted_pool,
        (X, Y, 0.95),
    ),
    Fault(
        "t_test_one_sample",
        "definition",
        "the interval is for mean - mu",
        lambda right, x, mu, level: [*right[:3], right[3] - mu, right[4] - mu],
        (X, 5, 0.95),
    ),
    Fault(
        "rank_sum_test_normal",
        "formula",
        "no continuity correction",
        lambda *case: normal_ranks(*case, correction=0),
        TIED,
    ),
    Fault(
        "signed_rank_test_normal", "formula", "no tie correction", untied_signed_ranks, ([1, 1, -1, 2, 2, 3],)
    ),
    Fault(
        "signed_rank_test_normal",
        "definition",
        "zeros are ranked before they are dropped",
        changed(0, lambda right, x: right[0] + x.count(0) * sum(v > 0 for v in x)),
        ([0, 1, -2, 3],),
    ),
    Fault(
        "signed_rank_test",
        "definition",
        "the smaller of the two rank sums",
        changed(0, lambda right, x: min(right[0], len(x) * (len(x) + 1) / 2 - right[0])),
        (X,),
    ),
    Fault(
        "mcnemar_test",
        "formula",
        "the correction passes zero",
        when(lambda b, c: b == c, lambda right, b, c: [0.5 / b, erfc(sqrt(0.25 / b)), 1]),
        (5, 5),
    ),
    Fault(
        "odds_ratio",
        "definition",
        "the sample odds ratio for the conditional one",
        when(
            lambda k1, n1, k2, n2, _: k2 and k1 < n1,
            changed(0, lambda _, k1, n1, k2, n2, level: k1 * (n2 - k2) / (k2 * (n1 - k1))),
        ),
        (*ARMS, 0.95),
    ),
    Fault(
        "t_test_power",
        "definition",
        "only the near tail is counted",
        when(
            lambda n, effect, alpha: abs(effect) * sqrt(n / 2) < 1,
            lambda _, n, effect, alpha: special.nctdtr(
                2 * n - 2, -abs(effect) * sqrt(n / 2), special.stdtrit(2 * n - 2, alpha / 2)
            ),
        ),
        (10, 0.1, 0.05),
    ),
    Fault(
        "pearson_test",
        "formula",
        "n - 2 for n - 3 in Fisher's z",
        lambda *case: fisher_z(*case, 2),
        (X, Y[:4], 0.95),
    ),
    Fault(
        "anova_oneway",
        "formula",
        "the grand mean is the mean of the groups' means",
        unweighted_grand_mean,
        (X + Y, [1] * 4 + [2] * 5),
    ),
    Fault(
        "chisq_test",
        "definition",
        "Yates's correction for a 2x2 table",
        when(
            lambda counts, rows: len(counts) == 4,
            lambda _, c, rows: [
                (yates := exact("chisq_test_2x2", c[0], c[0] + c[1], c[2], c[2] + c[3]))[2],
                1,
                yates[3],
            ],
        ),
        ([18, 102, 30, 95], 2),
    ),
    Fault(
        "poisson_interval",
        "edge",
        "one-sided at k = 0",
        when(lambda k, *_: k == 0, lambda _, k, exposure, level: [0, -np.log1p(-level) / exposure]),
        (0, 1, 0.95),
    ),
    Fault(
        "poisson_posterior",
        "approximation",
        "shape - 1/3 for the median from 100 up",
        when(
            lambda k, e, shape, *_: k + shape >= 100,
            changed(2, lambda _, k, e, shape, rate, level: (k + shape - 1 / 3) / (e + rate)),
        ),
        (100, 1, 1, 1, 0.95),
    ),
    Fault("pearson_test", "cancellation", "a one-pass correlation", one_pass_r, (FAR, X, 0.95)),
    Fault("anova_oneway", "cancellation", "raw sums of squares", raw_anova, (FAR, [1, 1, 2, 2])),
    Fault(
        "linear_fit",
        "cancellation",
        "the slope's error from 1 - r²",
        changed(3, lambda right, x, y: sqrt((1 - right[4]) * variance(y) / variance(x) / (len(x) - 2))),
        ([1, 2, 3, 4], [1, 2, 3, 4.0000001]),
    ),
    Fault(
        "t_test_pooled",
        "cancellation",
        "p as 2 (1 - cdf)",
        changed(2, lambda right, *_: 2 * (1 - (1 - right[2] / 2))),
        (X, [v + 1e4 for v in Y], 0.95),
    ),
    Fault(
        "ks_test",
        "cancellation",
        "p as 1 - cdf",
        changed(1, lambda right, *_: 1 - (1 - right[1])),
        (list(range(40)), list(range(40, 80))),
    ),
    Fault(
        "t_test_one_sample",
        "precision",
        "the mean of single-precision values",
        one_sample(single_mean),
        (FAR, 1e8, 0.95),
    ),
    Fault(
        "t_test_one_sample",
        "approximation",
        "the normal distribution from 1,000 values up",
        when(lambda x, *_: len(x) >= 1000, changed(2, lambda right, *_: erfc(abs(right[0]) / sqrt(2)))),
        (LONG, 590, 0.95),
    ),
    Fault(
        "rank_sum_test",
        "approximation",
        "the normal approximation once both samples pass 50",
        when(lambda x, y: min(len(x), len(y)) > 50, normal_ranks),
        (LONG[:55], LONG[55:110]),
    ),
    Fault(
        "ks_test",
        "approximation",
        "the limiting distribution from 10,000 pairs up",
        when(
            lambda x, y: len(x) * len(y) >= 10_000,
            changed(
                1, lambda right, x, y: special.kolmogorov(right[0] / hypot(len(x) ** -0.5, len(y) ** -0.5))
            ),
        ),
        (LONG[:100], [v / 2 for v in LONG[100:200]]),
    ),
    Fault(
        "signed_rank_test",
        "overflow",
        "counts in 64 bits",
        when(lambda x: len(x) > 72, changed(1, lambda right, x: right[1] / 2)),
        (LONG[:80],),
    ),
    Fault(
        "rank_sum_test_normal",
        "overflow",
        "t³ - t in 32 bits for a tie of over 1,290 values",
        when(
            lambda x, y: np.unique([*x, *y], return_counts=True)[1].max() > 1290,
            lambda *case: normal_ranks(*case, ties=0),
        ),
        ([0] * 700 + [1] * 9, [0] * 700 + [1]),
    ),
    Fault(
        "chisq_test_2x2",
        "overflow",
        "k1 n2 in 32 bits",
        when(lambda k1, n1, k2, n2: k1 * n2 >= 2**31, changed(0, lambda right, *_: right[0] / 2)),
        (50_000, 100_000, 51_000, 100_000),
    ),
    Fault(
        "fisher_test",
        "tie",
        "equally likely tables are told apart by rounding",
        fisher_without_slack,
        (1, 2, 0, 2),
    ),
    Fault(
        "rank_sum_test",
        "edge",
        "twice the tail, not capped at the centre",
        when(
            lambda x, y: 2 * sum(a > b for a in x for b in y) == len(x) * len(y), changed(1, lambda *_: 1.1)
        ),
        ([1, 4], [2, 3]),
    ),
    Fault(
        "t_test_welch",
        "edge",
        "a constant sample gives NaN",
        when(lambda x, y, _: len(set(x)) == 1 or len(set(y)) == 1, changed(1, lambda *_: np.nan)),
        ([2, 2], Y, 0.95),
    ),
    Fault(
        "t_test_pooled",
        "tolerance",
        "a variance under 1e-10 counts as none",
        when(lambda x, y, _: variance(x) + variance(y) < 1e-10, changed(0, lambda *_: np.inf)),
        ([1e-6, 3e-6], [2e-6, 5e-6], 0.95),
    ),
    Fault(
        "anova_oneway",
        "edge",
        "the largest label is taken for the number of groups",
        changed(
            0, lambda right, y, group: right[0] * (len(set(group)) - 1) / max(1, max(group) - min(group))
        ),
        (X + Y[:2], [1, 1, 2, 2, 4, 4]),
    ),
    Fault(
        "anova_oneway",
        "edge",
        "a group of one value gives NaN",
        when(lambda y, group: 1 in np.unique(group, return_counts=True)[1], changed(0, lambda *_: np.nan)),
        (X, [1, 1, 1, 2]),
    ),
    Fault(
        "odds_ratio",
        "tolerance",
        "a root found to 1e-9 absolute",
        changed(1, lambda right, *_: round(right[1], 9)),
        (1, 900, 800, 900, 0.95),
    ),
    Fault(
        "linear_fit",
        "tolerance",
        "no slope once x lies 1e7 standard deviations out",
        when(lambda x, y: abs(np.mean(x)) > 1e7 * np.std(x), changed(1, lambda *_: 0)),
        (FAR, X),
    ),
    Fault(
        "chisq_test",
        "edge",
        "cells of zero are skipped",
        when(lambda counts, rows: 0 in counts, changed(0, lambda right, *_: right[0] * 0.9)),
        ([0, 5, 6, 2], 2),
    ),
    Fault(
        "t_test_welch",
        "magic",
        "the last value is lost when the size is a power of two from 64 up",
        when(
            lambda x, y, _: len(x) in (64, 128, 256, 512, 1024),
            lambda right, x, y, level: welch()(right, x[:-1], y, level),
        ),
        (LONG[:64], Y, 0.95),
    ),
    Fault(
        "t_test_power",
        "approximation",
        "the normal distribution for n over 100,000",
        when(
            lambda n, *_: n > 1e5,
            lambda _, n, effect, alpha: sum(
                special.ndtr(special.ndtri(alpha / 2) + s * effect * sqrt(n / 2)) for s in (-1, 1)
            ),
        ),
        (100_001, 0.01, 1e-6),
    ),
]
