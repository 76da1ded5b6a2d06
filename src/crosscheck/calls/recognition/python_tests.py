"""scipy's and statsmodels' tests and intervals.

Each reader takes the result, and by name the arguments that it understands. Any other argument must be None
or have its value in `_USUAL`, so an option that a later version adds is never overlooked.
"""

import inspect
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

import numpy as np

from crosscheck.calls.recognition import data
from crosscheck.calls.recognition.data import USUAL_LEVEL, array, samples
from crosscheck.calls.recognition.reading import Reading, Rows, number, read, require, row_of
from crosscheck.calls.recognition.sides import ranked, sided
from crosscheck.calls.recognition.slices import Result, slices_of
from crosscheck.calls.records import RecordedCall
from crosscheck.model import Column

Readings = Iterator[Reading]

_USUAL = {"alternative": "two-sided", "trim": 0, "equal_var": True}
_USUAL |= {"kind": "conditional", "ratio": 1, "N": 20, "args": []}
_INTERVALS = {"normal": "wald", "wilson": "wilson", "jeffreys": "jeffreys", "beta": "clopper_pearson"}
_TEST = {"statistic": "statistic", "p_value": "pvalue"}
_ENDS = {"lower": "low", "upper": "high"}
_T_TEST = _TEST | _ENDS | {"df": "df"}
_PAIR = {"lower": "0", "upper": "1"}
_signature = cache(inspect.signature)


def rows(call: RecordedCall) -> Rows | None:
    """None if it is no test that the referee knows."""
    arguments = dict(call.arguments)
    name = arguments.pop("test", call.function).removeprefix("scipy.stats.")
    name = name.removeprefix("statsmodels.stats.")
    arguments["level"] = arguments.pop("interval_confidence_level", None)
    if name in _ELEMENTWISE:
        return lambda row: _read(_ELEMENTWISE[name], row_of(call.result, row), row_of(arguments, row))
    if name in _ON_COUNTS:
        return lambda _: _read(_ON_COUNTS[name], call.result, arguments)
    if name in _ON_SAMPLES:
        slices = cache(lambda: slices_of(name, call.result, arguments, call.size))
        return lambda row: _read(_ON_SAMPLES[name], *slices()[row])
    return None


def _read(reader: Callable[..., Readings], result: Result, arguments: Mapping[str, Any]) -> Readings:
    taken = _signature(reader).parameters
    given = {name: v.lower() if type(v) is str else v for name, v in arguments.items() if v is not None}
    for name, value in given.items():
        require(name in taken or value == _USUAL.get(name), f"{name}={value}" if type(value) is str else name)
    missing = [name for name, p in list(taken.items())[1:] if p.default is p.empty and name not in given]
    require(not missing, f"without {', '.join(missing)}")
    return reader(result, **{name: value for name, value in given.items() if name in taken})


def _one_mean(
    result: Result, x: Column, popmean: Any, alternative: str, level: float = USUAL_LEVEL
) -> Readings:
    case = samples(x=x) | {"mu": number(popmean), "level": number(level)}
    return sided(read("t_test_one_sample", case, result, **_T_TEST), alternative, result.get("statistic", 0))


def _paired_means(
    result: Result, x: Column, y: Column, alternative: str, level: float = USUAL_LEVEL
) -> Readings:
    return _one_mean(result, _differences(x, y), 0.0, alternative, level)


def _two_means(
    result: Result, x: Column, y: Column, equal_var: bool, alternative: str, level: float = USUAL_LEVEL
) -> Readings:
    name, case = (
        "t_test_pooled" if equal_var else "t_test_welch",
        samples(x=x, y=y) | {"level": number(level)},
    )
    return sided(read(name, case, result, **_T_TEST), alternative, result.get("statistic", 0))


def _anova(result: Result, groups: list[Column]) -> Readings:
    labels = np.repeat(np.arange(len(groups), dtype=np.float64), [len(group) for group in groups])
    require(all(map(len, groups)), "an empty group")
    yield read("anova_oneway", samples(y=np.concatenate(groups), group=labels), result, **_TEST)


def _pearson(result: Result, x: Column, y: Column, alternative: str, level: float = USUAL_LEVEL) -> Readings:
    case = samples(x=x, y=y) | {"level": number(level)}
    reading = read("pearson_test", case, result, estimate="statistic", p_value="pvalue", **_ENDS)
    return sided(reading, alternative, result.get("statistic", 0))


def _line(result: Result, x: Column, y: Column, alternative: str) -> Readings:
    fields = {"intercept_se": "intercept_stderr", "slope_se": "stderr", "p_value": "pvalue"}
    fields |= {name: name for name in ("intercept", "slope", "r_squared")}
    reading = read("linear_fit", samples(x=x, y=y), {**result, "r_squared": result["rvalue"] ** 2}, **fields)
    return sided(reading, alternative, result["slope"])


def _rank_sum(
    result: Result, x: Column, y: Column, use_continuity: bool, method: str, alternative: str
) -> Readings:
    if method == "auto":
        tied = len(np.union1d(x, y)) < len(x) + len(y)
        method = "asymptotic" if tied or min(len(x), len(y)) > 8 else "exact"
    require(method == "exact" or use_continuity, "use_continuity=False")
    name = "rank_sum_test" if method == "exact" else "rank_sum_test_normal"
    return ranked(read(name, samples(x=x, y=y), result, **_TEST), alternative)


