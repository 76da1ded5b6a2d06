"""The Beta-Binomial model's quantities. docs/quantities.md has the full definitions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from crosscheck.families.bayes import reading
from crosscheck.families.bayes.generator import BayesGenerator
from crosscheck.families.bayes.parameters import (
    ARMS,
    LEVEL,
    POINTS,
    RUN,
    SHAPES,
    K,
    N,
    P,
    Prior,
    Rate,
    RunLength,
    Shape,
    Successes,
    Trials,
    X,
    prior,
    shape_ranges,
    trials,
)
from crosscheck.model import Cost, Domain, Output, Parameter, Quantity
from crosscheck.model.distribution import Distribution
from crosscheck.model.distribution_quantities import quantities_of
from crosscheck.model.domains import COUNTS
from crosscheck.model.generator import Rule
from crosscheck.model.library_calls import Function
from crosscheck.model.outputs import ClippedPoint, GridPoint, Magnitude, Probability, UnitPoint
from crosscheck.model.regimes import Ranges

# The generator relates parameters to each other by these names.
_NAMES: dict[type[Domain], list[str]] = {
    Successes: ["k"],
    Trials: ["n", "n m"],
    Rate: ["p"],
    Prior: ["a b"],
    Shape: ["a b", "a1 b1 a2 b2"],
}
_COUNTED = (Trials, Successes, RunLength)
READING: dict[str, Any] = {
    "combinations": reading.combinations,
    "spread": reading.spread,
    "story": reading.story,
    "condition": reading.condition,
}

PROBABILITY = {"value": Probability()}
INTERVAL = {"lower": UnitPoint(), "upper": UnitPoint()}
CLIPPED_INTERVAL = {"lower": ClippedPoint(), "upper": ClippedPoint()}
CHECK_VALUES = dict.fromkeys(("right", "left", "two_sided", "doubled"), Probability())

K_WITHIN_N = (Rule("k must not exceed n", lambda c: c["k"] <= c["n"]),)
SOME_N = trials(least=1)
BOTH = ("python", "r")


def bayes(
    name: str,
    family: str,
    summary: str,
    parameters: tuple[Parameter, ...],
    outputs: Mapping[str, Output],
    rules: tuple[Rule, ...] = (),
    cost: Cost = Cost.CALL,
    **more: Any,
) -> Quantity:
    """A quantity that the model's generator can serve."""
    quantity = Quantity(
        name, family, summary, parameters, outputs, BayesGenerator(), rules, cost, **READING, **more
    )
    for kind, allowed in _NAMES.items():
        if (names := " ".join(p.name for p in quantity.having(kind))) and names not in allowed:
            raise ValueError(
                f"{name}: the {kind.__name__} parameters must be {' or '.join(allowed)}, not {names}"
            )
    return quantity


def in_bayes_model(declared: Distribution, file: str, functions: Sequence[Function]) -> Iterator[Quantity]:
    """A distribution's quantities. These functions take the model's generator, and only the support."""
    for general in quantities_of(declared):
        quantity = replace(general, file=file, combinations=reading.combinations, story=reading.story)
        if quantity.function in functions:
            first = {"x": X, "k": K}.get(quantity.names[0], quantity.parameters[0])
            quantity = replace(
                quantity,
                parameters=(first, *declared.parameters),
                rules=K_WITHIN_N if first is K else (),
                generator=BayesGenerator(),
                run_share=1.0,
                **READING,
            )
        yield quantity


def with_ranges(quantity: Quantity, priors: Ranges, counts: Ranges = COUNTS) -> Quantity:
    """The same quantity, for which the regimes send these priors and counts."""

    def changed(parameter: Parameter) -> Parameter:
        for kinds, ranges in ((Prior, priors), (Shape, shape_ranges(priors, counts)), (_COUNTED, counts)):
            if isinstance(parameter.domain, kinds):
                return replace(parameter, domain=replace(parameter.domain, ranges=ranges))
        return parameter

    generator = BayesGenerator(Prior(ranges=priors), Trials(ranges=counts))
    return replace(quantity, parameters=tuple(map(changed, quantity.parameters)), generator=generator)


