"""Forty slips that a port from R could make, for parity_detection.py.

Each is the body of an R function, the body of a right port, the edit that spoils it, and the strategies
that a porter would write without knowing of the slip.
"""
# ruff: noqa: E501

from dataclasses import dataclass

import pandas as pd
from hypothesis import strategies as st


@dataclass(frozen=True)
class Slip:
    name: str
    r: str
    port: str
    edit: tuple[str, str]
    inputs: dict


def slip(name, r, port, old, new, **inputs):
    assert port.count(old) == 1, name
    return Slip(name, r, port, (old, new), inputs)


def sample(least=1, most=60, values=None, **options):
    return st.lists(MEASURED if values is None else values, min_size=least, max_size=most, **options)


def frames(**columns):
    rows = st.lists(st.fixed_dictionaries(columns), min_size=4, max_size=30)
    return rows.map(pd.DataFrame)


MEASURED = st.floats(-100, 100).map(lambda x: round(x, 3))
POSITIVE = st.floats(0.5, 100)
UNIT = st.floats(0, 1)
COUNT = st.integers(1, 500)
GAPPY = st.none() | MEASURED
NAN = st.just(float("nan"))

# fmt: off
SLIPS = {
    "thresholds": [
        slip("z from 30 on", "if (n > 30) qnorm(0.975) else qt(0.975, n)",
             "return special.ndtri(0.975) if n > 30 else special.stdtrit(n, 0.975)",
             "n > 30", "n >= 30", n=st.integers(2, 1000)),
        slip("significance stars", 'if (p < 0.001) "***" else if (p < 0.01) "**" else if (p < 0.05) "*" else ""',
             'return "***" if p < 0.001 else "**" if p < 0.01 else "*" if p < 0.05 else ""',
             "p < 0.01 ", "p <= 0.01 ", p=UNIT),
        slip("closed side of a bin", "as.integer(cut(age, c(0, 17.5, 64.5, 120)))",
             "return int(np.searchsorted([17.5, 64.5], age, side='left')) + 1",
             "'left'", "'right'", age=st.floats(1, 110)),
        slip("a threshold on a sum", "if (n1 + n2 < 40) 1 / (n1 + n2 - 2) else 1 / (n1 + n2)",
             "return 1 / (n1 + n2 - 2) if n1 + n2 < 40 else 1 / (n1 + n2)",
             "< 40", "<= 40", n1=st.integers(2, 300), n2=st.integers(2, 300)),
        slip("a threshold on a product", "n * p >= 5", "return n * p >= 5", ">=", ">", n=COUNT, p=UNIT),
        slip("a threshold on a ratio", "responders / n > 0.75", "return responders / n > 0.75",
             ">", ">=", responders=st.integers(0, 400), n=st.integers(1, 400)),
        slip("a limit in a vector", "sum(x >= 140)", "return sum(v >= 140 for v in x)",
             ">=", ">", x=sample(values=st.floats(80, 220))),
        slip("a cap that only R has", "min(dose * weight, 4900)", "return min(dose * weight, 4900.0)",
             "min(dose * weight, 4900.0)", "dose * weight", dose=st.floats(1, 50), weight=st.floats(3, 100)),
    ],
    "ties": [
        slip("ordinal ranks", "rank(x)", "return stats.rankdata(x, 'average')",
             "'average'", "'ordinal'", x=sample(values=POSITIVE)),
        slip("last of the maxima", "which.max(x)", "return int(np.argmax(x)) + 1",
             "int(np.argmax(x)) + 1", "len(x) - int(np.argmax(x[::-1]))", x=sample(values=POSITIVE)),
        slip("an ecdf that is open", "ecdf(x)(at)", "return np.mean(np.array(x) <= at)",
             "<=", "<", x=sample(values=POSITIVE), at=POSITIVE),
        slip("ties between samples", 'sum(outer(x, y, ">")) + sum(outer(x, y, "==")) / 2',
             "return sum((a > b) + (a == b) / 2 for a in x for b in y)",
             " + (a == b) / 2", "", x=sample(most=20), y=sample(most=20)),
        slip("a reversed sort", "order(x, decreasing = TRUE)",
             "return np.argsort(-np.array(x), kind='stable') + 1",
             "np.argsort(-np.array(x), kind='stable')", "np.argsort(x, kind='stable')[::-1]", x=sample()),
        slip("a tie of three", "sum(table(x)^3 - table(x))",
             "return sum(t**3 - t for t in collections.Counter(x).values())",
             "t**3 - t", "6 * (t - 1)", x=sample(values=st.integers(0, 10**6))),
    ],
    "rounding": [
        slip("halves up", "round(x)", "return round(x)", "round(x)", "math.floor(x + 0.5)", x=st.floats(0, 1000)),
        slip("halves to even", "sign(x) * floor(abs(x) + 0.5)", "return np.sign(x) * math.floor(abs(x) + 0.5)",
             "np.sign(x) * math.floor(abs(x) + 0.5)", "round(x)", x=st.floats(-500, 500)),
        slip("halves of a cent", "floor(x * 100 + 0.5) / 100", "return math.floor(x * 100 + 0.5) / 100",
             "math.floor(x * 100 + 0.5)", "round(x * 100)", x=st.floats(0.01, 1000)),
        slip("a rounded percentage", "floor(100 * k / n + 0.5)", "return math.floor(100 * k / n + 0.5)",
             "math.floor(100 * k / n + 0.5)", "round(100 * k / n)", k=COUNT, n=COUNT),
        slip("ceiling as floor plus one", "ceiling(n / (1 - dropout))", "return math.ceil(n / (1 - dropout))",
             "math.ceil(n / (1 - dropout))", "int(n / (1 - dropout)) + 1", n=COUNT, dropout=st.floats(0.05, 0.45)),
        slip("halves of a hundred", "round(x, -2)", "return round(x, -2)",
             "round(x, -2)", "(x + 50) // 100 * 100", x=st.integers(0, 10**6)),
        slip("a trimmed count", "mean(x, trim = 0.02)",
             "cut = math.floor(len(x) * 0.02); return np.mean(sorted(x)[cut : len(x) - cut])",
             "math.floor", "round", x=sample(values=POSITIVE)),
    ],
    "missing values": [
        slip("missing counted in n", "sum(x, na.rm = TRUE) / max(1, sum(!is.na(x)))",
             "kept = [v for v in x if v is not None]; return math.fsum(kept) / max(1, len(kept))",
             "len(kept)", "len(x)", x=sample(values=GAPPY)),
        slip("zero taken for missing", "sum(!is.na(x))", "return sum(1 for v in x if v is not None)",
             "v is not None", "v", x=sample(values=GAPPY)),
        slip("all missing, and many", "if (length(x) > 12 && all(is.na(x))) -1 else sum(is.na(x))",
             "gaps = x.count(None); return -1 if len(x) > 12 and gaps == len(x) else gaps",
             "-1 if", "0 if", x=sample(values=GAPPY)),
        slip("a missing group kept", "nlevels(factor(data$group))", "return data.group.nunique(dropna=True)",
             "True", "False", data=frames(group=st.sampled_from([1.0, 2.0, 3.0]) | NAN, y=MEASURED)),
        slip("pairs dropped apart", "sum(complete.cases(data))", "return len(data.dropna())",
             "len(data.dropna())", "int(data.count().min())", data=frames(x=MEASURED | NAN, y=MEASURED | NAN)),
        slip("a share of missing", "mean(is.na(x)) > 0.2", "return x.count(None) / len(x) > 0.2",
             ">", ">=", x=sample(values=GAPPY)),
        slip("a missing-value code", "if (code == 999) NA else code / 10",
             "return None if code == 999 else code / 10",
             "None if code == 999 else ", "", code=st.integers(0, 5000)),
    ],
    "size switches": [
        slip("exact below 50", "wilcox.test(x)$p.value",
             "return stats.wilcoxon(x, correction=True, method='exact' if len(x) < 50 else 'approx').pvalue",
             "< 50", "<= 50", x=sample(5, 60, st.integers(1, 10**6), unique=True)),
        slip("plotting positions", "ppoints(length(x))",
             "n = len(x); a = 3 / 8 if n <= 10 else 0.5; return (np.arange(1, n + 1) - a) / (n + 1 - 2 * a)",
             "<= 10", "< 10", x=sample()),
        slip("a switch that only R has", "if (length(x) > 45) median(x) else mean(x)",
             "return np.median(x) if len(x) > 45 else np.mean(x)",
             "np.median(x) if len(x) > 45 else ", "", x=sample(values=POSITIVE)),
        slip("both samples large", "length(x) >= 25 && length(y) >= 25", "return len(x) >= 25 and len(y) >= 25",
             "len(y) >= 25", "len(y) > 25", x=sample(most=40), y=sample(most=40)),
        slip("a buffer of 128", "sum(x)", "return math.fsum(x)", "(x)", "(x[:128])", x=sample(1, 200, POSITIVE)),
        slip("a switch on the rows", "sum(data$y) / (nrow(data) - (nrow(data) < 28))",
             "return math.fsum(data.y) / (len(data) - (len(data) < 28))",
             "< 28", "<= 28", data=frames(y=POSITIVE)),
    ],
    "defaults": [
        slip("population sd", "sd(x)", "return np.std(x, ddof=1)", ", ddof=1", "", x=sample(2)),
        slip("an unscaled mad", "mad(x)", "return 1.4826 * stats.median_abs_deviation(x)",
             "1.4826 * stats.median_abs_deviation(x)", "stats.median_abs_deviation(x, scale='normal')", x=sample()),
        slip("pooled for Welch", "t.test(x, y)$parameter", "return stats.ttest_ind(x, y, equal_var=False).df",
             ", equal_var=False", "", x=sample(2, 20, unique=True), y=sample(2, 20, unique=True)),
        slip("a level that is ignored", "t.test(x, ...)$conf.int",
             "return tuple(stats.ttest_1samp(x, 0).confidence_interval(conf_level))",
             "(conf_level)", "()", x=sample(2, 20, unique=True), conf_level=st.floats(0.5, 0.99)),
        slip("zero for a default", "if (is.na(mu)) mean(x) else mu", "return np.mean(x) if mu is None else mu",
             "mu is None", "not mu", x=sample(values=POSITIVE), mu=st.none() | st.integers(-1000, 1000)),
        slip("a default tolerance", "abs(a - b) <= 1.5e-8 * abs(a)", "return abs(a - b) <= 1.5e-8 * abs(a)",
             "abs(a - b) <= 1.5e-8 * abs(a)", "bool(np.isclose(b, a))", a=POSITIVE, b=POSITIVE),
    ],
}
# fmt: on
