"""Faults in the distributions beyond Beta-Binomial, model-written with the generators in sight.

Where a mechanism would be slow to imitate, a relative error stands in for it.
"""

from math import inf, nan, pi

import numpy as np
from numpy import exp, expm1, log, log1p, sqrt
from scipy import special as sp

from planted.fault import Fault, when

np.seterr(all="ignore")


def always(formula):
    return lambda right, *case: float(formula(*map(np.float64, case)))


def score(x, centre, spread):
    return (x - centre) / spread


# fmt: off
FAULTS = [
    Fault("norm_sf", "cancellation", "1 - cdf",
          always(lambda x, m, s: 1 - sp.ndtr(score(x, m, s))), (9, 0, 1)),
    Fault("norm_cdf", "switch", "0 below z = -20",
          when(lambda x, m, s: score(x, m, s) < -20, lambda *_: 0.0), (-21, 0, 1)),
    Fault("norm_cdf", "band", "a rational approximation loses digits for z from 5.6 to 5.7",
          when(lambda x, m, s: -5.7 < score(x, m, s) < -5.6, 1e-5), (-5.65, 0, 1)),
    Fault("norm_logcdf", "underflow", "the log of the cdf",
          when(lambda x, m, s: score(x, m, s) < -38.5, lambda *_: -inf), (-40, 0, 1)),
    Fault("norm_logsf", "cancellation", "log(sf) where sf is next to 1",
          lambda right, *_: right if right < -0.1 else float(log(exp(right))), (-8, 0, 1)),
    Fault("norm_quantile", "location", "five digits of the score",
          lambda right, p, m, s: m + (right - m) * (1 + 1e-5) if abs(m) > 1e3 * s else right, (0.9, 1e6, 1)),
    Fault("norm_quantile", "end", "a finite answer at p = 1",
          when(lambda p, *_: p == 1, lambda right, p, m, s: m + 38 * s), (1, 0, 1)),
    Fault("norm_logpdf", "typo", "pi to five digits",
          lambda right, *_: right + (log(pi) - log(3.1416)) / 2, (0, 0, 1)),
    Fault("lognorm_pdf", "end", "NaN at 0", when(lambda x, *_: x == 0, lambda *_: nan), (0, 0, 1)),
    Fault("lognorm_cdf", "sign", "a negative meanlog under -50 is clamped",
          when(lambda x, m, s: m < -50, always(lambda x, m, s: sp.ndtr((log(x) + 50) / s))), (1e-26, -60, 1)),
    Fault("logistic_logpdf", "overflow", "exp(-z) overflows",
          when(lambda x, m, s: score(x, m, s) < -709.8, lambda *_: -inf), (-800, 0, 1)),
    Fault("logistic_logcdf", "switch", "0 from z = 37 on",
          when(lambda x, m, s: score(x, m, s) > 37, lambda *_: 0.0), (40, 0, 1)),
    Fault("cauchy_cdf", "cancellation", "1/2 + atan(z) / pi",
          always(lambda x, m, s: 0.5 + np.arctan(score(x, m, s)) / pi), (-1e13, 0, 1)),
    Fault("cauchy_quantile", "end", "tan(pi / 2) is finite",
          when(lambda p, *_: p == 0, lambda right, p, m, s: m - 1.633e16 * s), (0, 0, 1)),
    Fault("uniform_pdf", "end", "the upper end is left out",
          when(lambda x, low, high: x == high, lambda *_: 0.0), (1, 0, 1)),
    Fault("uniform_cdf", "sign", "the ends' sizes in place of the ends",
          when(lambda x, low, high: high < 0, lambda right, *_: 1 - right), (-1.25, -2, -1)),
    Fault("expon_cdf", "cancellation", "1 - exp(-x)", always(lambda x, r: 1 - exp(-r * x)), (1e-13, 1)),
    Fault("expon_logcdf", "cancellation", "log(-expm1(-x)) at every x",
          always(lambda x, r: log(-expm1(-r * x))), (35, 1)),
    Fault("gamma_pdf", "end", "0 at x = 0 for shape 1",
          when(lambda x, a, s: x == 0 and a == 1, lambda *_: 0.0), (0, 1, 2)),
    Fault("gamma_pdf", "overflow", "the gamma function overflows for shapes from 171.7 to 180",
          when(lambda x, a, s: 171.7 < a < 180, lambda *_: 0.0), (175, 175, 1)),
    Fault("gamma_cdf", "series", "too few terms just below the mean of a large shape",
          when(lambda x, a, s: a > 1e6 and -6 < score(x / s, a, sqrt(a)) < -4.5, 1e-3), (9.984e6, 1e7, 1)),
    Fault("gamma_sf", "switch", "a gap between two methods at x = shape + 1",
          when(lambda x, a, s: x / s == a + 1, lambda *_: 0.0), (6, 5, 1)),
    Fault("gamma_quantile", "convergence", "an absolute tolerance of 1e-30",
          lambda right, p, a, s: max(right, 1e-30 * s) if p else right, (1e-6, 0.1, 1)),
    Fault("gamma_upper_quantile", "magic", "a wrong start at shape 100",
          when(lambda p, a, s: a == 100, 1e-4), (0.05, 100, 1)),
    Fault("weibull_cdf", "overflow", "the two powers overflow apart",
          when(lambda x, k, s: k * abs(log(s)) > 709, lambda *_: nan), (1000, 200, 1000)),
    Fault("weibull_logpdf", "end", "0 * log 0 at shape 1",
          when(lambda x, k, s: x == 0 and k == 1, lambda *_: nan), (0, 1, 1)),
    Fault("chisq_sf", "table", "a slip in the closed form for 7 degrees of freedom",
          when(lambda x, df: df == 7, 1e-4), (3, 7)),
    Fault("chisq_quantile", "approximation", "Wilson and Hilferty's above df = 1e4",
          when(lambda p, df: df > 1e4 and 0 < p < 1,
               always(lambda p, df: df * (1 - 2 / (9 * df) + sp.ndtri(p) * sqrt(2 / (9 * df))) ** 3)),
          (1e-6, 10001)),
    Fault("t_cdf", "approximation", "the normal above df = 1e7",
          when(lambda x, df: df > 1e7, always(lambda x, df: sp.ndtr(x))), (-10, 2e7)),
    Fault("t_cdf", "cancellation", "df / (df + x^2) rounds to 1",
          always(lambda x, df: abs((x > 0) - sp.betainc(df / 2, 0.5, df / (df + x * x)) / 2)), (1e-4, 1e9)),
    Fault("t_pdf", "cancellation", "a difference of log-gammas",
          when(lambda x, df: df > 5e8, 2e-6), (0, 1e9)),
    Fault("t_quantile", "rounding", "df is rounded to a whole number above 30",
          when(lambda p, df: df > 30 and 0 < p < 1, always(lambda p, df: sp.stdtrit(round(df), p))),
          (0.975, 30.5)),
    Fault("t_upper_quantile", "clamp", "the search stops at 1e100",
          lambda right, p, df: float(np.clip(right, -1e100, 1e100)) if 0 < p < 1 else right, (0.001, 0.02)),
    Fault("f_quantile", "approximation", "chi-square above df2 = 4e5",
          when(lambda p, m, n: n > 4e5 and 0 < p < 1,
               always(lambda p, m, n: 2 * sp.gammaincinv(m / 2, p) / m)),
          (0.037, 610, 430000)),
    Fault("f_pdf", "end", "0 at x = 0 for df1 = 2",
          when(lambda x, m, n: x == 0 and m == 2, lambda *_: 0.0), (0, 2, 5)),
    Fault("f_logsf", "underflow", "a floor at -1e4", lambda right, *_: max(right, -1e4), (1e12, 5, 1000)),
    Fault("beta_logpdf", "end", "NaN at x = 1 for b = 1",
          when(lambda x, a, b: x == 1 and b == 1, lambda *_: nan), (1, 2, 1)),
    Fault("binom_logcdf", "underflow", "the log of the cdf",
          lambda right, *_: -inf if right < -745 else right, (10, 100000, 0.5)),
    Fault("poisson_pmf", "table", "a slip in the factorial of 23",
          when(lambda k, mean: k == 23, 1e-5), (23, 20)),
    Fault("poisson_cdf", "underflow", "exp(-mean) underflows before the switch at 800",
          when(lambda k, mean: 745 < mean < 800, lambda *_: 0.0), (750, 760)),
    Fault("poisson_quantile", "off by one", "at means over 1e8",
          when(lambda q, mean: mean > 1e8, lambda right, *_: right + 1), (0.3, 2e8)),
    Fault("geom_sf", "cancellation", "(1 - p)^(k + 1), with k in 32 bits",
          when(lambda k, p: k >= 2**31, always(lambda k, p: exp(log1p(-p) * 2**31))), (3e9, 1e-9)),
    Fault("geom_logpmf", "end", "0 * log 0 at p = 1",
          when(lambda k, p: p == 1 and k == 0, lambda *_: nan), (0, 1)),
    Fault("nbinom_cdf", "rounding", "a size under 1 is taken as 1",
          when(lambda k, r, p: r < 1, always(lambda k, r, p: sp.betainc(1, k + 1, p))), (2, 0.5, 0.3)),
    Fault("hyper_pmf", "end", "the least k is left out when it is above 0",
          when(lambda k, w, b, n: k == n - b > 0, lambda *_: 0.0), (2, 5, 3, 5)),
    Fault("hyper_sf", "overflow", "white * draws in 32 bits",
          when(lambda k, w, b, n: w * n >= 2**31, 1e-3), (25000, 50000, 50000, 50000)),
    Fault("nct_cdf", "sign", "the sign of ncp is dropped where x is negative too",
          when(lambda x, df, ncp: x < 0 and ncp < 0, 0.1), (-1, 10, -1)),
    Fault("nct_sf", "approximation", "a normal approximation beyond ncp = 37.62",
          when(lambda x, df, ncp: abs(ncp) > 37.62, 1e-3), (45, 20, 45)),
    Fault("ncchisq_sf", "series", "an absolute error bound of 1e-12",
          lambda right, *_: right if right > 1e-12 else 0.0, (200, 5, 10)),
    Fault("ncf_cdf", "end", "NaN at ncp = 0",
          when(lambda x, m, n, ncp: ncp == 0, lambda *_: nan), (2, 3, 7, 0)),
]
# fmt: on
