"""50 faults in the distributions, written after their generators and without sight of them.

They are model-written. The model had the distributions' names, parameters, regimes and judging rules, and
public bug reports on scipy, Boost.Math, jstat, PyTorch, statrs and Julia's StatsFuns; some faults follow a
report, and the rest are slips of the same kinds. It read no generator, test or other planted set, and checked
only that each witness is wrong: no fault was tried against the gate before this list was fixed.
"""

import math

import numpy as np
from scipy import special

from .fault import Fault, exact, when

NAN, INF = math.nan, math.inf


def log(x):
    return math.log(x) if x > 0 else -INF


def gamma_series(right, x, shape, scale):
    """The lower tail's power series, given up after 20,000 terms."""
    z = x / scale
    if not (shape > 1e6 and 0 < z < shape and right > 0):
        return right
    terms = np.cumprod(z / (shape + np.arange(1, 20_001)))
    ratio = z / (shape + 20_001)
    missing = terms[-1] * ratio / (1 - ratio)
    return right * (1 + terms.sum()) / (1 + terms.sum() + missing)


def t_through_its_beta_argument(right, p, df):
    """Recovers x from df / (df + x²), which rounds towards 1 near the median."""
    if not 0 < abs(right) < 1:
        return right
    share = df / (df + right * right)
    return math.copysign(math.sqrt(df * (1 - share) / share), right) if df < 100 else right


def wilson_hilferty(right, p, df):
    return df * (1 - 2 / (9 * df) - float(special.ndtri(p)) * math.sqrt(2 / (9 * df))) ** 3


def weibull_by_separate_powers(right, x, shape, scale):
    return NAN if x > 0 and max(shape * math.log(x), shape * math.log(scale)) > 709.78 else right


def geom_with_rounded_complement(right, k, p):
    return (1 - p) ** (k + 1)


def near_whole(x, width):
    return 0 < abs(x - round(x)) < width


