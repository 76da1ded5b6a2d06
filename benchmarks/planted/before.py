"""The faults that were written before the generators were frozen."""

import math

import numpy as np
from scipy import special

from planted.fault import Fault, exact, when

NAN = math.nan


def single(value: float) -> float:
    with np.errstate(over="ignore"):
        return float(np.float32(value))


def nan(*_: float) -> float:
    return NAN


def capped_series(right: float, x: float, a: float, b: float) -> float:
    """The hypergeometric series on its convergent side, cut off after 5,000 terms."""
    flipped = x > (a + 1) / (a + b + 2)
    t, p, q = (1 - x, b, a) if flipped else (x, a, b)
    if min(a, b) < 1e4 or not 0 < t < 1:
        return right
    terms = np.cumprod((p + q + np.arange(60_000)) / (p + 1 + np.arange(60_000)) * t)
    kept = (1 + terms[:5000].sum()) / (1 + terms.sum())
    return 1 - (1 - right) * kept if flipped else right * kept


def normal_cdf(_: float, k: float, n: float, p: float) -> float:
    return float(special.ndtr((k + 0.5 - n * p) / math.sqrt(n * p * (1 - p))))


def normal_arms(_: float, a1: float, b1: float, a2: float, b2: float) -> float:
    means = [a / (a + b) for a, b in ((a1, b1), (a2, b2))]
    variance = sum(m * (1 - m) / (n + 1) for m, n in zip(means, (a1 + b1, a2 + b2), strict=True))
    return float(special.ndtr((means[1] - means[0]) / math.sqrt(variance)))


def wald_with(z: float, k: float, n: float) -> list[float]:
    half = z * math.sqrt(k * (n - k) / n) / n
    return [max(0, k / n - half), min(1, k / n + half)]


