"""Tests on samples."""

from functools import partial
from typing import Any

import numpy as np

from crosscheck.families.stat_tests import directions, reading
from crosscheck.families.stat_tests.on_counts import LEVEL, P
from crosscheck.families.stat_tests.outputs import (
    T_END,
    Correlation,
    ExplainedShare,
    FitPValue,
    FromSquares,
    PValue,
    Share,
    Tally,
)
from crosscheck.families.stat_tests.reading import combinations, each_case, ties, varies
from crosscheck.families.stat_tests.sample_generators import Differences, Groups, OneSample, Pairs, TwoSamples
from crosscheck.model import Cost, Output, Parameter, Quantity
from crosscheck.model.domains import RealLine
from crosscheck.model.generator import Rule
from crosscheck.model.outputs import Magnitude
from crosscheck.model.regimes import Ranges
from crosscheck.model.sample_domain import MAGNITUDES, RealSample, WholeSample

MOST_PAIRS = 40_000


def _samples(names: str, least: int, **fields: Any) -> tuple[Parameter, ...]:
    return tuple(Parameter(name, RealSample(low=least, **fields)) for name in names)


def _rule(text: str, holds: Any) -> Rule:
    return Rule(text, each_case(holds, bool))


def _test(name: str, family: str, summary: str, python: str, r: str, **fields: Any) -> Quantity:
    calls = {"python": python, "r": r}
    return Quantity(name, family, summary, cost=Cost.LOOP, calls=calls, run_share=0.35, **fields)


_X_VARIES = _rule("x has no variance: its values must not all be equal", lambda x: varies(x))
_Y_VARIES = _rule("y has no variance: its values must not all be equal", lambda y: varies(y))
_X_OFFSET, _Y_OFFSET = each_case(lambda x: reading.offset(x)), each_case(lambda y: reading.offset(y))
_SPREADS = {"x_sd": each_case(lambda x: x.sd), "y_sd": each_case(lambda y: y.sd)}
_OFFSET_OF_TWO = each_case(lambda x, y: reading.offset(x, y))
_OFFSET_OF_GROUPS = each_case(reading.offset_within_groups)
_TIES_OF_TWO = each_case(lambda x, y: ties(x.values, y.values))
_ZEROS = each_case(lambda x: np.sum(x.values == 0))
_TIED_SIZES = each_case(lambda x: ties(np.abs(x.values)))

_T_TEST: dict[str, Any] = {
    "outputs": {
        "statistic": Output(),
        "df": Magnitude(),
        "p_value": PValue(),
        "lower": T_END,
        "upper": T_END,
    },
    "spread": reading.standard_error,
}
_TWO_MEANS = _T_TEST | {
    "parameters": (*_samples("xy", 2), LEVEL),
    "generator": TwoSamples(_OFFSET_OF_TWO),
    "rules": (_rule("there is no variance: x or y must vary", lambda x, y: varies(x) or varies(y)),),
    "combinations": combinations(offset=_OFFSET_OF_TWO, **_SPREADS),
}
_PAIRS: dict[str, Any] = {
    "generator": Pairs(_X_OFFSET, _Y_OFFSET),
    "rules": (
        _rule("x and y are pairs, so they must be equally long", lambda x, y: x.size == y.size),
        _X_VARIES,
        _Y_VARIES,
    ),
    "combinations": combinations(
        x_offset=_X_OFFSET, y_offset=_Y_OFFSET, scatter=each_case(reading.scatter), **_SPREADS
    ),
    "directions": directions.of_fit,
}
_RANKS = {"statistic": Tally(), "p_value": P}
_EXACT_SIZES = Ranges((0, 50), (0, 80), (0, 200))
_NO_TIES = Rule("the exact test allows no ties, so no value may occur twice", lambda c: _TIES_OF_TWO(c) == 0)