FAULTS = [
    Fault(
        "norm_logcdf",
        "switch",
        "the asymptotic series starts just after the direct formula has underflowed",
        when(lambda x, mean, sd: -38.6 < (x - mean) / sd < -37.5, lambda *_: -INF),
        (-38.0, 0.0, 1.0),
    ),
    Fault(
        "norm_quantile",
        "switch",
        "a mistyped coefficient in the outermost of three rational approximations",
        when(lambda p, mean, sd: 0 < p < 1e-5, lambda right, p, mean, sd: right + 3e-5 * sd),
        (2e-6, 0.0, 1.0),
    ),
    Fault(
        "norm_sf",
        "series cut short",
        "the continued fraction that takes over at 7.07 sd has too few terms to begin with",
        when(lambda x, mean, sd: 7.07 < (x - mean) / sd < 8, 3e-6),
        (7.5, 0.0, 1.0),
    ),
    Fault(
        "norm_logpdf",
        "convention",
        "a floor of 1e-5 under sd, against division by zero",
        when(lambda x, mean, sd: sd < 1e-5, lambda right, x, mean, sd: exact("norm_logpdf", x, mean, 1e-5)),
        (0.0, 0.0, 2e-6),
    ),
    Fault(
        "lognorm_pdf", "end", "0 / 0 at x = 0", when(lambda x, *_: x == 0, lambda *_: NAN), (0.0, 0.0, 1.0)
    ),
    Fault(
        "lognorm_logsf",
        "cancellation",
        "log(sf), which is 0 in the lower tail",
        when(
            lambda x, meanlog, sdlog: x > 0 and math.log(x) < meanlog, lambda right, *_: log(math.exp(right))
        ),
        (1e-4, 0.0, 1.0),
    ),
    Fault(
        "lognorm_upper_quantile",
        "overflow",
        "the exponent is clipped at single precision's limit",
        lambda right, p, *_: min(right, math.exp(88.72)) if p > 0 else right,
        (0.01, 90.0, 1.0),
    ),
    Fault(
        "logistic_pdf",
        "overflow",
        "exp(-z) / (1 + exp(-z))² overflows in the lower tail, and is guarded too soon",
        when(lambda x, location, scale: (x - location) / scale < -177.4, lambda *_: 0.0),
        (-200.0, 0.0, 1.0),
    ),
    Fault(
        "logistic_logcdf",
        "switch",
        "softplus becomes the identity from 10 on, not from 37",
        when(
            lambda x, location, scale: (x - location) / scale < -10,
            lambda right, x, location, scale: (x - location) / scale,
        ),
        (-10.2, 0.0, 1.0),
    ),
    Fault(
        "cauchy_cdf",
        "cancellation",
        "1/2 + atan(z) / pi in the lower tail",
        lambda right, x, location, scale: 0.5 + math.atan((x - location) / scale) / math.pi,
        (-1e13, 0.0, 1.0),
    ),
    Fault(
        "cauchy_upper_quantile",
        "special value",
        "the shortcut for p = 1/4 has the lower quantile's sign",
        when(lambda p, *_: p == 0.25, lambda right, p, location, scale: location - scale),
        (0.25, 0.0, 1.0),
    ),
    Fault(
        "uniform_pdf",
        "end",
        "the upper end is left out of the support",
        when(lambda x, low, high: x == high, lambda *_: 0.0),
        (3.0, 1.0, 3.0),
    ),
    Fault(
        "uniform_logsf",
        "cancellation",
        "log1p(-cdf) beside the upper end",
        lambda right, x, low, high: (
            math.log1p(-(x - low) / (high - low))
            if low <= x < high and (x - low) / (high - low) < 1
            else right
        ),
        (-1e-12, -3.0, 0.0),
    ),
    Fault(
        "expon_cdf",
        "switch",
        "expm1 is replaced by its first term below 1e-5, which is too early",
        when(lambda x, rate: 0 < x * rate < 1e-5, lambda right, x, rate: x * rate),
        (8e-6, 1.0),
    ),
    Fault(
        "expon_upper_quantile",
        "end",
        "p is raised to the machine epsilon, so p = 0 has a finite quantile",
        when(lambda p, rate: p == 0, lambda right, p, rate: 36.04365338911715 / rate),
        (0.0, 2.0),
    ),
    Fault(
        "gamma_cdf",
        "series cut short",
        "the power series stops after 20,000 terms",
        gamma_series,
        (1e9 - 3e4, 1e9, 1.0),
    ),
    Fault(
        "gamma_pdf",
        "special value",
        "at x = 0 with shape 1 the scale is forgotten",
        when(lambda x, shape, scale: x == 0 and shape == 1, lambda *_: 1.0),
        (0.0, 1.0, 2.0),
    ),
    Fault(
        "gamma_sf",
        "narrow band",
        "the uniform expansion lacks a term, for shapes of 20 to 200 within 2% of the mean",
        when(lambda x, shape, scale: 20 < shape < 200 and abs(x / scale / shape - 1) < 0.02, 2e-5),
        (100.5, 100.0, 1.0),
    ),
    Fault(
        "gamma_quantile",
        "series cut short",
        "the root search has an absolute tolerance of 1e-30",
        lambda right, p, shape, scale: max(right, 1e-30 * scale) if p > 0 else right,
        (0.001, 0.05, 1.0),
    ),
    Fault(
        "chisq_pdf",
        "overflow",
        "2^(df/2) * gamma(df/2) overflows before the switch to logs at df = 340",
        when(lambda x, df: 301 < df < 340 and x > 0, lambda *_: 0.0),
        (320.0, 320.0),
    ),
    Fault(
        "chisq_upper_quantile",
        "switch",
        "Wilson and Hilferty's approximation above 1,000 degrees of freedom",
        when(lambda p, df: df > 1000 and 0 < p < 1, wilson_hilferty),
        (1e-6, 1200.0),
    ),
    Fault(
        "chisq_logsf",
        "special value",
        "the finite sum for even df underflows, though it is asked for a log",
        lambda right, x, df: -INF if df % 2 == 0 and 2 < df <= 100 and x > 1490 else right,
        (2000.0, 10.0),
    ),
    Fault(
        "t_quantile",
        "cancellation",
        "x is recovered from a Beta quantile that is nearly 1",
        t_through_its_beta_argument,
        (0.5000001, 30.0),
    ),
    Fault(
        "t_pdf",
        "overflow",
        "gamma((df + 1) / 2) overflows one step before the switch to logs",
        when(lambda x, df: 342.2 < df <= 344, lambda *_: INF),
        (0.0, 343.0),
    ),
    Fault(
        "t_sf",
        "switch",
        "the normal tail stands in above 4e5 degrees of freedom",
        when(lambda x, df: df > 4e5, lambda right, x, df: float(special.ndtr(-x))),
        (5.0, 5e5),
    ),
    Fault(
        "t_logcdf",
        "special value",
        "the closed form for df = 2 cancels in the lower tail",
        when(
            lambda x, df: df == 2 and x < 0, lambda right, x, df: log(0.5 + x / (2 * math.hypot(x, 2**0.5)))
        ),
        (-1e8, 2.0),
    ),
    Fault(
        "t_upper_quantile",
        "convention",
        "degrees of freedom within 1e-3 of 1 are taken for Cauchy's",
        when(lambda p, df: abs(df - 1) < 1e-3, lambda right, p, df: exact("t_upper_quantile", p, 1.0)),
        (0.01, 1.0005),
    ),
    Fault(
        "f_pdf",
        "special value",
        "the density at 0 is 0 for df1 = 2, where it is 1",
        when(lambda x, df1, df2: x == 0 and df1 == 2, lambda *_: 0.0),
        (0.0, 2.0, 7.0),
    ),
    Fault(
        "f_quantile",
        "switch",
        "the chi-square limit is used once df2 passes 4e5, however large df1 is",
        when(
            lambda p, df1, df2: df2 > 4e5 and df1 <= df2,
            lambda right, p, df1, df2: exact("chisq_quantile", p, df1) / df1,
        ),
        (0.975, 1e5, 5e5),
    ),
    Fault(
        "f_logsf",
        "cancellation",
        "the Beta argument is formed as 1 - df1 x / (df1 x + df2), which reaches 0",
        when(lambda x, df1, df2: df1 * x / (df1 * x + df2) == 1, lambda *_: -INF),
        (1e20, 3.0, 4.0),
    ),
    Fault(
        "weibull_logpdf",
        "overflow",
        "x^shape / scale^shape, in place of the power of their ratio",
        weibull_by_separate_powers,
        (1e6, 60.0, 1e6),
    ),
    Fault(
        "weibull_logcdf",
        "underflow",
        "the power underflows before its log is taken",
        lambda right, *_: -INF if right < -745.2 else right,
        (0.1, 400.0, 1.0),
    ),
    Fault(
        "beta_logsf",
        "narrow band",
        "a series gives up when one shape is under 40, the other huge, and the tail tiny",
        lambda right, x, a, b: -INF if a < 40 and b > 1e4 and -700 < right < -560 else right,
        (0.0065, 10.0, 1e5),
    ),
    Fault(
        "beta_upper_quantile",
        "special value",
        "the shortcut for a = 1 is taken for b = 1 as well",
        when(lambda p, a, b: b == 1, lambda right, p, a, b: 1 - p ** (1 / a)),
        (0.1, 3.0, 1.0),
    ),
    Fault(
        "nct_cdf",
        "sign",
        "a shortcut for small ncp drops its sign when x is negative too",
        when(
            lambda x, df, ncp: x < 0 and -0.5 < ncp < 0,
            lambda right, x, df, ncp: exact("nct_cdf", x, df, -ncp),
        ),
        (-1.0, 10.0, -0.25),
    ),
    Fault(
        "nct_sf",
        "narrow band",
        "NaN where the first Poisson weight is subnormal",
        when(lambda x, df, ncp: 37.6 < abs(ncp) < 38.6, lambda *_: NAN),
        (38.0, 500.0, 38.0),
    ),
    Fault(
        "nct_pdf",
        "cancellation",
        "df / x times a difference of cdfs, with the limit used only at x = 0",
        when(lambda x, df, ncp: 0 < abs(x) < 1e-9, 1e-4),
        (1e-11, 5.0, 1.0),
    ),
    Fault(
        "ncchisq_sf",
        "switch",
        "from ncp = 80 on, the upper tail is 1 - cdf",
        when(lambda x, df, ncp: ncp >= 80, lambda right, *_: 1 - (1 - right)),
        (400.0, 3.0, 100.0),
    ),
    Fault(
        "ncchisq_logpdf",
        "special value",
        "the Bessel function's order is taken as positive for df under 2",
        when(
            lambda x, df, ncp: df < 2 and 0 < x * ncp < 25,
            lambda right, x, df, ncp: (
                right
                + math.log(
                    special.ive(1 - df / 2, math.sqrt(x * ncp)) / special.ive(df / 2 - 1, math.sqrt(x * ncp))
                )
            ),
        ),
        (1.0, 1.0, 1.0),
    ),
    Fault(
        "ncchisq_quantile",
        "series cut short",
        "the bracket for the root never goes below 1e-3 of the mean",
        when(lambda p, df, ncp: p > 0 and ncp > 10, lambda right, p, df, ncp: max(right, 1e-3 * (df + ncp))),
        (1e-5, 1.0, 12.0),
    ),
    Fault(
        "ncf_sf",
        "sign",
        "with ncp = 0 the complement is -cdf",
        when(lambda x, df1, df2, ncp: ncp == 0, lambda right, *_: right - 1),
        (1.0, 10.0, 5.0, 0.0),
    ),
    Fault(
        "ncf_cdf",
        "series cut short",
        "the sum downwards from the Poisson mode stops too soon for a far lower tail",
        lambda right, x, df1, df2, ncp: right * 0.7 if ncp > 1000 and right < 1e-30 else right,
        (20.0, 10.0, 100.0, 2000.0),
    ),
    Fault(
        "binom_logsf",
        "end",
        "k = n - 1 is taken for the end of the support",
        when(lambda k, n, p: k == n - 1 and n > 1000, lambda *_: -INF),
        (1999, 2000, 0.9),
    ),
    Fault(
        "poisson_logpmf",
        "switch",
        "Stirling's series loses its 1 / (12 k) where the table of factorials ends",
        when(lambda k, mean: k > 1024, lambda right, k, mean: right + 1 / (12 * k)),
        (1100, 1100.0),
    ),
    Fault(
        "poisson_quantile",
        "narrow band",
        "the search starts at 1 when its normal guess rounds up, and never looks down",
        lambda right, q, mean: (
            1.0 if right == 0 and q > 0 and mean < 1 and q > 0.98 * math.exp(-mean) else right
        ),
        (0.6, 0.5),
    ),
    Fault(
        "geom_sf",
        "cancellation",
        "(1 - p)^(k + 1), with 1 - p rounded",
        geom_with_rounded_complement,
        (10**11, 1e-9),
    ),
    Fault(
        "geom_logpmf",
        "special value",
        "0 * log(0) at k = 0 with p = 1",
        when(lambda k, p: k == 0 and p == 1, lambda *_: NAN),
        (0, 1.0),
    ),
    Fault(
        "nbinom_upper_quantile",
        "overflow",
        "the count is held in 32 bits",
        lambda right, *_: 2.0**31 - 1 if 2**31 <= right < INF else right,
        (0.05, 5.0, 1e-9),
    ),
    Fault(
        "nbinom_pmf",
        "convention",
        "a size within 0.01 of a whole number is rounded to it",
        when(
            lambda k, size, p: size > 0.5 and near_whole(size, 0.01),
            lambda right, k, size, p: exact("nbinom_pmf", k, float(round(size)), p),
        ),
        (3, 4.005, 0.3),
    ),
    Fault(
        "hyper_cdf",
        "end",
        "the lowest count is taken as below the support when it is above 0",
        when(lambda k, white, black, draws: k > 0 and k == draws - black, lambda *_: 0.0),
        (3, 10, 5, 8),
    ),
]