FAULTS = [
    Fault("beta_cdf", "capped series", "5,000 terms at most", capped_series, (0.5, 1e8, 1e8)),
    Fault(
        "beta_cdf",
        "threshold",
        "an asymptotic form once both shapes pass 3,000",
        when(lambda x, a, b: min(a, b) > 3000, 3e-6),
        (0.5, 4000, 4000),
    ),
    Fault(
        "beta_cdf",
        "magic value",
        "a table entry at a = 171",
        when(lambda x, a, b: a == 171, 1e-3),
        (0.5, 171, 171),
    ),
    Fault(
        "beta_cdf",
        "narrow band",
        "0.731 < x < 0.733",
        when(lambda x, a, b: 0.731 < x < 0.733, 1e-4),
        (0.732, 2, 3),
    ),
    Fault("beta_cdf", "two meet", "a + b = 256", when(lambda x, a, b: a + b == 256, 1e-3), (0.5, 100, 156)),
    Fault(
        "beta_cdf",
        "boundary",
        "NaN at x = 1 if b < 1",
        when(lambda x, a, b: x == 1 and b < 1, nan),
        (1, 2, 0.5),
    ),
    Fault(
        "beta_cdf",
        "two meet",
        "0.5 taken at the mean of a large distribution",
        when(lambda x, a, b: x == a / (a + b) and a > 100, lambda *_: 0.5),
        (0.2, 200, 800),
    ),
    Fault(
        "beta_cdf",
        "single precision",
        "x read as a float",
        lambda r, x, a, b: exact("beta_cdf", single(x), a, b),
        (0.3, 3e5, 7e5),
    ),
    Fault("beta_sf", "1 - cdf", "the upper tail by subtraction", lambda r, *_: 1 - (1 - r), (0.9, 2, 30)),
    Fault(
        "beta_sf",
        "1 - cdf",
        "1 - x rounded",
        lambda r, x, a, b: exact("beta_cdf", 1 - x, b, a),
        (1e-16, 0.05, 0.05),
    ),
    Fault(
        "beta_sf",
        "narrow band",
        "4e4 < b < 4.2e4",
        when(lambda x, a, b: 4e4 < b < 4.2e4, 1e-4),
        (1e-4, 4, 4.1e4),
    ),
    Fault("beta_sf", "threshold", "tails under 1e-80 flushed", lambda r, *_: r * (r > 1e-80), (0.5, 1, 300)),
    Fault(
        "beta_pdf",
        "boundary",
        "0 at x = 0 when a = 1",
        when(lambda x, a, b: x == 0 and a == 1, lambda *_: 0.0),
        (0, 1, 5),
    ),
    Fault(
        "beta_pdf",
        "threshold",
        "gamma overflows just before the switch to logarithms",
        when(lambda x, a, b: 171.6 < a + b < 175, nan),
        (0.5, 86, 87),
    ),
    Fault(
        "beta_pdf",
        "two meet",
        "a shortcut for a = b = 2 lacks its factor",
        when(lambda x, a, b: a == b == 2, 5 / 6),
        (0.3, 2, 2),
    ),
    Fault(
        "beta_pdf",
        "single precision",
        "the result passes through a float",
        lambda r, *_: single(r),
        (0.5, 1, 300),
    ),
    Fault(
        "beta_quantile",
        "magic value",
        "a = 500 with b far larger",
        when(lambda p, a, b: a == 500 and b > 1e5, 0.01),
        (0.5, 500, 1e6),
    ),
    Fault(
        "beta_quantile",
        "capped series",
        "bisection stops at an absolute 1e-15",
        lambda r, *_: round(r * 2**50) / 2**50,
        (1e-6, 0.5, 1),
    ),
    Fault(
        "beta_quantile",
        "two meet",
        "NaN for the median of equal shapes",
        when(lambda p, a, b: p == 0.5 and a == b > 1, nan),
        (0.5, 5, 5),
    ),
    Fault(
        "beta_quantile",
        "threshold",
        "a poor start for tiny shapes and far tails",
        when(lambda p, a, b: a < 0.05 and p > 0.9999, 1e-3),
        (0.99999, 0.02, 5),
    ),
    Fault(
        "beta_quantile",
        "narrow band",
        "0.42 < p < 0.425",
        when(lambda p, a, b: 0.42 < p < 0.425, 1e-4),
        (0.421, 2, 3),
    ),
    Fault(
        "beta_upper_quantile",
        "boundary",
        "p = 0 gives 0",
        when(lambda p, a, b: p == 0, lambda *_: 0.0),
        (0, 2, 3),
    ),
    Fault(
        "beta_upper_quantile",
        "magic value",
        "b = 64.5",
        when(lambda p, a, b: b == 64.5, 1e-3),
        (0.1, 3, 64.5),
    ),
    Fault(
        "binom_pmf",
        "32-bit count",
        "k (n - k) overflows",
        when(lambda k, n, p: k * (n - k) >= 2**31, 0.5),
        (50000, 100000, 0.5),
    ),
    Fault("binom_pmf", "boundary", "0 log 0", when(lambda k, n, p: p == 1 and k == n > 0, nan), (5, 5, 1)),
    Fault(
        "binom_pmf",
        "magic value",
        "a wrong Stirling term at k = 15",
        when(lambda k, n, p: k == 15, 1e-5),
        (15, 30, 0.5),
    ),
    Fault(
        "binom_pmf", "magic value", "n - k = 437", when(lambda k, n, p: n - k == 437, 1e-3), (437, 874, 0.5)
    ),
    Fault(
        "binom_cdf",
        "normal approximation",
        "once n p (1 - p) passes 1e7",
        when(lambda k, n, p: n * p * (1 - p) > 1e7, normal_cdf),
        (29990000, 1e8, 0.3),
    ),
    Fault(
        "binom_cdf",
        "off by one",
        "k = n - 1 treated as n",
        when(lambda k, n, p: k == n - 1, lambda *_: 1.0),
        (4, 5, 0.5),
    ),
    Fault(
        "binom_cdf",
        "two meet",
        "k = n p exactly",
        when(lambda k, n, p: k == n * p > 50, 1e-3),
        (100, 200, 0.5),
    ),
    Fault(
        "binom_sf",
        "threshold",
        "Poisson for p < 1e-5 and n > 1e6",
        when(lambda k, n, p: p < 1e-5 and n > 1e6, lambda r, k, n, p: float(special.pdtrc(k, n * p))),
        (60, 2e6, 9e-6),
    ),
    Fault(
        "binom_sf", "magic value", "n = 65536", when(lambda k, n, p: n == 65536, 0.01), (32768, 65536, 0.5)
    ),
    Fault(
        "binom_quantile",
        "off by one",
        "the search overshoots for p near 1",
        when(lambda q, n, p: p > 0.99 and 4000 < n < 10000 and q < 0.2, lambda r, q, n, p: n),
        (0.05, 6042, 0.995),
    ),
    Fault(
        "binom_quantile",
        "single precision",
        "the count passes through a float",
        lambda r, *_: single(r),
        (0.3, 999999999, 0.41),
    ),
    Fault(
        "betabinom_pmf",
        "two meet",
        "a shortcut when a = n",
        when(lambda k, n, a, b: a == n > 2, 0.01),
        (2, 5, 5, 3),
    ),
    Fault(
        "betabinom_pmf",
        "boundary",
        "n = 0 gives 0",
        when(lambda k, n, a, b: n == 0, lambda *_: 0.0),
        (0, 0, 1, 1),
    ),
    Fault(
        "betabinom_cdf",
        "capped series",
        "the sum stops at a million terms",
        when(lambda k, n, a, b: 1e6 < k < n, 0.1),
        (2e6, 4e6, 1, 1),
    ),
    Fault(
        "betabinom_sf",
        "1 - cdf",
        "the upper tail by subtraction",
        lambda r, *_: 1 - (1 - r),
        (80, 100, 5, 200),
    ),
    Fault(
        "binom_test",
        "two meet",
        "the p-value is doubled past 1 at the centre",
        when(lambda k, n, p: 2 * k == n and p == 0.5, -0.1),
        (5, 10, 0.5),
    ),
    Fault(
        "binom_test_greater",
        "off by one",
        "P(K > k) at k = n",
        when(lambda k, n, p: k == n, lambda *_: 0.0),
        (3, 3, 0.5),
    ),
    Fault(
        "wald",
        "magic value",
        "1.96 for the 95% level",
        when(lambda k, n, level: level == 0.95, lambda r, k, n, level: wald_with(1.96, k, n)),
        (18, 120, 0.95),
    ),
    Fault(
        "wilson",
        "32-bit count",
        "n squared overflows",
        when(lambda k, n, level: n > 46340, 1e-4),
        (100, 50000, 0.9),
    ),
    Fault(
        "jeffreys",
        "boundary",
        "pinned at k = n",
        when(lambda k, n, level: k == n, lambda r, *_: [r[0], 1.0]),
        (5, 5, 0.9),
    ),
    Fault(
        "clopper_pearson",
        "magic value",
        "n - k = 1000 in a large sample",
        when(lambda k, n, level: n - k == 1000 and n > 1e5, 1e-4),
        (199000, 200000, 0.95),
    ),
    Fault(
        "posterior",
        "two meet",
        "a + k = 100 under a prior that is not flat",
        when(lambda k, n, a, b, level: a + k == 100 and a != 1, 1e-3),
        (98, 200, 2, 2, 0.95),
    ),
    Fault(
        "prob_b_beats_a",
        "normal approximation",
        "once every shape passes 1e5",
        when(lambda *shapes: min(shapes) > 1e5, normal_arms),
        (2e5, 8e5, 198e3, 8e5),
    ),
    Fault(
        "prob_b_beats_a",
        "two meet",
        "equal arms give 0",
        when(lambda a1, b1, a2, b2: (a1, b1) == (a2, b2), lambda *_: 0.0),
        (3, 4, 3, 4),
    ),
    Fault(
        "prob_b_beats_a",
        "threshold",
        "a pole at 0 in both arms",
        when(lambda a1, b1, a2, b2: max(a1, a2) < 1, 1e-3),
        (0.5, 3, 0.5, 4),
    ),
    Fault(
        "hpd_interval",
        "threshold",
        "a below 1.05 taken as falling",
        when(lambda a, b, level: 1 < a < 1.05 < b, lambda r, *_: [0.0, r[1]]),
        (1.04, 3, 0.5),
    ),
    Fault(
        "grid_posterior",
        "threshold",
        "the likelihood underflows past n = 1,074",
        when(lambda k, n, *_: n > 1074 and 0.2 < k / n < 0.8, lambda *_: [NAN] * 3),
        (600, 1200, 1, 1, 101, 0.9),
    ),
    Fault(
        "betabinom_moments",
        "32-bit count",
        "n (n - 1) overflows",
        when(lambda n, a, b: n > 46341, lambda r, *_: [r[0], r[1] / 2, r[2], r[3]]),
        (1e5, 2, 3),
    ),
    Fault(
        "ppc_sum",
        "boundary",
        "k = 0 gives a left tail of 0",
        when(lambda k, n, a, b: k == 0, lambda r, *_: [r[0], 0.0, *r[2:]]),
        (0, 10, 1, 1),
    ),
    Fault(
        "ppc_longest_run",
        "off by one",
        "a run of all n is missed",
        when(lambda run, k, n, a, b: run == n > 1, lambda r, *_: [0.0, *r[1:]]),
        (3, 3, 3, 1, 1),
    ),
    Fault(
        "expected_loss",
        "1 - cdf",
        "a small loss by subtraction",
        lambda r, *_: [(1 + value) - 1 for value in r],
        (500, 500, 100, 900),
    ),
]
