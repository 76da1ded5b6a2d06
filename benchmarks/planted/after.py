"""The held-out faults: written after the generators were frozen, without sight of them.

They were model-written from the definitions of the quantities, the regimes and the rules of judging, and
were not tried against the gate. Each imitates a kind of mistake that numerical libraries make; none is a
copy of a library's code. Where the mechanism would be slow to imitate, a relative error stands in for it.
"""

from math import exp, floor, lgamma, log, log1p, pi, sqrt

import numpy as np
from scipy.special import betainc, betaincc, betaincinv, betaln, gammaincc, gammaincinv, ndtr, ndtri

from planted.fault import Fault, when


def single(value):
    return float(np.float32(value))


def int32(value):
    return (int(value) + 2**31) % 2**32 - 2**31


def z_of(level):
    return -float(ndtri((1 - level) / 2))


def sd_of(a, b):
    return sqrt(a * b / (a + b + 1)) / (a + b)


def around(centre, half):
    return [max(0.0, centre - half), min(1.0, centre + half)]


def wilson(k, n, z, product):
    return around((k + z * z / 2) / (n + z * z), z * sqrt(product / n + z * z / 4) / (n + z * z))


def equal_tails(a, b, level):
    return [float(betaincinv(a, b, p)) for p in ((1 - level) / 2, (1 + level) / 2)]


def fraction(x, a, b, steps):
    """The incomplete beta function's continued fraction, by Lentz's method, cut off after `steps`."""
    c, d = 1.0, 1 / (1 - (a + b) * x / (a + 1) or 1e-300)
    value = d
    for m in range(1, steps + 1):
        for top, bottom in ((m * (b - m), a + 2 * m - 1), (-(a + m) * (a + b + m), a + 2 * m + 1)):
            term = top * x / (bottom * (a + 2 * m))
            c, d = 1 + term / c or 1e-300, 1 / (1 + term * d or 1e-300)
            value *= c * d
    return value


def capped_fraction(right, x, a, b):
    if min(a, b) < 1e3 or abs(x - a / (a + b)) > 3 * sd_of(a, b):
        return right  # it has converged
    if x < (a + 1) / (a + b + 2):
        return right * fraction(x, a, b, 100) / fraction(x, a, b, 400)
    return 1 - (1 - right) * fraction(1 - x, b, a, 100) / fraction(1 - x, b, a, 400)


def pdf_by_lgamma(right, x, a, b):
    return exp(lgamma(a + b) - lgamma(a) - lgamma(b) + (a - 1) * log(x) + (b - 1) * log1p(-x))


def capped_tail_sum(right, k, n, p):
    return right - float(betainc(k + 2001, n - k - 2000, p))


def stirling_pmf(right, k, n, p):
    """Stirling's formula for k! without its correction."""
    return right * exp(lgamma(k + 1) - (k * log(k) - k + log(2 * pi * k) / 2))


def cornish_fisher(right, q, n, p):
    z = float(ndtri(q))
    return float(
        min(n, max(0, floor(n * p + z * sqrt(n * p * (1 - p)) + (1 - 2 * p) * (z * z - 1) / 6 + 0.5)))
    )


def rough_z(level):
    """Abramowitz and Stegun 26.2.23, which is good to 4.5e-4."""
    t = sqrt(-2 * log((1 - level) / 2))
    return t - (2.515517 + t * (0.802853 + t * 0.010328)) / (
        1 + t * (1.432788 + t * (0.189269 + t * 0.001308))
    )


def normal_win(right, a1, b1, a2, b2):
    gap = a2 / (a2 + b2) - a1 / (a1 + b1)
    return float(ndtr(gap / sqrt(sd_of(a1, b1) ** 2 + sd_of(a2, b2) ** 2)))


def loss_by_difference(right, a1, b1, a2, b2):
    return [right[0], max(0.0, right[0] - (a2 / (a2 + b2) - a1 / (a1 + b1)))]


def wrapped_moments(right, n, a, b):
    between = int32(int(n) * (int(n) - 1)) * sd_of(a, b) ** 2
    return [right[0], right[2] + between, right[2], between]


