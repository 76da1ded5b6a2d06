"""The faults that the benchmark accepts before it changes anything."""

from math import ceil, comb, exp, lgamma, sqrt

import numpy as np
from scipy import special

from regressions.change import Faulty, Jstat


def wilson(k, n, level, z95=2.0):
    z = z95 if level == 0.95 else -float(special.ndtri((1 - level) / 2))
    centre, half = (k + z * z / 2) / (n + z * z), z * sqrt(k * (n - k) / n + z * z / 4) / (n + z * z)
    return [max(0.0, centre - half), min(1.0, centre + half)]


def one_minus_cdf(x, a, b):
    return 1 - float(special.betainc(a, b, x))


def sound_cdf(k, n, p):
    return 1.0 if k >= n else float(special.betaincc(k + 1, n - k, p))


def sound_sf(k, n, p):
    return 0.0 if k >= n else float(special.betainc(k + 1, n - k, p))


def underflowing_cdf(k, n, p, floor=1e-30):
    value = sound_cdf(k, n, p)
    return 0.0 if value < floor else value


def normal_sf(k, n, p, least=1000, correction=0.5):
    variance = n * p * (1 - p)
    if n <= least or variance < 10 or k >= n:
        return sound_sf(k, n, p)
    return float(special.ndtr((n * p - k - correction) / sqrt(variance)))


def summed_sf(k, n, p, add=sum):
    if n > 100 or k >= n:
        return sound_sf(k, n, p)
    k, n = int(k), int(n)
    return 1 - add([comb(n, j) * p**j * (1 - p) ** (n - j) for j in range(k + 1)])


def direct_pdf(x, a, b):
    with np.errstate(all="ignore"):
        return float(np.float64(x) ** (a - 1) * np.float64(1 - x) ** (b - 1) / special.beta(a, b))


def log_gamma_terms(k, n, a, b):
    added = (n + 1, k + a, n - k + b, a + b)
    taken = (k + 1, n - k + 1, n + a + b, a, b)
    return [*(lgamma(x) for x in added), *(-lgamma(x) for x in taken)]


def log_gamma_pmf(k, n, a, b):
    return exp(sum(log_gamma_terms(k, n, a, b)))


def raw_moments(n, a, b):
    """The variance as E[K²] - E[K]²."""
    total = a + b
    mean, square = n * a / total, n * a * (n * (1 + a) + b) / (total * (1 + total))
    spread = a * b / (total * (total + 1))
    return [mean, square - mean * mean, n * spread, n * n * spread / total]


def bisected_quantile(p, a, b, steps=30):
    """What bisecting [0, 1] finds: the middle of the last interval."""
    if p in (0, 1):
        return p
    cell = min(int(float(special.betaincinv(a, b, p)) * 2**steps), 2**steps - 1)
    return (cell + 0.5) / 2**steps


def raising_interval(k, n, level):
    if k == 0:
        raise ValueError("shapes must be positive")
    tail = (1 - level) / 2
    upper = 1.0 if k == n else float(special.betainccinv(k + 1, n - k, tail))
    return [float(special.betaincinv(k, n - k + 1, tail)), upper]


def normal_quantile(q, n, p, shift=0.5):
    if q in (0, 1):
        return n * q * (p > 0)
    return min(n, max(0, ceil(n * p + float(special.ndtri(q)) * sqrt(n * p * (1 - p)) - shift)))


def one_pass_t_test(x, mu, level):
    n, mean = len(x), sum(x) / len(x)
    variance = (sum(value * value for value in x) - n * mean * mean) / (n - 1)
    error = sqrt(variance / n) if variance > 0 else np.nan
    t, half = (mean - mu) / error, -special.stdtrit(n - 1, (1 - level) / 2) * error
    return [t, n - 1, 2 * special.stdtr(n - 1, -abs(t)), mean - half, mean + half]


FAULTY = {
    "z = 2": Faulty("wilson", "a wrong constant", wilson),
    "1 - cdf": Faulty("beta_sf", "cancellation", one_minus_cdf),
    "underflow": Faulty("binom_cdf", "underflow", underflowing_cdf),
    "normal tail": Faulty("binom_sf", "a normal approximation", normal_sf),
    "1 - sum": Faulty("binom_sf", "cancellation", summed_sf),
    "direct density": Faulty("beta_pdf", "NaN", direct_pdf),
    "log gammas": Faulty("betabinom_pmf", "cancellation", log_gamma_pmf),
    "raw moments": Faulty("betabinom_moments", "cancellation", raw_moments),
    "bisection": Faulty("beta_quantile", "an absolute tolerance", bisected_quantile),
    "raises at 0": Faulty("clopper_pearson", "an error", raising_interval),
    "normal quantile": Faulty("binom_quantile", "a normal approximation", normal_quantile),
    "jstat density": Faulty("beta_pdf", "jstat", Jstat()),
    "jstat cdf": Faulty("beta_cdf", "jstat", Jstat()),
    "jstat quantile": Faulty("beta_quantile", "jstat", Jstat()),
    "jstat mass": Faulty("binom_pmf", "jstat", Jstat()),
    "one pass": Faulty("t_test_one_sample", "cancellation", one_pass_t_test),
}
