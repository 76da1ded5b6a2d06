"""Tests and intervals on counts, and power."""

from functools import partial
from typing import Any

from crosscheck.families.stat_tests import reading
from crosscheck.families.stat_tests.count_generators import DiscordantPairs, Independent, Power, TwoArms
from crosscheck.families.stat_tests.outputs import ChiSquare, Tally
from crosscheck.families.stat_tests.reading import combinations, each_case
from crosscheck.families.stat_tests.sample_generators import Tables
from crosscheck.model import Cost, Parameter, Quantity
from crosscheck.model.domains import LARGEST_COUNT, Level, Positive, RealLine, UnitInterval, Whole
from crosscheck.model.generator import Rule
from crosscheck.model.outputs import Magnitude, PositivePoint, Probability
from crosscheck.model.regimes import Ranges
from crosscheck.model.sample_domain import MOST_VALUES, WholeSample

_SCALES = Ranges((0.01, 1e3), (1e-6, 1e9), (1e-100, 1e100))
_SHAPES = Ranges((0.5, 1e3), (0.01, 1e9), (1e-6, 1e12))
_SCALE = Positive(low=1e-100, high=1e100, ranges=_SCALES, usual=(1, 10, 2.5, 100, 0.5, 1000))

LEVEL = Parameter("level", Level())
EVENTS, EXPOSURE = Parameter("k", Whole()), Parameter("exposure", _SCALE)
ARMS = (
    Parameter("k1", Whole(part_of="n1")),
    Parameter("n1", Whole(low=1)),
    Parameter("k2", Whole(part_of="n2")),
    Parameter("n2", Whole(low=1)),
)
EFFECT = RealLine(
    low=-100, high=100, ranges=Ranges((0.01, 5), (1e-6, 100), (1e-100, 100)), usual=(0.5, 0.8, 0.2, 1, 0)
)
ALPHA = UnitInterval(
    open=True,
    ends=(),
    ranges=Ranges((1e-3, 0.5), (1e-8, 0.999), (1e-100, 0.999)),
    usual=(0.05, 0.01, 0.1, 0.005, 0.001, 0.025, 5e-8),
)

P = Probability()
INTERVAL = {"lower": PositivePoint(), "upper": PositivePoint()}
_OF_ARMS = ChiSquare(lambda c: c["n1"] + c["n2"])
# fisher.test sums over every table, and phyper, like scipy's hypergeom, may take a step for each trial.
_R_LIMITS = {"n1": 1e7, "n2": 1e7, "least.margin": 1e4}
_TABLE = {"python": "[[k1, n1 - k1], [k2, n2 - k2]]", "r": "rbind(c(k1, n1 - k1), c(k2, n2 - k2))"}


def _on_two_arms(name: str, summary: str, python: str, r: str, **fields: Any) -> Quantity:
    fields.setdefault("parameters", ARMS)
    fields.setdefault("cost", Cost.LOOP)
    return Quantity(
        name,
        "count_tests",
        summary,
        generator=TwoArms(),
        rules=(
            Rule("k1 must not exceed n1", lambda c: c["k1"] <= c["n1"]),
            Rule("k2 must not exceed n2", lambda c: c["k2"] <= c["n2"]),
            Rule(
                "a table with an empty margin says nothing: it must have both successes and failures",
                lambda c: reading.least_margin(c) > 0,
            ),
        ),
        calls={"python": python.format(_TABLE["python"]), "r": r.format(_TABLE["r"])},
        combinations=combinations(least_margin=reading.least_margin, least_cell=reading.least_cell),
        story=reading.table_story,
        **fields,
    )


_poisson = partial(Quantity, family="poisson_rates", generator=Independent(), spread=reading.poisson_spread)

