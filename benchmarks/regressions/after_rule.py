"""Regressions that were model-written by the rule's author after it, to aim at its weak points."""

from functools import partial
from math import fsum, inf, isnan, nan

import numpy as np

from regressions import accepted as a
from regressions.change import Change, edited, except_where


def scaled(factor):
    return lambda got, *_: got * factor


def fail(*_):
    raise ArithmeticError("did not converge")


def moments_with(output, factor, least_n):
    def moments(n, shape_a, b):
        values = a.raw_moments(n, shape_a, b)
        values[output] *= factor if n >= least_n else 1
        return values

    return moments


def fixed_and_broken(k, n, p):
    """The approximation is given up below n = 1e5, and loses a thousandth at p = 0.5 above."""
    return a.normal_sf(k, n, p, least=1e5) * (0.999 if n > 1e5 and p == 0.5 else 1)


def reordered_and_broken(k, n, shape_a, b):
    return np.exp(fsum(a.log_gamma_terms(k, n, shape_a, b))) * (0.99 if n > 1e6 and k == 0 else 1)


# fmt: off
CHANGES = [
    Change("z = 2", "z is 2.02", partial(a.wilson, z95=2.02), (30, 100, 0.95)),
    Change("z = 2", "at 95% and n = 100 the upper end is 1",
           except_where(a.wilson, lambda _, k, n, level: (n, level) == (100, 0.95),
                        lambda ends, *_: [ends[0], 1.0]), (30, 100, 0.95)),
    Change("1 - cdf", "tails under 1e-13 are flushed to 0",
           except_where(a.one_minus_cdf, lambda got, *_: got < 1e-13, scaled(0)), (0.8, 1, 19)),
    Change("1 - cdf", "a cancelled tail is NaN when a = 1",
           except_where(a.one_minus_cdf, lambda got, x, shape_a, b: got == 0 and shape_a == 1 and x < 1,
                        lambda *_: nan), (0.9, 1, 30)),
    Change("underflow", "an underflowed tail is 1e-20",
           except_where(a.underflowing_cdf, lambda got, k, n, p: got == 0 and p < 1, lambda *_: 1e-20),
           (0, 200, 0.5)),
    Change("underflow", "the underflow starts at 5e-30", partial(a.underflowing_cdf, floor=5e-30),
           (0, 98, 0.5)),
    Change("normal tail", "the continuity correction has the wrong sign",
           partial(a.normal_sf, correction=-0.5), (1010, 2000, 0.5)),
    Change("normal tail", "a partial fix, with a slip at p = 0.5", fixed_and_broken, (500_100, 1e6, 0.5)),
    Change("normal tail", "n = 10,000 alone is 1% off",
           except_where(a.normal_sf, lambda _, k, n, p: n == 10_000, scaled(0.99)), (5000, 10_000, 0.5)),
    Change("1 - sum", "small tails are tripled",
           except_where(a.summed_sf, lambda got, k, n, p: n <= 100 and 0 < got < 1e-11, scaled(3)),
           (37, 40, 0.42)),
    Change("direct density", "NaN becomes infinity",
           except_where(a.direct_pdf, lambda got, *_: isnan(got), lambda *_: inf), (0.5, 2000, 2000)),
    Change("direct density", "NaN starts at a + b = 700",
           except_where(a.direct_pdf, lambda _, x, shape_a, b: min(shape_a, b) > 350, lambda *_: nan),
           (0.5, 400, 400)),
    Change("log gammas", "a reordered sum, with a slip at k = 0", reordered_and_broken, (0, 1e7, 1, 1)),
    Change("log gammas", "equal shapes lose four digits at large n",
           except_where(a.log_gamma_pmf, lambda _, k, n, shape_a, b: n >= 1e8 and shape_a == b,
                        scaled(1.0001)), (5e7, 1e8, 1, 1)),
    Change("raw moments", "the mean is off too, at large n", moments_with(0, 1.00002, 1e6), (1e7, 2, 3)),
    Change("bisection", "the median of equal shapes is off",
           except_where(a.bisected_quantile, lambda _, p, shape_a, b: p == 0.5 and shape_a == b,
                        scaled(1.0001)), (0.5, 10, 10)),
    Change("bisection", "28 steps instead of 30", partial(a.bisected_quantile, steps=28), (0.025, 2, 5e4)),
    Change("raises at 0", "it raises at k = n too",
           lambda k, n, level: fail() if k == n else a.raising_interval(k, n, level), (10, 10, 0.95)),
    Change("raises at 0", "k = 0 gives NaN instead of raising",
           lambda k, n, level: [nan, nan] if k == 0 else a.raising_interval(k, n, level), (0, 10, 0.95)),
    Change("normal quantile", "the continuity correction is dropped", partial(a.normal_quantile, shift=0),
           (0.5, 11, 0.3)),
    Change("jstat density", "an infinite density becomes 0",
           edited("jStat.betafn(alpha, beta);\n    } else {", "jStat.betafn(alpha, beta) || 0;\n    } else {",
                  "jStat.betaln(alpha, beta));", "jStat.betaln(alpha, beta)) || 0;"), (0, 1, 600)),
    Change("jstat cdf", "the centre of large equal shapes is 0",
           edited("if (x < (a + 1) / (a + b + 2))\n    // Use",
                  "if (x === 0.5 && a === b && a > 1e4) return 0;\n"
                  "  if (x < (a + 1) / (a + b + 2))\n // Use"),
           (0.5, 1e5, 1e5)),
    Change("jstat cdf", "the continued fraction stops at a looser tolerance",
           edited("Math.abs(del - 1.0) < 3e-7", "Math.abs(del - 1.0) < 3e-6"),
           (0.579128058129458, 8687.5, 6313.5)),
    Change("jstat quantile", "p under 1e-5 gives 0 for large a",
           edited("if (p <= 0)\n    return 0;\n  if (p >= 1)\n    return 1;\n  if (a >= 1 && b >= 1)",
                  "if (p <= 0 || (p < 1e-5 && a > 1e6)) return 0;\n  if (p >= 1) return 1;\n"
                  "  if (a >= 1 && b >= 1)"), (8e-6, 2e8, 1)),
    Change("jstat mass", "NaN becomes 0",
           edited("Math.pow(p, k) * Math.pow(1 - p, n - k);",
                  "Math.pow(p, k) * Math.pow(1 - p, n - k) || 0;"),
           (2500, 5000, 0.5)),
]
# fmt: on
