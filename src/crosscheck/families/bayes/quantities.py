"""The Beta-Binomial model's quantities. docs/quantities.md has the full definitions."""

from crosscheck.model.parameters import (
    ARMS,
    LEVEL,
    SHAPES,
    TAIL,
    K,
    N,
    P,
    Parameter,
    Q,
    Role,
    X,
    prior,
    trials,
)
from crosscheck.model.quantity import Cost, Quantity, Rule, Scale

PROBABILITY = {"value": Scale.PROBABILITY}
POSITION = {"value": Scale.POSITION}
COUNT = {"value": Scale.COUNT}
INTERVAL = {"lower": Scale.POSITION, "upper": Scale.POSITION}
CLIPPED_INTERVAL = {"lower": Scale.CLIPPED, "upper": Scale.CLIPPED}
CHECK_VALUES = dict.fromkeys(("right", "left", "two_sided", "doubled"), Scale.PROBABILITY)

K_WITHIN_N = (Rule("k must not exceed n", lambda c: c["k"] <= c["n"]),)
SOME_N = trials(least=1)
BOTH = ("python", "r")

# fmt: off
QUANTITIES = (
    Quantity("beta_pdf", "beta", "Beta density", (X, *SHAPES), {"value": Scale.MAGNITUDE}),
    Quantity("beta_cdf", "beta", "Beta P(X <= x)", (X, *SHAPES), PROBABILITY),
    Quantity("beta_sf", "beta", "Beta P(X > x)", (X, *SHAPES), PROBABILITY),
    Quantity("beta_quantile", "beta", "the x with P(X <= x) = p", (TAIL, *SHAPES), POSITION),
    Quantity("beta_upper_quantile", "beta", "the x with P(X > x) = p", (TAIL, *SHAPES), POSITION),

    Quantity("binom_pmf", "binomial", "binomial P(K = k)", (K, N, P), PROBABILITY, K_WITHIN_N),
    Quantity("binom_cdf", "binomial", "binomial P(K <= k)", (K, N, P), PROBABILITY, K_WITHIN_N),
    Quantity("binom_sf", "binomial", "binomial P(K > k)", (K, N, P), PROBABILITY, K_WITHIN_N),
    Quantity("binom_quantile", "binomial", "the least k with P(K <= k) >= q", (Q, N, P), COUNT),

    Quantity("betabinom_pmf", "betabinomial", "beta-binomial P(K = k)", (K, N, *SHAPES), PROBABILITY,
             K_WITHIN_N, recipes=("r",)),
    Quantity("betabinom_cdf", "betabinomial", "beta-binomial P(K <= k)", (K, N, *SHAPES), PROBABILITY,
             K_WITHIN_N, Cost.LOOP, recipes=("r",), engine_limits={"python": {"k": 1e5}}),
    Quantity("betabinom_sf", "betabinomial", "beta-binomial P(K > k)", (K, N, *SHAPES), PROBABILITY,
             K_WITHIN_N, Cost.LOOP, recipes=("r",), engine_limits={"python": {"k": 1e5}}),

    Quantity("binom_test", "binomial_tests", "two-sided exact binomial test", (K, SOME_N, P), PROBABILITY,
             K_WITHIN_N, Cost.LOOP, engine_limits={"r": {"n": 1e5}}),
    Quantity("binom_test_less", "binomial_tests", "exact test of a rate below p", (K, SOME_N, P),
             PROBABILITY, K_WITHIN_N, Cost.LOOP),
    Quantity("binom_test_greater", "binomial_tests", "exact test of a rate above p", (K, SOME_N, P),
             PROBABILITY, K_WITHIN_N, Cost.LOOP),

    Quantity("wald", "intervals", "Wald interval, clipped to [0, 1]", (K, SOME_N, LEVEL),
             CLIPPED_INTERVAL, K_WITHIN_N, recipes=("r",)),
    Quantity("wilson", "intervals", "Wilson interval, no continuity correction", (K, SOME_N, LEVEL),
             CLIPPED_INTERVAL, K_WITHIN_N, recipes=("r",)),
    Quantity("jeffreys", "intervals", "Jeffreys interval, not pinned at k = 0 or n", (K, SOME_N, LEVEL),
             INTERVAL, K_WITHIN_N),
    Quantity("clopper_pearson", "intervals", "Clopper-Pearson interval", (K, SOME_N, LEVEL),
             INTERVAL, K_WITHIN_N),

    Quantity("posterior", "posterior", "posterior of a rate, with its equal-tailed interval",
             (K, N, *prior(), LEVEL),
             {"mean": Scale.PROBABILITY, "sd": Scale.MAGNITUDE, "median": Scale.POSITION, **INTERVAL},
             K_WITHIN_N),
    Quantity("prob_b_beats_a", "comparison", "P(B > A) for two Beta variables", ARMS, PROBABILITY,
             cost=Cost.LOOP, recipes=BOTH),

    Quantity("hpd_interval", "posterior", "shortest interval of a Beta distribution", (*SHAPES, LEVEL),
             INTERVAL,
             (Rule("the shortest interval is not unique when a = b <= 1",
                   lambda c: (c["a"] != c["b"]) | (c["a"] > 1)),),
             Cost.LOOP, recipes=BOTH),
    Quantity("grid_posterior", "posterior", "posterior on an even grid",
             (K, N, *prior(least=1), Parameter("points", Role.STEPS, 3, 100_001), LEVEL),
             {"mean": Scale.PROBABILITY, "lower": Scale.GRID, "upper": Scale.GRID},
             K_WITHIN_N, Cost.LOOP, recipes=BOTH),
    Quantity("betabinom_quantile", "betabinomial", "the least k with P(K <= k) >= q", (Q, N, *SHAPES),
             COUNT, cost=Cost.HEAVY, recipes=("r",), engine_limits={"python": {"n": 3e4}}),
    Quantity("betabinom_moments", "betabinomial", "beta-binomial mean, variance and its two parts",
             (N, *SHAPES),
             dict.fromkeys(("mean", "variance", "sampling_variance", "parameter_variance"), Scale.MAGNITUDE),
             recipes=("r",)),
    Quantity("ppc_sum", "predictive", "posterior predictive check of the sum", (K, N, *prior()),
             CHECK_VALUES, K_WITHIN_N, Cost.LOOP, recipes=BOTH),
    Quantity("ppc_longest_run", "predictive", "posterior predictive check of the longest run of ones",
             (Parameter("run", Role.RUN, 0, 1000), K, trials(most=1000), *prior()), CHECK_VALUES,
             (*K_WITHIN_N, Rule("run must not exceed n", lambda c: c["run"] <= c["n"])),
             Cost.HEAVY, recipes=BOTH),
    Quantity("expected_loss", "comparison", "expected loss of choosing either arm", ARMS,
             {"choose_a": Scale.PROBABILITY, "choose_b": Scale.PROBABILITY}, cost=Cost.LOOP, recipes=BOTH),
    Quantity("coverage", "calibration", "frequentist coverage of four intervals at a fixed p",
             (P, SOME_N, *prior(), LEVEL),
             dict.fromkeys(("credible", "wald", "wilson", "clopper_pearson"), Scale.PROBABILITY),
             cost=Cost.LOOP, recipes=BOTH),
    Quantity("predictive_calibration", "calibration", "how often the predictive interval holds m new trials",
             (trials(most=300), trials("m", most=300), *prior(), LEVEL), PROBABILITY,
             cost=Cost.LOOP, recipes=BOTH),
)
# fmt: on