QUANTITIES = (
    _on_two_arms(
        "fisher_test",
        "Fisher's exact test of two rates",
        "stats.fisher_exact({})",
        "fisher.test({})",
        outputs={"two_sided": P, "less": P, "greater": P},
        engine_limits={"python": {"n1": 1e6, "n2": 1e6}, "r": _R_LIMITS},
        run_share=0.4,
    ),
    _on_two_arms(
        "odds_ratio",
        "conditional odds ratio, with its exact interval",
        "stats.contingency.odds_ratio({}).confidence_interval(level)",
        "fisher.test({}, conf.level = level)",
        parameters=(*ARMS, LEVEL),
        outputs={"estimate": PositivePoint(), **INTERVAL},
        cost=Cost.HEAVY,
        engine_limits={"python": {"least.margin": 1e3}, "r": _R_LIMITS},
        run_share=0.3,
    ),
    _on_two_arms(
        "chisq_test_2x2",
        "chi-square test of two rates, without and with Yates's correction",
        "stats.chi2_contingency({})",
        "chisq.test({})",
        outputs={"statistic": _OF_ARMS, "p_value": P, "yates_statistic": _OF_ARMS, "yates_p_value": P},
        run_share=0.4,
    ),
    Quantity(
        "mcnemar_test",
        "count_tests",
        "McNemar's test, from the two counts of discordant pairs",
        (Parameter("b", Whole()), Parameter("c", Whole())),
        {"statistic": Magnitude(), "p_value": P, "exact_p_value": P},
        DiscordantPairs(),
        (Rule("there must be a discordant pair to test", lambda c: c["b"] + c["c"] > 0),),
        Cost.LOOP,
        calls={
            "python": "statsmodels.stats.contingency_tables.mcnemar([[0, b], [c, 0]], exact=False)",
            "r": "mcnemar.test(rbind(c(0, b), c(c, 0)))",
        },
        combinations=lambda _, c: {"b-c": c["b"] - c["c"], "b+c": c["b"] + c["c"]},
        run_share=0.3,
    ),
    Quantity(
        "chisq_test",
        "count_tests",
        "chi-square test of a table given row by row, uncorrected",
        (
            Parameter("counts", WholeSample(low=4)),
            Parameter("rows", Whole(low=2, high=MOST_VALUES // 2, usual=(2, 3, 4))),
        ),
        {"statistic": ChiSquare(each_case(lambda counts: counts.values.sum())), "df": Tally(), "p_value": P},
        Tables(),
        (
            Rule(
                "the counts must fill the rows, with two columns or more", each_case(reading.is_table, bool)
            ),
            Rule(
                "an empty margin has no expected counts: every row and column needs a count above 0",
                each_case(reading.has_no_empty_margin, bool),
            ),
        ),
        Cost.LOOP,
        calls={
            "python": "stats.chi2_contingency(np.reshape(counts, (rows, -1)), correction=False)",
            "r": "chisq.test(matrix(counts, rows, byrow = TRUE), correct = FALSE)",
        },
        combinations=combinations(counts_total=each_case(lambda counts: counts.values.sum())),
        run_share=0.4,
    ),
    _poisson(
        name="poisson_interval",
        summary="exact interval for a Poisson rate",
        parameters=(EVENTS, EXPOSURE, LEVEL),
        outputs=INTERVAL,
        cost=Cost.LOOP,
        calls={
            "python": 'statsmodels.stats.rates.confint_poisson(k, exposure, "exact-c", alpha=1 - level)',
            "r": "poisson.test(k, exposure, r = 0, conf.level = level)$conf.int",
        },
    ),
    _poisson(
        name="poisson_posterior",
        summary="posterior of a Poisson rate under a Gamma prior, with its equal-tailed interval",
        parameters=(
            EVENTS,
            EXPOSURE,
            Parameter(
                "shape", Positive(low=1e-6, high=LARGEST_COUNT, ranges=_SHAPES, usual=(1, 0.5, 2, 0.01))
            ),
            Parameter("rate", _SCALE),
            LEVEL,
        ),
        outputs={"mean": Magnitude(), "sd": Magnitude(), "median": PositivePoint(), **INTERVAL},
        cost=Cost.LOOP,
        combinations=lambda _, c: {"shape+k": c["shape"] + c["k"]},
    ),
    Quantity(
        "t_test_power",
        "mean_tests",
        "power of the two-sided t test, for two samples of n each",
        (Parameter("n", Whole(low=2)), Parameter("effect", EFFECT), Parameter("alpha", ALPHA)),
        {"value": P},
        Power(),
        cost=Cost.LOOP,
        calls={
            "python": "statsmodels.stats.power.TTestIndPower().power(effect, n, alpha)",
            "r": "power.t.test(n, effect, sig.level = alpha, strict = TRUE)$power",
        },
        combinations=lambda _, c: {"ncp": abs(c["effect"]) * (c["n"] / 2) ** 0.5},
        run_share=0.3,
    ),
)