QUANTITIES = (
    _test(
        "t_test_one_sample",
        "mean_tests",
        "t test of a mean, with its interval",
        "stats.ttest_1samp(x, mu)",
        "t.test(x, mu = mu, conf.level = level)",
        parameters=(*_samples("x", 2), Parameter("mu", RealLine(ranges=MAGNITUDES)), LEVEL),
        generator=OneSample(_X_OFFSET),
        rules=(_X_VARIES,),
        combinations=combinations(x_offset=_X_OFFSET, x_sd=_SPREADS["x_sd"]),
        directions=directions.of_t_test,
        **_T_TEST,
    ),
    _test(
        "t_test_welch",
        "mean_tests",
        "Welch's t test of mean(x) - mean(y), with its interval",
        "stats.ttest_ind(x, y, equal_var=False)",
        "t.test(x, y, conf.level = level)",
        directions=directions.of_t_test,
        **_TWO_MEANS,
    ),
    _test(
        "t_test_pooled",
        "mean_tests",
        "Student's t test of mean(x) - mean(y), with its interval",
        "stats.ttest_ind(x, y)",
        "t.test(x, y, var.equal = TRUE, conf.level = level)",
        directions=partial(directions.of_t_test, pooled=True),
        **_TWO_MEANS,
    ),
    _test(
        "anova_oneway",
        "mean_tests",
        "one-way analysis of variance",
        "stats.f_oneway(*(np.extract(np.equal(group, g), y) for g in np.unique(group)))",
        "anova(lm(y ~ factor(group)))",
        parameters=(*_samples("y", 3), Parameter("group", WholeSample(low=3))),
        outputs={"statistic": FromSquares(), "p_value": PValue()},
        generator=Groups(_OFFSET_OF_GROUPS),
        rules=(
            _rule("group must have a label for each value of y", lambda y, group: y.size == group.size),
            _rule("there must be two groups or more", lambda group: varies(group)),
            _rule("there is no variance within groups: y must vary in one", reading.varies_within_a_group),
        ),
        combinations=combinations(
            groups=each_case(lambda group: group.size - ties(group.values)),
            y_offset=_OFFSET_OF_GROUPS,
            y_sd=_SPREADS["y_sd"],
        ),
        directions=directions.of_anova,
    ),
    _test(
        "pearson_test",
        "regression",
        "Pearson's correlation, with its test and the interval from Fisher's z",
        "stats.pearsonr(x, y)",
        "cor.test(x, y, conf.level = level)",
        parameters=(*_samples("xy", 4), LEVEL),
        outputs={
            "estimate": Correlation(),
            "p_value": FitPValue(),
            "lower": Correlation(),
            "upper": Correlation(),
        },
        **_PAIRS,
    ),
    _test(
        "linear_fit",
        "regression",
        "straight line of least squares, with the test of its slope",
        "stats.linregress(x, y)",
        "summary(lm(y ~ x))",
        parameters=_samples("xy", 3),
        outputs={
            "intercept": Output(),
            "slope": Output(),
            "intercept_se": FromSquares(),
            "slope_se": FromSquares(),
            "r_squared": ExplainedShare(),
            "p_value": FitPValue(),
        },
        **_PAIRS,
    ),
    _test(
        "rank_sum_test",
        "rank_tests",
        "exact Wilcoxon-Mann-Whitney test",
        'stats.mannwhitneyu(x, y, method="exact")',
        "wilcox.test(x, y, exact = TRUE)",
        parameters=_samples("xy", 1, high=2000, ranges=_EXACT_SIZES),
        outputs=_RANKS,
        generator=TwoSamples(ties=False),
        rules=(
            _NO_TIES,
            _rule(
                f"the exact test takes up to {MOST_PAIRS:,} pairs", lambda x, y: x.size * y.size <= MOST_PAIRS
            ),
        ),
    ),
    _test(
        "signed_rank_test",
        "rank_tests",
        "exact Wilcoxon signed-rank test",
        'stats.wilcoxon(x, method="exact")',
        "wilcox.test(x, exact = TRUE)",
        parameters=_samples("x", 1, high=500, ranges=Ranges((0, 50), (0, 120), (0, 500))),
        outputs=_RANKS,
        generator=Differences(ties=False),
        rules=(
            Rule("the exact test allows no zeros", lambda c: _ZEROS(c) == 0),
            Rule("the exact test allows no ties, so no size may occur twice", lambda c: _TIED_SIZES(c) == 0),
        ),
        combinations=combinations(positives=each_case(lambda x: np.sum(x.values > 0))),
    ),
    _test(
        "ks_test",
        "rank_tests",
        "exact Kolmogorov-Smirnov test of two samples",
        'stats.ks_2samp(x, y, method="exact")',
        "ks.test(x, y, exact = TRUE)",
        parameters=_samples("xy", 1, high=2000, ranges=Ranges((0, 50), (0, 400), (0, 2000))),
        outputs={"statistic": Share(), "p_value": P},
        generator=TwoSamples(ties=False),
        rules=(_NO_TIES,),
    ),
    _test(
        "rank_sum_test_normal",
        "rank_tests",
        "Wilcoxon-Mann-Whitney test by the normal approximation, with both corrections",
        'stats.mannwhitneyu(x, y, method="asymptotic")',
        "wilcox.test(x, y, exact = FALSE)",
        parameters=_samples("xy", 1),
        outputs=_RANKS,
        generator=TwoSamples(),
        rules=(
            _rule(
                "the ranks have no variance: the values must not all be equal",
                lambda x, y: len(np.union1d(x.values, y.values)) > 1,
            ),
        ),
        combinations=combinations(ties=_TIES_OF_TWO),
    ),
    _test(
        "signed_rank_test_normal",
        "rank_tests",
        "signed-rank test by the normal approximation, with both corrections",
        'stats.wilcoxon(x, correction=True, method="approx")',
        "wilcox.test(x, exact = FALSE)",
        parameters=_samples("x", 1),
        outputs=_RANKS,
        generator=Differences(),
        rules=(_rule("zeros are dropped, so x must have another value", lambda x: x.values.any()),),
        combinations=combinations(ties=_TIED_SIZES, zeros=_ZEROS),
    ),
)