# fmt: off
QUANTITIES = (
    bayes("binom_test", "binomial_tests", "two-sided exact binomial test", (K, SOME_N, P), PROBABILITY,
          K_WITHIN_N, Cost.LOOP, engine_limits={"r": {"n": 1e5}}),
    bayes("binom_test_less", "binomial_tests", "exact test of a rate below p", (K, SOME_N, P),
          PROBABILITY, K_WITHIN_N, Cost.LOOP),
    bayes("binom_test_greater", "binomial_tests", "exact test of a rate above p", (K, SOME_N, P),
          PROBABILITY, K_WITHIN_N, Cost.LOOP),

    bayes("wald", "intervals", "Wald interval, clipped to [0, 1]", (K, SOME_N, LEVEL),
          CLIPPED_INTERVAL, K_WITHIN_N, recipes=("r",)),
    bayes("wilson", "intervals", "Wilson interval, no continuity correction", (K, SOME_N, LEVEL),
          CLIPPED_INTERVAL, K_WITHIN_N, recipes=("r",)),
    bayes("jeffreys", "intervals", "Jeffreys interval, not pinned at k = 0 or n", (K, SOME_N, LEVEL),
          INTERVAL, K_WITHIN_N),
    bayes("clopper_pearson", "intervals", "Clopper-Pearson interval", (K, SOME_N, LEVEL),
          INTERVAL, K_WITHIN_N),

    bayes("posterior", "posterior", "posterior of a rate, with its equal-tailed interval",
          (K, N, *prior(), LEVEL),
          {"mean": Probability(), "sd": Magnitude(), "median": UnitPoint(), **INTERVAL},
          K_WITHIN_N),
    bayes("prob_b_beats_a", "comparison", "P(B > A) for two Beta variables", ARMS, PROBABILITY,
          cost=Cost.LOOP, recipes=BOTH),

    bayes("hpd_interval", "posterior", "shortest interval of a Beta distribution", (*SHAPES, LEVEL),
          INTERVAL,
          (Rule("the shortest interval is not unique when a = b <= 1",
                lambda c: (c["a"] != c["b"]) | (c["a"] > 1)),),
          Cost.LOOP, recipes=BOTH),
    # A grid has points at exactly 0 and 1, where a prior moved off 1 would change everything.
    bayes("grid_posterior", "posterior", "posterior on an even grid",
          (K, N, *prior(least=1, exact=True), POINTS, LEVEL),
          {"mean": Probability(), "lower": GridPoint(), "upper": GridPoint()},
          K_WITHIN_N, Cost.LOOP, recipes=BOTH),
    bayes("betabinom_moments", "betabinom", "beta-binomial mean, variance and its two parts",
          (N, *SHAPES),
          dict.fromkeys(("mean", "variance", "sampling_variance", "parameter_variance"), Magnitude()),
          recipes=("r",), file="betabinomial"),
    bayes("ppc_sum", "predictive", "posterior predictive check of the sum", (K, N, *prior()),
          CHECK_VALUES, K_WITHIN_N, Cost.LOOP, recipes=BOTH),
    bayes("ppc_longest_run", "predictive", "posterior predictive check of the longest run of ones",
          (RUN, K, trials(most=1000), *prior()), CHECK_VALUES,
          (*K_WITHIN_N, Rule("run must not exceed n", lambda c: c["run"] <= c["n"])),
          Cost.HEAVY, recipes=BOTH),
    bayes("expected_loss", "comparison", "expected loss of choosing either arm", ARMS,
          {"choose_a": Probability(), "choose_b": Probability()}, cost=Cost.LOOP, recipes=BOTH),
    bayes("coverage", "calibration", "frequentist coverage of four intervals at a fixed p",
          (P, SOME_N, *prior(), LEVEL),
          dict.fromkeys(("credible", "wald", "wilson", "clopper_pearson"), Probability()),
          cost=Cost.LOOP, recipes=BOTH),
    bayes("predictive_calibration", "calibration", "how often the predictive interval holds m new trials",
          (trials(most=300), trials("m", most=300), *prior(), LEVEL), PROBABILITY,
          cost=Cost.LOOP, recipes=BOTH),
)
# fmt: on
