"""Regressions that were written and committed before the guard's rule was designed.

They are model-written, from a description of what the earlier baseline let through and from public bug reports.
Their author went on to write the rule, and had read a one-paragraph sketch of it.
"""

from functools import partial
from math import exp, isnan, nan

import numpy as np

from regressions import accepted as a
from regressions.change import Change, edited, except_where


def single(value):
    return float(np.float32(value))


def lost_second_moment(n, shape_a, shape_b):
    mean, _, *parts = a.raw_moments(n, shape_a, shape_b)
    square = sum(parts) + mean * mean
    return [mean, single(square) - single(mean * mean) if n > 1e4 else square - mean * mean, *parts]


# fmt: off
CHANGES = [
    Change("z = 2", "the ends are swapped at 95%",
           except_where(a.wilson, lambda _, k, n, level: level == 0.95, lambda ends, *_: ends[::-1]),
           (3, 10, 0.95)),
    Change("z = 2", "the one-sided 1.645 replaces 2", partial(a.wilson, z95=1.645), (30, 100, 0.95)),
    Change("z = 2", "no successes give an empty interval at 95%",
           except_where(a.wilson, lambda _, k, n, level: k == 0 and level == 0.95, lambda *_: [0.0, 0.0]),
           (0, 10, 0.95)),
    Change("1 - cdf", "a tail that cancels to 0 is clamped to 1e-12",
           except_where(a.one_minus_cdf, lambda got, x, *_: got == 0 and x < 1, lambda *_: 1e-12),
           (0.99, 2, 20)),
    Change("1 - cdf", "a far tail passes through float32 before it is subtracted",
           except_where(a.one_minus_cdf, lambda got, *_: got < 1e-10, lambda got, *_: 1 - single(1 - got)),
           (0.75, 2, 20)),
    Change("underflow", "an underflowed tail returns 1 (Boost.Math's mass did: boostorg/math 922)",
           except_where(a.underflowing_cdf, lambda got, k, n, p: got == 0 and p < 1, lambda *_: 1.0),
           (0, 200, 0.5)),
    Change("underflow", "an underflowed tail is NaN for large n (jstat 228)",
           except_where(a.underflowing_cdf, lambda got, k, n, p: got == 0 and n > 1e5 and p < 1, lambda *_: nan),
           (93_000, 200_000, 0.48)),
    Change("underflow", "the underflow starts at 1e-25", partial(a.underflowing_cdf, floor=1e-25), (0, 90, 0.5)),
    Change("normal tail", "the continuity correction is dropped", partial(a.normal_sf, correction=0.0),
           (1010, 2000, 0.5)),
    Change("normal tail", "the approximation starts at n = 500", partial(a.normal_sf, least=500), (90, 800, 0.1)),
    Change("normal tail", "n wraps at 2^24, and the tails are swapped beyond",
           except_where(a.normal_sf, lambda _, k, n, p: n > 2**24 and n * p * (1 - p) > 10, lambda got, *_: 1 - got),
           (10_002_000, 1e8, 0.1)),
    Change("1 - sum", "the sum stops at terms below 1e-13",
           partial(a.summed_sf, add=lambda terms: sum(t for t in terms if t > 1e-13)), (75, 80, 0.5)),
    Change("direct density", "NaN is replaced by 0", except_where(a.direct_pdf, lambda got, *_: isnan(got), lambda *_: 0.0),
           (0.5, 2000, 2000)),
    Change("direct density", "the density at x = 1, b = 1 is 0 (scipy 18302)",
           except_where(a.direct_pdf, lambda _, x, shape_a, b: x == 1 and b == 1, lambda *_: 0.0), (1, 5, 1)),
    Change("log gammas", "the log gammas are stored in float32 for large n",
           except_where(a.log_gamma_pmf, lambda _, k, n, *shapes: n > 1e8,
                        lambda _, *case: exp(min(0.0, sum(map(single, a.log_gamma_terms(*case)))))),
           (1e8, 4e8, 2, 3)),
    Change("raw moments", "the second moment is in float32 for large n", lost_second_moment, (1e5, 1e7, 1e7)),
    Change("bisection", "24 steps instead of 30", partial(a.bisected_quantile, steps=24), (0.025, 2, 5000)),
    Change("bisection", "small p goes through 1 - p (scipy 20371, 22622)",
           lambda p, shape_a, b: a.bisected_quantile(1 - (1 - p), shape_a, b), (1e-20, 30, 30)),
    Change("raises at 0", "k = 0 returns [0, 1] instead of raising",
           lambda k, n, level: [0.0, 1.0] if k == 0 else a.raising_interval(k, n, level), (0, 10, 0.95)),
    Change("normal quantile", "p = 1 gives 0 for q up to a half (scipy 19518)",
           except_where(a.normal_quantile, lambda _, q, n, p: p == 1 and q <= 0.5, lambda *_: 0.0), (0.49, 50, 1)),
    Change("normal quantile", "far tails give n (scipy 22622)",
           except_where(a.normal_quantile, lambda _, q, n, p: 0 < q < 1e-16, lambda _, q, n, p: n), (1e-20, 1e4, 0.3)),
    Change("jstat density", "|| for && in the choice of formula (jstat 179)",
           edited("alpha < 512 && beta < 512", "alpha < 512 || beta < 512"), (0.05, 200, 4000)),
    Change("jstat cdf", "the continued fraction stops after 50 steps", edited("for (; m <= 100; m++)", "for (; m <= 50; m++)"),
           (0.5, 3e4, 3e4)),
    Change("jstat quantile", "three steps of Halley's method instead of ten",
           edited("for(; j < 10; j++) {\n    if (x === 0", "for(; j < 3; j++) {\n    if (x === 0"), (1e-5, 46, 1)),
    Change("jstat mass", "an infinite mass is capped at 1",
           edited("jStat.combination(n, k) * Math.pow(p, k) * Math.pow(1 - p, n - k)",
                  "Math.min(1, jStat.combination(n, k) * Math.pow(p, k) * Math.pow(1 - p, n - k))"), (300, 2000, 0.2)),
]
# fmt: on
