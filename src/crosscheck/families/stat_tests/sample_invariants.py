"""Invariants of the tests on samples."""

from collections.abc import Callable
from functools import partial

import numpy as np

from crosscheck.families.stat_tests import reading
from crosscheck.families.stat_tests.reading import each_case
from crosscheck.model import Cases, Column
from crosscheck.model.claims import AcceptedInterval, Relation, at_most
from crosscheck.model.columns import sizes
from crosscheck.model.invariant import Ask, Invariant
from crosscheck.model.sample import sample_column

Answers = dict[str, AcceptedInterval]
_ROUNDING = 1e-11  # 16 units in the last place, times what 2,000 values and a far tail make of them
_FARTHEST = 1e4


def _blurred(ask: Ask, quantity: str, c: Cases, offset: Column) -> Answers:
    """Answers, widened by what rounding their samples may do. Far from zero that says too little to test."""
    got = ask(quantity, **c)
    floors: dict[str, Column | float] = {"statistic": 1.0, "estimate": 1.0, "r_squared": 1e-6}
    if "lower" in got:
        floors["lower"] = floors["upper"] = np.nan_to_num(abs(got["lower"].value) + abs(got["upper"].value))
    blurred = {}
    for name, band in got.items():
        blur = _ROUNDING * (1 + offset) * (np.nan_to_num(abs(band.value)) + floors.get(name, 0))
        blurred[name] = AcceptedInterval(band.value, band.low - blur, band.high + blur).where(
            offset < _FARTHEST
        )
    return blurred


def _offset(c: Cases) -> Column:
    """Of the samples of a t test, taken together."""
    return np.array(
        [reading.offset(*samples) for samples in zip(*(c[n] for n in "xy" if n in c), strict=True)]
    )


def _mapped(change: Callable[..., Column], *columns: Column) -> Column:
    return sample_column(change(*(s.values for s in samples)) for samples in zip(*columns, strict=True))


def _negated(band: AcceptedInterval) -> AcceptedInterval:
    return AcceptedInterval(-band.value, -band.high, -band.low)


def _squared(band: AcceptedInterval) -> AcceptedInterval:
    least = np.maximum(0, np.maximum(band.low, -band.high))
    return AcceptedInterval(band.value**2, least**2, np.maximum(band.low**2, band.high**2))


def _shift_and_scale(quantity: str, ask: Ask, c: Cases) -> list[Relation]:
    shift = np.array([sample.values[0] for sample in c["x"]])
    moved = {
        n: sample_column(3 * s.values - d for s, d in zip(c[n], shift, strict=True)) for n in "xy" if n in c
    }
    moved |= {"mu": 3 * c["mu"] - shift} if "mu" in c else {}
    offset = np.maximum(_offset(c), _offset(moved))
    got, other = _blurred(ask, quantity, c, offset), _blurred(ask, quantity, c | moved, offset)
    width, other_width = got["upper"] - got["lower"], other["upper"] - other["lower"]
    same = [Relation(other[name], got[name]) for name in ("statistic", "df", "p_value")]
    return [*same, Relation(other_width, width + width + width)]


def _exchanged_means(quantity: str, ask: Ask, c: Cases) -> list[Relation]:
    got, other = (_blurred(ask, quantity, each, _offset(c)) for each in (c, c | {"x": c["y"], "y": c["x"]}))
    opposite = [Relation(_negated(other[a]), got[b]) for a, b in (("statistic",) * 2, ("lower", "upper"))]
    return [*opposite, Relation(other["df"], got["df"]), Relation(other["p_value"], got["p_value"])]


def _interval_and_test(quantity: str, ask: Ask, c: Cases) -> list[Relation]:
    got, null = _blurred(ask, quantity, c, _offset(c)), c.get("mu", 0)
    excluded = (got["lower"].low > null) | (got["upper"].high < null)
    included = (got["lower"].high < null) & (got["upper"].low > null)
    p_value, alpha = got["p_value"], AcceptedInterval.exact(1 - c["level"])
    return [at_most(p_value.where(excluded), alpha), at_most(alpha, p_value.where(included))]