# fmt: off
FAULTS = [
    # The Beta distribution
    Fault("beta_pdf", "boundary", "the density at x = 1 is taken as 0, though it is a when b = 1",
          when(lambda x, a, b: x == 1 and b == 1, lambda *_: 0.0), (1, 3, 1)),
    Fault("beta_pdf", "threshold", "gamma(a + b) overflows just before the switch to logarithms at 172",
          when(lambda x, a, b: 171.6244 < a + b < 172 and 0 < x < 1, lambda *_: float("inf")),
          (0.4, 70.3, 101.5)),
    Fault("beta_pdf", "two meet", "log-gammas are subtracted, which cancels when both shapes are huge",
          when(lambda x, a, b: min(a, b) > 1e7 and 0 < x < 1, pdf_by_lgamma), (0.47369, 9e8, 1e9)),
    Fault("beta_cdf", "capped series", "the continued fraction stops silently after 100 steps",
          capped_fraction, (0.39999, 4e6, 6e6)),
    Fault("beta_cdf", "magic value", "the arcsine shortcut tests only a = 0.5 and b < 1",
          when(lambda x, a, b: a == 0.5 and b < 1, lambda r, x, a, b: float(betainc(0.5, 0.5, x))),
          (0.3, 0.5, 0.8)),
    Fault("beta_cdf", "narrow band", "the expansion for large a and small b starts too early",
          when(lambda x, a, b: 15 < a < 20 and b <= 1 and 0.7 < x < 0.98, 2e-5), (0.9, 17, 0.4)),
    Fault("beta_cdf", "threshold", "x**a underflows on its own though the whole prefactor would not",
          when(lambda x, a, b: x > 0 and a * log(x) < -745 and a + b < 3000, lambda *_: 0.0),
          (0.45, 1000, 1000)),
    Fault("beta_sf", "1 - cdf", "the upper tail is 1 - cdf in the branch for a < 1 and x < 0.1",
          when(lambda x, a, b: a < 1 and x < 0.1, lambda r, *_: 1 - (1 - r)), (0.05, 0.5, 600)),
    Fault("beta_sf", "normal approximation", "a normal tail once both shapes pass 1e7",
          when(lambda x, a, b: min(a, b) > 1e7,
               lambda r, x, a, b: float(ndtr((a / (a + b) - x) / sd_of(a, b)))), (0.1001, 2e7, 1.8e8)),
    Fault("beta_sf", "two meet", "the finite sum for whole shapes loses its last term when b = a + 1",
          when(lambda x, a, b: b == a + 1 and a == floor(a) and 1 < a < 40,
               lambda r, x, a, b: r - (1 - x) ** (2 * a)), (0.3, 4, 5)),
    Fault("beta_quantile", "capped series", "Newton's method runs out of steps for small a and large b",
          when(lambda p, a, b: a < 0.05 and b > 1e3 and 0.9 < p < 1, 3e-4), (0.975, 0.02, 5000)),
    Fault("beta_quantile", "threshold", "the root is bracketed from machine epsilon instead of from 0",
          when(lambda p, a, b: p > 0, lambda r, *_: max(r, 2.0**-52)), (0.001, 0.1, 5)),
    Fault("beta_quantile", "magic value", "a wrong constant in a branch that only a = 1000 reaches",
          when(lambda p, a, b: a == 1000 and b > 9000 and 0 < p < 1, 1e-2), (0.3, 1000, 20_000)),
    Fault("beta_quantile", "two meet", "the median's shortcut takes nearly equal shapes as equal",
          when(lambda p, a, b: p == 0.5 and abs(a - b) < 1e-3 * a, lambda *_: 0.5), (0.5, 5000, 5001)),
    Fault("beta_upper_quantile", "single precision", "1 - p is held in a float before the lower quantile",
          when(lambda p, a, b: 0 < p < 0.5, lambda r, p, a, b: float(betaincinv(a, b, single(1 - p)))),
          (1e-6, 3, 40)),
    Fault("beta_upper_quantile", "threshold", "the bare gamma limit is used from b = 1e5 * a",
          when(lambda p, a, b: 0 < p < 1 and a >= 1 and b > 1e5 * a,
               lambda r, p, a, b: float(gammaincinv(a, 1 - p)) / (a + b)), (0.001, 2, 3e5)),
    Fault("beta_upper_quantile", "narrow band", "the search ends early in the trough of a U shape",
          when(lambda p, a, b: 0.1 < a < 0.3 and 0.1 < b < 0.3 and abs(p - a / (a + b)) < 0.05, 1e-4),
          (0.45, 0.2, 0.25)),

    # The binomial distribution and its tests
    Fault("binom_pmf", "32-bit count", "32-bit coefficients are used up to n = 34, one too far",
          when(lambda k, n, p: n == 34 and 16 <= k <= 18,
               lambda r, k, n, p: r * (1 - 2**32 * exp(lgamma(k + 1) + lgamma(35 - k) - lgamma(35)))),
          (17, 34, 0.5)),
    Fault("binom_pmf", "off by one", "Stirling's table ends at 15 and his series starts at 17",
          when(lambda k, n, p: k == 16 and n > k, stirling_pmf), (16, 50, 0.3)),
    Fault("binom_pmf", "boundary", "0 * log(0) gives NaN when p = 1 and k = n",
          when(lambda k, n, p: p == 1 and k == n > 0, lambda *_: float("nan")), (7, 7, 1)),
    Fault("binom_cdf", "threshold", "the Poisson limit is used for n above 1e6 and p below 1e-4",
          when(lambda k, n, p: n > 1e6 and p < 1e-4 and k < n,
               lambda r, k, n, p: float(gammaincc(k + 1, n * p))), (80, 2e6, 5e-5)),
    Fault("binom_cdf", "single precision", "n - k passes through a float, which is exact only to 2**24",
          when(lambda k, n, p: single(n - k) != n - k,
               lambda r, k, n, p: float(betaincc(k + 1, single(n - k), p))), (10_000_000, 50_000_001, 0.2)),
    Fault("binom_cdf", "two meet", "the test for the shorter tail lets k = n * p through both branches",
          when(lambda k, n, p: 0 < k < n and n > 100 and k == n * p,
               lambda r, k, n, p: float(betaincc(k, n - k + 1, p))), (50, 200, 0.25)),
    Fault("binom_sf", "capped series", "the upper tail is summed over at most 2000 terms",
          when(lambda k, n, p: n - k > 2000 and k >= n * p, capped_tail_sum), (500_100, 1e6, 0.5)),
    Fault("binom_sf", "1 - cdf", "the shortcut for k = 0 is 1 - (1 - p)**n, without expm1",
          when(lambda k, n, p: k == 0, lambda r, k, n, p: 1 - (1 - p) ** n), (0, 20, 1e-13)),
    Fault("binom_quantile", "normal approximation", "the Cornish-Fisher guess is not refined above n = 1e5",
          when(lambda q, n, p: n > 1e5, cornish_fisher), (0.999999, 1e6, 1e-7)),
    Fault("binom_quantile", "off by one", "the search stops at n - 1 when n is large and p is near 1",
          when(lambda q, n, p: n > 4000 and 0.99 < p < 1, lambda r, q, n, p: min(r, n - 1)),
          (0.95, 5000, 0.9999)),
    Fault("binom_test", "magic value", "the symmetric shortcut doubles a tail for any p that rounds to 0.50",
          when(lambda k, n, p: 0 < abs(p - 0.5) < 0.005 and 0 < k < n,
               lambda r, k, n, p: min(1.0, 2 * float(min(betainc(k, n - k + 1, p),
                                                         betaincc(k + 1, n - k, p))))), (40, 100, 0.503)),
    Fault("binom_test", "two meet", "with two equal modes the lower is not counted as tying with the upper",
          when(lambda k, n, p: 0 < k <= n and k == (n + 1) * p and p != 0.5,
               lambda r, k, n, p: r - exp((k - 1) * log(p) + (n - k + 1) * log1p(-p)
                                          - float(betaln(k, n - k + 2)) - log(n + 1))), (5, 19, 0.25)),
    Fault("binom_test_less", "normal approximation", "a corrected z test once the variance passes 1e6",
          when(lambda k, n, p: n * p * (1 - p) > 1e6,
               lambda r, k, n, p: float(ndtr((k + 0.5 - n * p) / sqrt(n * p * (1 - p))))),
          (1_996_000, 2e7, 0.1)),
    Fault("binom_test_greater", "boundary", "k = n is sent to the branch for k > n when n is above 1000",
          when(lambda k, n, p: k == n > 1000, lambda *_: 0.0), (2000, 2000, 0.999)),

    # Confidence intervals
    Fault("wald", "magic value", "a table of usual levels has 2.576 for 99%",
          when(lambda k, n, level: level == 0.99,
               lambda r, k, n, level: around(k / n, 2.576 * sqrt(k * (n - k) / n**3))), (12, 40, 0.99)),
    Fault("wilson", "32-bit count", "k * (n - k) is formed in an unsigned 32-bit integer",
          when(lambda k, n, level: k * (n - k) >= 2**32,
               lambda r, k, n, level: wilson(k, n, z_of(level), int(k) * int(n - k) % 2**32)),
          (90_000, 200_000, 0.95)),
    Fault("wilson", "threshold", "the normal quantile is left unrefined in tails below 1e-5",
          when(lambda k, n, level: level > 1 - 2e-5,
               lambda r, k, n, level: wilson(k, n, rough_z(level), k * (n - k))), (5, 30, 0.99999)),
    Fault("jeffreys", "off by one", "the lower end is pinned to 0 at k = 1, as the modified interval has it",
          when(lambda k, n, level: k == 1 and n > 1, lambda r, *_: [0.0, r[1]]), (1, 25, 0.95)),
    Fault("jeffreys", "single precision", "both shapes are derived from k + 0.5 held in a float",
          when(lambda k, n, level: k + 0.5 != single(k + 0.5) < n + 1,
               lambda r, k, n, level: equal_tails(single(k + 0.5), n + 1 - single(k + 0.5), level)),
          (9_000_000, 9_000_100, 0.95)),
    Fault("clopper_pearson", "boundary", "the rule of three replaces the upper end at k = 0 for a 95% level",
          when(lambda k, n, level: k == 0 and n > 30 and level == 0.95, lambda r, k, n, level: [0.0, 3 / n]),
          (0, 100, 0.95)),
    Fault("clopper_pearson", "narrow band", "the F quantile takes its chi-square limit too soon",
          when(lambda k, n, level: 2e5 < n - k < 1e6 and 0 < k < 50,
               lambda r, k, n, level: [r[0], 1 / (1 + (n - k) / float(gammaincinv(k + 1, (1 + level) / 2)))]),
          (10, 250_000, 0.95)),

    # The beta-binomial distribution
    Fault("betabinom_pmf", "threshold", "the binomial limit is used once a + b passes 1e4 * n",
          when(lambda k, n, a, b: n > 1 and a + b > 1e4 * n,
               lambda r, k, n, a, b: exp(k * log(a / (a + b)) + (n - k) * log(b / (a + b))
                                         - float(betaln(k + 1, n - k + 1)) - log(n + 1))), (3, 10, 6e4, 9e4)),
    Fault("betabinom_pmf", "two meet", "a recurrence divides by a + b - 1, which can be 0",
          when(lambda k, n, a, b: a + b == 1 and 0 < k < n, lambda *_: float("nan")), (3, 10, 0.5, 0.5)),
    Fault("betabinom_cdf", "off by one", "the sum runs in blocks of 256 and drops a last block of one term",
          when(lambda k, n, a, b: 0 < k < n and k % 256 == 0,
               lambda r, k, n, a, b: r - exp(float(betaln(k + a, n - k + b) - betaln(a, b)
                                                   - betaln(k + 1, n - k + 1)) - log(n + 1))),
          (256, 600, 2, 3)),
    Fault("betabinom_sf", "1 - cdf", "the upper tail is 1 - cdf whenever the lower sum is the shorter",
          when(lambda k, n, a, b: k < n / 2, lambda r, *_: 1 - (1 - r)), (40, 100, 1, 150)),
    Fault("betabinom_quantile", "capped series", "the search gives up after 10,000 terms",
          lambda r, *_: min(r, 10_000.0), (0.9, 20_000, 5, 2)),
    Fault("betabinom_moments", "32-bit count", "n * (n - 1) wraps in a signed 32-bit integer",
          when(lambda n, a, b: n > 46_341, wrapped_moments), (50_000, 2, 3)),

    # Posteriors and comparisons
    Fault("posterior", "threshold", "the median is (a - 1/3) / (a + b - 2/3) once both shapes pass 30",
          when(lambda k, n, a, b, level: min(k + a, n - k + b) > 30,
               lambda r, k, n, a, b, level: [*r[:2], (k + a - 1 / 3) / (n + a + b - 2 / 3), *r[3:]]),
          (31, 400, 1, 1, 0.95)),
    Fault("posterior", "two meet", "the variance is E[X^2] - E[X]^2, which cancels when k nears a huge n",
          lambda r, k, n, a, b, level: [
              r[0], sqrt(max(0.0, r[0] * (k + a + 1) / (n + a + b + 1) - r[0] ** 2)), *r[2:]],
          (9_999_998, 1e7, 1, 1, 0.95)),
    Fault("prob_b_beats_a", "normal approximation", "a z test once all four shapes pass 5000",
          when(lambda *arms: min(arms) > 5000, normal_win), (6000, 54_000, 12_000, 111_000)),
    Fault("prob_b_beats_a", "narrow band", "quadrature misses part of the spike at 0 when both a's are small",
          when(lambda a1, b1, a2, b2: max(a1, a2) < 0.1 and min(b1, b2) > 1, 5e-4), (0.05, 10, 0.03, 20)),
    Fault("expected_loss", "1 - cdf", "the second loss is the first less the gap in means, which cancels",
          loss_by_difference, (100, 900, 230, 770)),
    Fault("hpd_interval", "narrow band", "a density that barely rises from 0 is treated as falling",
          when(lambda a, b, level: 1 < a < 1.2 and b > 2,
               lambda r, a, b, level: [0.0, float(betaincinv(a, b, level))]), (1.15, 8, 0.5)),
    Fault("grid_posterior", "threshold", "the likelihood is not scaled, so it underflows at every point",
          when(lambda k, n, *_: 0 < k < n and k * log(k / n) + (n - k) * log1p(-k / n) < -745,
               lambda *_: [float("nan")] * 3), (600, 1500, 1, 1, 101, 0.95)),

    # Predictive checks and calibration
    Fault("ppc_sum", "boundary", "the two-sided value is not capped at 1 when k is at neither end",
          when(lambda k, n, a, b: 0 < k < n, lambda r, *_: [*r[:2], 2 * min(r[:2]), r[3]]), (5, 10, 1, 1)),
    Fault("ppc_longest_run", "32-bit count", "a 32-bit mask makes runs longer than 32 impossible",
          when(lambda run, k, n, a, b: run > 32, lambda *_: [0.0, 1.0, 0.0, 0.0]), (35, 90, 100, 1, 1)),
    Fault("coverage", "off by one", "the sum for the Wilson interval starts at k = 1",
          when(lambda p, n, a, b, level: 0 < p < z_of(level) ** 2 / (n + z_of(level) ** 2),
               lambda r, p, n, a, b, level: [*r[:2], max(0.0, r[2] - exp(n * log1p(-p))), r[3]]),
          (0.02, 50, 1, 1, 0.95)),
    Fault("predictive_calibration", "two meet", "a cached table is overwritten when n = m",
          when(lambda n, m, a, b, level: n == m > 20, 1e-3), (30, 30, 2, 3, 0.9)),
    Fault("predictive_calibration", "single precision", "a table past 40,000 cells is summed in floats",
          when(lambda n, m, a, b, level: (n + 1) * (m + 1) > 40_000, 8e-6), (250, 200, 2, 3, 0.9)),
]
# fmt: on
