"""R's tests and linear models. A result's `method` and `alternative` say which definition R chose."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from crosscheck.calls.recognition import data
from crosscheck.calls.recognition.data import array, present, samples
from crosscheck.calls.recognition.reading import Field, Reading, Rows, number, read, require
from crosscheck.calls.recognition.sides import TWO_SIDED, ranked, sided
from crosscheck.calls.records import RecordedCall
from crosscheck.model import Column

Values = Mapping[str, Any]
Readings = Iterator[Reading]

_TEST: dict[str, str | Field] = {"statistic": "statistic", "p_value": "p.value"}
_ENDS: dict[str, str | Field] = {"lower": ("conf.int", 0), "upper": ("conf.int", 1)}
_CORRECTED = " with continuity correction"


def rows(call: RecordedCall) -> Rows | None:
    """None if it is no test that the referee knows."""
    reader = _READERS.get(call.function.removeprefix("stats::"))
    return (lambda _: reader(call.arguments, call.result)) if reader else None


def _t_test(given: Values, result: Values) -> Readings:
    method, mu, level = _method(result), number(result.get("null.value")), _level(result)
    fields = _TEST | _ENDS | {"df": "parameter"}
    if method in ("One Sample t-test", "Paired t-test"):
        x = _differences(given) if method == "Paired t-test" else _sample(given, "x")
        name, case = "t_test_one_sample", samples(x=x) | {"mu": mu}
    else:
        require(mu == 0, "mu with two samples")
        name = "t_test_welch" if method.startswith("Welch") else "t_test_pooled"
        case = samples(x=_sample(given, "x"), y=_sample(given, "y"))
    return sided(read(name, case | level, result, **fields), _side(result), number(result.get("statistic")))


def _wilcox(given: Values, result: Values) -> Readings:
    method, mu = _method(result), number(result.get("null.value"))
    require(given.get("digits.rank", math.inf) == math.inf, "digits.rank")
    require(method.endswith((" exact test", _CORRECTED)), "correct = FALSE")
    suffix = "_normal" * method.endswith(_CORRECTED)
    if "signed rank" in method:
        x = _sample(given, "x") if given.get("y") is None else _differences(given)
        name, case = "signed_rank_test", samples(x=x - mu)
    else:
        name, case = "rank_sum_test", samples(x=_sample(given, "x") - mu, y=_sample(given, "y"))
    return ranked(read(name + suffix, case, result, **_TEST), _side(result))


def _kolmogorov(given: Values, result: Values) -> Readings:
    require(_method(result).startswith("Exact two-sample"), _method(result))
    _two_sided(result)
    yield read("ks_test", samples(x=_sample(given, "x"), y=_sample(given, "y")), result, **_TEST)


def _correlation(given: Values, result: Values) -> Readings:
    require(_method(result).startswith("Pearson"), _method(result))
    x, y = data.complete_pairs(_vector(given, "x"), _vector(given, "y"))
    require(len(x) >= 4, "fewer than 4 pairs")
    fields = _ENDS | {"estimate": "estimate", "p_value": "p.value"}
    reading = read("pearson_test", samples(x=x, y=y) | _level(result), result, **fields)
    return sided(reading, _side(result), number(result.get("estimate")))


def _fisher(given: Values, result: Values) -> Readings:
    arms, side = data.two_arms(_table(given)), _side(result).replace(".", "_")
    require(result.get("null.value") == 1, "an odds ratio other than 1, or unused levels")
    yield read("fisher_test", arms, result, **{side: "p.value"})
    level = {"level": data.USUAL_LEVEL} if result.get("conf.int") is None else _level(result)
    yield from sided(read("odds_ratio", arms | level, result, estimate="estimate", **_ENDS), _side(result))


def _chi_square(given: Values, result: Values) -> Readings:
    method = _method(result)
    require(method.startswith("Pearson") and "simulated" not in method, " ".join(method.split()[:5]))
    yield _independence(_table(given), result, yates="Yates" in method)


def _independence(table: Column, result: Values, *, yates: bool) -> Reading:
    if table.shape != (2, 2):
        return read("chisq_test", data.whole_table(table), result, df="parameter", **_TEST)
    fields = {"yates_" * yates + output: field for output, field in _TEST.items()}
    return read("chisq_test_2x2", data.two_arms(table), result, **fields)


def _mcnemar(given: Values, result: Values) -> Readings:
    require(given.get("correct", True), "correct = FALSE")
    require(result.get("parameter") == 1, "a table that is not 2 by 2")
    yield read("mcnemar_test", data.discordant(_table(given)), result, **_TEST)


def _binomial(_: Values, result: Values) -> Readings:
    counts = {"k": number(result.get("statistic")), "n": number(result.get("parameter"))}
    name = data.BINOMIAL_TESTS[_side(result).replace(".", "-")]
    yield read(name, counts | {"p": number(result.get("null.value"))}, result, value="p.value")
    yield from sided(read("clopper_pearson", counts | _level(result), result, **_ENDS), _side(result))


def _proportions(given: Values, result: Values) -> Readings:
    if isinstance(given.get("x"), dict):
        table = _table({"x": given["x"]})
    elif given.get("n") is None:  # a table of one dimension
        table = _vector(given, "x").reshape(1, -1)
    else:
        successes, trials = data.complete_pairs(_vector(given, "x"), _vector(given, "n"))
        table = np.column_stack([successes, trials - successes])
    if len(table) == 1:
        require(not given.get("correct", True), "correct = TRUE with one sample")
        case = {"k": float(table[0, 0]), "n": float(table.sum())} | _level(result)
        return sided(read("wilson", case, result, **_ENDS), _side(result))
    require(result.get("null.value") is None, "given proportions")
    reading = _independence(table, result, yates=_method(result).endswith(_CORRECTED))
    return sided(reading, _side(result), table[0, 0] * table[1, 1] - table[0, 1] * table[1, 0])


def _poisson(given: Values, result: Values) -> Readings:
    require(_method(result) == "Exact Poisson test", "a ratio of rates")
    case = {"k": number(result.get("statistic")), "exposure": number(given.get("T", 1.0))}
    return sided(read("poisson_interval", case | _level(result), result, **_ENDS), _side(result))


def _power(given: Values, result: Values) -> Readings:
    require(_method(result).startswith("Two-sample"), _method(result))
    _two_sided(result)
    require(given.get("power") is None, "solving for something else than the power")
    require(given.get("strict"), "strict = FALSE")
    n, delta, sd = (number(given.get(name, 1.0)) for name in ("n", "delta", "sd"))
    require(sd > 0, "sd is not positive")
    case = {"n": n, "effect": delta / sd, "alpha": number(given.get("sig.level", 0.05))}
    yield read("t_test_power", case, result, value="power")._replace(rounded=sd != 1)


def _line(given: Values, result: Values) -> Readings:
    require(not isinstance(given.get("x"), dict), "the coefficients of a factor")
    fields: dict[str, str | Field] = {"r_squared": "r.squared", "p_value": ("p.values", 1)}
    for place, name in enumerate(("intercept", "slope")):
        fields |= {name: ("coefficients", place), f"{name}_se": ("errors", place)}
    yield read("linear_fit", samples(x=_vector(given, "x"), y=_vector(given, "y")), result, **fields)


def _anova(given: Values, result: Values) -> Readings:
    require(result.get("method") in (None, "One-way analysis of means"), "var.equal = FALSE")
    x, y = given.get("x"), _vector(given, "y")
    if isinstance(x, dict):
        yield read("anova_oneway", samples(y=y, group=array(x.get("groups"))), result, **_TEST)
    else:
        yield read("linear_fit", samples(x=array(x), y=y), result, p_value="p.value")


def _method(result: Values) -> str:
    return str(result.get("method")).strip()


def _side(result: Values) -> str:
    return str(result.get("alternative"))


def _two_sided(result: Values) -> None:
    require(_side(result) in TWO_SIDED, f"alternative = {_side(result)}")


def _level(result: Values) -> dict[str, float]:
    return {"level": number(result.get("conf.level"))}


def _vector(given: Values, name: str) -> Column:
    """A matrix is read column by column, as R's tests read it."""
    value = given.get(name)
    return _table({"x": value}).T.ravel() if isinstance(value, dict) and "cells" in value else array(value)