def _two_groups(ask: Ask, c: Cases) -> list[Relation]:
    y = _mapped(np.append, c["x"], c["y"])
    group = _mapped(lambda first, second: np.repeat([1, 2], [len(first), len(second)]), c["x"], c["y"])
    offset = each_case(reading.offset_within_groups)({"y": y, "group": group})
    t_test = _blurred(ask, "t_test_pooled", c, offset)
    anova = _blurred(ask, "anova_oneway", {"y": y, "group": group}, offset)
    return [
        Relation(_squared(t_test["statistic"]), anova["statistic"]),
        Relation(t_test["p_value"], anova["p_value"]),
    ]


def _one_slope(ask: Ask, c: Cases) -> list[Relation]:
    with np.errstate(all="ignore"):
        offset = np.maximum(_offset({"x": c["x"]}), _offset({"x": c["y"]})) + 1
        offset /= each_case(reading.scatter)(c) ** 2
    correlation = _blurred(ask, "pearson_test", c, offset)
    fit = _blurred(ask, "linear_fit", {"x": c["x"], "y": c["y"]}, offset)
    return [
        Relation(_squared(correlation["estimate"]), fit["r_squared"]),
        Relation(correlation["p_value"], fit["p_value"]),
    ]


def _exchanged_ranks(quantity: str, ask: Ask, c: Cases) -> list[Relation]:
    got, other = ask(quantity, **c), ask(quantity, x=c["y"], y=c["x"])
    pairs = AcceptedInterval.exact(sizes(c["x"]) * sizes(c["y"]))
    expected = other["statistic"] if quantity == "ks_test" else pairs - other["statistic"]
    return [Relation(got["statistic"], expected), Relation(got["p_value"], other["p_value"])]


def _changed_signs(quantity: str, ask: Ask, c: Cases) -> list[Relation]:
    got, other = ask(quantity, **c), ask(quantity, x=_mapped(np.negative, c["x"]))
    n = each_case(lambda x: np.count_nonzero(x.values))(c)
    ranks = AcceptedInterval.exact(n * (n + 1) / 2)
    return [
        Relation(got["statistic"] + other["statistic"], ranks),
        Relation(got["p_value"], other["p_value"]),
    ]


def _of_each(
    name: str, quantities: str, statement: str, claims: Callable[..., list[Relation]]
) -> list[Invariant]:
    return [Invariant(name, each, statement, partial(claims, each), share=0.5) for each in quantities.split()]


INVARIANTS = (
    *_of_each(
        "shift_and_scale",
        "t_test_one_sample t_test_welch t_test_pooled",
        "shifting and tripling all values keeps the test, and triples the interval's width",
        _shift_and_scale,
    ),
    *_of_each(
        "interval_and_test",
        "t_test_one_sample t_test_welch t_test_pooled",
        "the interval excludes the null exactly when p < 1 - level",
        _interval_and_test,
    ),
    *_of_each(
        "exchange",
        "t_test_welch t_test_pooled",
        "exchanging the samples negates the statistic and the interval, and keeps df and p",
        _exchanged_means,
    ),
    Invariant(
        "two_groups", "t_test_pooled", "F = t² for two groups, with the same p", _two_groups, share=0.5
    ),
    Invariant("one_slope", "pearson_test", "linear_fit has r² and the same p", _one_slope, share=0.5),
    *_of_each(
        "exchange",
        "rank_sum_test rank_sum_test_normal ks_test",
        "exchanging the samples keeps p and D, and counts the other pairs",
        _exchanged_ranks,
    ),
    *_of_each(
        "change_signs",
        "signed_rank_test signed_rank_test_normal",
        "changing all signs keeps p, and sums the other ranks",
        _changed_signs,
    ),
)
