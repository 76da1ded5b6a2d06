"""Sound tests must raise no alarm: the default gate over many seeds, on scipy, on R and on textbook code.

Exits 1 on any finding or undecided case.
"""

import argparse
import sys
from functools import partial
from math import fsum, sqrt

from planted.stat_tests import one_sample, welch
from scipy import special
from sound_distributions import alarms

from crosscheck.engines.python import FunctionEngine, PythonEngine
from crosscheck.engines.r import REngine
from crosscheck.families import lookup, lookup_all

T_TESTS = ["t_test_one_sample", "t_test_welch", "t_test_pooled"]
OTHERS = ["chisq_test", "rank_sum_test", "rank_sum_test_normal", "signed_rank_test_normal"]


def mean(x):
    return fsum(x) / len(x)


def products(x, y):
    centres = mean(x), mean(y)
    return fsum((a - centres[0]) * (b - centres[1]) for a, b in zip(x, y, strict=True))


def two_passes(x):
    return products(x, x) / (len(x) - 1)


def welford(x):
    centre = squares = 0
    for count, value in enumerate(x, 1):
        step = value - centre
        centre += step / count
        squares += step * (value - centre)
    return squares / (len(x) - 1)


def linear_fit(x, y):
    centres, df = (mean(x), mean(y)), len(x) - 2
    slope = products(x, y) / products(x, x)
    residual = sum((b - centres[1] - slope * (a - centres[0])) ** 2 for a, b in zip(x, y, strict=True))
    error, explained = sqrt(residual / df / products(x, x)), slope * products(x, y)
    p_value = 2 * special.stdtr(df, -abs(slope / error)) if error else 0
    errors = error * sqrt(mean([a * a for a in x])), error
    return centres[1] - slope * centres[0], slope, *errors, explained / (explained + residual), p_value


def anova_oneway(y, group):
    parts = [[value for value, own in zip(y, group, strict=True) if own == label] for label in set(group)]
    centre, df = mean(y), (len(parts) - 1, len(y) - len(parts))
    between = sum(len(part) * (mean(part) - centre) ** 2 for part in parts) / df[0]
    ratio = between / (sum(products(part, part) for part in parts) / df[1])
    return ratio, special.fdtrc(*df, ratio)


TEXTBOOK = [
    ("t_test_one_sample", partial(one_sample(mean, two_passes), None)),
    ("t_test_welch", partial(welch(welford), None)),
    ("linear_fit", linear_fit),
    ("anova_oneway", anova_oneway),
]
SETS = {
    "scipy": [(quantity, PythonEngine) for quantity in lookup_all(T_TESTS)],
    "scipy-others": [(quantity, PythonEngine) for quantity in lookup_all(OTHERS)],
    "r": [(quantity, REngine) for quantity in lookup_all([*T_TESTS, *OTHERS, "signed_rank_test", "ks_test"])],
    "textbook": [(lookup(name), partial(FunctionEngine, function)) for name, function in TEXTBOOK],
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=SETS)
    parser.add_argument("--seeds", type=int, default=20)
    options = parser.parse_args()
    sys.exit(sum(alarms(SETS[name], range(1, options.seeds + 1)) for name in options.only or SETS) > 0)