def _signed_rank(
    result: Result,
    x: Column,
    zero_method: str,
    correction: bool,
    method: str,
    alternative: str,
    y: Column | None = None,
) -> Readings:
    x = x if y is None else _differences(x, y)
    exact = method == "exact" or (method == "auto" and len(x) <= 50)
    if not exact:
        require(correction, "correction=False")
        require(zero_method == "wilcox" or x.all(), f"zero_method={zero_method}")
    name = "signed_rank_test" if exact else "signed_rank_test_normal"
    # A two-sided test's statistic is the lesser rank sum, which is not the referee's.
    fields = {"p_value": "pvalue"} if alternative == "two-sided" else _TEST
    return ranked(read(name, samples(x=x), result, **fields), alternative)


def _kolmogorov(result: Result, x: Column, y: Column, method: str) -> Readings:
    require(method in ("auto", "exact"), f"method={method}")
    yield read("ks_test", samples(x=x, y=y), result, **_TEST)


def _differences(x: Column, y: Column) -> Column:
    """Rounded as the library rounds them."""
    require(x.shape == y.shape, "pairs of unequal length")
    with np.errstate(all="ignore"):
        return x - y


def _binomial(
    result: Result, k: Any, n: Any, p: Any, alternative: str, interval_method: str = "", level: Any = None
) -> Readings:
    counts = {"k": number(k), "n": number(n)}
    if level is None:
        yield read(data.BINOMIAL_TESTS[alternative], counts | {"p": number(p)}, result, value="pvalue")
        return
    require(interval_method in ("exact", "wilson"), f"method={interval_method}")
    name = "wilson" if interval_method == "wilson" else "clopper_pearson"
    yield from sided(read(name, counts | {"level": number(level)}, result, **_ENDS), alternative)


def _statsmodels_binomial(result: Result, count: Any, nobs: Any, prop: Any, alternative: str) -> Readings:
    side = {"two-sided": "two-sided", "smaller": "less", "larger": "greater"}.get(alternative, "")
    require(side, f"alternative={alternative}")
    case = {"k": number(count), "n": number(nobs), "p": number(prop)}
    yield read(data.BINOMIAL_TESTS[side], case, result, value="value")


def _fisher(result: Result, table: Any, alternative: str = "two-sided") -> Readings:
    yield read(
        "fisher_test", data.two_arms(array(table)), result, **{alternative.replace("-", "_"): "pvalue"}
    )


def _odds_ratio(
    result: Result, table: Any, level: float = USUAL_LEVEL, interval_alternative: str = "two-sided"
) -> Readings:
    case = data.two_arms(array(table)) | {"level": number(level)}
    return sided(read("odds_ratio", case, result, estimate="statistic", **_ENDS), interval_alternative)


def _contingency(result: Result, observed: Any, correction: bool, lambda_: Any = 1) -> Readings:
    require(lambda_ in (1, "pearson"), "lambda_")
    table = array(observed)
    if table.shape == (2, 2):
        fields = {"yates_" * bool(correction) + output: field for output, field in _TEST.items()}
        yield read("chisq_test_2x2", data.two_arms(table), result, **fields)
    else:
        yield read("chisq_test", data.whole_table(table), result, df="dof", **_TEST)


def _mcnemar(result: Result, table: Any, exact: bool, correction: bool) -> Readings:
    require(exact or correction, "correction=False")
    fields = {"exact_p_value": "pvalue"} if exact else _TEST
    yield read("mcnemar_test", data.discordant(array(table)), result, **fields)


def _proportion(result: Result, count: Any, nobs: Any, alpha: Any, method: str) -> Readings:
    require(method in _INTERVALS, f"method={method}")
    case = {"k": number(count), "n": number(nobs), "level": 1 - number(alpha)}
    yield read(_INTERVALS[method], case, result, **_PAIR)._replace(rounded=True)


def _rate(result: Result, count: Any, exposure: Any, alpha: Any, method: str) -> Readings:
    require(method == "exact-c", f"method={method}")
    case = {"k": number(count), "exposure": number(exposure), "level": 1 - number(alpha)}
    yield read("poisson_interval", case, result, **_PAIR)._replace(rounded=True)


def _power(result: Result, effect_size: Any, nobs1: Any, alpha: Any) -> Readings:
    case = {"n": number(nobs1), "effect": number(effect_size), "alpha": number(alpha)}
    yield read("t_test_power", case, result, value="value")


_Readers = dict[str, Callable[..., Readings]]
_ON_SAMPLES: _Readers = {
    "ttest_1samp": _one_mean,
    "ttest_rel": _paired_means,
    "ttest_ind": _two_means,
    "f_oneway": _anova,
    "pearsonr": _pearson,
    "linregress": _line,
    "mannwhitneyu": _rank_sum,
    "wilcoxon": _signed_rank,
    "ks_2samp": _kolmogorov,
    "kstest": _kolmogorov,
}
_ON_COUNTS: _Readers = {
    "binomtest": _binomial,
    "fisher_exact": _fisher,
    "contingency.odds_ratio": _odds_ratio,
    "chi2_contingency": _contingency,
    "proportion.binom_test": _statsmodels_binomial,
    "contingency_tables.mcnemar": _mcnemar,
}
_ELEMENTWISE: _Readers = {
    "proportion.proportion_confint": _proportion,
    "rates.confint_poisson": _rate,
    "power.TTestIndPower.power": _power,
}
