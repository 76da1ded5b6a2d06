"""Changes that must not fail: the same arithmetic in another order, and partial fixes."""

from functools import partial
from math import exp, fsum, isfinite, sqrt

import numpy as np
from scipy import special, stats

from regressions import accepted as a
from regressions.change import Change, edited, except_where


def regrouped_wilson(k, n, level):
    z = 2.0 if level == 0.95 else -float(special.ndtri((1 - level) / 2))
    centre, half = (2 * k + z * z) / (2 * (n + z * z)), z / (n + z * z) * sqrt((n - k) / n * k + z * z / 4)
    return [max(0.0, centre - half), min(1.0, centre + half)]


def regrouped_moments(n, shape_a, b):
    _, _, *parts = a.raw_moments(n, shape_a, b)
    total = shape_a + b
    mean = shape_a / total * n
    return [mean, (n + n * shape_a + b) / (1 + total) * mean - mean**2, *parts]


def regrouped_pdf(x, shape_a, b):
    with np.errstate(all="ignore"):
        return float(np.power(1 - x, b - 1) * np.power(x, shape_a - 1) / special.beta(b, shape_a))


def log_gamma_pmf(order):
    return lambda *case: exp(order(a.log_gamma_terms(*case)))


def mended(code, condition, sound):
    return except_where(code, lambda _, *case: condition(*case), lambda _, *case: sound(*case))


def sound_moments(n, shape_a, b):
    mean, _, *parts = a.raw_moments(n, shape_a, b)
    return [mean, sum(parts), *parts]


def finite_pdf(got, x, shape_a, b):
    return float(stats.beta._pdf(x, shape_a, b)) if 0 < x < 1 and not isfinite(got) else got


# fmt: off
REORDERED = [
    Change("z = 2", "other brackets", regrouped_wilson),
    Change("1 - cdf", "subtracted in two halves", lambda x, *s: 0.5 - float(special.betainc(*s, x)) + 0.5),
    Change("normal tail", "the correction is split",
           lambda k, n, p: a.normal_sf(k, n, p) * 3 / 3 * (1 - 2**-53)),
    Change("1 - sum", "summed backwards", partial(a.summed_sf, add=lambda terms: sum(terms[::-1]))),
    Change("1 - sum", "summed exactly", partial(a.summed_sf, add=fsum)),
    Change("1 - sum", "summed from the largest term",
           partial(a.summed_sf, add=lambda terms: sum(sorted(terms, reverse=True)))),
    Change("direct density", "the factors are exchanged", regrouped_pdf),
    Change("log gammas", "summed backwards", log_gamma_pmf(lambda terms: sum(terms[::-1]))),
    Change("log gammas", "summed exactly", log_gamma_pmf(fsum)),
    Change("log gammas", "summed in sorted order", log_gamma_pmf(lambda terms: sum(sorted(terms)))),
    Change("raw moments", "other brackets", regrouped_moments),
    Change("one pass", "summed backwards", lambda x, *rest: a.one_pass_t_test(x[::-1], *rest)),
    Change("jstat density", "the logs are added in another order",
           edited("Math.exp((alpha - 1) * Math.log(x) +", "Math.exp(-jStat.betaln(alpha, beta) +",
                  "Math.log(1 - x) -\n                      jStat.betaln(alpha, beta));",
                  "Math.log(1 - x) + (alpha - 1) * Math.log(x));")),
    Change("jstat cdf", "the log gammas are added in another order",
           edited("Math.exp(jStat.gammaln(a + b) - jStat.gammaln(a) -\n             jStat.gammaln(b) +",
                  "Math.exp(-jStat.gammaln(b) - jStat.gammaln(a) + jStat.gammaln(a + b) +")),
    Change("jstat quantile", "the log gammas are added in another order",
           edited("afac = -jStat.gammaln(a) - jStat.gammaln(b) + jStat.gammaln(a + b);",
                  "afac = jStat.gammaln(a + b) - jStat.gammaln(b) - jStat.gammaln(a);")),
]
PARTIAL_FIXES = [
    Change("z = 2", "z is 1.96", partial(a.wilson, z95=1.96)),
    Change("z = 2", "right for small n",
           mended(a.wilson, lambda k, n, level: n < 1000, partial(a.wilson, z95=1.959963984540054))),
    Change("1 - cdf", "right for small shapes",
           mended(a.one_minus_cdf, lambda x, *s: max(s) < 100, lambda x, *s: float(special.betaincc(*s, x)))),
    Change("underflow", "the underflow starts at 1e-60", partial(a.underflowing_cdf, floor=1e-60)),
    Change("normal tail", "the approximation starts at n = 100,000", partial(a.normal_sf, least=1e5)),
    Change("1 - sum", "right for n up to 50", mended(a.summed_sf, lambda k, n, p: n <= 50, a.sound_sf)),
    Change("direct density", "right wherever it was not finite", except_where(a.direct_pdf, lambda *_: True,
                                                                              finite_pdf)),
    Change("raw moments", "right where a < b", mended(a.raw_moments, lambda n, x, y: x < y, sound_moments)),
    Change("bisection", "40 steps instead of 30", partial(a.bisected_quantile, steps=40)),
    Change("raises at 0", "right for n under 100",
           lambda k, n, level: [0.0, float(special.betainccinv(1, n, (1 - level) / 2))] if k == 0 and n < 100
           else a.raising_interval(k, n, level)),
    Change("normal quantile", "right for n up to 50",
           mended(a.normal_quantile, lambda q, n, p: n <= 50 and 0 < q < 1 and 0 < p < 1 and n > 0,
                  lambda q, n, p: float(stats.binom._ppf(q, n, p)))),
    Change("jstat cdf", "the continued fraction may take 1,000 steps",
           edited("for (; m <= 100; m++)", "for (; m <= 1000; m++)")),
    Change("jstat density", "right at x = 0, a = 1",
           edited("if (alpha == 1 && beta == 1)", "if (x == 0 && alpha == 1) return beta;\n"
                  "    if (alpha == 1 && beta == 1)")),
]
# fmt: on