def _sample(given: Values, name: str) -> Column:
    return present(_vector(given, name))


def _differences(given: Values) -> Column:
    """Rounded as R rounds them."""
    x, y = data.complete_pairs(_vector(given, "x"), _vector(given, "y"))
    with np.errstate(all="ignore"):
        return x - y


def _table(given: Values) -> Column:
    """A matrix, or the table of two factors."""
    x, y = given.get("x"), given.get("y")
    if isinstance(x, dict) and "cells" in x:
        return array(x["cells"]).reshape(int(x["rows"]), -1)
    labels = data.complete_pairs(*(array(v.get("groups") if isinstance(v, dict) else v) for v in (x, y)))
    rows, columns = (np.unique(each, return_inverse=True)[1] for each in labels)
    table = np.zeros((rows.max(initial=0) + 1, columns.max(initial=0) + 1))
    np.add.at(table, (rows, columns), 1)
    return table


_READERS: dict[str, Callable[[Values, Values], Readings]] = {
    "t.test": _t_test,
    "wilcox.test": _wilcox,
    "ks.test": _kolmogorov,
    "cor.test": _correlation,
    "fisher.test": _fisher,
    "chisq.test": _chi_square,
    "mcnemar.test": _mcnemar,
    "binom.test": _binomial,
    "prop.test": _proportions,
    "poisson.test": _poisson,
    "power.t.test": _power,
    "lm": _line,
    "summary.lm": _line,
    "anova.lm": _anova,
    "summary.aov": _anova,
    "oneway.test": _anova,
}
