"""Posterior predictive checks and calibration by simulation: draw p, then draw data from it.

crosscheck gate ppc_sum ppc_longest_run --python simulation.py --simulated 5000
Run as a script, it prints a worked example.
"""

import numpy as np
from scipy import special, stats

DRAWS = 5000
rng = np.random.default_rng(1)


def draw_rates(a, b):
    return rng.beta(a, b, DRAWS)


def replicate(k, n, a, b):
    """The sum and the longest run of ones in each of DRAWS new sequences, each with its own p."""
    p = draw_rates(a + k, b + n - k)
    total, run, longest = np.zeros((3, DRAWS), dtype=int)
    for _ in range(n):
        success = rng.random(DRAWS) < p
        total += success
        run = (run + 1) * success
        longest = np.maximum(longest, run)
    return total, longest


def check_values(replicated, observed):
    right, left = np.mean(replicated >= observed), np.mean(replicated <= observed)
    return right, left, min(1, 2 * min(right, left)), 2 * min(right, 1 - right)


def ppc_sum(k, n, a, b):
    return check_values(replicate(k, n, a, b)[0], k)


def ppc_longest_run(run, k, n, a, b):
    return check_values(replicate(k, n, a, b)[1], run)


def from_prior(n, a, b):
    """A true p for each simulated study, and the study's successes."""
    p = rng.beta(a, b, DRAWS)
    return p, rng.binomial(n, p)


def holds(p, a, b, level):
    """Whether the equal-tailed interval of Beta(a, b) holds p."""
    return abs(special.betainc(a, b, p) - 0.5) <= level / 2


def predictive_cdf(k, n, m, a, b):
    """A row for each study: the forecast P(sum <= j) of m new trials, for j from 0 to m."""
    seen, row = np.unique(k, return_inverse=True)
    masses = stats.betabinom.pmf(np.arange(m + 1), m, a + seen[:, None], b + n - seen[:, None])
    return np.cumsum(masses, axis=1)[row]


def credible_calibration(n, a, b, level):
    p, k = from_prior(n, a, b)
    return np.mean(holds(p, a + k, b + n - k, level))


def predictive_calibration(n, m, a, b, level):
    p, k = from_prior(n, a, b)
    cdf, new = predictive_cdf(k, n, m, a, b), rng.binomial(m, p)
    lower, upper = (np.sum(cdf < tail, axis=1) for tail in ((1 - level) / 2, (1 + level) / 2))
    return np.mean((lower <= new) & (new <= upper))


def forecast_calibration(n, m, a, b, chance):
    """The event is a low sum in m new trials. At the threshold a weighted coin decides, so that
    every study forecasts exactly `chance`."""
    p, k = from_prior(n, a, b)
    cdf, new = np.pad(predictive_cdf(k, n, m, a, b), ((0, 0), (1, 0))), rng.binomial(m, p)
    below, through = cdf[np.arange(DRAWS), new], cdf[np.arange(DRAWS), new + 1]
    return np.mean(below + rng.random(DRAWS) * (through - below) < chance)


def coverage(p, n, a, b, level):
    """Here p is fixed, not drawn from the prior, and the credible interval promises nothing."""
    k = rng.binomial(n, p, DRAWS)
    tail = (1 - level) / 2
    z, error = -special.ndtri(tail), abs(k / n - p)
    wald = error <= z * np.sqrt(k * (n - k) / n**3)
    wilson = error <= z * np.sqrt(p * (1 - p) / n)
    exact = (stats.binom.cdf(k, n, p) >= tail) & (stats.binom.sf(k - 1, n, p) >= tail)
    return [np.mean(held) for held in (holds(p, a + k, b + n - k, level), wald, wilson, exact)]


if __name__ == "__main__":
    for label, share in {
        "6 of 15, flat prior: a replicate's sum is at least 6": ppc_sum(6, 15, 1, 1)[0],
        "6 of 15, flat prior: its longest run is at least 2": ppc_longest_run(2, 6, 15, 1, 1)[0],
        "p from the prior: the 95% credible interval holds p": credible_calibration(15, 1, 1, 0.95),
        "p from the prior: the 95% predictive interval holds": predictive_calibration(15, 15, 1, 1, 0.95),
        "p from the prior: an event forecast at 50% happens": forecast_calibration(15, 15, 1, 1, 0.5),
        "p from Beta(1000, 1000): the 95% interval holds p": credible_calibration(15, 1000, 1000, 0.95),
        "p = 0.3, prior Beta(1000, 1000): the 95% interval holds p": coverage(0.3, 15, 1000, 1000, 0.95)[0],
    }.items():
        print(f"{share:.3f}  {label}")
